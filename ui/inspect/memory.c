/* The key "sources" maps a source's URI to a dictionary, the latest used first. What cannot be read of one is
 * passed over. */
#include "ui/inspect/memory.h"

#include "ui/common/targets.h"
#include "ui/model/address.h"

#include <math.h>

#define MOST_SOURCES 300
#define COLUMNS_TYPE "(sia(" MS_VARIANT_TYPE "b))"
#define DESTINATIONS_TYPE "a(" MS_VARIANT_TYPE "aybu)"

static GVariant *entry_in(GVariant *sources, const char *uri)
{
    return uri ? g_variant_lookup_value(sources, uri, G_VARIANT_TYPE_VARDICT) : NULL;
}

static GVariant *recall(GSettings *settings, MsDocument *document, const char *key, const char *type)
{
    g_autofree char *uri = ms_address_of(document->source->origin);
    g_autoptr(GVariant) sources = g_settings_get_value(settings, "sources"), entry = entry_in(sources, uri);
    return entry ? g_variant_lookup_value(entry, key, G_VARIANT_TYPE(type)) : NULL;
}

/* Takes a floating value. */
static void keep(GSettings *settings, MsDocument *document, const char *key, GVariant *value)
{
    g_autofree char *uri = ms_address_of(document->source->origin);
    g_autoptr(GVariant) sources = g_settings_get_value(settings, "sources"), entry = entry_in(sources, uri);
    g_autoptr(GVariantDict) changed = g_variant_dict_new(entry);
    g_variant_dict_insert_value(changed, key, value);
    if (!uri)
        return;
    GVariantBuilder all = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{sa{sv}}"));
    g_variant_builder_add(&all, "{s@a{sv}}", uri, g_variant_dict_end(changed));
    for (gsize i = 0; i < MIN(g_variant_n_children(sources), MOST_SOURCES); i++) {
        g_autoptr(GVariant) other = g_variant_get_child_value(sources, i);
        const char *other_uri;
        g_variant_get_child(other, 0, "&s", &other_uri);
        if (!g_str_equal(other_uri, uri))
            g_variant_builder_add_value(&all, other);
    }
    g_settings_set_value(settings, "sources", g_variant_builder_end(&all));
}

/* The keys that differ from the default. The bar is one setting for all sources. */
static GVariant *pack_recipe(MsRecipe recipe)
{
    recipe.choose.bar = 0;
    GVariantBuilder keys = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    for (int i = 0; ms_recipe_key(i); i++) {
        const char *name = ms_recipe_key(i)->name;
        g_autofree char *value = ms_recipe_get(&recipe, name),
                        *usual = ms_recipe_get(&MS_RECIPE_DEFAULT, name);
        if (!g_str_equal(value, usual))
            g_variant_builder_add(&keys, "{ss}", name, value);
    }
    return g_variant_builder_end(&keys);
}

/* With the platforms that they were chosen for; none unless the artist had a hand in them. */
static GVariant *pack_columns(MsDocument *document)
{
    gboolean chosen = FALSE;
    for (int i = 0; !document->rival && i < document->column_count; i++)
        chosen |= document->pinned[i];
    GVariantBuilder columns = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(" MS_VARIANT_TYPE "b)"));
    for (int i = 0; chosen && i < document->column_count; i++)
        g_variant_builder_add(&columns, "(@" MS_VARIANT_TYPE "b)", ms_variant_pack(document->columns[i]),
                              document->pinned[i]);
    g_autofree char *targets = ms_targets_text(chosen ? document->targets : 0);
    return g_variant_new(COLUMNS_TYPE, targets, chosen ? document->active : 0, &columns);
}

static void restore_recipe(GVariant *keys, MsDocument *document)
{
    MsRecipe recipe = document->recipe;
    for (gsize i = 0; keys && i < g_variant_n_children(keys); i++) {
        const char *name, *value;
        g_variant_get_child(keys, i, "{&s&s}", &name, &value);
        ms_recipe_set(&recipe, name, value, NULL);
    }
    ms_document_set_recipe(document, &recipe);
}

static void restore_columns(GVariant *packed, MsDocument *document)
{
    const char *targets;
    int active, count = 0;
    g_autoptr(GVariantIter) each = NULL;
    g_variant_get(packed, "(&sia(" MS_VARIANT_TYPE "b))", &targets, &active, &each);
    MsVariant columns[MS_MAX_COLUMNS];
    gboolean pinned[MS_MAX_COLUMNS];
    GVariant *variant;
    while (count < MS_MAX_COLUMNS &&
           g_variant_iter_next(each, "(@" MS_VARIANT_TYPE "b)", &variant, &pinned[count])) {
        columns[count] = ms_variant_unpack(variant);
        count += columns[count].format && !(columns[count].format->flags & MS_FORMAT_READ_ONLY);
        g_variant_unref(variant);
    }
    g_autofree char *chosen = ms_targets_text(document->targets);
    if (count > 0 && !document->rival && g_str_equal(targets, chosen))
        ms_document_restore_columns(document, columns, pinned, count, active);
}

/* A document changes with every result, so what was last kept rides on it. Takes a floating value. */
static gboolean is_news(MsDocument *document, const char *key, GVariant *value)
{
    GVariant *before = g_object_get_data(G_OBJECT(document), key);
    gboolean news = before && !g_variant_equal(before, value);
    g_object_set_data_full(G_OBJECT(document), key, g_variant_ref_sink(value),
                           (GDestroyNotify)g_variant_unref);
    return news;
}

static void on_changed(GSettings *settings, MsDocument *document)
{
    GVariant *recipe = pack_recipe(document->recipe), *columns = pack_columns(document);
    if (is_news(document, "recipe", recipe))
        keep(settings, document, "recipe", recipe);
    if (is_news(document, "columns", columns))
        keep(settings, document, "columns", columns);
}

void ms_memory_migrate(GSettings *settings)
{
    g_autoptr(GVariant) set = g_settings_get_user_value(settings, "target-psnr"),
                        usual = g_settings_get_default_value(settings, "target-psnr");
    if (!set)
        return;
    int shift = (int)lround(g_variant_get_double(set) - g_variant_get_double(usual));
    g_settings_set_int(settings, "bar", CLAMP(shift, -MS_MOST_BAR_SHIFT, MS_MOST_BAR_SHIFT));
    g_settings_reset(settings, "target-psnr");
}

static void follow_aims(MsDocument *document, const char *key, GSettings *settings)
{
    MsRecipe recipe = document->recipe;
    recipe.choose.bar = g_settings_get_int(settings, "bar");
    ms_document_set_recipe(document, &recipe);
    ms_document_set_targets(document, ms_chosen_targets(settings));
}

void ms_memory_follow(GSettings *settings, MsDocument *document)
{
    g_signal_connect_object(settings, "changed::targets", G_CALLBACK(follow_aims), document,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(settings, "changed::bar", G_CALLBACK(follow_aims), document, G_CONNECT_SWAPPED);
    follow_aims(document, NULL, settings);
    g_autoptr(GVariant) keys = recall(settings, document, "recipe", "a{ss}"),
                        columns = recall(settings, document, "columns", COLUMNS_TYPE);
    restore_recipe(keys, document);
    if (columns)
        restore_columns(columns, document);
    on_changed(settings, document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), settings, G_CONNECT_SWAPPED);
}

static void clear_destination(gpointer destination)
{
    g_free(((MsDestination *)destination)->path);
}

GArray *ms_memory_destinations(GSettings *settings, MsDocument *document)
{
    GArray *destinations = g_array_new(FALSE, FALSE, sizeof(MsDestination));
    g_array_set_clear_func(destinations, clear_destination);
    g_autoptr(GVariant) packed = recall(settings, document, "destinations", DESTINATIONS_TYPE);
    for (gsize i = 0; packed && i < g_variant_n_children(packed); i++) {
        g_autoptr(GVariant) variant = NULL;
        MsDestination destination;
        g_variant_get_child(packed, i, "(@" MS_VARIANT_TYPE "^aybu)", &variant, &destination.path,
                            &destination.latest, &destination.accepted);
        destination.variant = ms_variant_unpack(variant);
        if (destination.variant.format)
            g_array_append_val(destinations, destination);
        else
            clear_destination(&destination);
    }
    return destinations;
}

static void pack_destination(GVariantBuilder *all, const MsDestination *destination, gboolean latest)
{
    g_variant_builder_add(all, "(@" MS_VARIANT_TYPE "^aybu)", ms_variant_pack(destination->variant),
                          destination->path, latest, destination->accepted);
}

static void keep_folder(GSettings *settings, const MsTarget *target, const char *path)
{
    g_autoptr(GVariant) before = g_settings_get_value(settings, "export-folders");
    g_autoptr(GVariantDict) folders = g_variant_dict_new(before);
    g_autofree char *folder = g_path_get_dirname(path);
    g_variant_dict_insert(folders, target ? target->name : "", "^ay", folder);
    g_settings_set_value(settings, "export-folders", g_variant_dict_end(folders));
}

void ms_memory_add_destination(GSettings *settings, MsDocument *document, const MsDestination *destination,
                               gboolean first)
{
    g_autoptr(GArray) before = ms_memory_destinations(settings, document);
    GVariantBuilder all = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(DESTINATIONS_TYPE));
    for (guint i = 0; i < before->len; i++) {
        const MsDestination *other = &g_array_index(before, MsDestination, i);
        if (other->variant.target != destination->variant.target)
            pack_destination(&all, other, other->latest && !first);
    }
    pack_destination(&all, destination, TRUE);
    keep(settings, document, "destinations", g_variant_builder_end(&all));
    keep_folder(settings, destination->variant.target, destination->path);
}

char *ms_memory_folder(GSettings *settings, const MsTarget *target)
{
    g_autoptr(GVariant) folders = g_settings_get_value(settings, "export-folders");
    char *folder = NULL;
    g_variant_lookup(folders, target ? target->name : "", "^ay", &folder);
    return folder;
}
