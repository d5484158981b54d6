/* Small things that many widgets do. */
#pragma once

#include <adwaita.h>

/* A toast in the widget's window. The text is never markup. */
void ms_toast(GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ms_set_style(gpointer widget, const char *name, gboolean set);
/* Shows the label only if the text is not NULL or empty. */
void ms_show_text(GtkLabel *label, const char *text);

/* Fills a row of a grid with labels: a dim one at the start, the rest at the end. Ends with NULL. */
void ms_table_set_row(GtkGrid *table, int row, ...) G_GNUC_NULL_TERMINATED;
void ms_table_truncate(GtkGrid *table, int rows);

/* Calls chosen(files, owner) with a GListModel of GFile if the user accepts. Takes the chooser. */
typedef void (*MsChosenFunc)(GListModel *files, gpointer owner);
void ms_run_chooser(GtkFileChooserNative *chooser, MsChosenFunc chosen, gpointer owner);
GtkFileChooserNative *ms_new_open_chooser(GtkWidget *parent, const char *title);

/* For charts: the widget's text colour, and small text whose point `align` (0 to 1) across its
 * middle line lies at x, y. Returns the text's width; with no `cr` it only measures. */
void ms_chart_ink(cairo_t *cr, GtkWidget *widget, double alpha);
double ms_chart_text(cairo_t *cr, GtkWidget *widget, double x, double y, double align, const char *text);
