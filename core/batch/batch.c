/* The plan: which outputs there are, and which of them cannot be. */
#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/base/output.h"
#include "core/batch/private.h"
#include "core/batch/walk.h"

static void item_free(gpointer data)
{
    MsItem *item = data;
    g_free(item->output);
    ms_item_status_unref(item->status);
    g_free(item);
}

static guint64 digest_recipe(const MsItem *item)
{
    g_auto(GStrv) arguments = ms_recipe_to_arguments(&item->settings.recipe);
    g_autofree char *options = g_strjoinv(" ", arguments);
    /* The source's name counts, because the role is guessed from it. */
    g_autofree char *file = g_path_get_basename(item->input->path);
    g_autofree char *all =
        g_strdup_printf("%s %s %s %d %s/%s", MS_VERSION, ms_encoder_version,
                        item->target ? item->target->name : "", item->settings.flip_is_set, options, file);
    return ms_digest(ms_digest(0, all, strlen(all)), &item->settings.min_psnr, sizeof(double));
}

static char *output_name_for(const char *name, const char *subfolder, const MsContainer *container)
{
    const char *slash = strrchr(name, '/'), *file = slash ? slash + 1 : name, *dot = strrchr(file, '.');
    int stem = (int)(dot && dot > file ? dot - name : (ptrdiff_t)strlen(name));
    return g_strdup_printf("%s%s%.*s.%s", subfolder, *subfolder ? "/" : "", stem, name, container->name);
}

static void add_item(MsBatch *batch, const MsBatchInput *input, const MsPreset *preset,
                     const MsTarget *target)
{
    MsFileSettings settings = ms_preset_settings(preset, target, input->name);
    if (settings.skip)
        return;
    gboolean several = (preset->targets & (preset->targets - 1)) != 0;
    g_autofree char *name =
        output_name_for(input->name, target && several ? target->name : "", settings.recipe.container);
    g_autofree char *output = g_build_filename(batch->output, name, NULL);
    /* A texture found where it would go has nothing to become. */
    if (!input->named && ms_container_for_path(input->path) && ms_same_file(input->path, output))
        return;
    MsItem *item = g_new0(MsItem, 1);
    *item = (MsItem){input,
                     target,
                     settings,
                     g_steal_pointer(&output),
                     .index = batch->items->len,
                     .status = ms_item_status_new(MS_ITEM_WAITING),
                     .progress = -1};
    item->output_name = strchr(item->output, 0) - strlen(name);
    item->recipe = digest_recipe(item);
    item->hopeless = input->problem != NULL;
    if (input->problem)
        ms_item_status_fail(item->status, MS_ITEM_FAILED, "%s", input->problem);
    g_ptr_array_add(batch->items, item);
}

static void mark_clash(MsItem *item, const MsItem *other)
{
    item->hopeless = TRUE;
    ms_item_status_fail(item->status, MS_ITEM_CLASH, _("it and %s would both become %s; rename one of them"),
                        g_str_equal(item->input->name, other->input->name) ? other->input->path
                                                                           : other->input->name,
                        item->output_name);
}

/* Letter case does not count, since it does not on the disks that games are built on and run from. */
static void find_clashes(MsBatch *batch)
{
    g_autoptr(GHashTable) claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < batch->items->len; i++) {
        MsItem *item = batch->items->pdata[i];
        if (item->hopeless)
            continue;
        char *name = ms_fold_name(item->output_name);
        MsItem *other = g_hash_table_lookup(claims, name);
        if (other) {
            mark_clash(item, other);
            mark_clash(other, item);
        }
        g_hash_table_insert(claims, name, item);
    }
}

static void inherit(MsBatch *batch, MsBatch *earlier)
{
    MS_HOLD(&earlier->lock);
    g_autoptr(GHashTable) by_output = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < earlier->items->len; i++) {
        MsItem *before = earlier->items->pdata[i];
        if (!before->hopeless)
            g_hash_table_insert(by_output, before->output, before);
    }
    for (guint i = 0; i < batch->items->len; i++) {
        MsItem *item = batch->items->pdata[i];
        const MsItem *before = g_hash_table_lookup(by_output, item->output);
        if (!before || item->hopeless || before->recipe != item->recipe)
            continue;
        ms_item_status_unref(item->status);
        item->status = ms_item_status_ref(before->status);
        item->basis = before->basis;
    }
}

MsBatch *ms_batch_new(const MsBatchParams *params, GCancellable *cancellable, GError **error)
{
    g_autoptr(MsBatch) batch = g_atomic_rc_box_new0(MsBatch);
    batch->output = g_strdup(params->output);
    batch->record = ms_record_new(params->output);
    batch->inputs = g_ptr_array_new_with_free_func((GDestroyNotify)ms_batch_input_free);
    batch->items = g_ptr_array_new_with_free_func(item_free);
    batch->folders = g_ptr_array_new_with_free_func(g_free);
    ms_record_catch_up(batch->record);
    if (!ms_walk(params, batch->record, batch->inputs, batch->folders, cancellable, error))
        return NULL;
    for (guint i = 0; i < batch->inputs->len; i++) {
        if (!params->preset->targets)
            add_item(batch, batch->inputs->pdata[i], params->preset, NULL);
        for (int t = 0; ms_targets[t].name; t++)
            if (params->preset->targets >> t & 1)
                add_item(batch, batch->inputs->pdata[i], params->preset, &ms_targets[t]);
    }
    find_clashes(batch);
    if (params->earlier)
        inherit(batch, params->earlier);
    return g_steal_pointer(&batch);
}

MsBatch *ms_batch_ref(MsBatch *batch)
{
    return g_atomic_rc_box_acquire(batch);
}

static void clear(gpointer data)
{
    MsBatch *batch = data;
    g_free(batch->output);
    ms_record_free(batch->record);
    g_ptr_array_unref(batch->items);
    g_ptr_array_unref(batch->inputs);
    g_ptr_array_unref(batch->folders);
    g_mutex_clear(&batch->lock);
}

void ms_batch_unref(MsBatch *batch)
{
    g_atomic_rc_box_release_full(batch, clear);
}

const GPtrArray *ms_batch_items(const MsBatch *batch)
{
    return batch->items;
}

const GPtrArray *ms_batch_folders(const MsBatch *batch)
{
    return batch->folders;
}

const char *ms_batch_notice(MsBatch *batch)
{
    return ms_record_trouble(batch->record);
}

MsItemStatus *ms_batch_status(MsBatch *batch, const MsItem *item)
{
    MS_HOLD(&batch->lock);
    return ms_item_status_ref(item->status);
}

gboolean ms_batch_is_source(const MsBatch *batch, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return FALSE;
    for (guint i = 0; i < batch->inputs->len; i++) {
        const MsBatchInput *input = batch->inputs->pdata[i];
        if (input->inode == status.st_ino && ms_same_file(path, input->path))
            return TRUE;
    }
    return FALSE;
}
