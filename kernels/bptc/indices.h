/* The indices that suit a line's endpoints, and the error that results. */
#pragma once

#include "kernels/bptc/line.h"

/* A direction as signed bytes up to 64, as add_small_products() needs. Its rounding only matters to texels
 * that lie far off the line. */
LANE_FN vu direction_bytes(const vf *axis, int channels)
{
    vf longest = splat(1.f / 64);
    UNROLL
    for (int c = 0; c < channels; c++)
        longest = vmax(longest, vabs(axis[c]));
    vf scale = rough_recip(longest) * 64;
    vu direction = usplat(0);
    UNROLL
    for (int c = 0; c < channels; c++)
        direction |= as_vu(round_int(axis[c] * scale) & 255) << 8 * c;
    return direction;
}

LANE_FN vi place_of(vu texel, vu direction)
{
    return add_small_products(isplat(0), texel, direction);
}

/* A texel's place plus `start`, held from 0 to `top`, times `scale`, has its index in the top byte. */
typedef struct {
    vu direction;
    vi start, top, scale;
} Ruler;

/* Spreads the indices evenly from place `low` to place `high`. */
LANE_FN Ruler ruler_of(const Line *line, vu direction, vi low, vi high)
{
    vi span = imax(high - low, 1);
    vf last = to_float(line->last_index);
    vi half_step = to_int(to_float(span) * recip(last) * .5f);
    return (Ruler){direction, half_step - low, span + half_step,
                   to_int(recip(to_float(span)) * last * 0x1p24f)};
}

LANE_FN Bytes project(const Source *source, Ruler ruler)
{
    Bytes indices;
    UNROLL
    for (int y = 0; y < 4; y++) {
        vu scaled[4];
        UNROLL
        for (int x = 0; x < 4; x++) {
            vi place = add_small_products(ruler.start, source->texels[4 * y + x], ruler.direction);
            scaled[x] = as_vu(imax(imin(place, ruler.top), 0) * ruler.scale);
        }
        indices.rows[y] = top_bytes(scaled);
    }
    return indices;
}

LANE_FN vu direction_of(const Line *line, const Fit *fit, int channels)
{
    vf axis[4];
    UNROLL
    for (int c = 0; c < channels; c++)
        axis[c] = to_float(byte_of(fit->ends[1], c) - byte_of(fit->ends[0], c)) * line->weights[c];
    return direction_bytes(axis, channels);
}

LANE_FN Ruler ruler_between_ends(const Line *line, const Fit *fit, int channels)
{
    vu direction = direction_of(line, fit, channels);
    return ruler_of(line, direction, place_of(fit->ends[0], direction), place_of(fit->ends[1], direction));
}

/* How weights and blends are rounded. UASTC shares these fits. */
typedef enum { AS_BC7, AS_ASTC } Rounding;

/* The weights of a row's even texels and of its odd ones, 16 bits each, so that one product serves two. */
typedef struct {
    vu even[4], odd[4];
    Rounding rounding;
} Mixture;

/* index_weight() of the even bytes, with its 128 in each half. ASTC rounds down, and adds 1 from 32 on. */
LANE_FN vu weight_pair(const Line *line, vu indices, Rounding rounding)
{
    vu scaled = (indices & EVEN_BYTES) * as_vu(line->stride);
    vu pair = interleave(rounding == AS_ASTC ? scaled : scaled + 0x800080, usplat(0), 1);
    return rounding == AS_ASTC ? pair + (pair >> 5 & 0x10001) : pair;
}

LANE_FN Mixture mixture_of(const Line *line, const Bytes *indices, Rounding rounding)
{
    Mixture mixture;
    mixture.rounding = rounding;
    UNROLL
    for (int y = 0; y < 4; y++) {
        mixture.even[y] = weight_pair(line, indices->rows[y], rounding);
        mixture.odd[y] = weight_pair(line, indices->rows[y] >> 8, rounding);
    }
    return mixture;
}

/* The decoded samples of a row, in the channel that has these ends. */
LANE_FN vu decode_row(const Mixture *mixture, vi first, vi second, int y)
{
    /* Four times interpolate(), in both halves of a word, which leaves each result in a whole byte. */
    vu base = as_vu(first) * 0x1000100 + 0x800080, span = as_vu(4 * (second - first));
    vu even = mixture->even[y] * span + base, odd = mixture->odd[y] * span + base;
    /* ASTC multiplies by 257 / 256 instead of rounding. */
    if (mixture->rounding == AS_ASTC) {
        even += (even >> 8 & EVEN_BYTES) - 0x800080;
        odd += (odd >> 8 & EVEN_BYTES) - 0x800080;
    }
    return interleave(even, odd, 1);
}

/* How far those are from the source's. */
LANE_FN vu row_misses(const Source *source, const Mixture *mixture, vi first, vi second, int c, int y)
{
    return byte_distances(decode_row(mixture, first, second, y), source->planes[c].rows[y]);
}

LANE_FN vf channel_error(const Source *source, const Line *line, const Mixture *mixture, vi first, vi second,
                         int c, int channels)
{
    /* Texels of other lines come out as they should be. */
    Bytes decoded, wanted = source->planes[c];
    UNROLL
    for (int y = 0; y < 4; y++)
        decoded.rows[y] = (decode_row(mixture, first, second, y) & line->mask.rows[y]) |
                          (wanted.rows[y] & ~line->mask.rows[y]);
    if (channels == 4 && c < 3 && source->graded) {
        Bytes visible = visibilities(source);
        return to_float(weighted_distance(decoded.rows, wanted.rows, visible.rows)) * source->per_visibility *
               line->weights[c];
    }
    return to_float(squared_distance(decoded.rows, wanted.rows)) *
           (c == 3 ? line->weights[c] * alpha_stress(source) : line->weights[c]);
}

LANE_FN void measure_fit(const Source *source, const Line *line, Rounding rounding, int channels, Fit *fit)
{
    Mixture mixture = mixture_of(line, &fit->indices, rounding);
    fit->error = splat(0);
    UNROLL
    for (int c = 0; c < 4; c++) {
        if (c < 3 || has_alpha(source, channels))
            fit->error += channel_error(source, line, &mixture, byte_of(fit->ends[0], c),
                                        byte_of(fit->ends[1], c), c, channels);
    }
}

/* Projection is blind to uneven weights and to the rounding of decoded colours. This moves each index by
 * `shift` where that is truly nearer. */
LANE_FN void shift_indices(const Source *source, const Line *line, Rounding rounding, int shift, int channels,
                           Fit *fit)
{
    Bytes moved;
    UNROLL
    for (int y = 0; y < 4; y++) {
        vb row = as_vb(fit->indices.rows[y]), one = as_vb(usplat(EACH_BYTE));
        moved.rows[y] = as_vu(shift < 0 ? bsub_sat(row, one)
                                        : bmin(row + one, as_vb(as_vu(line->last_index) * EACH_BYTE)));
    }
    Mixture before = mixture_of(line, &fit->indices, rounding), after = mixture_of(line, &moved, rounding);
    UNROLL
    for (int y = 0; y < 4; y++) {
        vf gains[4] = {splat(0), splat(0), splat(0), splat(0)};
        UNROLL
        for (int c = 0; c < channels; c++) {
            vi first = byte_of(fit->ends[0], c), second = byte_of(fit->ends[1], c);
            vu was = row_misses(source, &before, first, second, c, y),
               is = row_misses(source, &after, first, second, c, y);
            UNROLL
            for (int x = 0; x < 4; x++) {
                vh pair = hpack(byte_of(was, x), byte_of(is, x));
                vf gain = to_float(hdot(pair, pair * hpack(1, -1)));
                if (c == 3 && source->graded)
                    gains[x] *= to_float(byte_of(visibility(source, y), x)) * source->per_visibility;
                gains[x] = vfma(gain, line->weights[c], gains[x]);
            }
        }
        UNROLL
        for (int x = 0; x < 4; x++)
            fit->indices.rows[y] ^=
                upick(gains[x] > 0, (fit->indices.rows[y] ^ moved.rows[y]) & 255U << 8 * x, 0);
    }
}
