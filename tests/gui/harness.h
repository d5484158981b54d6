/* Runs the real window in this process, on an X server of its own, and works it as a person would:
 * events come from xdotool, and pixels are read back from the server. Criticals are fatal. */
#pragma once

#include "tests/support/support.h"
#include "ui/window/window.h"

/* In place of g_test_init() and g_test_run(). Set GDK_DEBUG and the like before the first. */
void gui_init(int *argc, char ***argv);
int gui_run(void);
/* A test that starts in a new window, with default settings. */
void gui_add_test(const char *path, void (*test)(void));

MsWindow *gui_window(void);
/* Closes the window and opens another, as on the next day. */
void gui_reopen(void);

/* Turns the main loop until the condition holds. The limit is only there to end a failing test. */
#define GUI_WAIT(condition)                                                  \
    for (gint64 gui_began = g_get_monotonic_time(); gui_not(!!(condition));) \
    gui_turn(gui_began, #condition, G_STRLOC)
/* A call, so that compilers do not take a flag that a callback sets for a constant. */
static inline gboolean gui_not(gboolean value)
{
    return !value;
}

void gui_turn(gint64 began, const char *condition, const char *place);

/* Until the widget's window has been laid out and drawn. */
void gui_wait_for_frame(GtkWidget *widget);
/* A child process that ends with this one. */
GSubprocess *gui_spawn(GSubprocessFlags flags, const char *const *arguments);

/* The first widget on screen, in any window, with this name or template id; or NULL. */
GtkWidget *gui_lookup(const char *name);
/* Likewise, a label whose text contains this. */
GtkWidget *gui_lookup_text(const char *part);
/* These wait for it to be there and laid out. */
GtkWidget *gui_widget(const char *name);
GtkWidget *gui_text(const char *part);
GtkWidget *gui_text_in(GtkWidget *parent, const char *part);
/* A window on screen of this type, or NULL. */
GtkWindow *gui_lookup_window(GType type);

/* Runs xdotool with these arguments, split at spaces, and lets the window take in the events. */
void gui_xdotool(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Positions are in device pixels from the widget's top left. */
void gui_point(GtkWidget *widget, double x, double y);
/* To the header bar, where the pointer marks nothing. */
void gui_point_away(void);
void gui_click(GtkWidget *widget);
void gui_drag(GtkWidget *widget, int button, double from_x, double from_y, double to_x, double to_y);
/* Gives the window the keyboard, which no window manager is there to do. */
void gui_focus(GtkWindow *window);
/* As xdotool spells it: "ctrl+e". */
void gui_key(const char *key);
/* Answers the file chooser that is about to appear. */
void gui_choose_file(const char *path);
/* Drags files from another process. The list ends with NULL. */
void gui_drop(const char *const *paths, GtkWidget *widget, double x, double y);

/* What the screen shows there, as 0xRRGGBB. */
guint32 gui_pixel(GtkWidget *widget, double x, double y);
