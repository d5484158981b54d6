/* The quick way to a colour block. Its figures are tuned on photographs and game art. */
#pragma once

#include "kernels/bc/colour_axis.h"
#include "kernels/bc/colour_fit.h"

/* Both are ranges of positions. Up to the first, the mean colour does better than one fit. */
#define NEARLY_SOLID 120.f
#define LEAST_LENGTH 1300.f

/* Spreads the places over the range of positions. */
LANE_FN void place_by_position(const Projection *onto, vf top, vu *places)
{
    /* A short range is lengthened, off centre, so that its texels take the finer inner places. */
    vf range = onto->most - onto->least, length = vmax(range * 0.85f, LEAST_LENGTH);
    vf middle = vfma(vmax(LEAST_LENGTH - range, 0), 0.05f, (onto->most + onto->least) * 0.5f);
    /* A place is 2^22 wide. Every texel lands in one of the four, though the terms wrap on the way. */
    vi factor = round_int(coarse_recip(length) * (top * 0x1p22f));
    vu start = (as_vu(round_int(top)) + 1) * (1u << 21) - as_vu(round_int(middle)) * as_vu(factor);
    UNROLL
    for (int x = 0; x < 4; x++) {
        vu scaled[4];
        UNROLL
        for (int y = 0; y < 4; y++)
            scaled[y] = add_short_product(start, onto->positions[4 * y + x], factor);
        places[x] = gather_bytes(scaled, 2) >> 6 & 3 * EACH_BYTE;
    }
}

/* One least-squares fit. `three` gives the lanes that have to use three colours. */
LANE_FN Encoding fit_once(const Patch *patch, const Projection *onto, vi three)
{
    vf top = pick(three, 2, 3);
    vu places[4];
    place_by_position(onto, top, places);
    Moments moments = moments_of(patch, places);
    Fit fit = fit_line(patch, &moments, top);
    Line line = snap_line(patch, &fit);
    place_texels(patch, &line, top, places);
    vu packed = pack_places(places);
    return (Encoding){pack_ends(&line), packed & ~upick(three, packed >> 1 & 0x55555555, 0), three};
}
