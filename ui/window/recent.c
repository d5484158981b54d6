#include "ui/window/recent.h"

#include "core/base/error.h"
#include "ui/common/text.h"
#include "ui/model/address.h"

/* URIs, since a path need not be valid text. */
#define KEY "recent-files"
#define MOST_RECENT 10

static void add(GSettings *settings, const char *uri)
{
    g_auto(GStrv) before = g_settings_get_strv(settings, KEY);
    const char *uris[MOST_RECENT + 1] = {uri};
    for (int i = 0, count = 1; before[i] && count < MOST_RECENT; i++)
        if (g_strcmp0(before[i], uri) != 0)
            uris[count++] = before[i];
    g_settings_set_strv(settings, KEY, uris);
}

void ms_recent_add(GSettings *settings, const char *path)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    add(settings, uri);
}

void ms_recent_add_gathered(GSettings *settings, const MsOrigin *origin)
{
    g_autofree char *address = ms_address_of(origin);
    add(settings, address);
}

static char *name_of(const char *uri)
{
    g_autoptr(MsOrigin) origin = ms_gathered_at(uri);
    g_autofree char *path = origin ? g_strdup(origin->name) : g_filename_from_uri(uri, NULL, NULL);
    g_autofree char *name = g_filename_display_basename(path ? path : uri);
    return origin ? g_strdup_printf(
                        origin->gathering == MS_GATHER_PACK ? _("%s (packed)") : _("%s (cubemap)"), name)
                  : g_steal_pointer(&name);
}

void ms_recent_clear(GSettings *settings)
{
    g_settings_reset(settings, KEY);
}

static void fill(GMenu *menu, const char *key, GSettings *settings)
{
    g_auto(GStrv) uris = g_settings_get_strv(settings, KEY);
    g_menu_remove_all(menu);
    for (char **uri = uris; *uri; uri++) {
        g_autofree char *name = name_of(*uri);
        g_autofree char *label = ms_escape_mnemonics(name);
        g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
        g_menu_item_set_action_and_target(item, "win.open-path", "s", *uri);
        g_menu_append_item(menu, item);
    }
    if (*uris)
        g_menu_append(menu, _("C_lear Recent Files"), "win.clear-recent");
}

void ms_recent_fill_menu(GSettings *settings, GMenu *menu)
{
    g_signal_connect_object(settings, "changed::" KEY, G_CALLBACK(fill), menu, G_CONNECT_SWAPPED);
    fill(menu, KEY, settings);
}
