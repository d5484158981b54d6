#include "core/device/gain.h"

/* Items that a core computes while one lane of a GPU computes one. */
#define LANE_SLOWNESS 256
/* Of the driver's time for a launch and its buffers, and of a wait for rows that only the GPU has. */
#define LAUNCH_NANOSECONDS 100e3
#define FETCH_NANOSECONDS 200e3
/* Through staging buffers. Cheap kernels run about as fast on the CPU, and so gain nothing. */
#define BYTES_A_SECOND 10e9
/* Of a pass's cost, which is rough, and less on a picture that is mostly flat. */
#define SURE_SHARE 0.5
/* Less than this may be one thread's bad luck. */
#define LEAST_TO_JUDGE 0.01

gboolean ms_is_too_small_to_gain(const MsPass *pass, gboolean inputs_on_host, int threads)
{
    double on_cpu = ms_pass_cost(pass, pass->rows) / threads + (inputs_on_host ? 0 : FETCH_NANOSECONDS);
    return on_cpu < LAUNCH_NANOSECONDS + pass->cost * LANE_SLOWNESS;
}

double ms_gain_on_band(const MsPass *pass, MsRows band, double busy, int threads)
{
    double transfers = (double)ms_pass_bytes(pass, band) / BYTES_A_SECOND;
    return MAX(busy / threads - transfers, 0);
}

double ms_gain_on_pass(const MsPass *pass, int threads)
{
    double busy = SURE_SHARE * ms_pass_cost(pass, pass->rows) * 1e-9;
    return ms_is_too_small_to_gain(pass, TRUE, threads)
               ? 0
               : ms_gain_on_band(pass, (MsRows){0, pass->rows}, busy, threads);
}

double ms_gain_ahead(double gain, double done, double left)
{
    return gain > LEAST_TO_JUDGE && done > 0 ? gain * left / done : 0;
}

/* Where nobody knows the end, the work so far promises as much again. */
double ms_forecast_note_gain(MsForecast *forecast, double missed)
{
    forecast->missed += missed;
    return forecast->job_is_under_way ? 0 : forecast->missed;
}

double ms_forecast_note_progress(MsForecast *forecast, double fraction)
{
    if (!forecast->job_is_under_way || fraction < forecast->latest)
        *forecast = (MsForecast){.first = fraction};
    forecast->latest = fraction;
    forecast->job_is_under_way = fraction < 1;
    return ms_gain_ahead(forecast->missed, fraction - forecast->first, 1 - fraction);
}
