/* Tells whether an output is up to date, and whether it may be written; and writes it. */
#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/folder.h"
#include "core/base/lock.h"
#include "core/base/output.h"
#include "core/batch/private.h"

/* What has the output's name now. */
typedef struct {
    gboolean exists;
    gboolean ours;
    MsFingerprint print; /* all 0 if it cannot be read */
    MsEntry entry;       /* if ours */
} Occupant;

static void occupant_clear(Occupant *occupant)
{
    ms_entry_clear(&occupant->entry);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Occupant, occupant_clear)

static Occupant find_occupant(const MsTask *task, const MsDestination *output)
{
    MsRecord *record = task->running->batch->record;
    MsFileStatus status = ms_file_status(output->path, NULL);
    Occupant occupant = {status.kind != MS_FILE_NONE || status.is_link};
    guint64 stamp = status.stamp;
    if (stamp && ms_record_find(record, output->name, (MsFingerprint){.stamp = stamp}, &occupant.entry)) {
        occupant.ours = TRUE;
        occupant.print = occupant.entry.output;
    } else if (stamp &&
               ms_fingerprint_file(output->path, &occupant.print, task->running->context->cancellable)) {
        /* Another run may have written it since the record was last read. */
        ms_record_catch_up(record);
        occupant.ours =
            ms_record_find(record, output->name, (MsFingerprint){occupant.print.digest}, &occupant.entry);
    }
    return occupant;
}

/* How the record names the item's source; NULL while there is no output folder. */
static char *source_path_of(const MsTask *task)
{
    const char *folder = task->running->batch->real_output;
    return folder ? ms_path_from(folder, task->item->input->real) : NULL;
}

/* The source of an output of ours, if it still exists and is not the item's. */
static char *rival_source(const MsTask *task, const MsEntry *entry)
{
    const char *folder = task->running->batch->real_output;
    g_autofree char *path =
        folder && entry->source_path ? ms_absolute_path(entry->source_path, folder) : NULL;
    return path && ms_is_ordinary_file(path) && !ms_batch_input_has_file(task->item->input, path)
               ? g_steal_pointer(&path)
               : NULL;
}

/* Saves the next run the reading of these files, and follows a source that has moved. */
static void note_stamps(const MsTask *task, const MsDestination *output, const Occupant *occupant)
{
    const MsEntry *known = &occupant->entry;
    MsEntry entry = *known;
    g_autofree char *source_path = source_path_of(task), *rival = rival_source(task, known);
    entry.output = occupant->print;
    if (!rival && entry.source.digest == task->source.digest) {
        entry.source.stamp = task->source.stamp;
        entry.source_path = source_path;
    }
    if (!task->running->options.dry &&
        (entry.output.stamp != known->output.stamp || entry.source.stamp != known->source.stamp ||
         g_strcmp0(entry.source_path, known->source_path) != 0))
        ms_record_add(task->running->batch->record, output->name, &entry, NULL);
}

static gboolean settle_as_unchanged(const MsTask *task, const MsDestination *output, const MsEntry *entry)
{
    MsItemStatus *status = entry->recipe == task->item->recipe ? ms_item_status_parse(entry->figures) : NULL;
    if (!status)
        return FALSE;
    status->container = output->container;
    ms_task_settle(task, status, NULL);
    return TRUE;
}

static gboolean skip_by_stamps(const MsTask *task, const MsDestination *output)
{
    g_auto(MsEntry) entry = {0};
    MsFingerprint print = {.stamp = ms_file_status(output->path, NULL).stamp};
    g_autofree char *source_path = source_path_of(task);
    return print.stamp && ms_record_find(task->running->batch->record, output->name, print, &entry) &&
           entry.source.stamp == task->source.stamp && g_strcmp0(entry.source_path, source_path) == 0 &&
           settle_as_unchanged(task, output, &entry);
}

static gboolean skip_by_content(const MsTask *task, const MsDestination *output)
{
    g_auto(Occupant) occupant = find_occupant(task, output);
    if (!occupant.ours)
        return FALSE;
    note_stamps(task, output, &occupant);
    return occupant.entry.source.digest == task->source.digest &&
           settle_as_unchanged(task, output, &occupant.entry);
}

static gboolean skip_any_output(const MsTask *task,
                                gboolean (*skip)(const MsTask *task, const MsDestination *output))
{
    for (const MsDestination *output = task->item->outputs; output->path; output++)
        if (ms_record_knows(task->running->batch->record, output->name) && skip(task, output))
            return TRUE;
    return FALSE;
}

gboolean ms_skip_by_stamps(const MsTask *task)
{
    return task->source.stamp && skip_any_output(task, skip_by_stamps);
}

gboolean ms_skip_by_content(const MsTask *task)
{
    return skip_any_output(task, skip_by_content);
}

/* Takes the output for the item; or gives the other item that has it. */
static const MsItem *claim(MsBatch *batch, const MsItem *item, const MsDestination *output)
{
    MS_HOLD(&batch->lock);
    g_autofree char *name = ms_fold_name(output->name);
    const MsItem *holder = g_hash_table_lookup(batch->claims, name);
    if (!holder)
        g_hash_table_insert(batch->claims, g_steal_pointer(&name), (gpointer)item);
    return holder == item ? NULL : holder;
}

static gboolean is_source(const MsBatch *batch, const char *path)
{
    MsFileStatus status = ms_file_status(path, NULL);
    if (status.kind == MS_FILE_NONE || !g_hash_table_contains(batch->files, &status.id.number))
        return FALSE;
    for (guint i = 0; i < batch->inputs->len; i++) {
        const MsBatchInput *input = batch->inputs->pdata[i];
        if (ms_file_id_equal(input->id, status.id) && ms_same_file(path, input->path))
            return TRUE;
    }
    return FALSE;
}

/* Says why not in the status. */
static gboolean may_replace(const MsTask *task, const MsDestination *output, const Occupant *occupant,
                            MsItemStatus *status)
{
    MsBatch *batch = task->running->batch;
    const char *path = output->path;
    const MsItem *other = claim(batch, task->item, output);
    g_autofree char *rival = rival_source(task, &occupant->entry);
    if (other)
        ms_item_status_fail(status, MS_ITEM_CLASH, _("it and %s would both become %s; rename one of them"),
                            other->input->name, output->name);
    else if (occupant->exists && is_source(batch, path))
        ms_item_status_fail(status, MS_ITEM_FAILED,
                            _("%s is an input, and inputs are never overwritten; choose another folder"),
                            path);
    else if (!occupant->exists || task->running->options.overwrite)
        return TRUE;
    else if (!occupant->ours)
        ms_item_status_fail(status, MS_ITEM_KEPT,
                            ms_record_knows(batch->record, output->name)
                                ? _("%s was changed after Mipsmith wrote it")
                                : _("%s exists, and Mipsmith has no record of writing it"),
                            path);
    else if (rival)
        ms_item_status_fail(status, MS_ITEM_CLASH, _("%s was made from %s, which still exists"), path, rival);
    else if (ms_file_is_read_only(path))
        ms_item_status_fail(status, MS_ITEM_KEPT, _("%s is read-only"), path);
    if (!other && status->problem && status->state != MS_ITEM_FAILED)
        status->cause = MS_NOTICE_WOULD_REPLACE;
    return !status->problem;
}

void ms_check_output(const MsTask *task, MsItemStatus *status)
{
    const MsDestination *output = ms_item_output(task->item, status);
    g_auto(Occupant) occupant = find_occupant(task, output);
    may_replace(task, output, &occupant, status);
}

static gboolean write_chunks(const MsTask *task, const MsDestination *output, const GPtrArray *chunks,
                             GError **error)
{
    return ms_make_folder_for(output->path, error) &&
           ms_write_file(output->path, chunks, task->running->context->cancellable, error);
}

gboolean ms_store_output(const MsTask *task, const GPtrArray *chunks, MsItemStatus *status, GError **error)
{
    const MsItem *item = task->item;
    const MsDestination *output = ms_item_output(item, status);
    g_auto(MsEntry) entry = {{ms_digest_chunks(chunks)},
                             task->source,
                             item->recipe,
                             ms_item_status_text(status),
                             source_path_of(task)};

    /* Bytes that are there already are taken as ours, which is how a lost record comes back. */
    g_auto(Occupant) before = find_occupant(task, output);
    gboolean in_place = before.print.stamp && before.print.digest == entry.output.digest &&
                        !ms_batch_input_has_file(item->input, output->path);
    if (!in_place && !may_replace(task, output, &before, status))
        return TRUE;
    entry.output.stamp = in_place ? before.print.stamp : 0;
    if (!ms_record_add(task->running->batch->record, output->name, &entry, error) ||
        (!in_place && !write_chunks(task, output, chunks, error))) {
        g_prefix_error(error, "%s: ", output->path);
        return FALSE;
    }
    g_auto(Occupant) after = find_occupant(task, output);
    if (after.ours)
        note_stamps(task, output, &after);
    return TRUE;
}
