/* The files of a library that are no sources, each with the reason. */
#pragma once

#include <glib.h>

typedef enum {
    MS_OMITTED_BY_PRESET,
    MS_OMITTED_NO_PICTURE,
    MS_OMITTED_BROKEN_LINK,
    MS_OMITTED_LOOP,
    MS_OMITTED_IN_OUTPUT, /* a texture that is not known as ours */
    MS_OMITTED_BACKUP,
    MS_OMITTED_HIDDEN, /* a folder counts once */
    MS_OMITTED_OWN_OUTPUT,
    MS_OMITTED_GATHERED, /* it is converted as part of a pack or a cubemap */
    MS_OMISSION_REASONS,
} MsOmissionReason;

typedef struct {
    char *path;
    MsOmissionReason reason;
} MsOmission;

/* An empty array of MsOmission. */
GArray *ms_omissions_new(void);
void ms_omit(GArray *omissions, const char *path, MsOmissionReason reason);
/* Puts them in order of reason and path, and drops repeats. */
void ms_omissions_sort(GArray *omissions);
/* A printable line for each reason in the sorted array, with its count and up to `most` paths. */
GStrv ms_omissions_lines(const GArray *omissions, guint most);

/* "hidden", as JSON spells it. */
const char *ms_omission_name(MsOmissionReason reason);
