/* Makes threads take turns at a limited amount of memory. Private to this folder. */
#pragma once

#include <glib.h>

/* Start from zero, with the limit set. */
typedef struct {
    guint64 limit, used;
    guint tickets, serving;
    GMutex lock;
    GCond changed;
} MsBudget;

/* Waits, first come first served, until the bytes fit; more than the limit fits when nothing is in use. */
void ms_budget_take(MsBudget *budget, guint64 bytes);
void ms_budget_give(MsBudget *budget, guint64 bytes);
void ms_budget_clear(MsBudget *budget);
