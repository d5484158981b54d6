/* Every level is filtered from the top, through grids of cells: kernels/sky/prefilter.c has the method. */
#include "core/prepare/resample.h"
#include "core/prepare/sky.h"
#include "kernels/sky/params.h"

#define CELL_SIZE (4 * CELL_WORDS)
/* Such cells are under a third as wide as the lobe of any first level of up to 4096 texels. */
#define FINEST_GRID 512
/* The two finest grids have planes of their own, which saves copying them. */
#define GRID_PLANES 3
#define CELL_COST 12
#define TEXEL_COST 5000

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

static MsPlane *queue_cells(MsRun *run, MsPlane *const *faces, CellsParams params)
{
    int side = faces[0]->width, cells = finest_grid(side);
    params.step = 2.f / (float)side;
    MsPlane *grid = NULL;
    for (int first = FACES / 2; first >= 0; first -= FACES / 2) {
        g_autoptr(MsPlane) later_faces = grid;
        grid = ms_plane_new(cells, (FACES - first) * cells, CELL_SIZE);
        params.first_face = first;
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

static PrefilterParams params_for(int top_side, int finest, int level, int levels)
{
    int side = ms_level_side(top_side, level);
    double roughness = ms_prefilter_roughness(level, levels), alpha = roughness * roughness;
    PrefilterParams params = {.step = 2.f / (float)side,
                              .alpha_squared = (float)(alpha * alpha),
                              .nearby_side = 1,
                              .total_weight = (float)(G_PI * top_side * top_side / (alpha * alpha)),
                              .fine = fine_for(side),
                              .tolerance = tolerance_for(side)};
    /* A sun that is far across a wide cell would pass for light nearby. The finest grid may have empty cells.
     */
    while (params.nearby_side < MAX(1 / alpha, 8) && 4 * params.nearby_side <= finest)
        params.nearby_side *= 2;
    return params;
}

/* Fills one cubemap's levels after the first. `alphas` has the same levels, or is NULL. */
static void queue_levels(MsRun *run, MsImage *top, int slice, CellsParams cells, MsImage *alphas,
                         MsImage *mips)
{
    MsPlane *grids[GRID_PLANES] = {queue_cells(run, ms_image_planes(top, 0) + slice, cells)};
    queue_coarser(run, grids);
    for (int level = 1; level < mips->shape.levels; level++) {
        PrefilterParams params = params_for(top->shape.width, grids[0]->width, level, mips->shape.levels);
        params.meaning = cells.of_alpha ? 0 : cells.meaning;
        for (params.face = 0; params.face < FACES; params.face++)
            ms_run_add(run, &(MsPass){"sky_prefilter",
                                      {{grids[0], .whole = TRUE},
                                       {grids[1], .whole = TRUE},
                                       {grids[2], .whole = TRUE},
                                       {alphas ? ms_image_plane(alphas, level, slice + params.face) : NULL}},
                                      {{ms_image_plane(mips, level, slice + params.face)}},
                                      MS_PARAMS(params),
                                      .cost = TEXEL_COST});
    }
    for (int i = 0; i < GRID_PLANES; i++)
        g_clear_pointer(&grids[i], ms_plane_unref);
}

MsImage *ms_prefilter(MsRun *run, MsImage *top, int levels, int meaning, gboolean has_alpha)
{
    MsImage *mips = ms_new_mip_chain(top, top->shape.format, levels);
    g_autoptr(MsImage) alphas =
        has_alpha ? ms_new_mip_chain(top, ms_format_plain(MS_SAMPLE_F32), levels) : NULL;
    for (int slice = 0; levels > 1 && slice < ms_shape_slices(&top->shape, 0); slice += FACES) {
        if (alphas)
            queue_levels(run, top, slice, (CellsParams){.meaning = meaning, .of_alpha = TRUE}, NULL, alphas);
        queue_levels(run, top, slice, (CellsParams){.meaning = meaning}, alphas, mips);
    }
    return mips;
}
