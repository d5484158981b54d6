#include "ui/window/gather.h"

#include "core/base/file.h"
#include "core/texture/assemble.h"
#include "ui/pack/dialog.h"

/* NULL unless all are local. The strings are the files'. */
static char **paths_of(GFile *const *files, int count)
{
    g_autofree char **paths = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        if (!(paths[i] = (char *)ms_path_of(files[i])))
            return NULL;
    return g_steal_pointer(&paths);
}

MsKinship ms_kinship_of(GFile *const *files, int count)
{
    g_autofree char **paths = count > 1 ? paths_of(files, count) : NULL;
    if (!paths)
        return MS_KIN_NONE;
    if (ms_names_tell_faces(paths))
        return MS_KIN_FACES;
    g_autoptr(GPtrArray) materials = ms_materials_find(paths);
    return materials->len == 1 && ms_material_count(materials->pdata[0]) > 1 ? MS_KIN_MAPS : MS_KIN_NONE;
}

gboolean ms_has_folder(GFile *const *files, int count)
{
    for (int i = 0; i < count; i++)
        if (ms_path_of(files[i]) && ms_is_folder(ms_path_of(files[i])))
            return TRUE;
    return FALSE;
}

static MsInspection *inspection_of(MsWindow *window)
{
    return ms_inspect_page_get_inspection(ms_window_get_inspect_page(window));
}

/* NULL for none. */
static const MsOrigin *current_origin(MsWindow *window)
{
    const MsDocument *document = inspection_of(window)->scene.document;
    return document ? document->source->origin : NULL;
}

static gboolean shows_material(MsWindow *window)
{
    MsMaterialPage *page = ms_window_get_material_page(window);
    return gtk_widget_get_mapped(GTK_WIDGET(page)) && ms_material_page_get_studio(page)->maps->len > 0;
}

static void on_packed(MsWindow *window, MsOrigin *pack, const MsSlot *holds)
{
    if (shows_material(window) && holds[0] != MS_SLOT_NONE) {
        ms_material_page_add_pack(ms_window_get_material_page(window), ms_opened_new_for_origin(pack), holds);
        return;
    }
    ms_window_show_page(window, "inspect");
    ms_inspect_page_open(ms_window_get_inspect_page(window), ms_opened_new_for_origin(pack), FALSE);
}

static void offer_studio(MsPackDialog *dialog, const MsStudio *studio)
{
    g_autoptr(MsMaterial) files = ms_studio_material(studio);
    const MsOrigin *pack = NULL;
    for (guint i = 0; i < studio->maps->len; i++) {
        const MsStudioMap *map = studio->maps->pdata[i];
        const MsOrigin *origin = map->document->source->origin;
        if (map->slot == MS_SLOT_NONE || (origin && origin->gathering == MS_GATHER_NONE))
            continue;
        ms_material_set(files, map->slot, NULL, NULL);
        if (origin && origin->gathering == MS_GATHER_PACK)
            pack = origin;
    }
    ms_pack_dialog_offer(dialog, files);
    if (pack)
        ms_pack_dialog_edit(dialog, pack);
}

void ms_window_ask_to_pack(MsWindow *window)
{
    MsInspectPage *inspect = ms_window_get_inspect_page(window);
    MsPackDialog *dialog = ms_pack_dialog_new(GTK_WINDOW(window), ms_inspect_page_get_settings(inspect));
    const MsOrigin *origin = gtk_widget_get_mapped(GTK_WIDGET(inspect)) ? current_origin(window) : NULL;
    g_signal_connect_object(dialog, "packed", G_CALLBACK(on_packed), window, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
    if (shows_material(window))
        offer_studio(dialog, ms_material_page_get_studio(ms_window_get_material_page(window)));
    else if (origin && origin->gathering == MS_GATHER_PACK)
        ms_pack_dialog_edit(dialog, origin);
    else if (origin && origin->gathering == MS_GATHER_NONE)
        ms_pack_dialog_offer_around(dialog, origin->paths[0]);
}

/* It takes the place of the flat picture that it was made of. */
static void on_cubemap_fetched(gpointer window, MsDocument *cubemap)
{
    MsInspectPage *inspect = ms_window_get_inspect_page(window);
    const MsOrigin *flat = current_origin(window);
    if (!cubemap)
        return;
    if (flat && flat->gathering == MS_GATHER_NONE && ms_opened_reads(cubemap->source, flat->paths[0]))
        ms_inspect_page_close_current(inspect);
    ms_inspect_page_show(inspect, cubemap);
    g_object_set(inspection_of(window)->view, "inside", TRUE, NULL);
}

static void open_cubemap(MsWindow *window, char *const *paths)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsOrigin) origin = paths ? ms_origin_parse(MS_GATHER_CUBEMAP, paths, &error) : NULL;
    if (!origin) {
        ms_toast(GTK_WIDGET(window), "%s",
                 error ? error->message : _("Only local files can become a cubemap"));
        return;
    }
    ms_window_show_page(window, "inspect");
    ms_inspect_page_fetch(ms_window_get_inspect_page(window), ms_opened_new_for_origin(origin),
                          on_cubemap_fetched, window);
}

void ms_window_open_cubemap(MsWindow *window, GFile *const *files, int count)
{
    g_autofree char **paths = paths_of(files, count);
    open_cubemap(window, paths);
}

void ms_window_fold_current(MsWindow *window)
{
    open_cubemap(window, current_origin(window) ? current_origin(window)->paths : NULL);
}
