/* What "auto" expects to gain from a GPU. A gain is in seconds by the clock. The constants were measured on
 * an H100 beside 16 cores. */
#pragma once

#include "core/device/pass.h"

/* The CPU works on while a GPU starts, and a process that has started one takes longer to end. */
#define MS_WORTH_A_GPU 0.45

/* Whether the CPU is done with the whole pass before a GPU that has started would be. */
gboolean ms_is_too_small_to_gain(const MsPass *pass, gboolean inputs_on_host, int threads);
/* For a band that kept the CPU's threads `busy` for so many seconds together. */
double ms_gain_on_band(const MsPass *pass, MsRows band, double busy, int threads);
/* For a whole pass, before any of it is timed. It errs on the low side. */
double ms_gain_on_pass(const MsPass *pass, int threads);
/* Scales the gain on the work that is `done` to what is `left`; 0 while it is too little to judge by. */
double ms_gain_ahead(double gain, double done, double left);

/* Foresees the gain on a job of many runs. It starts as zeros. */
typedef struct {
    double missed;             /* since the job was first heard of, or the last one ended */
    double first, latest;      /* fractions of the job */
    gboolean job_is_under_way; /* someone tells of its progress */
} MsForecast;

/* Both give the gain that seems to lie ahead. */
double ms_forecast_note_gain(MsForecast *forecast, double missed);
double ms_forecast_note_progress(MsForecast *forecast, double fraction);
