#pragma once

#include <glib.h>

/* Holds the mutex until the end of the enclosing block. */
#define MS_HOLD(mutex) \
    G_GNUC_UNUSED g_autoptr(GMutexLocker) G_PASTE(held, __LINE__) = g_mutex_locker_new(mutex)
