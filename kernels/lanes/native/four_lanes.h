/* How vectors of four lanes reach memory. Plain C does it as well as any intrinsic. */
#pragma once

LANE_FN vu gather(const uint *words, vi index)
{
    return (vu){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
}

LANE_FN vu load_part(const uint *from, int i, int n)
{
    vu part;
    memcpy(&part, from + 4 * i, sizeof part);
    return part;
}

LANE_FN void store_part(uint *to, int i, int n, vu part)
{
    memcpy(to + 4 * i, &part, sizeof part);
}

#define unzip_even(a, b) __builtin_shufflevector(a, b, 0, 2, 4, 6)
#define unzip_odd(a, b) __builtin_shufflevector(a, b, 1, 3, 5, 7)
#define zip_low(a, b) __builtin_shufflevector(a, b, 0, 4, 1, 5)
#define zip_high(a, b) __builtin_shufflevector(a, b, 2, 6, 3, 7)
