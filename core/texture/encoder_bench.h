/* Times encoding alone: warm, with the data resident, on the top level only. */
#pragma once

#include "core/codec/codec.h"
#include "core/measure/measure.h"

typedef struct {
    /* Means over the images. PSNR is capped, so that one lossless image does not decide it. */
    double psnr, psnr_with_alpha, log_rmse;
    double mpix_per_s;
    double compile_seconds;
} MsBenchResult;

#define MS_BENCH_MOST_DB 100.0

/* `images` are plain. On the CPU they are encoded in turn, and with one thread its own CPU time is
 * taken, which other load disturbs less. A forced OpenCL device encodes them tiled into one sheet
 * that fills it, about 75 Mpix on an H100, and its kernel time is taken. The best of a few rounds counts. */
gboolean ms_bench_encoding(MsDevices *devices, const GPtrArray *images, const MsFormat *format,
                           MsQuality quality, const EncodeParams *params, MsBenchResult *result,
                           GError **error);

/* For timing other encoders alike. Adds one of `count` images to the result's means. */
gboolean ms_bench_score(MsDevices *devices, MsImage *plain, MsImage *encoded, guint count,
                        MsBenchResult *result, GError **error);
/* Whether another round is worth its time. */
gboolean ms_bench_goes_on(int rounds, double seconds);
