/* Asks the core about a picture on view, in the background. A new question cancels the one before. */
#pragma once

#include "core/codec/describe.h"
#include "core/measure/map.h"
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

#define MS_TYPE_SURVEY (ms_survey_get_type())
G_DECLARE_FINAL_TYPE(MsSurvey, ms_survey, MS, SURVEY, GObject)

/* Emits "answered". */
MsSurvey *ms_survey_new(MsTopic topic);
/* Does nothing if that is the question already. With no picture, it forgets the answer. */
void ms_survey_ask(MsSurvey *self, const MsQuestion *question, MsDevices *devices);
gboolean ms_survey_is_pending(MsSurvey *self);
/* The latest, which while pending belongs to an earlier question; or NULL. */
const MsAnswer *ms_survey_get_answer(MsSurvey *self);
