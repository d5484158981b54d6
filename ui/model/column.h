/* One version of the texture on view: the original, a format, or the compared file. */
#pragma once

#include "ui/model/outcome.h"
#include "ui/model/question.h"

typedef struct {
    MsImage *picture;     /* plain and whole; NULL while there is none for the recipe */
    MsImage *blocks;      /* that it was decoded from; or NULL */
    gboolean upside_down; /* they are stored so */
    /* `coming` is drawn over `shown` as its rows arrive, and then takes its place. */
    MsSheet *shown, *coming;

    MsQuestion questions[MS_TOPIC_COUNT];
    GCancellable *pending[MS_TOPIC_COUNT]; /* NULL once that question is answered */
    MsAnswer *answers[MS_TOPIC_COUNT];     /* the latest, so while pending of an earlier question; or NULL */

    MsImage *gpu_blocks, *gpu_picture; /* what the graphics driver was given, and what it made of it */
    char *gpu_trouble;
    GCancellable *gpu_decoding;

    void (*changed)(gpointer owner); /* called whenever the core or the driver has answered */
    gpointer owner;
} MsColumn;

/* Cancels and frees all that it holds. */
void ms_column_reset(MsColumn *column);

void ms_column_set_picture(MsColumn *column, MsImage *picture, MsImage *blocks);
/* The same for an outcome, which may be NULL, by either decoder. */
void ms_column_set_outcome(MsColumn *column, const MsOutcome *outcome, gboolean on_gpu);
/* Brings the sheets toward the picture, and then toward `live`, which may be NULL. Returns whether to
 * call it again soon. */
gboolean ms_column_advance(MsColumn *column, MsImage *live, MsPlace place);

/* In the background, in place of the topic's last question, unless it is that one. With no picture, it
 * forgets the answer. */
void ms_column_ask(MsColumn *column, MsTopic topic, MsQuestion question, MsDevices *devices);
/* NULL unless it answers the latest question about the picture, without an error. */
const MsAnswer *ms_column_answer(const MsColumn *column, MsTopic topic);
