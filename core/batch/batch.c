/* The plan: which outputs there are, and which of them cannot be. */
#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/base/output.h"
#include "core/batch/private.h"

static void item_free(gpointer data)
{
    MsItem *item = data;
    for (MsDestination *output = item->outputs; output->path; output++)
        g_free(output->path);
    g_free(item->outputs);
    ms_item_status_unref(item->status);
    g_clear_pointer(&item->figures, ms_figures_unref);
    g_free(item);
}

static guint64 digest_request(const MsRequest *request)
{
    g_autoptr(GString) all = g_string_new(NULL);
    g_string_printf(all, "%s %s %s %d%d%d", MS_VERSION, ms_encoder_version,
                    request->target ? request->target->name : "", request->flip_is_set,
                    request->invert_is_set, request->container_is_set);
    for (int i = 0; ms_recipe_key(i); i++) {
        g_autofree char *value = ms_recipe_get(&request->recipe, ms_recipe_key(i)->name);
        g_string_append_printf(all, " %s", value);
    }
    return ms_digest(ms_digest(0, all->str, all->len), &request->min_psnr, sizeof(double));
}

typedef struct {
    guint64 asked, ranking;
} Digests;

static Digests digest_settings(const MsFileSettings *settings)
{
    /* Ranking is at one quality, but a download is weighed at the one that is asked for. */
    MsRequest ranked = ms_options_request(&settings->request);
    if (settings->budget.download)
        ranked.recipe.encode.quality = settings->request.recipe.encode.quality;
    const gboolean downloads[] = {settings->budget.download > 0, settings->strength_is_set};
    return (Digests){digest_request(&settings->request),
                     ms_digest(digest_request(&ranked), downloads, sizeof downloads)};
}

/* Most items share their settings, whose digest would take half the time of a run with nothing to do. */
static void digest_recipes(MsBatch *batch)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    for (guint i = 0; i < batch->items->len; i++) {
        MsItem *item = batch->items->pdata[i];
        Digests *digests = g_hash_table_lookup(known, &item->settings.key);
        if (!digests) {
            *(digests = g_new(Digests, 1)) = digest_settings(&item->settings);
            g_hash_table_insert(known, &item->settings.key, digests);
        }
        /* The source's name counts, because the role is guessed from it. */
        g_autofree char *file = g_path_get_basename(item->input->path);
        item->recipe = item->asked = ms_digest(digests->asked, file, strlen(file));
        item->ranking = ms_digest(digests->ranking, item->input->name, strlen(item->input->name));
    }
}

void ms_item_take_option(MsItem *item, MsOption *option)
{
    item->option = option;
    item->recipe = item->asked;
    if (option)
        item->recipe =
            ms_digest(item->asked, (int[]){option->format, option->max_size, option->resize, option->rdo},
                      4 * sizeof(int));
}

MsRequest ms_item_request(const MsItem *item)
{
    return item->option ? ms_option_request(item->option, &item->settings.request) : item->settings.request;
}

static MsDestination output_for(const MsBatch *batch, const char *name, const char *subfolder,
                                const MsContainer *container)
{
    const char *slash = strrchr(name, '/'), *file = slash ? slash + 1 : name, *dot = strrchr(file, '.');
    int stem = (int)(dot && dot > file ? dot - name : (ptrdiff_t)strlen(name));
    g_autofree char *within =
        g_strdup_printf("%s%s%.*s.%s", subfolder, *subfolder ? "/" : "", stem, name, container->name);
    char *path = ms_path_join(batch->output, within);
    return (MsDestination){path, strchr(path, 0) - strlen(within), container};
}

static MsDestination *outputs_for(const MsBatch *batch, const MsItem *item, const char *subfolder)
{
    GArray *outputs = g_array_new(TRUE, FALSE, sizeof(MsDestination));
    MsDestination planned =
        output_for(batch, item->input->name, subfolder, item->settings.request.recipe.write.container);
    g_array_append_val(outputs, planned);
    for (const MsContainer *const *other = ms_containers;
         *other && item->target && !item->settings.request.container_is_set; other++) {
        if (*other == planned.container ||
            !ms_target_loads(item->target, *other, item->settings.request.recipe.encode.format))
            continue;
        MsDestination output = output_for(batch, item->input->name, subfolder, *other);
        g_array_append_val(outputs, output);
    }
    return (MsDestination *)(gpointer)g_array_free(outputs, FALSE);
}

/* Gives why there will be no output, or else MS_OMISSION_REASONS. A file that is skipped by its own name
 * keeps an item, through which that can be undone. */
static MsOmissionReason add_item(MsBatch *batch, const MsBatchInput *input, const MsPreset *preset,
                                 const MsTarget *target)
{
    if (!ms_batch_input_is_wanted(input, target))
        return MS_OMITTED_GATHERED;
    MsFileSettings settings = ms_preset_settings(preset, target, input->name);
    if (settings.skip && !settings.overridden)
        return MS_OMITTED_BY_PRESET;

    MsItem *item = g_new0(MsItem, 1);
    *item = (MsItem){input,
                     target,
                     settings,
                     .index = batch->items->len,
                     .status = ms_item_status_new(MS_ITEM_WAITING),
                     .progress = -1};
    item->outputs = outputs_for(batch, item, ms_targets_are_several(preset->targets) ? target->name : "");
    /* A texture found where it would go has nothing to become. */
    if (!input->named && ms_container_for_path(input->path) &&
        ms_same_file(input->path, item->outputs->path)) {
        item_free(item);
        return MS_OMITTED_IN_OUTPUT;
    }
    item->hopeless = settings.skip || input->problem;
    if (settings.skip)
        item->status->state = MS_ITEM_SKIPPED;
    else if (input->problem)
        ms_item_status_fail(item->status, MS_ITEM_FAILED, "%s", input->problem);
    g_ptr_array_add(batch->items, item);
    return settings.skip ? MS_OMITTED_BY_PRESET : MS_OMISSION_REASONS;
}

static void add_items(MsBatch *batch, const MsBatchInput *input, const MsPreset *preset)
{
    MsOmissionReason reason = MS_OMITTED_BY_PRESET;
    const MsTarget *target = ms_targets_next(preset->targets, NULL);
    do {
        MsOmissionReason own = add_item(batch, input, preset, target);
        reason = MAX(reason, own);
    } while ((target = ms_targets_next(preset->targets, target)));
    if (reason != MS_OMISSION_REASONS)
        ms_omit(batch->omissions, input->path, reason);
}

static void mark_clash(MsItem *item, const MsItem *other)
{
    item->hopeless = TRUE;
    ms_item_status_fail(item->status, MS_ITEM_CLASH, _("it and %s would both become %s; rename one of them"),
                        g_str_equal(item->input->name, other->input->name) ? other->input->path
                                                                           : other->input->name,
                        item->outputs->name);
}

/* Letter case does not count, since it does not on the disks that games are built on and run from. */
static void find_clashes(MsBatch *batch)
{
    for (guint i = 0; i < batch->items->len; i++) {
        MsItem *item = batch->items->pdata[i];
        if (item->hopeless)
            continue;
        char *name = ms_fold_name(item->outputs->name);
        MsItem *other = g_hash_table_lookup(batch->claims, name);
        if (other) {
            mark_clash(item, other);
            mark_clash(other, item);
        }
        g_hash_table_insert(batch->claims, name, item);
    }
}

static void inherit(MsBatch *batch, MsBatch *earlier)
{
    MS_HOLD(&earlier->lock);
    g_autoptr(GHashTable) by_output = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < earlier->items->len; i++) {
        MsItem *before = earlier->items->pdata[i];
        if (!before->hopeless)
            g_hash_table_insert(by_output, before->outputs->path, before);
    }
    for (guint i = 0; i < batch->items->len; i++) {
        MsItem *item = batch->items->pdata[i];
        const MsItem *before = g_hash_table_lookup(by_output, item->outputs->path);
        if (!before || item->hopeless || before->asked != item->asked)
            continue;
        ms_item_status_unref(item->status);
        item->status = ms_item_status_ref(before->status);
        item->basis = before->basis;
    }
}

/* A library is known by its first input, wherever its outputs go. */
static void open_ledger(MsBatch *batch, const MsBatchParams *params)
{
    const char *first = params->base                        ? params->base
                        : params->inputs && *params->inputs ? *params->inputs
                                                            : ".";
    g_autofree char *library = ms_absolute_path(first, NULL);
    MsLedger *earlier = params->earlier ? params->earlier->ledger : NULL;
    if (earlier && ms_ledger_is_of(earlier, library))
        batch->ledger = ms_ledger_ref(earlier);
    for (guint i = 0; i < batch->items->len && !batch->ledger; i++)
        if (ms_item_has_budget(batch->items->pdata[i]))
            batch->ledger = ms_ledger_open(library, ms_encoder_version);
}

MsBatch *ms_batch_new(const MsBatchParams *params, GCancellable *cancellable, GError **error)
{
    g_autoptr(MsBatch) batch = g_atomic_rc_box_new0(MsBatch);
    batch->output = g_strdup(params->output);
    batch->record = ms_record_new(params->output);
    batch->inputs = g_ptr_array_new_with_free_func((GDestroyNotify)ms_batch_input_free);
    batch->items = g_ptr_array_new_with_free_func(item_free);
    batch->folders = g_ptr_array_new_with_free_func(g_free);
    batch->preset_notices = g_ptr_array_new_with_free_func(g_free);
    batch->omissions = ms_omissions_new();
    batch->claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    batch->files = g_hash_table_new(g_int64_hash, g_int64_equal);
    batch->shortfalls = g_array_new(FALSE, FALSE, sizeof(MsShortfall));
    batch->real_output = ms_real_path(params->output);
    batch->memory = ms_usual_allowance();
    ms_record_catch_up(batch->record);
    if (!ms_walk(params, batch, cancellable, error))
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_sized_new(batch->inputs->len);
    for (guint i = 0; i < batch->inputs->len; i++) {
        MsBatchInput *input = batch->inputs->pdata[i];
        g_hash_table_add(batch->files, &input->id.number);
        add_items(batch, input, params->preset);
        g_ptr_array_add(names, input->name);
    }
    ms_omissions_sort(batch->omissions);
    ms_preset_tell_idle_rules(params->preset, names, batch->preset_notices);
    digest_recipes(batch);
    find_clashes(batch);
    open_ledger(batch, params);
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
    g_ptr_array_unref(batch->preset_notices);
    g_array_unref(batch->omissions);
    g_hash_table_unref(batch->claims);
    g_hash_table_unref(batch->files);
    g_array_unref(batch->shortfalls);
    g_clear_pointer(&batch->ledger, ms_ledger_unref);
    g_free(batch->real_output);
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

const GArray *ms_batch_omissions(const MsBatch *batch)
{
    return batch->omissions;
}

const GPtrArray *ms_batch_preset_notices(const MsBatch *batch)
{
    return batch->preset_notices;
}

const MsDestination *ms_item_output(const MsItem *item, const MsItemStatus *status)
{
    for (const MsDestination *output = item->outputs; output->path; output++)
        if (output->container == status->container)
            return output;
    return item->outputs;
}

guint64 ms_batch_memory(const MsBatch *batch)
{
    return batch->memory;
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
