/* Makes threads take turns at a limited amount of memory. */
#pragma once

#include <glib.h>

/* Start from zero, with the limit set. */
typedef struct {
    guint64 limit, used;
    guint tickets, serving;
    GMutex lock;
    GCond changed;
} MsAllowance;

/* The limit where the user sets none. */
guint64 ms_usual_allowance(void);

/* Waits, first come first served, until the bytes fit; more than the limit fits when nothing is in use. */
void ms_allowance_take(MsAllowance *allowance, guint64 bytes);
void ms_allowance_give(MsAllowance *allowance, guint64 bytes);
void ms_allowance_clear(MsAllowance *allowance);
