/* One candidate for a block, each lane with its own mode, on its way to being encoded. */
#pragma once

#include "kernels/astc/formats.h"
#include "kernels/astc/sequence.h"

/* A byte for each texel. Or one for each node, in rows as long as the block's: every lane keeps its own grid
 * in the top left corner, so lanes with different grids go through the same loops. A row and a byte follow,
 * which the infill reads and gives no share. */
typedef union {
    Byte bytes[ASTC_MOST_TEXELS + 16];
    vu words[(ASTC_MOST_TEXELS + 16) * sizeof(Byte) / sizeof(vu)];
} Bytes;

typedef struct {
    Bytes planes[2];
} Nodes;

LANE_FN int words_for(int bytes)
{
    return (int)((bytes * sizeof(Byte) + sizeof(vu) - 1) / sizeof(vu));
}

/* A weight from -32 to 32. */
LANE_FN vf centred(Byte weight)
{
    return bits_float(from_byte(weight) | 0x4b000000) - (0x1p23f + 32);
}

LANE_FN void copy_bytes(vi wanted, const Bytes *from, int count, Bytes *to)
{
    BY_FOURS
    for (int i = 0; i < words_for(count); i++)
        to->words[i] = upick(wanted, from->words[i], to->words[i]);
}

/* Once for a block, since a lane reads nodes that its own grid lacks. */
LANE_FN void clear_nodes(const Source *source, Nodes *nodes)
{
    NO_UNROLL
    for (int i = 0; i < words_for(source->count + source->width + 1); i++)
        nodes->planes[0].words[i] = nodes->planes[1].words[i] = usplat(0);
}

/* A partition's endpoints as they decode, and their codes, a byte each. */
typedef struct {
    vu low, high;
    vu codes[2];
} Stored;

/* All that a block holds but its weights. */
typedef struct {
    vf error;
    vi mode;             /* the block's lowest 11 bits */
    vi pattern, channel; /* of the second plane, or NO_CHANNEL */
    vi formats;
} Choice;

/* One direction of a grid. */
typedef struct {
    vi nodes, pace;
    int most; /* over the lanes */
} Axis;

typedef struct {
    Choice choice;
    Axis across, down;
    vi weight_range, colour_range;
    vi dual;
    int planes, partitions; /* the most of any lane */
    int full;               /* every lane has a node for each texel */
} Trial;

typedef struct {
    Ends ends[MOST_PARTITIONS];
    Stored stored[MOST_PARTITIONS];
    Nodes nodes;      /* the weights */
    Bytes weights[2]; /* what those of each plane give the texels */
    Bytes members;    /* their partitions, unless all lanes have one */
} Draft;

/* Of the largest grid of any lane. Declares `column`, `row` and `at`. */
// NOLINTBEGIN(bugprone-macro-parentheses): `at` is declared here
#define EACH_NODE(source, trial, at)                   \
    NO_UNROLL                                          \
    for (int row = 0; row < (trial)->down.most; row++) \
        NO_UNROLL                                      \
    for (int column = 0, at = row * (source)->width; column < (trial)->across.most; column++, at++)
// NOLINTEND(bugprone-macro-parentheses)

LANE_FN Axis axis_of(int side, vi nodes)
{
    return (Axis){nodes, grid_pace(side, nodes), lane_max(nodes)};
}

LANE_FN vi pairs_of(vi format)
{
    return (format >> 2 & 3) + 1;
}

LANE_FN vi pairs_in_all(const Choice *choice)
{
    vi pairs = isplat(0);
    UNROLL
    for (int k = 0; k < MOST_PARTITIONS; k++)
        pairs += ipick(k < partitions_of(choice->pattern), pairs_of(choice->formats >> 4 * k), 0);
    return pairs;
}

LANE_FN Trial trial_of(const Source *source, Choice choice)
{
    vi mode = lookup(source->tables->modes, choice.mode), partitions = partitions_of(choice.pattern);
    vi dual = choice.channel != NO_CHANNEL;
    vi spare = 128 - ASTC_MODE_BITS(mode) - header_bits(partitions, choice.formats >= MIXED, dual);
    return (Trial){choice,
                   axis_of(source->width, ASTC_MODE_COLUMNS(mode)),
                   axis_of(source->height, ASTC_MODE_ROWS(mode)),
                   ASTC_MODE_RANGE(mode),
                   lookup(source->tables->colour_ranges, pairs_in_all(&choice) * 128 + spare),
                   dual,
                   any_lane(dual) ? 2 : 1,
                   lane_max(partitions),
                   all_lanes(ASTC_MODE_COLUMNS(mode) * ASTC_MODE_ROWS(mode) == source->count)};
}

LANE_FN vi in_plane(const Trial *trial, int c, int plane)
{
    return plane ? trial->choice.channel == c : trial->choice.channel != c;
}

LANE_FN void mark_partitions(const Source *source, const Trial *trial, Draft *draft)
{
    vi members = isplat(0);
    if (trial->partitions == 1)
        return;
    EACH_SOURCE_TEXEL (source, i) {
        members = next_members(source->tables, trial->choice.pattern, i, members);
        draft->members.bytes[i] = as_vu(members & 3);
    }
}

LANE_FN vi partition_at(const Trial *trial, const Draft *draft, int i)
{
    return trial->partitions > 1 ? from_byte(draft->members.bytes[i]) : isplat(0);
}

/* The decoder drops the low bits of a blend that it has widened by 257/256, unless the texture is sRGB.
 * These go between an endpoint and the mean sample that it gives. Equal endpoints lose nothing. */
LANE_FN vf drift_of(const Source *source, vf value, vf span)
{
    return source->srgb ? splat(0) : vfma(value, 1.f / 256, -0.49f) * vmin(vabs(span), 1);
}

LANE_FN void read_stored(const Source *source, const Stored *stored, Ends *ends)
{
    UNROLL
    for (int c = 0; c < 4; c++) {
        vf low = to_float(byte_of(stored->low, c)), high = to_float(byte_of(stored->high, c));
        ends->low[c] = low + drift_of(source, low, high - low) - source->centre[c];
        ends->high[c] = high + drift_of(source, high, high - low) - source->centre[c];
    }
}

/* Exactly as it decodes. */
LANE_FN vu draft_texel(const Source *source, const Trial *trial, const Draft *draft, int i)
{
    vi partition = partition_at(trial, draft, i);
    vu low = draft->stored[0].low, high = draft->stored[0].high;
    UNROLL
    for (int k = 1; k < MOST_PARTITIONS; k++) {
        if (k >= trial->partitions)
            continue;
        low = upick(partition == k, draft->stored[k].low, low);
        high = upick(partition == k, draft->stored[k].high, high);
    }
    vu texel = blend_texel(low, high, from_byte(draft->weights[0].bytes[i]), source->srgb);
    if (trial->planes == 2)
        texel ^= (texel ^ blend_texel(low, high, from_byte(draft->weights[1].bytes[i]), source->srgb)) &
                 upick(trial->dual, usplat(255) << as_vu(8 * (trial->choice.channel & 3)), 0);
    return texel;
}

STAGE_FN vf measure_draft(const Source *source, const Trial *trial, const Draft *draft)
{
    vf errors[4] = {splat(0), splat(0), splat(0), splat(0)};
    NO_UNROLL
    for (int i = 0; i < source->count; i++) {
        vu texel = draft_texel(source, trial, draft, i);
        vf seen = visibility(source, i);
        UNROLL
        for (int c = 0; c < 4; c++) {
            vf miss = unpack_sample(texel, c, source->centre[c]) - sample_of(source, i, c);
            errors[c] = vfma(c < 3 ? miss * seen : miss, miss, errors[c]);
        }
    }
    return pick(source->hard & (errors[3] > 0), HOPELESS, dot4(errors, source->weights));
}
