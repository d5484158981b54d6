#include "ui/sidebar/recipe_panel.h"

#define MOST_CHOICES 8

/* Values are as the command line spells them. With no labels it is a switch: off, then on. */
typedef struct {
    const char *group; /* starts one, or NULL */
    const char *key, *title, *effect;
    const char *values[MOST_CHOICES], *labels[MOST_CHOICES];
    gboolean (*suits)(const MsFormat *format); /* NULL if it suits all */
} Setting;

// clang-format off
#define FITS {"none", "multiple-of-4", "power-of-2"}, {N_("No"), N_("Multiple of 4"), N_("Power of 2")}
static const Setting settings[] = {
    {N_("Mips"), "no-mips", N_("Make Mips"), N_("Adds smaller copies down to 1×1"), {"true", "false"}},
    {NULL, "levels", N_("Most Levels"), N_("Keeps an atlas’s parts from mixing; 0 for all")},
    {NULL, "new-mips", N_("New Mips"), N_("Replaces a texture’s own"), {"false", "true"}},
    {NULL, "filter", N_("Sharper Mips"), N_("Kaiser filter in place of a box"), {"box", "kaiser"}},
    {NULL, "edges", N_("Texture Tiles"), N_("Filters across opposite edges"), {"clamp", "wrap"}},
    {N_("Picture"), "flip-y", N_("Flip Vertically"), N_("For engines that count rows upward"), {"false", "true"}},
    {NULL, "premultiply", N_("Premultiply Alpha"), N_("Multiplies colour by alpha"), {"false", "true"}},
    {NULL, "swizzle", N_("Channel Order"), N_("Four of r, g, b, a, 0 and 1")},
    {NULL, "invert", N_("Invert Channels"), N_("Some of r, g, b and a")},
    {N_("Size"), "max-size", N_("Longest Side"), N_("Scales larger pictures down"),
     {"0", "8192", "4096", "2048", "1024", "512", "256"}, {N_("Any"), "8192", "4096", "2048", "1024", "512", "256"}},
    {NULL, "resize", N_("Resize"), N_("Scales to the nearest"), FITS},
    {NULL, "pad", N_("Pad"), N_("Repeats the edge"), FITS},
    {N_("Encoding"), "quality", N_("Quality"), N_("How long the encoders search"),
     {"fast", "normal", "best"}, {N_("Fast"), N_("Normal"), N_("Best")}},
    {NULL, "weights", N_("Perceptual Weights"), N_("Favours green, as the eye does; lowers PSNR"), {"uniform", "perceptual"}},
    {NULL, "bc1-black", N_("Black in BC1"), N_("Cleaner outlines, if alpha is never read"), {"false", "true"}, .suits = ms_format_takes_black},
    {NULL, "dx10", N_("DX10 Header"), N_("Lets every DDS say that it is sRGB"), {"false", "true"}},
    {NULL, "zstd", N_("Zstandard"), N_("Makes KTX2 smaller on disk"), {"false", "true"}},
};
// clang-format on

struct _MsRecipePanel {
    MsPanel parent_instance;
    GtkBox *groups;
    GtkWidget *controls[G_N_ELEMENTS(settings)];
};

G_DEFINE_FINAL_TYPE(MsRecipePanel, ms_recipe_panel, MS_TYPE_PANEL)

static const char *value_of(GtkWidget *control, const Setting *setting)
{
    if (GTK_IS_SWITCH(control))
        return setting->values[gtk_switch_get_active(GTK_SWITCH(control))];
    if (GTK_IS_DROP_DOWN(control)) {
        const char *listed = setting->values[gtk_drop_down_get_selected(GTK_DROP_DOWN(control))];
        return listed ? listed
                      : gtk_string_object_get_string(gtk_drop_down_get_selected_item(GTK_DROP_DOWN(control)));
    }
    const char *text = gtk_editable_get_text(GTK_EDITABLE(control));
    return *text ? text : gtk_entry_get_placeholder_text(GTK_ENTRY(control));
}

static void on_edited(MsRecipePanel *self, GParamSpec *property, GtkWidget *control)
{
    if (ms_panel_is_refreshing(self))
        return;
    MsDocument *document = ms_panel_get_scene(self)->document;
    MsRecipe recipe = document->recipe;
    const Setting *setting = g_object_get_data(G_OBJECT(control), "setting");
    g_autoptr(GError) error = NULL;
    if (ms_recipe_set(&recipe, setting->key, value_of(control, setting), &error))
        ms_document_set_recipe(document, &recipe);
    ms_set_style(control, "error", error != NULL);
    gtk_widget_set_tooltip_text(control, error ? error->message : NULL);
}

static void show_value(GtkWidget *control, const Setting *setting, const char *value)
{
    guint choice = 0;
    while (setting->values[choice] && !g_str_equal(setting->values[choice], value))
        choice++;
    if (GTK_IS_SWITCH(control)) {
        gtk_switch_set_active(GTK_SWITCH(control), choice == 1);
    } else if (GTK_IS_DROP_DOWN(control)) {
        /* A preset may ask for a value that is not listed. */
        GtkStringList *labels = GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(control)));
        if (!setting->values[choice] && g_strcmp0(gtk_string_list_get_string(labels, choice), value) != 0)
            gtk_string_list_splice(labels, choice, g_list_model_get_n_items(G_LIST_MODEL(labels)) - choice,
                                   (const char *[]){value, NULL});
        gtk_drop_down_set_selected(GTK_DROP_DOWN(control), choice);
    } else if (!(gtk_widget_get_state_flags(control) & GTK_STATE_FLAG_FOCUS_WITHIN)) {
        gboolean usual = g_str_equal(value, gtk_entry_get_placeholder_text(GTK_ENTRY(control)));
        gtk_editable_set_text(GTK_EDITABLE(control), usual ? "" : value);
        gtk_widget_remove_css_class(control, "error");
    }
}

/* A setting that is on stays on view, so that it can be turned off. */
static gboolean is_shown(const Setting *setting, const char *value, const MsListing *listing)
{
    gboolean shown = !setting->suits || !g_str_equal(value, setting->values[0]);
    for (guint i = 0; !shown && listing && i < listing->rows->len; i++)
        shown = setting->suits(g_array_index(listing->rows, MsVariant, i).format);
    return shown;
}

static void ms_recipe_panel_refresh(MsPanel *panel, const MsScene *scene)
{
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autofree char *value = ms_recipe_get(&scene->document->recipe, settings[i].key);
        GtkWidget *control = MS_RECIPE_PANEL(panel)->controls[i];
        show_value(control, &settings[i], value);
        gtk_widget_set_visible(gtk_widget_get_ancestor(control, ADW_TYPE_ACTION_ROW),
                               is_shown(&settings[i], value, scene->document->listing));
    }
}

static GtkWidget *new_control(const Setting *setting, const char **signal)
{
    if (!setting->values[0]) {
        g_autofree char *usual = ms_recipe_get(&MS_RECIPE_DEFAULT, setting->key);
        *signal = "notify::text";
        return g_object_new(GTK_TYPE_ENTRY, "placeholder-text", usual, "width-chars", 5, "max-width-chars", 5,
                            "max-length", 4, NULL);
    }
    *signal = setting->labels[0] ? "notify::selected" : "notify::active";
    if (!setting->labels[0])
        return gtk_switch_new();
    GtkStringList *labels = gtk_string_list_new(NULL);
    for (int i = 0; setting->labels[i]; i++)
        gtk_string_list_append(labels, _(setting->labels[i]));
    return gtk_drop_down_new(G_LIST_MODEL(labels), NULL);
}

static void ms_recipe_panel_class_init(MsRecipePanelClass *klass)
{
    MS_PANEL_CLASS(klass)->refresh = ms_recipe_panel_refresh;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(klass),
                                                MS_RESOURCES "/sidebar/recipe_panel.ui");
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(klass), MsRecipePanel, groups);
}

static void ms_recipe_panel_init(MsRecipePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    AdwPreferencesGroup *group = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        const Setting *setting = &settings[i];
        if (setting->group) {
            group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(setting->group), NULL);
            gtk_box_append(self->groups, GTK_WIDGET(group));
        }
        const char *signal;
        GtkWidget *control = self->controls[i] = new_control(setting, &signal);
        g_object_set(control, "valign", GTK_ALIGN_CENTER, "name", setting->key, NULL);
        g_object_set_data(G_OBJECT(control), "setting", (gpointer)setting);
        g_signal_connect_object(control, signal, G_CALLBACK(on_edited), self, G_CONNECT_SWAPPED);
        AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", _(setting->title),
                                         "subtitle", _(setting->effect), "activatable-widget", control, NULL);
        gtk_accessible_update_property(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       _(setting->title), -1);
        adw_action_row_add_suffix(row, control);
        adw_preferences_group_add(group, GTK_WIDGET(row));
    }
}
