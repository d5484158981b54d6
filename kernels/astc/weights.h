/* Fits a draft's weights to its endpoints: first freely, and then on the levels of their range.
 *
 * Where every lane's grid is full, no node is coupled to another and most steps are left out. They would give
 * such a lane the same result. */
#pragma once

#include "kernels/astc/even.h"
#include "kernels/astc/span.h"
#include "kernels/astc/uneven.h"

/* Gives each texel the weight that the decoder would. */
LANE_FN void infill_plane(const Source *source, const Trial *trial, int plane, System *system, Draft *draft)
{
    if (trial->full) {
        copy_bytes(isplat(0) == 0, &draft->nodes.planes[plane], source->count, &draft->weights[plane]);
        return;
    }
    const Byte *nodes = draft->nodes.planes[plane].bytes;
    Byte *weights = draft->weights[plane].bytes;
    vu *cells = system->cells + MARGIN;
    int pitch = source->width;
    EACH_NODE (source, trial, at)
        cells[at] = pack_bytes(from_byte(nodes[at]), from_byte(nodes[at + 1]), from_byte(nodes[at + pitch]),
                               from_byte(nodes[at + pitch + 1]));
    NO_UNROLL
    for (int y = 0, i = 0; y < source->height; y++) {
        vi down = grid_position(trial->down.pace, y), start = (down >> 4) * pitch;
        vi run = isplat(32);
        NO_UNROLL
        for (int x = 0; x < source->width; x++, i++, run += trial->across.pace)
            weights[i] = as_vu(infill(own_element(cells, start + (run >> 10)), run >> 6, down));
    }
}

/* Rounds a coarse grid, from its free values or, if it `resumes`, from the nodes that it has. */
LANE_FN void round_grid(const Source *source, const Trial *trial, int even, vi wanted, const Levels *levels,
                        const Room *room, int resumes, int sweeps, System *system, Byte *nodes)
{
    vf *ideals = field_of(system, PULL), *values = field_of(system, VALUE);
    int count = trial->down.most * source->width;
    if (even) {
        BY_FOURS
        for (int i = 0; i < count; i++)
            values[i] = ideals[i] - (resumes ? centred(nodes[i]) : within(room, ideals[i]));
        values[count] = splat(0);
    } else if (resumes) {
        EACH_NODE (source, trial, at)
            values[at] = centred(nodes[at]);
    }
    NO_UNROLL
    for (int sweep = 0; sweep < sweeps; sweep++) {
        if (even)
            round_evenly(source, trial, levels, wanted, ideals, values, nodes);
        else
            round_unevenly(source, trial, levels, wanted, system, nodes);
    }
}

/* In place of a number of spans, for ends that are stored: it goes on from the weights that the draft has, or
 * it starts afresh. */
enum { FOR_OWN_ENDS = 0, FOR_OTHER_ENDS = -1 };

/* For `wanted` lanes that are all `even`, or none of which is. */
LANE_FN void fit_plane(const Source *source, const Trial *trial, int plane, int even, vi wanted, int spans,
                       int sweeps, System *system, Draft *draft)
{
    vf *pulls = field_of(system, PULL), *values = field_of(system, VALUE), *own = field_of(system, OWN);
    Byte *nodes = draft->nodes.planes[plane].bytes;
    int count = trial->down.most * source->width, coupled = !even && !trial->full;
    Room room = pull_texels(source, trial, draft, plane, even, system);
    if (spans == FOR_OTHER_ENDS)
        room = (Room){splat(32), splat(32)};
    if (!trial->full) {
        sum_into_nodes(source, trial, even, system);
    } else if (!even) {
        EACH_SOURCE_TEXEL (source, i)
            pulls[i] *= yield_of(own[i]);
    }
    if (coupled) {
        clear_margins(source, system);
        if (spans != FOR_OWN_ENDS)
            solve_unevenly(source, trial, &room, sweeps, system);
    }

    Levels levels = levels_of(trial->weight_range);
    if (spans > 0) {
        if (even && !trial->full)
            weigh_evenly(source, trial, values);
        Loose loose = {coupled ? values : pulls, even ? values : own, !(even && trial->full), count, room};
        choose_span(source, trial, loose, spans, source->hard & in_plane(trial, 3, plane), &levels);
    }

    if (!trial->full) {
        round_grid(source, trial, even, wanted, &levels, &room, spans == FOR_OWN_ENDS, sweeps, system, nodes);
        return;
    }
    EACH_SOURCE_TEXEL (source, i)
        nodes[i] = upick(wanted, weight_near(&levels, pulls[i]), nodes[i]);
}

/* Fits the weights to the draft's `ends`. */
STAGE_FN void fit_weights(const Source *source, const Trial *trial, int spans, int sweeps, System *system,
                          Draft *draft)
{
    vi evenly = (trial->choice.pattern == 0) & mask_not(source->graded);
    NO_UNROLL
    for (int plane = 0; plane < trial->planes; plane++) {
        /* Lanes of both kinds take turns if they share a vector. On a GPU they share what steps they can. */
        vi busy = trial->dual | (isplat(plane) == 0);
        int even = any_lane(evenly);
        NO_UNROLL
        for (int turn = 0; turn < (LANES > 1 ? 2 : 1); turn++, even = 0) {
            vi wanted = busy & (even ? evenly : mask_not(evenly));
            if (any_lane(wanted))
                fit_plane(source, trial, plane, even, wanted, spans, sweeps, system, draft);
            busy &= mask_not(wanted);
        }
        infill_plane(source, trial, plane, system, draft);
    }
}
