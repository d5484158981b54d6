/* What changes in a build with sanitizers. */
#pragma once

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
