/* The uncompressed formats that are not plain RGBA. An item is one word of a row, or one texel if that is
 * larger; rows are padded to whole words, with zeros. */
#include "kernels/encode_params.h"
#include "kernels/kernel.h"

#define INFINITE_BITS 0x7f800000
#define ONE_BITS 0x3f800000u
#define LARGEST_HALF_BITS 0x477fe000   /* 65504 */
#define SMALLEST_HALF_BITS 0x38800000  /* 2^-14, the smallest with an exponent */
#define LARGEST_SHARED_BITS 0x477f8000 /* 65408 */
#define NEGLIGIBLE_BITS 0x33000000     /* 2^-25, which both kinds of float round to 0 */
#define HALF_BIAS_BITS 0x38000000      /* the exponent's bias of 127, less a half's 15 */

LANE_FN Plane as_words(const Plane *plane)
{
    Plane words = *plane;
    words.shape.width = (plane->shape.width * plane->shape.texel_size + 3) / 4;
    return words;
}

/* Gathers the lowest bits of `count` texels, each of `size` words, into one word. */
LANE_FN void store_low_bits(const Item *at, int count, int size)
{
    vu texels[4], word = usplat(0);
    int bits = 32 / count;
    load_run(&at->in[0], at->x, at->y, count, size, texels);
    UNROLL
    for (int i = 0; i < count; i++) {
        vi inside = item_x(at) * count + i < at->in[0].shape.width;
        word |= upick(inside, texels[i * size] & ((1u << bits) - 1), 0) << bits * i;
    }
    Plane words = as_words(&at->out[0]);
    store_item(&words, at, 1, &word);
}

LANE_FN vu load_word(const Item *at)
{
    Plane words = as_words(&at->in[0]);
    vu word;
    load_item(&words, at, 1, &word);
    return word;
}

LANE_FN void r8_encode(const Item *at, const EncodeParams *params)
{
    store_low_bits(at, 4, 1);
}
KERNEL(r8_encode, EncodeParams)

LANE_FN void r8_decode(const Item *at, const NoParams *params)
{
    vu word = load_word(at), texels[4];
    UNROLL
    for (int i = 0; i < 4; i++)
        texels[i] = as_vu(byte_of(word, i)) * 0x010101u | 0xff000000u;
    store_run(&at->out[0], at->x, at->y, 4, 1, texels);
}
KERNEL(r8_decode, NoParams)

LANE_FN void rg8_encode(const Item *at, const EncodeParams *params)
{
    store_low_bits(at, 2, 1);
}
KERNEL(rg8_encode, EncodeParams)

LANE_FN void rg8_decode(const Item *at, const NoParams *params)
{
    vu word = load_word(at), texels[2] = {(word & 0xffff) | 0xff000000u, word >> 16 | 0xff000000u};
    store_run(&at->out[0], at->x, at->y, 2, 1, texels);
}
KERNEL(rg8_decode, NoParams)

LANE_FN void r16_encode(const Item *at, const EncodeParams *params)
{
    store_low_bits(at, 2, 2);
}
KERNEL(r16_encode, EncodeParams)

LANE_FN void r16_decode(const Item *at, const NoParams *params)
{
    vu word = load_word(at), texels[4];
    UNROLL
    for (int i = 0; i < 2; i++) {
        vu grey = word >> 16 * i & 0xffff;
        texels[2 * i] = grey | grey << 16;
        texels[2 * i + 1] = grey | 0xffff0000u;
    }
    store_run(&at->out[0], at->x, at->y, 2, 2, texels);
}
KERNEL(r16_decode, NoParams)

/* The bits of a float without its sign, up to `largest`. NaN and what is negligible become 0, so that no
 * device computes with them. */
LANE_FN vi limited(vi bits, int largest)
{
    return ipick((bits < NEGLIGIBLE_BITS) | (bits > INFINITE_BITS), 0, imin(bits, largest));
}

/* Rounds to nearest, and ties to even. */
LANE_FN vu half_of(vu bits)
{
    vi size = limited(as_vi(bits & 0x7fffffff), LARGEST_HALF_BITS);
    vi small = round_int(bits_float(imin(size, SMALLEST_HALF_BITS)) * 0x1p24f);
    vi large = (size - HALF_BIAS_BITS + 0xfff + (size >> 13 & 1)) >> 13;
    return as_vu(ipick(size < SMALLEST_HALF_BITS, small, large)) | (bits >> 16 & 0x8000);
}

LANE_FN vu float_of(vu stored)
{
    vi size = as_vi(stored & 0x7fff);
    vi large = ipick(size >= 0x7c00, size << 13 | INFINITE_BITS, (size << 13) + HALF_BIAS_BITS);
    return as_vu(ipick(size < 0x400, float_bits(to_float(size) * 0x1p-24f), large)) | (stored & 0x8000) << 16;
}

LANE_FN void rgba16f_encode(const Item *at, const EncodeParams *params)
{
    vu texel[4], words[2];
    load_item(&at->in[0], at, 4, texel);
    UNROLL
    for (int i = 0; i < 2; i++)
        words[i] = half_of(texel[2 * i]) | half_of(texel[2 * i + 1]) << 16;
    store_item(&at->out[0], at, 2, words);
}
KERNEL(rgba16f_encode, EncodeParams)

LANE_FN void rgba16f_decode(const Item *at, const NoParams *params)
{
    vu words[2], texel[4];
    load_item(&at->in[0], at, 2, words);
    UNROLL
    for (int c = 0; c < 4; c++)
        texel[c] = float_of(words[c / 2] >> 16 * (c % 2));
    store_item(&at->out[0], at, 4, texel);
}
KERNEL(rgba16f_decode, NoParams)

LANE_FN vf power_of_two(vi exponent)
{
    return bits_float((exponent + 127) << 23);
}

/* A sample is nine bits times 2^(exponent - 24). The exponent is the lowest that holds the brightest one. */
LANE_FN void rgb9e5_encode(const Item *at, const EncodeParams *params)
{
    vu texel[4];
    load_item(&at->in[0], at, 4, texel);
    vi sizes[3];
    UNROLL
    for (int c = 0; c < 3; c++)
        sizes[c] = limited(as_vi(texel[c]), LARGEST_SHARED_BITS);
    vi brightest = imax(imax(sizes[0], sizes[1]), sizes[2]);
    vi exponent = imax((brightest >> 23) - 127 + 16, 0);
    exponent += ipick(round_int(bits_float(brightest) * power_of_two(24 - exponent)) > 511, 1, 0);
    vu word = as_vu(exponent) << 27;
    UNROLL
    for (int c = 0; c < 3; c++)
        word |= as_vu(round_int(bits_float(sizes[c]) * power_of_two(24 - exponent))) << 9 * c;
    store_item(&at->out[0], at, 1, &word);
}
KERNEL(rgb9e5_encode, EncodeParams)

LANE_FN void rgb9e5_decode(const Item *at, const NoParams *params)
{
    vu word = load_word(at), texel[4];
    vf step = power_of_two(as_vi(word >> 27) - 24);
    UNROLL
    for (int c = 0; c < 3; c++)
        texel[c] = as_vu(float_bits(to_float(as_vi(word >> 9 * c & 511)) * step));
    texel[3] = usplat(ONE_BITS);
    store_item(&at->out[0], at, 4, texel);
}
KERNEL(rgb9e5_decode, NoParams)
