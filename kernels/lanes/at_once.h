/* A trial is one long chain of steps, each waiting for the last. A CPU stays busy if it takes each step for
 * several trials in turn, before the next step. A GPU has its other work-items for that, and no registers for
 * more trials than one. */
#pragma once

#include "kernels/lanes/lanes.h"

/* AT_ONCE(most) is how many trials to hold, and batch_of() how many of those that are left to take now. */
#ifdef __OPENCL_VERSION__
#define AT_ONCE(most) 1
#define batch_of(left, at_once) 1
#else
#define AT_ONCE(most) (most)
#define batch_of(left, at_once) ((left) < (at_once) ? (left) : (at_once))
#endif

/* Takes one step for each trial of a batch. */
// NOLINTBEGIN(bugprone-macro-parentheses): the counter is declared here
#define FOR_BATCH(n, count) \
    NO_UNROLL               \
    for (int n = 0; n < (count); n++)
// NOLINTEND(bugprone-macro-parentheses)
