/* The quick way to a colour block: places from the texels' positions along the axis, ends from one
 * least-squares fit, and places again from the rounded ends. Its knobs are the four constants below. */
#pragma once

#include "kernels/bc/colour_axis.h"
#include "kernels/bc/colour_fit.h"

/* A range of positions, about three 8-bit steps, up to which the mean colour does better than one fit.
 * 0 costs 0.00 / 0.03 dB, and twice this is no worse. */
#define NEARLY_SOLID 120.f
/* The places span this much of the range, since the outermost texels lie beyond the best ends. Below 0.75
 * they would fall outside the four places. 0.76 costs 0.06 / 0.09 dB, and 1 costs 0.25 / 0.06. */
#define SPAN 0.85f
/* But they span at least four 5-bit steps, so that a flat block takes the finer inner places. Half of it
 * costs 0.00 / 0.10 dB, and twice it 0.09 / 0.00. */
#define LEAST_LENGTH 1300.f
/* And then they move off centre by this much of the added length, or the border between two places would
 * always halve the block. 0 changes almost nothing, and 0.1 costs 0.00 / 0.04 dB. */
#define OFF_CENTRE 0.05f

/* Spreads the places over the range of positions. */
LANE_FN void place_by_position(const Projection *onto, vf top, vu *places)
{
    vf range = onto->most - onto->least, length = vmax(range * SPAN, LEAST_LENGTH);
    vf middle = vfma(vmax(LEAST_LENGTH - range, 0), OFF_CENTRE, (onto->most + onto->least) * 0.5f);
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
