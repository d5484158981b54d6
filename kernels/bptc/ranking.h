/* Keeps each lane's best few candidates in order. */
#pragma once

#include "kernels/bptc/line.h"

#define MOST_RANKED 24

/* A key is the upper bits of an error over a candidate: positive floats sort as their bits do. */
typedef struct {
    vi keys[MOST_RANKED];
    int size; /* a constant, so that the keys can stay in registers */
} Ranking;

LANE_FN void start_ranking(Ranking *ranking, int size)
{
    ranking->size = size;
    UNROLL
    for (int i = 0; i < MOST_RANKED; i++)
        ranking->keys[i] = isplat(0x7fffffff);
}

LANE_FN void rank(Ranking *ranking, vf error, vi candidate)
{
    vi key = (float_bits(error) & ~CANDIDATE_BITS) | candidate;
    UNROLL
    for (int i = 0; i < MOST_RANKED; i++) {
        if (i < ranking->size) {
            vi lower = imin(key, ranking->keys[i]);
            key = imax(key, ranking->keys[i]);
            ranking->keys[i] = lower;
        }
    }
}

LANE_FN vi take_best(Ranking *ranking)
{
    vi candidate = ranking->keys[0] & CANDIDATE_BITS;
    UNROLL
    for (int i = 1; i < MOST_RANKED; i++) {
        if (i < ranking->size)
            ranking->keys[i - 1] = ranking->keys[i];
    }
    return candidate;
}
