/* What the window asks the core about a picture on view. */
#pragma once

#include "core/codec/describe.h"
#include "core/measure/map.h"
#include "core/measure/score.h"
#include "ui/paint/sheet.h"

#define MS_HISTOGRAM_BINS 32
#define MS_MOST_LEVELS 16

typedef enum {
    MS_TOPIC_HEAT,
    MS_TOPIC_LEVEL,  /* figures for all slices of the level */
    MS_TOPIC_REGION, /* figures for a part of one slice */
    MS_TOPIC_WORST,
    MS_TOPIC_COVERAGE,
    MS_TOPIC_BLOCK, /* the picture is blocks, and the region's x and y count them */
    MS_TOPIC_COUNT,
} MsTopic;

/* Leave at zero what the topic does not use, so that a change to it asks nothing anew. */
typedef struct {
    MsImage *reference, *picture;
    MsPlace place;
    MsMapKind kind;
    double gain, pitch, cutoff;
    MsMeasureParams measure;
    Sight sight; /* for heatmaps and the score */
    int block_width, block_height;
} MsQuestion;

typedef struct {
    MsSpot spot;
    float error;
} MsBadBlock;

typedef struct {
    char *error; /* if set, nothing below is */
    MsSheet *heat;
    guint histogram[MS_HISTOGRAM_BINS];
    MsMetrics metrics;
    GArray *worst; /* MsBadBlock, the worst first */
    double coverage[MS_MOST_LEVELS];
    MsBlockInsides insides;
} MsAnswer;

/* A copy with references of its own to the images, which clearing drops. */
MsQuestion ms_question_copy(const MsQuestion *question);
void ms_question_clear(MsQuestion *question);
gboolean ms_question_equal(const MsQuestion *a, const MsQuestion *b);
/* Blocks. Fills the topic's part of an answer that starts at zero. */
void ms_question_answer(MsTopic topic, const MsQuestion *question, MsAnswer *answer, const MsContext *context,
                        GError **error);
void ms_answer_free(MsAnswer *answer);
