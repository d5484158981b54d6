/* The least-squares system of one plane of weights, given the endpoints.
 *
 * Each texel pulls its weight towards an ideal one, as hard as its line is long and its colour shows: that is
 * its stiffness. Summed through the bilinear infill, it couples each node to its eight neighbours. A lane is
 * `even` if all its texels are equally stiff, and then has a much shorter way (even.h) than the others
 * (uneven.h). Weights count from -32 to 32 here. */
#pragma once

#include "kernels/astc/trial.h"
#include "kernels/lanes/lookup16.h"

/* What a node has, with its couplings to itself and to the neighbours that follow it. SLANT serves both
 * diagonals of the cell to the right and below. */
enum { PULL, VALUE, OWN, RIGHT, BELOW, SLANT, FIELDS };

/* Holds the neighbours of the first and the last row. */
#define MARGIN 16

/* A GPU's cache holds few words for each lane. So the fields are also the room for what they are made from:
 * PULL and OWN start as the texels' pulls and stiffness. */
typedef union {
    vf fields[FIELDS][MARGIN + ASTC_MOST_TEXELS + MARGIN] __attribute__((aligned(16)));
    vu cells[MARGIN + ASTC_MOST_TEXELS]; /* for the infill, once the pulls have served */
} System;

/* Laid out as Bytes are. */
LANE_FN vf *field_of(System *system, int field)
{
    return system->fields[field] + MARGIN;
}

/* From one of AstcSide's arrays of 16. */
LANE_FN vf for_nodes(const GLOBAL float *entries, vi nodes)
{
    return bits_float(lookup16((const GLOBAL int *)entries, nodes));
}

LANE_FN void reduce_at(const GLOBAL AstcSide *side, int filter, vi nodes, int most, const vf *lines,
                       int length, int count, vf *to)
{
    NO_UNROLL
    for (int node = 0; node < most; node++) {
        vf factors[ASTC_MOST_SIDE];
        UNROLL
        for (int i = 0; i < length; i++)
            factors[i] = for_nodes(side->filters[filter][node][i], nodes);
        NO_UNROLL
        for (int n = 0; n < count; n++) {
            vf sum = lines[n * length] * factors[0];
            UNROLL
            for (int i = 1; i < length; i++)
                sum = vfma(lines[n * length + i], factors[i], sum);
            *to++ = sum;
        }
    }
}

/* Filters a field's rows across, and writes them as columns; or filters those `down`, back into rows. */
STAGE_FN void reduce(const Source *source, const Trial *trial, int down, int filter, const vf *from, vf *to)
{
    /* A choice between members themselves would keep their structs out of a GPU's registers. */
    int width = source->width, height = source->height, rows = trial->down.most;
    vi across = trial->across.nodes, along = trial->down.nodes;
    WITH_SIDE(down ? height : width, reduce_at(&source->search->sides[down], filter, down ? along : across,
                                               down ? rows : width, from, N, down ? width : height, to));
}

/* Each sum goes across the texels into VALUE, and from there down into a field of the nodes. The first two
 * steps are all that even lanes take. The others sum their pulls, and then their stiffness. */
#define EVEN_STEPS 2
#define SUM_STEPS 10
#define SUM_STEP(from, filter, to) ((from) | (filter) << 4 | (to) << 8)
TABLE int sum_steps[SUM_STEPS] = {
    SUM_STEP(PULL, ASTC_FIT, VALUE),        SUM_STEP(VALUE, ASTC_FIT, PULL),
    SUM_STEP(PULL, ASTC_SHARE, VALUE),      SUM_STEP(VALUE, ASTC_SHARE, PULL),
    SUM_STEP(OWN, ASTC_WITH_NEXT, VALUE),   SUM_STEP(VALUE, ASTC_SQUARED, RIGHT),
    SUM_STEP(VALUE, ASTC_WITH_NEXT, SLANT), SUM_STEP(OWN, ASTC_SQUARED, VALUE),
    SUM_STEP(VALUE, ASTC_WITH_NEXT, BELOW), SUM_STEP(VALUE, ASTC_SQUARED, OWN)};

/* It changes nothing in a full grid. For `even` lanes, it leaves the ideal nodes in PULL. */
LANE_FN void sum_into_nodes(const Source *source, const Trial *trial, int even, System *system)
{
    NO_UNROLL
    for (int i = even ? 0 : EVEN_STEPS; i < (even ? EVEN_STEPS : SUM_STEPS); i++) {
        int step = sum_steps[i];
        reduce(source, trial, (step & 15) == VALUE, step >> 4 & 15, field_of(system, step & 15),
               field_of(system, step >> 8));
    }
}

/* How far the weights may go before an endpoint would leave the range of a byte. */
typedef struct {
    vf below, above;
} Room;

LANE_FN vf within(const Room *room, vf value)
{
    return vclamp(value, -room->below, room->above);
}

/* A partition's span in the plane's channels, and 0 in the others. */
LANE_FN vf span_of(const Trial *trial, const Draft *draft, int plane, int k, int c)
{
    return pick(in_plane(trial, c, plane) & (k < partitions_of(trial->choice.pattern)),
                draft->ends[k].high[c] - draft->ends[k].low[c], 0);
}

/* Sets each texel's pull and, unless it is for the `even` lanes, its stiffness. They are scaled so that the
 * longest line has a stiffness of 1. */
LANE_FN Room pull_texels(const Source *source, const Trial *trial, const Draft *draft, int plane, int even,
                         System *system)
{
    vf *pulls = field_of(system, PULL), *own = field_of(system, OWN), longest = splat(1e-3f);
    int partitions = even ? 1 : trial->partitions;
    NO_UNROLL
    for (int k = 0; k < partitions; k++) {
        vf length = splat(0);
        UNROLL
        for (int c = 0; c < 4; c++) {
            vf span = span_of(trial, draft, plane, k, c);
            length = vfma(span * source->weights[c], span, length);
        }
        longest = vmax(longest, length);
    }
    vf shrink = recip_fine(longest);
    Room room = {splat(MOST_ROOM), splat(MOST_ROOM)};
    NO_UNROLL
    for (int k = 0; k < partitions; k++) {
        vf factors[4], origins[2] = {splat(0), splat(0)}, stiffness[2] = {splat(0), splat(0)};
        UNROLL
        for (int c = 0; c < 4; c++) {
            vf span = span_of(trial, draft, plane, k, c), factor = span * source->weights[c] * shrink;
            vf middle = (draft->ends[k].low[c] + draft->ends[k].high[c]) * 0.5f;
            factors[c] = 64 * factor;
            origins[c / 3] = vfma(-factors[c], middle, origins[c / 3]);
            stiffness[c / 3] = vfma(factor, span, stiffness[c / 3]);
            vf pace = 64 * recip(vabs(span) + 1e-3f), level = middle + source->centre[c];
            level = pick(span < 0, 255 - level, level);
            /* A channel that is a small part of the line may clip. */
            vi matters = factor * span > 0.15f;
            room.below = pick(matters, vmin(room.below, level * pace), room.below);
            room.above = pick(matters, vmin(room.above, (255 - level) * pace), room.above);
        }
        if (even) {
            EACH_SOURCE_TEXEL (source, i)
                pulls[i] = project(source, i, factors, origins[0] + origins[1]);
            continue;
        }
        EACH_SOURCE_TEXEL (source, i) {
            vf pull = project_seen(source, i, factors, origins);
            vf stiff = vfma(stiffness[0], visibility(source, i), stiffness[1]);
            if (k > 0) {
                vi inside = from_byte(draft->members.bytes[i]) == k;
                pull = pick(inside, pull, pulls[i]);
                stiff = pick(inside, stiff, own[i]);
            }
            pulls[i] = pull;
            own[i] = stiff;
        }
    }
    return (Room){vmax(room.below, 24), vmax(room.above, 24)};
}
