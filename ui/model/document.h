/* An open texture: its recipe, the formats on view, and what they made of it. While awake, it works
 * through whatever is missing in the background, with what is on view first. */
#pragma once

#include "ui/model/opened.h"
#include "ui/model/outcome.h"

#define MS_MAX_COLUMNS 3

#define MS_TYPE_DOCUMENT (ms_document_get_type())
G_DECLARE_FINAL_TYPE(MsDocument, ms_document, MS, DOCUMENT, GObject)

/* Anyone may read it, and only its functions change it. It emits "changed" for anything but progress.
 * Wherever a format is named, NULL is the compared file. */
struct _MsDocument {
    GObject parent_instance;
    MsOpened *source;
    MsOpened *rival; /* the compared file, or NULL; a texture that was opened directly is its own */
    MsDevices *devices;
    MsRecipe recipe;
    MsPrepared *base;     /* the latest prepared picture and its analysis; NULL at first */
    MsOutcome *preparing; /* the recipe, timeline and error of the last preparation; likewise */
    GPtrArray *formats;   /* those that suit the role, then those picked besides */
    const MsFormat *columns[MS_MAX_COLUMNS];
    int column_count, active;

    /*< private >*/
    gboolean awake;
    const MsFormat *usual[2]; /* the columns that the role last called for */
    guint version;            /* rises when the files or devices change, which outdates all work */
    guint base_version;
    GQueue outcomes;
    GPtrArray *attempts;
};

MsDocument *ms_document_new(MsOpened *source, MsDevices *devices);
void ms_document_set_devices(MsDocument *self, MsDevices *devices);
/* Asleep, it does no work of its own and holds little memory. */
void ms_document_set_awake(MsDocument *self, gboolean awake);

/* A texture on its own becomes the compared file; any other stays the original. */
gboolean ms_document_compare_with(MsDocument *self, MsOpened *other, GError **error);
/* Whether a texture is shown as stored, with nothing to compare it with. */
gboolean ms_document_is_alone(MsDocument *self);

void ms_document_set_recipe(MsDocument *self, const MsRecipe *recipe);

/* Whether `base` follows from the files and the recipe as they are now. */
gboolean ms_document_is_prepared(MsDocument *self);
/* What the user has to know about the files or their preparation, or NULL. */
const char *ms_document_get_trouble(MsDocument *self);

/* As ms_ranking_verdict() finds among the formats; NULL at first. */
const MsFormat *ms_document_recommend(MsDocument *self, double psnr);

/* -1 if it is not on view. */
int ms_document_find_column(MsDocument *self, const MsFormat *format);
/* The column past the last is added. Either way it becomes the active one. */
void ms_document_set_column(MsDocument *self, int column, const MsFormat *format);
void ms_document_remove_column(MsDocument *self, int column);
void ms_document_set_active(MsDocument *self, int column);
/* Makes its column active, or else puts it into the active one. */
void ms_document_show_format(MsDocument *self, const MsFormat *format);

/* At the recipe's quality if that is done, else at the fast one, else NULL. */
const MsOutcome *ms_document_get_outcome(MsDocument *self, const MsFormat *format);
/* 0 to 1 while the format is being encoded, otherwise negative. */
double ms_document_get_progress(MsDocument *self, const MsFormat *format);
/* Its picture in the making, or NULL. */
MsImage *ms_document_get_live(MsDocument *self, const MsFormat *format);
gboolean ms_document_is_busy(MsDocument *self);

/* The candidate for the recipe as it is now, finishing it first if need be. */
void ms_document_encode_async(MsDocument *self, const MsFormat *format, GAsyncReadyCallback callback,
                              gpointer user_data);
MsCandidate *ms_document_encode_finish(MsDocument *self, GAsyncResult *result, GError **error);
