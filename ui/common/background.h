/* Calls into the core, which block, on a thread of their own. */
#pragma once

#include "core/device/run.h"

typedef void (*MsBackgroundFunc)(gpointer data, const MsContext *context, GError **error);
/* Always called, on the main thread, so it is the one to free the data. */
typedef void (*MsDoneFunc)(gpointer owner, gpointer data, const GError *error);

/* Holds the owner, a GObject, and the context's devices and cancellable; each may be NULL. Once that is
 * cancelled, the error says so whatever came of the call. */
void ms_in_background(gpointer owner, MsContext context, MsBackgroundFunc run, MsDoneFunc done,
                      gpointer data);
