/* Gathers a cubemap's light into grids of cells. A cell keeps where in it each colour's light comes from, so
 * that a sun stays a point, in its place, however coarse the grid.
 *
 * One pass writes a plane, so both kernels put their own rows first, and copy an earlier plane below them. */
#include "kernels/prepare/fetch.h"
#include "kernels/prepare/light.h"
#include "kernels/sky/direction.h"

/* Light between these stays clear of denormals and of infinity through the prefilter's weights. */
#define FAINTEST 1e-12f
#define BRIGHTEST 1e18f

typedef struct {
    Vector moment[3];
    vf mass[3]; /* what the directions were weighted by */
    vf flux[4], area;
} Tally;

LANE_FN Tally no_tally(void)
{
    Vector nowhere = {splat(0), splat(0), splat(0)};
    Tally tally = {{nowhere, nowhere, nowhere},
                   {splat(SMALLEST_SUM), splat(SMALLEST_SUM), splat(SMALLEST_SUM)},
                   {splat(0), splat(0), splat(0), splat(0)},
                   splat(0)};
    return tally;
}

/* Darkness lies at the middle of its area. */
LANE_FN void add_light(Tally *tally, int c, Vector from, vf flux, vf area)
{
    vf mass = vfma(area, FAINTEST, vabs(flux));
    tally->moment[c].x = vfma(from.x, mass, tally->moment[c].x);
    tally->moment[c].y = vfma(from.y, mass, tally->moment[c].y);
    tally->moment[c].z = vfma(from.z, mass, tally->moment[c].z);
    tally->mass[c] += mass;
    tally->flux[c] += flux;
}

LANE_FN vu word_of(vf value)
{
    return as_vu(float_bits(value));
}

LANE_FN vf without_noise(vf x)
{
    return pick(vabs(x) < FAINTEST, 0, x);
}

LANE_FN void cell_of(const Tally *tally, vu *cell)
{
    UNROLL
    for (int c = 0; c < 3; c++) {
        Vector mean = scaled(tally->moment[c], recip(tally->mass[c]));
        Vector from = {without_noise(mean.x), without_noise(mean.y), without_noise(mean.z)};
        from = scaled(from, rsqrt_fine(vmax(dot_of(from, from), FAINTEST)));
        cell[4 * c] = word_of(from.x);
        cell[4 * c + 1] = word_of(from.y);
        cell[4 * c + 2] = word_of(from.z);
        cell[4 * c + 3] = word_of(tally->flux[c]);
    }
    cell[CELL_ALPHA] = word_of(tally->flux[3]);
    cell[CELL_AREA] = word_of(tally->area);
    cell[CELL_AREA + 1] = cell[CELL_AREA + 2] = usplat(0);
}

/* Each texel goes to one cell. Where the grid is finer than the face, some cells stay empty. */
LANE_FN void cell_from_texels(const Item *at, const CellsParams *params, vu *cell)
{
    int cells = at->out[0].shape.width, index = at->y / cells, row = at->y % cells;
    Plane face = index == 0 ? at->in[0] : index == 1 ? at->in[1] : at->in[2];
    int side = face.shape.width;
    vi column = imin(item_x(at), cells - 1);
    vi first = column * side / cells, end = (column + 1) * side / cells;
    Tally tally = no_tally();
    NO_UNROLL
    for (int y = row * side / cells; y < (row + 1) * side / cells; y++) {
        NO_UNROLL
        for (vi x = first; any_lane(x < end); x += 1) {
            vf u = place_on_face(x, params->step), v = place_on_face(isplat(y), params->step);
            vf nearness = nearness_of(u, v), area = pick(x < end, nearness * nearness * nearness, 0);
            Vector from = scaled(point_on_cube(params->first_face + index, u, v), nearness);
            Texel light = to_sums(gather_texel(&face, imin(x, side - 1), y), face.shape.texel_size / 4,
                                  params->meaning);
            UNROLL
            for (int c = 0; c < 4; c++)
                light.c[c] = without_noise(vclamp(light.c[c], -BRIGHTEST, BRIGHTEST)) * area;
            UNROLL
            for (int c = 0; c < 3; c++)
                add_light(&tally, c, from, light.c[c], area);
            tally.flux[3] += light.c[3];
            tally.area += area;
        }
    }
    cell_of(&tally, cell);
}

/* Three faces' rows of the finest grid, above those of the fourth input. */
LANE_FN void sky_cells(const Item *at, const CellsParams *params)
{
    int own_rows = 3 * at->out[0].shape.width;
    vu cell[CELL_WORDS];
    if (at->y < own_rows)
        cell_from_texels(at, params, cell);
    else
        load_run(&at->in[3], at->x, at->y - own_rows, 1, CELL_WORDS, cell);
    store_item(&at->out[0], at, CELL_WORDS, cell);
}
KERNEL(sky_cells, CellsParams)

LANE_FN void cell_from_four(const Item *at, int side, vu *cell)
{
    Tally tally = no_tally();
    NO_UNROLL
    for (int i = 0; i < 4; i++) {
        vu words[CELL_WORDS];
        gather_words(row_of(&at->in[0], 2 * at->y + i / 2), 2 * imin(item_x(at), side - 1) + i % 2,
                     CELL_WORDS, words);
        vf part[CELL_WORDS];
        UNROLL
        for (int word = 0; word < CELL_WORDS; word++)
            part[word] = bits_float(as_vi(words[word]));
        UNROLL
        for (int c = 0; c < 3; c++) {
            Vector from = {part[4 * c], part[4 * c + 1], part[4 * c + 2]};
            add_light(&tally, c, from, part[4 * c + 3], part[CELL_AREA]);
        }
        tally.flux[3] += part[CELL_ALPHA];
        tally.area += part[CELL_AREA];
    }
    cell_of(&tally, cell);
}

/* A grid of half the side of the input's first, above as much of the input as the output has rows for. */
LANE_FN void sky_coarsen(const Item *at, const CoarsenParams *params)
{
    int own_rows = FACES * params->side;
    vu cell[CELL_WORDS];
    if (at->y < own_rows)
        cell_from_four(at, params->side, cell);
    else
        load_run(&at->in[0], at->x, at->y - own_rows, 1, CELL_WORDS, cell);
    store_item(&at->out[0], at, CELL_WORDS, cell);
}
KERNEL(sky_coarsen, CoarsenParams)
