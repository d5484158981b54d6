#include "core/prepare/alpha.h"

#include "core/prepare/prepare.h"
#include "kernels/prepare/params.h"

#define ALPHAS 256
#define STRIP_ROWS 128
#define FINISH_COST 4
/* Coverage that is off by less than this is not worth bending alpha for, or dithering it. */
#define BEND_TOLERANCE 0.002
#define DITHER_TOLERANCE 0.01
/* Under a sharp filter, alpha this far below its neighbours' is ringing, and its colour is noise. */
#define RINGING 0.25f

/* In 8 bits, rounded as the kernel does. */
static inline int alpha_at(const MsPlane *plane, int x, int y)
{
    gconstpointer row = ms_plane_row(plane, y);
    if (plane->texel_size == 4)
        return ((const guint8 *)row)[4 * x + 3];
    float alpha = plane->texel_size == 8 ? (float)((const guint16 *)row)[4 * x + 3] * (1.f / 65535)
                                         : ((const float *)row)[4 * x + 3];
    return alpha > 0 ? (int)(MIN(alpha, 1) * 255 + 0x1.8p23f - 0x1.8p23f) : 0;
}

static gboolean count_strips(const MsPass *pass, const Launch *tile, GError **error)
{
    const MsPlane *plane = pass->in[0].plane;
    for (int strip = tile->top; strip < tile->bottom; strip++) {
        /* Neighbours are often equal, and one counter would make each wait for the last. */
        guint32 counts[4][ALPHAS] = {0};
        for (int y = strip * STRIP_ROWS; y < MIN((strip + 1) * STRIP_ROWS, plane->height); y++)
            for (int x = 0; x < plane->width; x++)
                counts[x & 3][alpha_at(plane, x, y)]++;
        guint32 *total = (guint32 *)ms_plane_row(pass->out[0].plane, strip);
        for (int alpha = 0; alpha < ALPHAS; alpha++)
            total[alpha] = counts[0][alpha] + counts[1][alpha] + counts[2][alpha] + counts[3][alpha];
    }
    return TRUE;
}

/* A histogram of alpha for each strip of rows. */
static MsPlane *queue_histogram(MsRun *run, MsPlane *plane)
{
    MsPlane *strips = ms_plane_new(ALPHAS, (plane->height + STRIP_ROWS - 1) / STRIP_ROWS, 4);
    ms_run_add(run, &(MsPass){"coverage",
                              {{plane, .span = STRIP_ROWS}},
                              {{strips}},
                              .columns = 1,
                              .cost = (double)plane->width * MIN(plane->height, STRIP_ROWS),
                              .host = count_strips});
    return strips;
}

/* How many texels have each alpha or more. */
static void count_passing(const MsPlane *strips, double passing[ALPHAS + 1])
{
    passing[ALPHAS] = 0;
    for (int alpha = ALPHAS - 1; alpha >= 0; alpha--) {
        passing[alpha] = passing[alpha + 1];
        for (int strip = 0; strip < strips->height; strip++)
            passing[alpha] += ((const guint32 *)ms_plane_row(strips, strip))[alpha];
    }
}

/* How many ranks let `wanted` texels of this alpha pass. */
static guint32 ranks_for(const MsPlane *plane, int alpha, double wanted)
{
    guint32 counts[DITHER_RANKS] = {0}, ranks = 0;
    for (int y = 0; y < plane->height; y++)
        for (int x = 0; x < plane->width; x++)
            if (alpha_at(plane, x, y) == alpha)
                counts[DITHER_RANK((guint32)x, (guint32)y)]++;
    while (ranks < DITHER_RANKS && counts[ranks] / 2.0 <= wanted)
        wanted -= counts[ranks++];
    return ranks;
}

static gboolean find_threshold(const MsPass *pass, const Launch *tile, GError **error)
{
    int cutoff = ((const AlphaParams *)pass->params)->cutoff;
    double original[ALPHAS + 1], passing[ALPHAS + 1];
    count_passing(pass->in[0].plane, original);
    count_passing(pass->in[1].plane, passing);
    double texels = passing[0], wanted = original[cutoff] / original[0] * texels;

    int best = cutoff;
    for (int step = 1; step < ALPHAS && ABS(passing[best] - wanted) > BEND_TOLERANCE * texels; step++)
        for (int alpha = cutoff - step; alpha <= cutoff + step; alpha += 2 * step)
            if (alpha >= 1 && alpha < ALPHAS && ABS(passing[alpha] - wanted) < ABS(passing[best] - wanted))
                best = alpha;

    /* A regular pattern averages to one alpha, which passes everywhere or nowhere. */
    guint32 ranks = DITHER_RANKS;
    if (ABS(passing[best] - wanted) > MAX(DITHER_TOLERANCE * texels, 1)) {
        for (best = ALPHAS - 1; best > 1 && passing[best] < wanted;)
            best--;
        ranks = ranks_for(pass->in[2].plane, best, wanted - passing[best + 1]);
    }
    guint32 *threshold = (guint32 *)pass->out[0].plane->data;
    threshold[0] = (guint32)best;
    threshold[1] = ranks;
    return TRUE;
}

static MsPlane *queue_threshold(MsRun *run, MsPlane *original_strips, MsPlane *plane,
                                const AlphaParams *params)
{
    g_autoptr(MsPlane) strips = queue_histogram(run, plane);
    MsPlane *threshold = ms_plane_new(1, 1, 8);
    ms_run_add(run,
               &(MsPass){"coverage",
                         {{original_strips, .whole = TRUE}, {strips, .whole = TRUE}, {plane, .whole = TRUE}},
                         {{threshold}},
                         MS_PARAMS(*params),
                         .host = find_threshold});
    return threshold;
}

static MsPlane *queue_finish(MsRun *run, MsPlane *plane, MsPlane *smaller, MsPlane *original_strips,
                             AlphaParams params)
{
    params.bleeds = smaller != NULL;
    params.covers = original_strips != NULL;
    g_autoptr(MsPlane) threshold =
        params.covers ? queue_threshold(run, original_strips, plane, &params) : NULL;
    MsPlane *finished = ms_plane_new(plane->width, plane->height, plane->texel_size);
    ms_run_add(run, &(MsPass){"finish_alpha",
                              {{plane, .margin = params.bleeds, .wrap = params.wrap},
                               {smaller, .margin = 1, .wrap = params.wrap},
                               {threshold, .whole = TRUE}},
                              {{finished}},
                              .columns = (plane->width + 1) / 2,
                              MS_PARAMS(params),
                              .cost = FINISH_COST});
    return finished;
}

/* The slice of another level that lies at the same place in a volume. */
static int slice_at(const MsShape *shape, int level, int slice, int other_level)
{
    return slice * ms_level_side(shape->depth, other_level) / ms_level_side(shape->depth, level);
}

MsImage *ms_finish_alpha(MsRun *run, MsImage *mips, const MsAlphaPlan *plan, const MsPreparing *preparing)
{
    const MsShape *shape = &mips->shape;
    AlphaParams params = {.cutoff = ms_cutoff_byte(preparing), .wrap = preparing->edges == MS_EDGES_WRAP};
    g_autoptr(GPtrArray) originals = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
    for (int slice = 0; plan->cover_from < shape->levels && slice < ms_shape_slices(shape, 0); slice++)
        g_ptr_array_add(originals, queue_histogram(run, ms_image_plane(plan->original, 0, slice)));

    MsImage *finished = ms_image_new_for_planes(*shape, (MsPlane **)mips->planes->pdata);
    for (int level = shape->levels - 1; level >= 0; level--) {
        gboolean bleeds = level >= plan->bleed_from && level < shape->levels - 1,
                 covers = level >= plan->cover_from;
        params.faint = preparing->filter == MS_FILTER_KAISER && level > 0 ? RINGING : 0;
        for (int slice = ms_shape_slices(shape, level) - 1; slice >= 0 && (bleeds || covers); slice--) {
            MsPlane **place = ms_image_planes(finished, level) + slice;
            g_autoptr(MsPlane) plane = *place;
            *place = queue_finish(
                run, plane,
                bleeds ? ms_image_plane(finished, level + 1, slice_at(shape, level, slice, level + 1)) : NULL,
                covers ? originals->pdata[slice_at(shape, level, slice, 0)] : NULL, params);
        }
    }
    return finished;
}
