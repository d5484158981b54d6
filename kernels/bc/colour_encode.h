/* Encodes the colour block that BC1, BC2 and BC3 share. */
#pragma once

#include "kernels/bc/colour_decode.h"
#include "kernels/codec.h"

typedef struct {
    vf r, g, b;
} Rgb;

LANE_FN vf dot3(Rgb a, Rgb b)
{
    return vfma(a.r, b.r, vfma(a.g, b.g, a.b * b.b));
}
LANE_FN Rgb mad3(Rgb a, vf k, Rgb c)
{
    return (Rgb){vfma(a.r, k, c.r), vfma(a.g, k, c.g), vfma(a.b, k, c.b)};
}

/* Snaps a colour to RGB565, in place, and returns its code. */
LANE_FN vi snap565(Rgb *c)
{
    vi r = round_int(vclamp(c->r, 0, 255) * (31.f / 255));
    vi g = round_int(vclamp(c->g, 0, 255) * (63.f / 255));
    vi b = round_int(vclamp(c->b, 0, 255) * (31.f / 255));
    *c = (Rgb){to_float(r << 3 | r >> 2), to_float(g << 2 | g >> 4), to_float(b << 3 | b >> 2)};
    return r << 11 | g << 5 | b;
}

LANE_FN vf place_of(Rgb texel, Rgb low, Rgb high)
{
    Rgb along = mad3(low, splat(-1), high);
    return vround(
        vclamp(dot3(mad3(low, splat(-1), texel), along) * 3 * recip(dot3(along, along) + 1e-3f), 0, 3));
}

/* Principal axis, then one more least-squares pass for each level of quality. */
LANE_FN void colour_encode(const vu *texels, int quality, vu *block)
{
    Rgb p[16], zero = {splat(0), splat(0), splat(0)}, mean = zero, red = zero, green = zero, blue = zero;
    for (int i = 0; i < 16; i++) {
        p[i] = (Rgb){to_float(byte_of(texels[i], 0)), to_float(byte_of(texels[i], 1)),
                     to_float(byte_of(texels[i], 2))};
        mean = mad3(p[i], splat(1.f / 16), mean);
    }
    for (int i = 0; i < 16; i++) {
        p[i] = mad3(mean, splat(-1), p[i]);
        red = mad3(p[i], p[i].r, red), green = mad3(p[i], p[i].g, green), blue = mad3(p[i], p[i].b, blue);
    }
    vi most_red = (red.r > green.g) & (red.r > blue.b), most_blue = blue.b > green.g;
    Rgb axis = {pick(most_red, red.r, pick(most_blue, blue.r, green.r)),
                pick(most_red, red.g, pick(most_blue, blue.g, green.g)),
                pick(most_red, red.b, pick(most_blue, blue.b, green.b))};
    vf scale = recip(dot3(axis, axis) + 1e-3f), least = splat(0), most = splat(0);
    for (int i = 0; i < 16; i++)
        least = vmin(least, dot3(p[i], axis)), most = vmax(most, dot3(p[i], axis));
    Rgb low = mad3(axis, least * scale * 0.9f, zero), high = mad3(axis, most * scale * 0.9f, zero);
    for (int pass = 0; pass <= quality; pass++) {
        vf sum = splat(0), squares = splat(0);
        Rgb moment = zero;
        for (int i = 0; i < 16; i++) {
            vf place = place_of(p[i], low, high);
            sum += place, squares = vfma(place, place, squares), moment = mad3(p[i], place, moment);
        }
        vf centre = sum * (1.f / 16), gain = recip(vfma(-centre, sum, squares) + 1e-3f);
        low = mad3(moment, -centre * gain, zero), high = mad3(moment, (3 - centre) * gain, zero);
    }
    low = mad3(mean, splat(1), low), high = mad3(mean, splat(1), high);
    vi first = snap565(&low), second = snap565(&high);
    vu places = usplat(0);
    for (int i = 0; i < 16; i++)
        places |= as_vu(to_int(place_of(mad3(mean, splat(1), p[i]), low, high))) << 2 * i;
    places = upick(first < second, ~places, places);
    vu upper = places >> 1 & 0x55555555;
    block[0] = as_vu(imax(first, second)) | as_vu(imin(first, second)) << 16;
    block[1] = upper | ((upper ^ places) & 0x55555555) << 1;
}
