#include "ui/material/page.h"

#include "ui/material/actions.h"
#include "ui/material/intake.h"
#include "ui/material/map_list.h"
#include "ui/material/showcase.h"
#include "ui/model/siblings.h"

struct _MsMaterialPage {
    AdwBin parent_instance;
    GtkStack *states;
    MsShowcase *showcase;
    MsMapList *list;
    GtkWidget *drop_zone;
    GtkSpinner *spinner;

    MsInspectPage *inspect; /* not held, since they end together; NULL from then on */
    GSettings *settings;
    MsStudio *studio;
    GPtrArray *arrived; /* documents that wait for the `awaited` others */
    int awaited;
    gboolean replacing, has_siblings; /* of those */
    gboolean has_shown, wants_focus;
    MsSlot pack_holds[4];
};

G_DEFINE_FINAL_TYPE(MsMaterialPage, ms_material_page, ADW_TYPE_BIN)

/* With the focus on the picture, the arrows turn it and Space shows the original. It is taken once the page's
 * stack has had its say. */
static void refresh(MsMaterialPage *self)
{
    const char *state = self->studio->maps->len ? "material" : self->awaited ? "reading" : "welcome";
    self->wants_focus |= !g_str_equal(state, gtk_stack_get_visible_child_name(self->states));
    gtk_stack_set_visible_child_name(self->states, state);
    /* A hidden one would keep the frame clock running too. */
    gtk_spinner_set_spinning(self->spinner, g_str_equal(state, "reading"));
    if (self->wants_focus)
        self->wants_focus = !ms_showcase_take_focus(self->showcase);
}

static MsDocument *first_document(MsMaterialPage *self)
{
    return ((MsStudioMap *)self->studio->maps->pdata[0])->document;
}

static void on_siblings(gpointer owner, const MsMaterial *material);

static void on_fetched(gpointer owner, MsDocument *document)
{
    MsMaterialPage *self = owner;
    if (document)
        g_ptr_array_add(self->arrived, g_object_ref(document));
    if (--self->awaited > 0)
        return;
    gboolean alone = ms_studio_take(self->studio, self->arrived, self->replacing, self->settings);
    const MsOrigin *origin = alone && !self->has_siblings ? first_document(self)->source->origin : NULL;
    if (origin) {
        self->awaited++;
        ms_find_siblings(origin->paths[0], on_siblings, self);
    }
    if (self->studio->maps->len == 0 && self->arrived->len > 0 && self->studio->sky)
        ms_toast(GTK_WIDGET(self), _("%s will light the maps that you drop here"), self->studio->sky->name);
    self->replacing = self->has_siblings = FALSE;
    g_ptr_array_set_size(self->arrived, 0);
    refresh(self);
}

static void fetch(MsMaterialPage *self, GFile *file)
{
    self->awaited++;
    ms_inspect_page_fetch(self->inspect, ms_opened_new(file), on_fetched, self);
}

static void on_siblings(gpointer owner, const MsMaterial *material)
{
    MsMaterialPage *self = owner;
    if (!self->inspect)
        return;
    MsDocument *first = self->studio->maps->len == 1 ? first_document(self) : NULL;
    gboolean is_pack = first && first->source->origin && first->source->origin->gathering == MS_GATHER_PACK;
    for (MsSlot slot = 0; first && slot < MS_SLOTS; slot++) {
        const char *path = material->files[slot].path;
        if (!path || ms_opened_reads(first->source, path) || (is_pack && ms_studio_find(self->studio, slot)))
            continue;
        g_autoptr(GFile) file = g_file_new_for_path(path);
        fetch(self, file);
    }
    /* It comes again, since its siblings may tell more of its job than its name did alone. */
    self->replacing |= first != NULL;
    self->has_siblings = TRUE;
    on_fetched(self, first);
}

void ms_material_page_add(MsMaterialPage *self, GFile *const *files, int count, gboolean replacing)
{
    self->replacing |= replacing;
    for (int i = 0; i < count; i++)
        fetch(self, files[i]);
    refresh(self);
}

void ms_material_page_show(MsMaterialPage *self, MsDocument *document)
{
    for (guint i = 0; i < self->studio->maps->len; i++)
        if (((MsStudioMap *)self->studio->maps->pdata[i])->document == document)
            return;
    self->replacing = TRUE;
    self->awaited++;
    on_fetched(self, document);
}

static void on_pack_fetched(gpointer owner, MsDocument *document)
{
    MsMaterialPage *self = owner;
    if (document)
        ms_studio_take_pack(self->studio, document, self->pack_holds);
}

void ms_material_page_add_pack(MsMaterialPage *self, MsOpened *pack, const MsSlot holds[4])
{
    memcpy(self->pack_holds, holds, sizeof self->pack_holds);
    ms_inspect_page_fetch(self->inspect, pack, on_pack_fetched, self);
}

static void on_sky_fetched(gpointer owner, MsDocument *document)
{
    MsMaterialPage *self = owner;
    if (document)
        ms_studio_take_sky(self->studio, document->source, self->settings);
}

void ms_material_page_choose_sky(MsMaterialPage *self, GFile *file)
{
    ms_inspect_page_fetch(self->inspect, ms_opened_new(file), on_sky_fetched, self);
}

/* A sky that has gone since last time leaves daylight, which needs the sun. */
static void on_last_sky_read(GObject *sky, GAsyncResult *result, gpointer data)
{
    g_autoptr(MsMaterialPage) self = data;
    gboolean sound = ms_opened_load_finish(MS_OPENED(sky), result, NULL);
    if (!self->inspect || self->studio->sky)
        return;
    if (sound)
        ms_studio_set_sky(self->studio, MS_OPENED(sky));
    else
        ms_studio_take_sky(self->studio, NULL, self->settings);
}

static void read_last_sky(MsMaterialPage *self)
{
    g_autofree char *uri = g_settings_get_string(self->settings, "sky");
    g_autoptr(GFile) file = *uri ? g_file_new_for_uri(uri) : NULL;
    g_autoptr(MsOpened) sky = file ? ms_opened_new(file) : NULL;
    if (sky)
        ms_opened_load_async(sky, NULL, on_last_sky_read, g_object_ref(self));
}

static void ms_material_page_map(GtkWidget *widget)
{
    MsMaterialPage *self = MS_MATERIAL_PAGE(widget);
    GTK_WIDGET_CLASS(ms_material_page_parent_class)->map(widget);
    MsDocument *current = ms_inspect_page_get_inspection(self->inspect)->scene.document;
    if (!self->has_shown)
        read_last_sky(self);
    self->has_shown = TRUE;
    if (current && self->studio->maps->len == 0 && !self->awaited)
        ms_material_page_show(self, current);
    ms_studio_set_active(self->studio, TRUE);
    self->wants_focus = TRUE;
}

static void ms_material_page_unmap(GtkWidget *widget)
{
    ms_studio_set_active(MS_MATERIAL_PAGE(widget)->studio, FALSE);
    GTK_WIDGET_CLASS(ms_material_page_parent_class)->unmap(widget);
}

void ms_material_page_aim_drop(MsMaterialPage *self, gboolean aimed)
{
    gtk_widget_set_visible(self->drop_zone, aimed);
}

static void ms_material_page_dispose(GObject *object)
{
    MsMaterialPage *self = MS_MATERIAL_PAGE(object);
    if (self->inspect)
        g_object_run_dispose(G_OBJECT(self->studio));
    self->inspect = NULL;
    G_OBJECT_CLASS(ms_material_page_parent_class)->dispose(object);
}

static void ms_material_page_finalize(GObject *object)
{
    MsMaterialPage *self = MS_MATERIAL_PAGE(object);
    g_clear_object(&self->studio);
    g_clear_object(&self->settings);
    g_ptr_array_unref(self->arrived);
    G_OBJECT_CLASS(ms_material_page_parent_class)->finalize(object);
}

gboolean ms_material_page_take_focus(MsMaterialPage *self)
{
    return ms_showcase_take_focus(self->showcase);
}

static void ms_material_page_class_init(MsMaterialPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ms_material_page_dispose;
    G_OBJECT_CLASS(klass)->finalize = ms_material_page_finalize;
    widget_class->map = ms_material_page_map;
    widget_class->unmap = ms_material_page_unmap;
    g_type_ensure(MS_TYPE_SHOWCASE);
    g_type_ensure(MS_TYPE_MAP_LIST);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/material/page.ui");
    gtk_widget_class_bind_template_child(widget_class, MsMaterialPage, states);
    gtk_widget_class_bind_template_child(widget_class, MsMaterialPage, showcase);
    gtk_widget_class_bind_template_child(widget_class, MsMaterialPage, list);
    gtk_widget_class_bind_template_child(widget_class, MsMaterialPage, drop_zone);
    gtk_widget_class_bind_template_child(widget_class, MsMaterialPage, spinner);
}

static void ms_material_page_init(MsMaterialPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->arrived = g_ptr_array_new_with_free_func(g_object_unref);
}

void ms_material_page_set_up(MsMaterialPage *self, MsInspectPage *inspect)
{
    static const char *const remembered[] = {"solid", "repeats", "anisotropy", "sun"};
    MsView *view = ms_inspect_page_get_inspection(inspect)->view;
    self->inspect = inspect;
    self->settings = g_object_ref(ms_inspect_page_get_settings(inspect));
    self->studio = ms_studio_new(view);
    for (gsize i = 0; i < G_N_ELEMENTS(remembered); i++)
        g_settings_bind(self->settings, remembered[i], view, remembered[i], G_SETTINGS_BIND_DEFAULT);
    g_signal_connect_object(self->studio, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    ms_showcase_set_up(self->showcase, self->studio);
    ms_map_list_set_up(self->list, self->studio, self->settings);
    ms_material_add_actions(self);
}

MsStudio *ms_material_page_get_studio(MsMaterialPage *self)
{
    return self->studio;
}

MsInspectPage *ms_material_page_get_inspect_page(MsMaterialPage *self)
{
    return self->inspect;
}
