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

void ms_list_clear(GtkListBox *list);

/* The file's own string; NULL, after a toast, if it has no path. */
const char *ms_local_path(gpointer widget, GFile *file);

/* Called for each file if the user accepts. */
typedef void (*MsChosenFunc)(gpointer widget, GFile *file);
/* `name` is the one to suggest, or NULL. */
GtkFileChooser *ms_new_chooser(gpointer widget, const char *title, GtkFileChooserAction action,
                               const char *name);
/* For pictures and textures. */
GtkFileChooser *ms_new_open_chooser(gpointer widget, const char *title);
/* Takes the chooser. */
void ms_run_chooser(GtkFileChooser *chooser, MsChosenFunc chosen, gpointer widget);
/* The same, with one call for all the files. */
typedef void (*MsSeveralChosenFunc)(gpointer widget, GFile *const *files, int count);
void ms_run_chooser_for_several(GtkFileChooser *chooser, MsSeveralChosenFunc chosen, gpointer widget);

/* With a toast that says so, or why not. */
void ms_copy_command_line(gpointer widget, const char *command);

/* A rectangle in the colour 0xRRGGBB. */
void ms_chart_fill(cairo_t *cr, guint32 rgb, double x, double y, double width, double height);
/* For charts: the widget's text colour, and small text whose point `align` (0 to 1) across its
 * middle line lies at x, y. Returns the text's width; with no `cr` it only measures. */
void ms_chart_ink(cairo_t *cr, GtkWidget *widget, double alpha);
double ms_chart_text(cairo_t *cr, GtkWidget *widget, double x, double y, double align, const char *text);
