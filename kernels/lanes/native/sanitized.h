/* What changes in a build with sanitizers. */
#pragma once

/* Instrumenting inlined and unrolled code takes minutes a file. */
#undef LANE_FN
#define LANE_FN static inline __attribute__((unused))

/* They do not look into a gather instruction. */
#ifdef gather
#undef gather
LANE_FN vu gather(const void *words, vi index)
{
    vu found = {0};
    for (int i = 0; i < LANES; i++)
        found[i] = ((const uint *)words)[index[i]];
    return found;
}
#endif
