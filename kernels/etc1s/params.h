/* What ETC1S's kernels are told. Shared by C and OpenCL C. */
#pragma once

#include "kernels/etc1s/endpoint.h"

typedef struct {
    float channels[3]; /* the weights of squared error */
    float fading;      /* what a texel loses of its weight of 1 with each step of alpha below 255 */
    int of_alpha;      /* the blocks hold the texels' alpha, as grey */
    int count;         /* of starts for etc1s_fit, and of groups for etc1s_match */
} Etc1sParams;

#define ETC1S_MOST_STARTS 32

/* Every table's moves are nearly in the ratio of -10, -3, 3 and 10, so a selector is sixteen such numbers
 * whatever its endpoint. A texel's place on that scale is a byte. */
#define ETC1S_SMALL_MOVE 3
#define ETC1S_LARGE_MOVE 10
#define ETC1S_STEPS_A_MOVE 8
#define ETC1S_MIDDLE 128

#define ETC1S_GROUP 16

/* Some selectors of about the same cost. Later groups cost no less. */
typedef struct {
    float bits;     /* to name one of them */
    float own_bits; /* the same for a block that has it already, and would save its keep by leaving */
    struct {
        unsigned rows[4]; /* minus the moves, as signed bytes */
        int offset; /* ETC1S_GROUP times the part of the error that no texel changes, plus its place here */
    } selectors[ETC1S_GROUP];
} Etc1sGroup;
