/* One version of the texture on view: the original, a format, or the compared file. */
#pragma once

#include "ui/model/outcome.h"
#include "ui/model/survey.h"

typedef struct {
    MsImage *picture; /* plain and whole; NULL while there is none for the recipe */
    MsImage *blocks;  /* that it was decoded from; or NULL */
    /* `coming` is drawn over `shown` as its rows arrive, and then takes its place. */
    MsSheet *shown, *coming;
    MsSurvey *surveys[MS_TOPIC_COUNT];

    MsImage *gpu_blocks, *gpu_picture; /* what the graphics driver was given, and what it made of it */
    char *gpu_trouble;
    GCancellable *gpu_decoding;

    GCallback changed;
    GObject *owner;
} MsColumn;

/* changed(owner) is called whenever a survey or the driver has answered. */
void ms_column_init(MsColumn *column, GCallback changed, GObject *owner);
void ms_column_reset(MsColumn *column);
void ms_column_clear(MsColumn *column);

void ms_column_set_picture(MsColumn *column, MsImage *picture, MsImage *blocks);
/* The same for an outcome, which may be NULL, by either decoder. */
void ms_column_set_outcome(MsColumn *column, const MsOutcome *outcome, gboolean on_gpu);
gboolean ms_column_is_on_gpu(const MsColumn *column);
/* Brings the sheets toward the picture, and then toward `live`, which may be NULL. Returns whether to
 * call it again soon. */
gboolean ms_column_advance(MsColumn *column, MsImage *live, MsPlace place);

/* NULL unless it answers the latest question about the picture, without an error. */
const MsAnswer *ms_column_answer(const MsColumn *column, MsTopic topic);
