/* A drop-down for one key of a preset's rule. Its first entry leaves the key unset. */
#pragma once

#include "core/preset/preset.h"

#include <gtk/gtk.h>

/* Fills each drop-down within the widget, whose name is its key after a prefix that ends in a dot, and gives
 * an array of them. chosen(owner, property, choice) is called when one changes. */
GPtrArray *ms_rule_menus_set_up(GtkWidget *within, GCallback chosen, gpointer owner);
const char *ms_rule_menu_key(GtkDropDown *choice);
/* Shows what the rule, which may be NULL, says. */
void ms_rule_menu_show(GtkDropDown *choice, const MsRule *rule);
/* NULL for unset. */
const char *ms_rule_menu_value(GtkDropDown *choice);
