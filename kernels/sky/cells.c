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

/* Of one point. */
typedef struct {
    Vector moment;
    vf mass; /* what the directions were weighted by */
    vf flux;
} Tally;

LANE_FN void start_tallies(Tally *tallies)
{
    Tally none = {{splat(0), splat(0), splat(0)}, splat(SMALLEST_SUM), splat(0)};
    UNROLL
    for (int c = 0; c < 4; c++)
        tallies[c] = none;
}

/* Darkness lies at the middle of its area. */
LANE_FN void add_point(Tally *tally, Vector from, vf flux, vf area)
{
    vf mass = vfma(area, FAINTEST, vabs(flux));
    tally->moment.x = vfma(from.x, mass, tally->moment.x);
    tally->moment.y = vfma(from.y, mass, tally->moment.y);
    tally->moment.z = vfma(from.z, mass, tally->moment.z);
    tally->mass += mass;
    tally->flux += flux;
}

LANE_FN vf without_noise(vf x)
{
    return pick(vabs(x) < FAINTEST, 0, x);
}

LANE_FN void cell_of(const Tally *tallies, vu *cell)
{
    UNROLL
    for (int c = 0; c < 4; c++) {
        Vector mean = scaled(tallies[c].moment, recip(tallies[c].mass));
        Vector from = {without_noise(mean.x), without_noise(mean.y), without_noise(mean.z)};
        from = scaled(from, rsqrt_fine(vmax(dot_of(from, from), FAINTEST)));
        Texel point = {{from.x, from.y, from.z, tallies[c].flux}};
        pack_texel(point, 4, cell + 4 * c);
    }
}

/* Each texel goes to one cell. Where the grid is finer than the face, some cells stay empty. */
LANE_FN void cell_from_texels(const Item *at, const CellsParams *params, vu *cell)
{
    int cells = at->out[0].shape.width, index = at->y / cells, row = at->y % cells;
    Plane face = index == 0 ? at->in[0] : index == 1 ? at->in[1] : at->in[2];
    int side = face.shape.width;
    vi column = imin(item_x(at), cells - 1);
    vi first = column * side / cells, end = (column + 1) * side / cells;
    Tally tallies[4];
    start_tallies(tallies);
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
            for (int c = 0; c < 3; c++) {
                vf value = vclamp(params->of_alpha ? light.c[3] : light.c[c], -BRIGHTEST, BRIGHTEST);
                add_point(&tallies[c], from, without_noise(value) * area, area);
            }
            add_point(&tallies[3], from, area, area);
        }
    }
    cell_of(tallies, cell);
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
    Tally tallies[4];
    start_tallies(tallies);
    NO_UNROLL
    for (int i = 0; i < 4; i++) {
        vu part[CELL_WORDS];
        gather_words(row_of(&at->in[0], 2 * at->y + i / 2), 2 * imin(item_x(at), side - 1) + i % 2,
                     CELL_WORDS, part);
        UNROLL
        for (int c = 0; c < 4; c++) {
            Texel point = unpack_texel(part + 4 * c, 4);
            Vector from = {point.c[0], point.c[1], point.c[2]};
            add_point(&tallies[c], from, point.c[3], bits_float(as_vi(part[CELL_AREA])));
        }
    }
    cell_of(tallies, cell);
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
