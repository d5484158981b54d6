/* Every lane operation on arbitrary bits. A device whose answers differ from the CPU's is not used. */
#include "kernels/kernel.h"
#include "kernels/lanes/byte_blocks.h"

TABLE int primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};

LANE_FN vu mixed(vu hash, vu value)
{
    hash = (hash ^ value) * 0x01000193u;
    return hash ^ hash >> 15;
}

/* Adding zero gives -0 and +0 the same bits. */
#define mixed_float(hash, value) mixed(hash, as_vu(float_bits((value) + 0.f)))

LANE_FN vu check_floats(vu a, vu b)
{
    vf x = to_float(as_vi(a) >> 8) * (1.f / 1023), y = to_float(as_vi(b) >> 12) * (1.f / 77);
    vu hash = mixed_float(a, x * y + x);
    hash = mixed_float(hash, vfma(x, y, x));
    hash = mixed_float(hash, pick(x < y, vmin(x, 3), vmax(y, -3)));
    hash = mixed_float(hash, recip_fine(vabs(x) + 1) + rsqrt_of(vabs(y) + 1));
    hash = mixed_float(hash, vround(vfloor(x) * 0.5f));
    return mixed(hash, as_vu(round_int(y) + to_int(x)));
}

LANE_FN vu check_integers(vu a, vu b)
{
    vi x = as_vi(a) >> 1, y = as_vi(b) >> 1;
    vu hash = mixed(umin(a, b), as_vu(imin(x, y) ^ iabs(imax(x, y))));
    hash = mixed(hash, upick((x < y) & mask_not(a < b), a << (b & 31), swap_bytes(b) >> (a & 31)));
    return mixed(hash, as_vu(lookup(primes, x & 7) * lookup8(primes, y & 7) + mask_bits(x > y)));
}

LANE_FN vu check_pairs(vh a, vh b)
{
    vh small = b >> 1;
    vu hash = mixed(as_vu(hmin(a, b)), as_vu(hmax(a, hswap(b))));
    hash = mixed(hash, as_vu(hpick(a < b, hadd_sat(a, b), hsub_sat(a, b))));
    hash = mixed(hash, as_vu(hmul_high(a, b) ^ hmul_round(a, small) ^ habs(small)));
    return mixed(hash, as_vu(hdot(a, small)) ^ as_vu(hpack(hhigh(a) >> 3, hlow(b) >> 3)));
}

LANE_FN vu check_bytes(vb a, vb b)
{
    vu hash = mixed(as_vu(bmin(a, b)), as_vu(bmax(a, b)) >> 1);
    hash = mixed(mixed(hash, as_vu(badd_sat(a, b))), as_vu(bsub_sat(a, b)));
    return mixed(mixed(hash, as_vu(bavg(a, b))), as_vu(bdot(as_vb(as_vu(a) & 0x7f7f7f7f), b)));
}

LANE_FN vu check_byte_sums(vu a, vu b)
{
    vu first[4] = {a, b, ~a, a + b}, second[4] = {b, a ^ b, a - b, ~b}, small[4];
    UNROLL
    for (int i = 0; i < 4; i++)
        small[i] = (second[i] >> 4 & 15 * EACH_BYTE) + (first[i] & EACH_BYTE);
    vu hash = mixed(top_bytes(first), as_vu(add_squares(add_products(isplat(0), a, b), a)));
    hash = mixed(mixed(hash, as_vu(dot_with_small(first, small))), as_vu(squared_length(a | EACH_BYTE)));
    return mixed(hash, as_vu(squared_distance(first, second) + weighted_distance(first, second, small)));
}

/* Reads two words an item and writes four. */
LANE_FN void lane_check(const Item *at, const NoParams *params)
{
    vu in[2];
    load_item(&at->in[0], at, 2, in);
    vu out[4] = {check_floats(in[0], in[1]), check_integers(in[0], in[1]),
                 check_pairs(as_vh(in[0]), as_vh(in[1])),
                 check_bytes(as_vb(in[0]), as_vb(in[1])) ^ check_byte_sums(in[0], in[1])};
    store_item(&at->out[0], at, 4, out);
}
KERNEL(lane_check, NoParams)
