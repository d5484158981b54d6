/* The moves of the colour search, in order. */
#pragma once

#include "kernels/lanes/lanes.h"

enum {
    FROM_AXIS, /* places on the block's extent */
    FROM_BEST, /* places on the best line so far */
    REMATCH,   /* the nearest entries of the best palette so far */
};

typedef struct {
    int from;
    int top;         /* 0 for that of the best so far */
    float insets[2]; /* of the low and the high end, in sixteenths of the length */
    float widen[2];  /* of the extent, in 8-bit steps: flat blocks do best with the inner entries of a longer
                        line */
} Move;

/* Against 13 moves, 6 cost 0.07 / 0.09 dB, and 56 with the same reach gain 0.03 / 0.04. */
enum { NORMAL_MOVES = 13, BEST_MOVES = 56 };

/* Each was the most useful next move, of many drawn at random, on blocks of photographs and game art.
 * tests/bench/bc1_moves.c makes such a list. On 24 photographs and 12 game textures it finds other moves,
 * which score within 0.002 dB of these at both lengths, and of which the last 16 add 0.001 dB in all. */
// clang-format off
TABLE Move colour_moves[BEST_MOVES] = {
    {FROM_AXIS, 3, {1, 1}, {2, 0}},    {FROM_BEST, 0, {0, 0}},            {FROM_BEST, 3, {-7, 0}},
    {FROM_AXIS, 3, {2, 1}, {0, 6}},    {FROM_AXIS, 3, {1, 3}, {6, 5}},    {FROM_BEST, 2, {-1, 0}},
    {REMATCH},                         {FROM_AXIS, 3, {2, 2}, {0, 3}},    {FROM_AXIS, 3, {1, 0}, {17, 17}},
    {FROM_BEST, 3, {1, -1}},           {FROM_BEST, 0, {0, 2}},            {FROM_BEST, 0, {-6, 6}},
    {REMATCH},                         {FROM_BEST, 3, {3, -6}},           {FROM_AXIS, 3, {1, 4}, {9, 3}},
    {FROM_BEST, 3, {-1, 0}},           {FROM_AXIS, 3, {4, 0}, {5, 4}},    {FROM_BEST, 0, {0, -2}},
    {FROM_AXIS, 3, {3, 4}, {5, 0}},    {FROM_AXIS, 2, {4, -1}, {8, 14}},  {FROM_BEST, 3, {1, 1}},
    {FROM_AXIS, 2, {-1, 4}, {16, 5}},  {FROM_BEST, 3, {0, -7}},           {FROM_BEST, 0, {-7, 2}},
    {FROM_BEST, 3, {-4, -1}},          {FROM_BEST, 0, {0, 5}},            {REMATCH},
    {FROM_AXIS, 3, {3, 4}, {0, 9}},    {FROM_AXIS, 3, {1, 2}},            {FROM_AXIS, 3, {0, -8}},
    {FROM_BEST, 0, {0, 1}},            {FROM_AXIS, 3, {-1, 0}, {15, 19}}, {FROM_AXIS, 2, {0, -24}},
    {FROM_BEST, 3, {0, -1}},           {FROM_AXIS, 2, {2, 1}},            {FROM_AXIS, 3, {0, -1}},
    {FROM_AXIS, 3, {0, 3}},            {FROM_AXIS, 3, {-1, 3}, {17, 1}},  {FROM_AXIS, 3, {3, 1}},
    {FROM_AXIS, 3, {-1, 3}, {7, 5}},   {REMATCH},                         {FROM_AXIS, 3, {3, -14}, {0, 5}},
    {FROM_BEST, 3, {0, 3}},            {FROM_BEST, 3, {2, 1}},            {FROM_AXIS, 3, {5, 0}},
    {FROM_BEST, 3, {0, -3}},           {FROM_BEST, 3, {-3, -3}},          {FROM_BEST, 3, {-8, 4}},
    {FROM_AXIS, 3, {2, 1}, {2, 6}},    {FROM_BEST, 3, {-6, -1}},          {FROM_BEST, 3, {0, 0}},
    {FROM_AXIS, 3, {-2, 5}, {5, 1}},   {FROM_AXIS, 3, {3, 2}, {18, 11}},  {FROM_AXIS, 3, {2, 3}},
    {FROM_AXIS, 3, {5, -2}, {0, 4}},   {FROM_BEST, 3, {0, 2}},
};
// clang-format on
