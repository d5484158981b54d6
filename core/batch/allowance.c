#include "core/batch/allowance.h"

#include "core/base/lock.h"
#include "core/base/system.h"

#define MOST_MEMORY ((guint64)4 << 30)

guint64 ms_usual_allowance(void)
{
    return MIN(ms_physical_memory() / 4, MOST_MEMORY);
}

void ms_allowance_take(MsAllowance *allowance, guint64 bytes)
{
    MS_HOLD(&allowance->lock);
    guint ticket = allowance->tickets++;
    while (ticket != allowance->serving ||
           (allowance->used > 0 && allowance->used + bytes > allowance->limit))
        g_cond_wait(&allowance->changed, &allowance->lock);
    allowance->serving++;
    allowance->used += bytes;
    g_cond_broadcast(&allowance->changed);
}

void ms_allowance_give(MsAllowance *allowance, guint64 bytes)
{
    MS_HOLD(&allowance->lock);
    allowance->used -= bytes;
    g_cond_broadcast(&allowance->changed);
}

void ms_allowance_clear(MsAllowance *allowance)
{
    g_mutex_clear(&allowance->lock);
    g_cond_clear(&allowance->changed);
}
