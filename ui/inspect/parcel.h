/* One file on its way out: planned on the main thread, and then made and written in the background. */
#pragma once

#include "core/texture/export.h"
#include "ui/model/document.h"

typedef struct {
    MsDocument *document;
    MsVariant asked; /* with a target but no format, it means what ships there */
    char *path, *name;
    gboolean may_replace; /* the artist has said so */
    gboolean is_usual;    /* it is where this source was exported before */
    guint accepted;       /* as in MsDestination */

    /* Once planned. */
    MsVariant variant;
    MsSource source;
    MsRequest request;      /* as the command line would make it */
    MsContender contender;  /* its format is NULL for the compared file */
    MsCandidate *candidate; /* for the caller to get from the document, unless it is there */

    /* Once made. */
    MsExport *export;
    gboolean replaces; /* a file that the artist has to be asked about */
} MsParcel;

MsParcel *ms_parcel_new(MsDocument *document, MsVariant variant, const char *path);
void ms_parcel_free(MsParcel *parcel);

/* Whether the document has got far enough for planning, or never will. */
gboolean ms_parcel_can_plan(const MsParcel *parcel);
/* For the document as it is now. It fails if the target, or the type of file, will not have it. */
gboolean ms_parcel_plan(MsParcel *parcel, GError **error);
/* These block. */
gboolean ms_parcel_make(MsParcel *parcel, const MsContext *context, GError **error);
gboolean ms_parcel_write(MsParcel *parcel, const MsContext *context, GError **error);

/* The command that writes the same bytes, once it is planned. */
char *ms_parcel_command(const MsParcel *parcel);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsParcel, ms_parcel_free)
