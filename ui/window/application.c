#include "ui/window/application.h"

#include "ui/resources.h"
#include "ui/window/window.h"

static MsWindow *present_window(GApplication *application)
{
    GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(application));
    if (!window)
        window = GTK_WINDOW(ms_window_new(GTK_APPLICATION(application)));
    gtk_window_present(window);
    return MS_WINDOW(window);
}

static void on_open(GApplication *application, GFile **files, int count, const char *hint)
{
    ms_window_open(present_window(application), files, count, FALSE);
}

static int on_options(GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("mipsmith %s\n", MS_VERSION);
    return 0;
}

static void show_about(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    adw_show_about_window(
        gtk_application_get_active_window(application), "application-name", _("Mipsmith"), "application-icon",
        MS_APP_ID, "version", MS_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
        _("See what compression does to a texture, pick a format, and convert."), "translator-credits",
        /* Translators: who translated this, one name a line. */
        _("translator-credits"), NULL);
}

static void quit(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    gtk_window_close(gtk_application_get_active_window(application));
}

static void apply_style(GSettings *settings)
{
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       g_settings_get_enum(settings, "style"));
}

static void on_startup(GApplication *application)
{
    static const GActionEntry actions[] = {{"about", show_about}, {"quit", quit}};
    gtk_window_set_default_icon_name(MS_APP_ID);
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions), application);
    gtk_application_set_accels_for_action(GTK_APPLICATION(application), "app.quit",
                                          (const char *[]){"<Control>q", NULL});

    g_autoptr(GSettings) settings = g_settings_new(MS_APP_ID);
    g_autoptr(GAction) style = g_settings_create_action(settings, "style");
    g_action_map_add_action(G_ACTION_MAP(application), style);
    g_signal_connect(settings, "changed::style", G_CALLBACK(apply_style), NULL);
    apply_style(settings);
}

GApplication *ms_application_new(void)
{
    ms_register_resource();
    g_set_application_name(_("Mipsmith"));
    GApplication *application = G_APPLICATION(adw_application_new(MS_APP_ID, G_APPLICATION_HANDLES_OPEN));
    g_application_set_option_context_parameter_string(application, _("[FILE|FOLDER…]"));
    g_application_add_main_option(application, "version", 0, 0, G_OPTION_ARG_NONE, _("Print the version"),
                                  NULL);
    g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(present_window), NULL);
    g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
    g_signal_connect(application, "handle-local-options", G_CALLBACK(on_options), NULL);
    return application;
}
