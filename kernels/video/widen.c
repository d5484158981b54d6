/* Turns a video frame's packed texels into RGBA. Each input is a plane of words. */
#include "kernels/kernel.h"
#include "kernels/video/params.h"

LANE_FN vu word_at(const Plane *plane, int start, vi column, int y)
{
    return gather(row_of(plane, y) + start, imin(column, plane->shape.width - 1));
}

LANE_FN void load_three(const Item *at, int y, vu *texels)
{
    vi first = 3 * item_x(at);
    vu a = word_at(&at->in[0], 0, first, y), b = word_at(&at->in[0], 0, first + 1, y),
       c = word_at(&at->in[0], 0, first + 2, y);
    texels[0] = a;
    texels[1] = a >> 24 | b << 8;
    texels[2] = b >> 16 | c << 16;
    texels[3] = c >> 8;
}

LANE_FN void load_uyvy(const Item *at, int y, vu *texels)
{
    vu pairs[2];
    load_run(&at->in[0], at->x, y, 2, 1, pairs);
    UNROLL
    for (int i = 0; i < WIDEN_TEXELS; i++) {
        vu pair = pairs[i / 2];
        texels[i] = (pair >> (8 + 16 * (i % 2)) & 255) | (pair & 255) << 8 | (pair & 0xff0000);
    }
}

LANE_FN void load_planar(const Item *at, const WidenParams *params, int y, vu *texels)
{
    vu luma, chromas[2];
    load_run(&at->in[0], at->x, y, 1, 1, &luma);
    vi x = item_x(at);
    UNROLL
    for (int c = 0; c < 2; c++) {
        chromas[c] = word_at(&at->in[1 + c], params->chroma_starts[c], x >> params->chroma_shift_x,
                             y >> params->chroma_shift_y);
        if (params->chroma_shift_x) {
            vu two = upick((x & 1) == 0, chromas[c], chromas[c] >> 16);
            chromas[c] = (two & 255) | (two & 0xff00) << 8;
            chromas[c] |= chromas[c] << 8;
        }
    }
    UNROLL
    for (int i = 0; i < WIDEN_TEXELS; i++)
        texels[i] = pack_bytes(byte_of(luma, i), byte_of(chromas[0], i), byte_of(chromas[1], i), isplat(0));
}

LANE_FN vi to_byte(vi fixed)
{
    return iclamp(fixed >> WIDEN_FRACTION_BITS, 0, 255);
}

LANE_FN vu to_rgb(vu yuv, const WidenParams *params)
{
    vi luma = (byte_of(yuv, 0) - params->black) * params->luma + (1 << (WIDEN_FRACTION_BITS - 1));
    vi u = byte_of(yuv, 1) - 128, v = byte_of(yuv, 2) - 128;
    return pack_bytes(to_byte(luma + v * params->red_from_v),
                      to_byte(luma - u * params->green_from_u - v * params->green_from_v),
                      to_byte(luma + u * params->blue_from_u), isplat(0));
}

LANE_FN void widen_frame(const Item *at, const WidenParams *params)
{
    int y = params->flip ? at->in[0].shape.height - 1 - at->y : at->y;
    vu texels[WIDEN_TEXELS];
    if (params->packing == PACKING_THREE)
        load_three(at, y, texels);
    else if (params->packing == PACKING_FOUR)
        load_run(&at->in[0], at->x, y, WIDEN_TEXELS, 1, texels);
    else if (params->packing == PACKING_UYVY)
        load_uyvy(at, y, texels);
    else
        load_planar(at, params, y, texels);

    uint alpha = params->packing == PACKING_FOUR ? 0 : 0xff000000u;
    UNROLL
    for (int i = 0; i < WIDEN_TEXELS; i++)
        texels[i] = (params->yuv ? to_rgb(texels[i], params) : texels[i]) | alpha;
    store_run(&at->out[0], at->x, at->y, WIDEN_TEXELS, 1, texels);
}
KERNEL(widen_frame, WidenParams)
