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

/* The error goes with the square of this. Small levels have so few texels that they can afford more. */
static float fine_for(int side)
{
    return side >= 64 ? 1.f / 8 : 1.f / 16;
}

/* Set on two photographed skies, and on one with a sun, coloured lamps and a dark ground. */
static float tolerance_for(int side)
{
    return side >= 256 ? 0.004f : side >= 64 ? 0.001f : 0.0001f;
}

static int finest_grid(int side)
{
    int cells = BLOCK_SIDE;
    while (cells < MIN(side, FINEST_GRID))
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
    for (int side = grids[0]->width / 2; side > 0; side /= 2) {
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

static void queue_face(MsRun *run, MsPlane *const *grids, MsPlane *face, PrefilterParams params, int top_side,
                       double alpha)
{
    params.step = 2.f / (float)face->width;
    params.alpha_squared = (float)(alpha * alpha);
    params.total_weight = (float)(G_PI * top_side * top_side / (alpha * alpha));
    params.fine = fine_for(face->width);
    params.tolerance = tolerance_for(face->width);
    /* The finest grid may have empty cells. */
    params.local_side = 1;
    while (params.local_side * alpha < 1 && 4 * params.local_side <= grids[0]->width)
        params.local_side *= 2;
    /* Each halving of the distance, down to the lobe's width, takes as many cells again. */
    double taps = 12 * (1 - log2(alpha)) / (4 * params.fine * params.fine);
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
        MsPlane *grids[GRID_PLANES] = {
            queue_cells(run, ms_image_planes(top, 0) + slice, finest_grid(top->shape.width), meaning)};
        queue_coarser(run, grids);
        for (int level = 1; level < levels; level++)
            for (int face = 0; face < FACES; face++)
                queue_face(run, grids, ms_image_plane(mips, level, slice + face),
                           (PrefilterParams){face, meaning}, top->shape.width, alpha_of(level, levels));
        for (int i = 0; i < GRID_PLANES; i++)
            g_clear_pointer(&grids[i], ms_plane_unref);
    }
    return mips;
}
