/* A drop-down for one key of a preset's rule. Its first entry leaves the key unset. */
#pragma once

#include "core/preset/preset.h"

#include <gtk/gtk.h>

/* Its name is the prefix, a dot and the key. `unset` labels the first entry. chosen(owner, property, menu) is
 * called when it changes. */
GtkDropDown *ms_rule_menu_new(const char *prefix, const char *key, const char *label, const char *unset,
                              GCallback chosen, gpointer owner);
const char *ms_rule_menu_key(GtkDropDown *menu);

/* Whether a menu may offer the value, which is a format's or a container's name. */
typedef gboolean (*MsOffersFunc)(const char *key, const char *value, gpointer data);

/* For files that differ. */
#define MS_RULE_MIXED ""

/* Shows the value, which is NULL for unset, among those that it may offer. */
void ms_rule_menu_show(GtkDropDown *menu, const char *value, MsOffersFunc offers, gpointer data);
const char *ms_rule_menu_value(GtkDropDown *menu);
