#include "ui/sidebar/faults.h"

#include "core/target/suit.h"
#include "core/texture/diagnosis.h"
#include "ui/common/background.h"

struct _MsFaults {
    AdwBin parent_instance;
    GtkListBox *list;
    MsImage *image; /* that the faults are, or will be, of */
    MsTargets targets;
    MsDocument *document; /* weak */
    GCancellable *examining;
    GArray *faults;     /* MsFault; NULL until they are found */
    GPtrArray *buttons; /* one for each */
};

G_DEFINE_FINAL_TYPE(MsFaults, ms_faults, ADW_TYPE_BIN)

typedef struct {
    MsImage *image;
    char *name;
    MsTargets targets;
    GArray *faults;
} Examination;

/* The column that mends go into, as it is so far; or else the file's own format. */
static MsVariant mended_so_far(MsFaults *self)
{
    MsDocument *document = self->document;
    for (int i = 0; i < document->column_count; i++)
        if (document->columns[(document->active + i) % document->column_count].format)
            return document->columns[(document->active + i) % document->column_count];
    const MsFormat *own = ms_image_stored_shape(self->image).format;
    return (MsVariant){.format = own->flags & MS_FORMAT_READ_ONLY ? ms_format_plain(MS_SAMPLE_U8) : own};
}

/* The recipe and the variant that are free of the fault. FALSE if they are not known yet. */
static gboolean plan_mend(MsFaults *self, const MsFault *fault, MsRecipe *recipe, MsVariant *variant)
{
    *recipe = self->document->recipe;
    *variant = mended_so_far(self);
    if (!fault->key && fault->target)
        return ms_document_get_star(self->document, fault->target, variant);
    if (!fault->key) {
        const MsPrepared *base = self->document->base;
        variant->format = base ? ms_auto_format(&base->analysis, ms_container_of(self->image), NULL) : NULL;
        return variant->format != NULL;
    }
    ms_recipe_set(recipe, fault->key, fault->value, NULL);
    if (recipe->encode.format)
        variant->format = g_steal_pointer(&recipe->encode.format);
    return TRUE;
}

static gboolean is_mended(MsFaults *self, const MsRecipe *recipe, MsVariant variant)
{
    return ms_recipe_equal(recipe, &self->document->recipe) &&
           ms_variant_equal(variant, self->document->columns[self->document->active]);
}

static void on_clicked(MsFaults *self, GtkWidget *button)
{
    guint index;
    MsRecipe recipe;
    MsVariant variant;
    if (!self->document || !g_ptr_array_find(self->buttons, button, &index) ||
        !plan_mend(self, &g_array_index(self->faults, MsFault, index), &recipe, &variant))
        return;
    if (is_mended(self, &recipe, variant)) {
        gtk_widget_activate_action(button, "inspect.export", NULL);
        return;
    }
    ms_document_set_recipe(self->document, &recipe);
    ms_document_show(self->document, variant);
}

/* A mend is shown beside the file first, and its button then exports it. */
static void label_buttons(MsFaults *self)
{
    static const char *const labels[] = {[MS_FAULT_SRGB_DATA] = N_("Tag as Linear"),
                                         [MS_FAULT_NO_MIPS] = N_("Make Mips"),
                                         [MS_FAULT_UNCOMPRESSED] = N_("Compress"),
                                         [MS_FAULT_UNUSED_ALPHA] = N_("Drop Alpha"),
                                         [MS_FAULT_SIDES] = N_("Resize"),
                                         [MS_FAULT_TARGET] = N_("Convert")};
    for (guint i = 0; self->document && i < self->buttons->len; i++) {
        const MsFault *fault = &g_array_index(self->faults, MsFault, i);
        GtkWidget *button = self->buttons->pdata[i];
        MsRecipe recipe;
        MsVariant variant;
        gboolean known = plan_mend(self, fault, &recipe, &variant),
                 mended = known && is_mended(self, &recipe, variant);
        gtk_button_set_label(GTK_BUTTON(button),
                             mended ? _("Export…") : _(labels[fault->key ? fault->kind : MS_FAULT_TARGET]));
        gtk_widget_set_sensitive(button, known);
        ms_set_style(button, "suggested-action", mended);
    }
}

static AdwActionRow *add_row(MsFaults *self, const char *icon, const char *style, const char *text,
                             const char *cost)
{
    g_autofree char *title = ms_sentence(text), *subtitle = ms_sentence(cost);
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
    g_object_set(row, "title", title, "subtitle", subtitle, NULL);
    adw_action_row_add_prefix(row, g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "css-classes",
                                                (const char *[]){style, NULL}, "accessible-role",
                                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    gtk_list_box_append(self->list, GTK_WIDGET(row));
    return row;
}

static void examine(gpointer data, const MsContext *context, GError **error)
{
    Examination *examination = data;
    examination->faults =
        ms_diagnose(&(MsSource){examination->image, examination->name}, examination->targets, context, error);
}

static void list_faults(MsFaults *self)
{
    if (self->faults->len == 0)
        add_row(self, "object-select-symbolic", "success", _("No faults were found"),
                self->targets ? ms_targets_label(self->targets).text
                              : _("Choose platforms to check it against them"));
    for (guint i = 0; i < self->faults->len; i++) {
        const MsFault *fault = &g_array_index(self->faults, MsFault, i);
        GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, "focus-on-click", FALSE,
                                         "name", ms_fault_name(fault->kind), NULL);
        gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       fault->text, -1);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), self);
        adw_action_row_add_suffix(
            add_row(self, "dialog-warning-symbolic", "warning", fault->text, fault->cost), button);
        g_ptr_array_add(self->buttons, button);
    }
    label_buttons(self);
}

static void on_examined(gpointer owner, gpointer data, const GError *error)
{
    MsFaults *self = owner;
    g_autofree Examination *examination = data;
    g_autoptr(GArray) faults = examination->faults;
    ms_image_unref(examination->image);
    g_free(examination->name);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    self->faults = g_steal_pointer(&faults);
    if (error)
        add_row(self, "dialog-warning-symbolic", "warning", _("It could not be examined"), error->message);
    else
        list_faults(self);
}

static void forget(MsFaults *self)
{
    g_cancellable_cancel(self->examining);
    g_clear_object(&self->examining);
    g_clear_pointer(&self->faults, g_array_unref);
    g_clear_pointer(&self->image, ms_image_unref);
    g_ptr_array_set_size(self->buttons, 0);
}

void ms_faults_show(MsFaults *self, MsDocument *document, MsOpened *file)
{
    MsImage *image = file && ms_opened_is_texture(file) ? file->image : NULL;
    g_set_weak_pointer(&self->document, document);
    gtk_widget_set_visible(GTK_WIDGET(self), image != NULL);
    if (image && image == self->image && document->targets == self->targets) {
        label_buttons(self);
        return;
    }
    forget(self);
    ms_list_clear(self->list);
    self->targets = document->targets;
    if (!image)
        return;
    self->image = ms_image_ref(image);
    self->examining = g_cancellable_new();
    Examination examination = {ms_image_ref(image), g_strdup(file->name), self->targets};
    ms_in_background(self, (MsContext){document->devices, self->examining}, examine, on_examined,
                     g_memdup2(&examination, sizeof examination));
}

static void ms_faults_unroot(GtkWidget *widget)
{
    forget(MS_FAULTS(widget));
    g_clear_weak_pointer(&MS_FAULTS(widget)->document);
    GTK_WIDGET_CLASS(ms_faults_parent_class)->unroot(widget);
}

static void ms_faults_finalize(GObject *object)
{
    g_ptr_array_unref(MS_FAULTS(object)->buttons);
    G_OBJECT_CLASS(ms_faults_parent_class)->finalize(object);
}

static void ms_faults_class_init(MsFaultsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ms_faults_finalize;
    GTK_WIDGET_CLASS(klass)->unroot = ms_faults_unroot;
}

static void ms_faults_init(MsFaults *self)
{
    self->buttons = g_ptr_array_new();
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "css-classes",
                              (const char *[]){"boxed-list", "faults", NULL}, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Faults"),
                                   -1);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->list));
}
