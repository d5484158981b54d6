#pragma once

#include "core/prepare/material.h"

typedef void (*MsSiblingsFunc)(gpointer owner, const MsMaterial *material);

/* Looks in the background for the material that a file belongs to, holding the owner, a GObject. */
void ms_find_siblings(const char *path, MsSiblingsFunc found, gpointer owner);
