/* How a picture of a given analysis is encoded, measured and shown, whoever launches the work. */
#pragma once

#include "core/measure/map.h"
#include "core/measure/score.h"
#include "core/prepare/prepare.h"
#include "kernels/encode_params.h"

/* Queues a prepared picture as the format's encoder takes it. */
MsImage *ms_encoder_input(MsRun *run, MsImage *picture, const MsAnalysis *analysis, const MsFormat *format,
                          GError **error);
/* What the encoder of the recipe's format is told. */
EncodeParams ms_encode_params(const MsRecipe *recipe, const MsAnalysis *analysis);
MsMeasureParams ms_measure_params(const MsAnalysis *analysis, const MsFormat *format);
/* For the whole picture, with no padding. Its sight and its sampler serve heatmaps too. */
MsScoreParams ms_score_params(const MsAnalysis *analysis, const MsPreparing *preparing,
                              const MsFormat *format);
/* The heatmap that an artist reads, for pictures that are compared in such samples. */
MsMapKind ms_usual_map(const MsAnalysis *analysis, MsSample sample);
