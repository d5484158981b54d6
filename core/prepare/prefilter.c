/* Every level is filtered from the top, through grids of cells: kernels/sky/prefilter.c has the method. */
#include "core/prepare/resample.h"
#include "core/prepare/sky.h"
#include "kernels/sky/params.h"

#include <math.h>

#define CELL_SIZE (4 * CELL_WORDS)
/* Such cells are under a third as wide as the lobe of any first level of up to 4096 texels. */
#define FINEST_GRID 512
/* The two finest grids have planes of their own, which saves copying them. */
#define GRID_PLANES 3
#define CELL_COST 12
#define TAP_COST 1

static double alpha_of(int level, int levels)
{
    double roughness = ms_prefilter_roughness(level, levels);
    return roughness * roughness;
}

/* Time goes with the inverse square of this, and the error with its square. The first level has most of the
 * texels and needs least, since its lobe is narrow. */
static float coarseness_for(int side)
{
    return side >= 256 ? 1.f / 6 : side >= 64 ? 1.f / 8 : 1.f / 16;
}

/* A point cannot be half set, as a wide sun can. That shows as far as the lobe reaches the horizon. */
static double horizon_cell_for(double alpha)
{
    return MAX(0.004 / alpha, 1.0 / 100);
}

static int finest_grid(int side, int levels)
{
    double narrowest = 2;
    for (int level = 1; level < levels; level++) {
        double alpha = alpha_of(level, levels),
               at_peak = coarseness_for(ms_level_side(side, level)) * 2 * alpha;
        narrowest = fmin(narrowest, fmin(at_peak, horizon_cell_for(alpha)));
    }
    int cells = BLOCK_SIDE;
    while (cells < MIN(side, FINEST_GRID) && 2.0 / cells > narrowest)
        cells *= 2;
    return cells;
}

static MsPlane *queue_cells(MsRun *run, MsPlane *const *faces, int cells, int meaning)
{
    int side = faces[0]->width;
    MsPlane *grid = NULL;
    for (int first = FACES / 2; first >= 0; first -= FACES / 2) {
        g_autoptr(MsPlane) later_faces = grid;
        grid = ms_plane_new(cells, (FACES - first) * cells, CELL_SIZE);
        CellsParams params = {first, meaning, 2.f / (float)side};
        ms_run_add(run, &(MsPass){"sky_cells",
                                  {{faces[first], .whole = TRUE},
                                   {faces[first + 1], .whole = TRUE},
                                   {faces[first + 2], .whole = TRUE},
                                   {later_faces, .whole = TRUE}},
                                  {{grid}},
                                  MS_PARAMS(params),
                                  .cost = CELL_COST * (1 + (double)side * side / cells / cells)});
    }
    return grid;
}

/* Fills the planes after the first, as far as there are grids for them. */
static void queue_coarser(MsRun *run, MsPlane *grids[GRID_PLANES])
{
    int last = 0;
    for (int side = grids[0]->width / 2; side >= BLOCK_SIDE; side /= 2) {
        MsPlane *finer = grids[last];
        gboolean stacks = last == GRID_PLANES - 1;
        MsPlane *coarser = stacks ? ms_plane_new(finer->width, FACES * side + finer->height, CELL_SIZE)
                                  : ms_plane_new(side, FACES * side, CELL_SIZE);
        CoarsenParams params = {side};
        ms_run_add(run, &(MsPass){"sky_coarsen",
                                  {{finer, .whole = TRUE}},
                                  {{coarser}},
                                  MS_PARAMS(params),
                                  .cost = 2 * CELL_COST});
        if (stacks)
            ms_plane_unref(finer);
        grids[stacks ? last : ++last] = coarser;
    }
}

static void queue_face(MsRun *run, MsPlane *const *grids, MsPlane *face, PrefilterParams params, double alpha)
{
    params.step = 2.f / (float)face->width;
    params.alpha_squared = (float)(alpha * alpha);
    params.coarseness = coarseness_for(face->width);
    params.horizon_cell = (float)horizon_cell_for(alpha);
    /* Each halving of the distance, down to the lobe's width, takes as many cells again. */
    double taps = 12 * (1 - log2(alpha)) / (params.coarseness * params.coarseness) + 30 / params.horizon_cell;
    ms_run_add(run,
               &(MsPass){"sky_prefilter",
                         {{grids[0], .whole = TRUE}, {grids[1], .whole = TRUE}, {grids[2], .whole = TRUE}},
                         {{face}},
                         MS_PARAMS(params),
                         .cost = TAP_COST * taps});
}

MsImage *ms_prefilter(MsRun *run, MsImage *top, int levels, int meaning)
{
    MsImage *mips = ms_new_mip_chain(top, levels);
    for (int slice = 0; levels > 1 && slice < ms_shape_slices(&top->shape, 0); slice += FACES) {
        MsPlane *grids[GRID_PLANES] = {queue_cells(run, ms_image_planes(top, 0) + slice,
                                                   finest_grid(top->shape.width, levels), meaning)};
        queue_coarser(run, grids);
        for (int level = 1; level < levels; level++)
            for (int face = 0; face < FACES; face++)
                queue_face(run, grids, ms_image_plane(mips, level, slice + face),
                           (PrefilterParams){face, meaning}, alpha_of(level, levels));
        for (int i = 0; i < GRID_PLANES; i++)
            g_clear_pointer(&grids[i], ms_plane_unref);
    }
    return mips;
}
