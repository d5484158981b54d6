/* Takes one source from the disk to its outputs, and decides whether each may be written. */
#include "core/base/error.h"
#include "core/base/output.h"
#include "core/batch/pick.h"
#include "core/batch/private.h"
#include "core/picture/read.h"

#include <errno.h>
#include <malloc.h>

/* A job's peak, with several formats tried, in sizes of its source's texels. */
#define PICTURES_A_JOB 4
/* After a job this large, each thread's heap would otherwise keep its peak. */
#define LARGE_JOB ((guint64)32 << 20)
/* A file this large is looked at before it is loaded. */
#define LARGE_FILE ((guint64)64 << 20)

/* What has the output's name now. */
typedef struct {
    gboolean exists;
    gboolean ours;
    MsFingerprint print; /* all 0 if it cannot be read */
    MsEntry entry;       /* if ours */
} Occupant;

typedef struct {
    MsRunning *running;
    MsItem *item;
    MsFingerprint source;
} Task;

static void occupant_clear(Occupant *occupant)
{
    ms_entry_clear(&occupant->entry);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Occupant, occupant_clear)

static Occupant find_occupant(const Task *task)
{
    MsRecord *record = task->running->batch->record;
    const MsItem *item = task->item;
    struct stat status;
    Occupant occupant = {lstat(item->output, &status) == 0};
    guint64 stamp = occupant.exists ? ms_stamp_of(item->output) : 0;
    if (stamp &&
        ms_record_find(record, item->output_name, (MsFingerprint){.stamp = stamp}, &occupant.entry)) {
        occupant.ours = TRUE;
        occupant.print = occupant.entry.output;
    } else if (stamp &&
               ms_fingerprint_file(item->output, &occupant.print, task->running->context->cancellable)) {
        /* Another run may have written it since the record was last read. */
        ms_record_catch_up(record);
        occupant.ours = ms_record_find(record, item->output_name, (MsFingerprint){occupant.print.digest},
                                       &occupant.entry);
    }
    return occupant;
}

/* Saves the next run the reading of these files. */
static void note_stamps(const Task *task, Occupant *occupant)
{
    MsEntry *entry = &occupant->entry;
    guint64 source_stamp =
        entry->source.digest == task->source.digest ? task->source.stamp : entry->source.stamp;
    if (task->running->options->dry ||
        (entry->output.stamp == occupant->print.stamp && entry->source.stamp == source_stamp))
        return;
    entry->output = occupant->print;
    entry->source.stamp = source_stamp;
    ms_record_add(task->running->batch->record, task->item->output_name, entry, NULL);
}

static gboolean settle_as_unchanged(MsRunning *running, MsItem *item, const MsEntry *entry,
                                    guint64 source_stamp)
{
    MsItemStatus *status = entry->recipe == item->recipe ? ms_item_status_parse(entry->figures) : NULL;
    if (status)
        ms_running_settle(running, item, status, source_stamp);
    return status != NULL;
}

gboolean ms_work_skip(MsRunning *running, MsItem *item, guint64 source_stamp)
{
    g_auto(MsEntry) entry = {0};
    MsFingerprint output = {.stamp = ms_stamp_of(item->output)};
    return source_stamp && output.stamp &&
           ms_record_find(running->batch->record, item->output_name, output, &entry) &&
           entry.source.stamp == source_stamp && settle_as_unchanged(running, item, &entry, source_stamp);
}

static gboolean skip_by_content(const Task *task)
{
    g_auto(Occupant) occupant = find_occupant(task);
    if (!occupant.ours)
        return FALSE;
    note_stamps(task, &occupant);
    return occupant.entry.source.digest == task->source.digest &&
           settle_as_unchanged(task->running, task->item, &occupant.entry, task->source.stamp);
}

/* Says why not in the status. */
static gboolean may_replace(const Task *task, const Occupant *occupant, MsItemStatus *status)
{
    MsBatch *batch = task->running->batch;
    const MsItem *item = task->item;
    if (!occupant->exists)
        return TRUE;
    if (ms_batch_is_source(batch, item->output))
        ms_item_status_fail(status, MS_ITEM_FAILED,
                            _("%s is an input, and inputs are never overwritten; choose another folder"),
                            item->output);
    else if (!occupant->ours && !task->running->options->overwrite)
        ms_item_status_fail(status, MS_ITEM_KEPT,
                            ms_record_knows(batch->record, item->output_name)
                                ? _("%s was changed after Mipsmith wrote it")
                                : _("%s exists, and Mipsmith has no record of writing it"),
                            item->output);
    return !status->problem;
}

static gboolean write_parts(const Task *task, const GPtrArray *parts, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(task->item->output);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return ms_fail(error, MS_ERROR_REFUSED, _("its folder cannot be made: %s"), g_strerror(errno));
    return ms_write_file(task->item->output, parts, task->running->context->cancellable, error);
}

static gboolean store(const Task *task, MsImage *encoded, double start, MsItemStatus *status, GError **error)
{
    const MsItem *item = task->item;
    const MsRecipe *recipe = &item->settings.recipe;
    double writing = ms_now();
    g_autoptr(GPtrArray) parts = ms_container_serialize(recipe->container, encoded, &recipe->file, error);
    if (!parts)
        return FALSE;
    status->file_size = ms_parts_size(parts);
    status->seconds = ms_now() - start;
    g_auto(MsEntry) entry = {
        {ms_digest_parts(parts)}, task->source, item->recipe, ms_item_status_text(status)};

    /* Bytes that are there already are taken as ours, which is how a lost record comes back. */
    g_auto(Occupant) before = find_occupant(task);
    gboolean in_place = before.print.stamp && before.print.digest == entry.output.digest &&
                        !ms_same_file(item->output, item->input->path);
    if (!in_place && !may_replace(task, &before, status))
        return TRUE;
    entry.output.stamp = in_place ? before.print.stamp : 0;
    if (!ms_record_add(task->running->batch->record, item->output_name, &entry, error) ||
        (!in_place && !write_parts(task, parts, error))) {
        g_prefix_error(error, "%s: ", item->output);
        return FALSE;
    }
    g_auto(Occupant) after = find_occupant(task);
    if (after.ours)
        note_stamps(task, &after);
    ms_timeline_add_since(task->running->context->timeline, "write", writing, status->file_size);
    return TRUE;
}

/* Takes the status. A cancelled item keeps the one that it had. */
static void settle(const Task *task, MsItemStatus *status, const GError *error)
{
    if (error)
        ms_item_status_fail(status, MS_ITEM_FAILED, "%s", error->message);
    if (status->problem && g_cancellable_is_cancelled(task->running->context->cancellable))
        ms_item_status_unref(status);
    else
        ms_running_settle(task->running, task->item, status, task->source.stamp);
}

static void report_progress(double fraction, gpointer data)
{
    const Task *task = data;
    ms_running_progress(task->running, task->item, fraction);
}

static void make(Task *task, MsPicking *picking, double start)
{
    const MsContext *shared = task->running->context;
    MsContext context = {shared->devices, shared->cancellable, shared->timeline, report_progress, task};
    gboolean dry = task->running->options->dry;
    MsItemStatus *status = ms_item_status_new(dry ? MS_ITEM_PLANNED : MS_ITEM_WRITTEN);
    g_autoptr(GError) error = NULL;
    g_autoptr(MsImage) encoded = NULL;
    gboolean picked = ms_pick(picking, task->item, dry, &context, status, &encoded, &error);
    if (picked && dry) {
        g_auto(Occupant) occupant = find_occupant(task);
        may_replace(task, &occupant, status);
    } else if (picked) {
        store(task, encoded, start, status, &error);
    }
    settle(task, status, error);
}

static GBytes *load(const MsBatchInput *input, MsFingerprint *print, GCancellable *cancellable,
                    GError **error)
{
    if (input->size < LARGE_FILE || ms_file_is_image(input->path))
        return ms_load_file(input->path, print, cancellable, error);
    g_autoptr(MsImage) image = ms_image_read(input->path, NULL, cancellable, error);
    return image ? ms_load_file(input->path, print, cancellable, error) : NULL;
}

void ms_work_source(MsRunning *running, GPtrArray *items)
{
    const MsContext *context = running->context;
    const MsBatchInput *input = ((const MsItem *)items->pdata[0])->input;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    Task task = {running};
    ms_budget_take(&running->files, input->size);
    GBytes *bytes = load(input, &task.source, context->cancellable, &error);
    for (guint i = 0; i < items->len; i++) {
        task.item = items->pdata[i];
        ms_running_progress(running, task.item, 0);
        if (!bytes || !skip_by_content(&task))
            g_ptr_array_add(left, task.item);
    }

    guint64 memory = bytes && left->len > 0 ? PICTURES_A_JOB * ms_image_foresee_size(bytes) : 0;
    if (memory > 0)
        ms_budget_take(&running->pictures, memory);
    double start = ms_now();
    MsPicking picking = {bytes && left->len > 0 ? ms_image_read_bytes(bytes, context->cancellable, &error)
                                                : NULL};
    if (picking.source)
        ms_timeline_add_since(context->timeline, "read", start, g_bytes_get_size(bytes));
    g_clear_pointer(&bytes, g_bytes_unref);
    ms_budget_give(&running->files, input->size);

    for (guint i = 0; i < left->len; i++) {
        task.item = left->pdata[i];
        picking.more = i + 1 < left->len;
        if (picking.source)
            make(&task, &picking, i == 0 ? start : ms_now());
        else
            settle(&task, ms_item_status_new(MS_ITEM_FAILED), error);
    }
    g_clear_pointer(&picking.source, ms_image_unref);
    g_clear_pointer(&picking.earlier, ms_result_unref);
    if (memory >= LARGE_JOB)
        malloc_trim(0);
    ms_budget_give(&running->pictures, memory);
}
