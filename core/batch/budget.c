#include "core/batch/budget.h"

#include "core/base/lock.h"

void ms_budget_take(MsBudget *budget, guint64 bytes)
{
    MS_HOLD(&budget->lock);
    guint ticket = budget->tickets++;
    while (ticket != budget->serving || (budget->used > 0 && budget->used + bytes > budget->limit))
        g_cond_wait(&budget->changed, &budget->lock);
    budget->serving++;
    budget->used += bytes;
    g_cond_broadcast(&budget->changed);
}

void ms_budget_give(MsBudget *budget, guint64 bytes)
{
    MS_HOLD(&budget->lock);
    budget->used -= bytes;
    g_cond_broadcast(&budget->changed);
}

void ms_budget_clear(MsBudget *budget)
{
    g_mutex_clear(&budget->lock);
    g_cond_clear(&budget->changed);
}
