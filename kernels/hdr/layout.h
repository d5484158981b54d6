/* Where BC6H's 14 modes keep their endpoints. From the Khronos Data Format Specification, "BPTC
 * Compressed Texture Image Formats"; modes count from 0 in the order of Direct3D's table.
 *
 * Endpoints 0 and 1 belong to the first region, and 2 and 3 to the second. Endpoint 0 is stored
 * whole. The others are differences from it, unless their fields are as wide as its own. */
#pragma once

#include "kernels/bptc/bits.h"
#include "kernels/bptc/partitions.h"
#include "kernels/lanes/lookup16.h"

enum { FIRST_SINGLE_MODE = 10, MODE_COUNT = 14, PARTITION_AT = 77 };

/* Hex digits: two for the mode's code, two for endpoint 0's bits, and one for the other endpoints'
 * bits in each channel. The rest stand for the reserved modes. */
TABLE int mode_rows[16] = {0x000a555, 0x0107666, 0x020b544, 0x060b454, 0x0a0b445, 0x0e09555,
                           0x1208655, 0x1608565, 0x1a08556, 0x1e06666, 0x030aaaa, 0x070b999,
                           0x0b0c888, 0x0f10444, 0x130aaaa, 0x130aaaa};

typedef struct {
    vi number, code;
    vi bits, delta_bits[3];
} Mode;

LANE_FN Mode mode_of(vi number)
{
    vi row = lookup16(mode_rows, number);
    return (Mode){number, row >> 20, row >> 12 & 255, {row >> 8 & 15, row >> 4 & 15, row & 15}};
}

/* MODE_COUNT for a reserved code. */
LANE_FN vi mode_number(vu first_word)
{
    vi code = as_vi(first_word & 31);
    vi number = (code >> 2) + ipick((code & 1) == 0, 2, FIRST_SINGLE_MODE);
    return ipick((code & 2) == 0, code & 1, imin(number, MODE_COUNT));
}

/* A field is 3 * endpoint + channel. Its low bits have the same place in every mode: the first
 * figure, and at most as many as the second. */
enum { R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3 };
TABLE int field_places[12][2] = {{5, 10}, {15, 10}, {25, 10}, {35, 10}, {45, 10}, {55, 10},
                                 {65, 6}, {41, 4},  {61, 4},  {71, 6},  {51, 4},  {0, 0}};

/* With two regions, the other bits fill the gaps. */
typedef struct {
    int field, bit, at;
    int modes; /* a bit for each mode that has it there */
} Stray;

#define STRAY_COUNT 40
// clang-format off
TABLE Stray strays[STRAY_COUNT] = {
    {R0, 10, 39, 0x018}, {R0, 10, 40, 0x004},
    {G0, 10, 49, 0x014}, {G0, 10, 50, 0x008},
    {B0, 10, 59, 0x00c}, {B0, 10, 60, 0x010},
    {G2, 4,  2, 0x001}, {G2, 4, 24, 0x3e2}, {G2, 4, 75, 0x008},
    {G2, 5,  2, 0x002}, {G2, 5, 21, 0x200}, {G2, 5, 23, 0x080},
    {G3, 4,  3, 0x002}, {G3, 4, 11, 0x200}, {G3, 4, 13, 0x040}, {G3, 4, 40, 0x1a9},
    {G3, 5,  4, 0x002}, {G3, 5, 31, 0x200}, {G3, 5, 33, 0x080},
    {B2, 4,  3, 0x001}, {B2, 4, 14, 0x3e2}, {B2, 4, 40, 0x010},
    {B2, 5, 22, 0x202}, {B2, 5, 23, 0x100},
    {B3, 0, 12, 0x202}, {B3, 0, 13, 0x080}, {B3, 0, 50, 0x175}, {B3, 0, 69, 0x008},
    {B3, 1, 13, 0x302}, {B3, 1, 60, 0x0ed}, {B3, 1, 69, 0x010},
    {B3, 2, 23, 0x242}, {B3, 2, 70, 0x1bd},
    {B3, 3, 32, 0x202}, {B3, 3, 33, 0x040}, {B3, 3, 76, 0x1bd},
    {B3, 4,  4, 0x001}, {B3, 4, 34, 0x3e2}, {B3, 4, 75, 0x010},
    {B3, 5, 33, 0x302},
};
// clang-format on

LANE_FN vi field_bits(const Mode *mode, int field)
{
    return field < 3 ? mode->bits : mode->delta_bits[field % 3];
}

LANE_FN vu in_modes(const Mode *mode, int modes)
{
    return usplat(modes) >> as_vu(mode->number) & 1;
}

/* With one region, endpoint 0's bits past the tenth run backwards from the top of endpoint 1's place.
 * This exchanges bits 10 to 15 with bits 9 to 4. */
LANE_FN vu mirror_high_bits(vu value)
{
    vu mirrored = usplat(0);
    UNROLL
    for (int i = 4; i < 16; i++)
        mirrored |= (value >> i & 1) << (19 - i);
    return mirrored;
}

/* Fields of a missing region mean nothing. */
LANE_FN void read_fields(const vu *block, const Mode *mode, vu *fields)
{
    UNROLL
    for (int f = 0; f < 12; f++)
        fields[f] = f == B3 ? usplat(0) : get_field(block, field_places[f][0], field_places[f][1]);
    UNROLL
    for (int c = 0; c < 3; c++)
        fields[c] |= upick(mode->number < FIRST_SINGLE_MODE, 0, mirror_high_bits(fields[3 + c]));
    UNROLL
    for (int i = 0; i < STRAY_COUNT; i++)
        fields[strays[i].field] |= (get_field(block, strays[i].at, 1) & in_modes(mode, strays[i].modes))
                                   << strays[i].bit;
    UNROLL
    for (int f = 0; f < 12; f++)
        fields[f] = low_bits(fields[f], field_bits(mode, f));
}

/* Widens an unsigned endpoint to the 16 bits that are interpolated. */
LANE_FN vi widen_endpoint(vi value, vi bits)
{
    vi middle = (2 * value + 1) << (16 - bits) >> 1;
    return ipick(value == 0, 0, ipick(value + 1 == isplat(1) << bits, 0xffff, middle));
}

LANE_FN vi widen_signed_endpoint(vi value, vi bits)
{
    vi size = widen_endpoint(imin(iabs(value), (isplat(1) << (bits - 1)) - 1), bits - 1) >> 1;
    return ipick(bits == 16, value, ipick(value < 0, -size, size));
}

/* The inverse of read_fields(), with the mode's code. Fields of a missing region must be 0. */
LANE_FN void write_fields(const vu *fields, const Mode *mode, int regions, vu *block)
{
    block[0] = as_vu(mode->code);
    block[1] = block[2] = block[3] = usplat(0);
    const int placed = regions == 1 ? R2 : B3, stray_count = regions == 1 ? 0 : STRAY_COUNT;
    UNROLL
    for (int f = 0; f < placed; f++)
        put_field(block, field_places[f][0], field_places[f][1],
                  fields[f] & ((1U << field_places[f][1]) - 1));
    UNROLL
    for (int c = 0; c < 3; c++)
        put_field(block, field_places[3 + c][0], 10,
                  upick(mode->number < FIRST_SINGLE_MODE, 0, mirror_high_bits(fields[c] & 0xfc00)));
    UNROLL
    for (int i = 0; i < stray_count; i++)
        put_field(block, strays[i].at, 1,
                  fields[strays[i].field] >> strays[i].bit & in_modes(mode, strays[i].modes));
}
