/* How far a picture is from its reference. */
#pragma once

#include "core/device/run.h"

#include <math.h>

/* In texels. A zero width means the whole picture. */
typedef struct {
    int x, y, width, height;
} MsRegion;

/* What an error in floats is measured against. */
typedef enum {
    MS_SCALE_LIGHT,  /* what a display would show, over many exposures */
    MS_SCALE_UNIT,   /* 0 to 1, as for integers */
    MS_SCALE_SIGNED, /* the reference's largest value, on either side of 0 */
} MsScale;

typedef struct {
    MsChannels channels; /* that the format keeps: for psnr, ssim and max_error */
    MsChannels needed;   /* by the texture: they get a PSNR each, whether it keeps them or not */
    MsRegion region;
    gboolean ssim;
    gboolean angles; /* both pictures are normal maps */
    MsScale scale;   /* if the other picture is of floats */
    /* Where the channels above are exact but others are not, the figures are those of all of them. */
    gboolean counts_dropped;
    gboolean hides_clear; /* colour does not count where the other picture is fully clear */
} MsMeasureParams;

/* PSNR is INFINITY for equal pictures. What was not measured is NAN. Errors are on a scale of 255. */
typedef struct {
    double psnr; /* over the colour channels that the format keeps */
    double channel_psnr[4];
    double score; /* as core/measure/score.h gives it; a measurement leaves it out */
    double max_error;
    double ssim;
    double angle_mean, angle_p99, angle_max; /* degrees */
    double log_rmse;                         /* HDR only, where psnr is multi-exposure PSNR */
} MsMetrics;

/* The highest score of pictures that are not equal. */
#define MS_UNSEEN_DB 100

#define MS_METRICS_NONE ((MsMetrics){NAN, {NAN, NAN, NAN, NAN}, NAN, NAN, NAN, NAN, NAN, NAN, NAN})

/* The PSNR of those channels together, of which each has been measured. */
double ms_metrics_psnr_over(const MsMetrics *metrics, MsChannels channels);
/* Whether every channel that was measured is exact. */
gboolean ms_metrics_are_exact(const MsMetrics *metrics);
/* For pictures that differ in a way that was not measured, such as NaN for 0: no figure stays infinite. */
void ms_metrics_deny_equality(MsMetrics *metrics);

/* The top level of a plain picture, with the colour of `cover` wherever that is fully clear. Measured
 * against `cover`, it has no colour error in those texels. */
MsImage *ms_hide_clear(MsRun *run, const MsImage *cover, const MsImage *picture, GError **error);

typedef struct MsMeasurement MsMeasurement;

/* Queues the comparison of one level, over all its slices. `reference` is plain. `other` has the same
 * size, and is plain or encoded; an encoded one is decoded on the way, if possible with no copy. The
 * reference is never rounded or clipped to the other's sample type, but must be on its scale. */
MsMeasurement *ms_measurement_new(MsRun *run, MsImage *reference, MsImage *other, int level,
                                  const MsMeasureParams *params, GError **error);
/* Call once the run has finished. */
MsMetrics ms_measurement_metrics(const MsMeasurement *measurement);
void ms_measurement_free(MsMeasurement *measurement);

/* The same in a run of its own. */
gboolean ms_measure(const MsContext *context, MsImage *reference, MsImage *other, int level,
                    const MsMeasureParams *params, MsMetrics *metrics, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsMeasurement, ms_measurement_free)
