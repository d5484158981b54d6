/* The order in which a file lists its selectors. */
#pragma once

#include <glib.h>

/* Fills `order` with the numbers of the selectors, so that each differs little from the one before. */
void ms_tour_selectors(const guint32 *selectors, int count, guint16 *order);
