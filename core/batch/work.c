/* Takes one source from the disk to its outputs, and decides whether each may be written. */
#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/base/output.h"
#include "core/base/system.h"
#include "core/batch/private.h"

/* A job's peak, with several formats tried, in sizes of its source's texels. */
#define PICTURES_A_JOB 4
/* After a job this large, each thread's heap would otherwise keep its peak. */
#define LARGE_JOB ((guint64)32 << 20)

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
    const MsDestination *output; /* one of the item's */
} Task;

static void occupant_clear(Occupant *occupant)
{
    ms_entry_clear(&occupant->entry);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Occupant, occupant_clear)

static Occupant find_occupant(const Task *task)
{
    MsRecord *record = task->running->batch->record;
    MsFileStatus status = ms_file_status(task->output->path, NULL);
    Occupant occupant = {status.kind != MS_FILE_NONE || status.is_link};
    guint64 stamp = status.stamp;
    if (stamp &&
        ms_record_find(record, task->output->name, (MsFingerprint){.stamp = stamp}, &occupant.entry)) {
        occupant.ours = TRUE;
        occupant.print = occupant.entry.output;
    } else if (stamp && ms_fingerprint_file(task->output->path, &occupant.print,
                                            task->running->context->cancellable)) {
        /* Another run may have written it since the record was last read. */
        ms_record_catch_up(record);
        occupant.ours = ms_record_find(record, task->output->name, (MsFingerprint){occupant.print.digest},
                                       &occupant.entry);
    }
    return occupant;
}

/* How the record names the item's source; NULL while there is no output folder. */
static char *origin_of(const Task *task)
{
    const char *folder = task->running->batch->real_output;
    return folder ? ms_path_from(folder, task->item->input->real) : NULL;
}

/* The source of an output of ours, if it still exists and is not the item's. */
static char *rival_source(const Task *task, const MsEntry *entry)
{
    const char *folder = task->running->batch->real_output;
    g_autofree char *path = folder && entry->origin ? g_canonicalize_filename(entry->origin, folder) : NULL;
    return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) && !ms_same_file(path, task->item->input->path)
               ? g_steal_pointer(&path)
               : NULL;
}

/* Saves the next run the reading of these files, and follows a source that has moved. */
static void note_stamps(const Task *task, const Occupant *occupant)
{
    const MsEntry *known = &occupant->entry;
    MsEntry entry = *known;
    g_autofree char *origin = origin_of(task), *rival = rival_source(task, known);
    entry.output = occupant->print;
    if (!rival && entry.source.digest == task->source.digest) {
        entry.source.stamp = task->source.stamp;
        entry.origin = origin;
    }
    if (!task->running->options->dry &&
        (entry.output.stamp != known->output.stamp || entry.source.stamp != known->source.stamp ||
         g_strcmp0(entry.origin, known->origin) != 0))
        ms_record_add(task->running->batch->record, task->output->name, &entry, NULL);
}

static gboolean settle_as_unchanged(const Task *task, const MsEntry *entry)
{
    MsItemStatus *status = entry->recipe == task->item->recipe ? ms_item_status_parse(entry->figures) : NULL;
    if (!status)
        return FALSE;
    status->container = task->output->container;
    ms_running_settle(task->running, task->item, status, task->source.stamp);
    return TRUE;
}

static gboolean skip_by_stamps(const Task *task)
{
    g_auto(MsEntry) entry = {0};
    MsFingerprint output = {.stamp = ms_file_status(task->output->path, NULL).stamp};
    g_autofree char *origin = origin_of(task);
    return output.stamp && ms_record_find(task->running->batch->record, task->output->name, output, &entry) &&
           entry.source.stamp == task->source.stamp && g_strcmp0(entry.origin, origin) == 0 &&
           settle_as_unchanged(task, &entry);
}

static gboolean skip_by_content(const Task *task)
{
    g_auto(Occupant) occupant = find_occupant(task);
    if (!occupant.ours)
        return FALSE;
    note_stamps(task, &occupant);
    return occupant.entry.source.digest == task->source.digest && settle_as_unchanged(task, &occupant.entry);
}

static gboolean skip_any_output(Task task, gboolean (*skip)(const Task *task))
{
    for (task.output = task.item->outputs; task.output->path; task.output++)
        if (skip(&task))
            return TRUE;
    return FALSE;
}

gboolean ms_work_skip(MsRunning *running, MsItem *item, guint64 source_stamp)
{
    return source_stamp && skip_any_output((Task){running, item, {.stamp = source_stamp}}, skip_by_stamps);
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
    for (guint i = 0; i < batch->inputs->len && status.kind != MS_FILE_NONE; i++) {
        const MsBatchInput *input = batch->inputs->pdata[i];
        if (ms_file_id_equal(input->id, status.id) && ms_same_file(path, input->path))
            return TRUE;
    }
    return FALSE;
}

/* Says why not in the status. */
static gboolean may_replace(const Task *task, const Occupant *occupant, MsItemStatus *status)
{
    MsBatch *batch = task->running->batch;
    const char *path = task->output->path;
    const MsItem *other = claim(batch, task->item, task->output);
    g_autofree char *rival = rival_source(task, &occupant->entry);
    if (other)
        ms_item_status_fail(status, MS_ITEM_CLASH, _("it and %s would both become %s; rename one of them"),
                            other->input->name, task->output->name);
    else if (occupant->exists && is_source(batch, path))
        ms_item_status_fail(status, MS_ITEM_FAILED,
                            _("%s is an input, and inputs are never overwritten; choose another folder"),
                            path);
    else if (!occupant->exists || task->running->options->overwrite)
        return TRUE;
    else if (!occupant->ours)
        ms_item_status_fail(status, MS_ITEM_KEPT,
                            ms_record_knows(batch->record, task->output->name)
                                ? _("%s was changed after Mipsmith wrote it")
                                : _("%s exists, and Mipsmith has no record of writing it"),
                            path);
    else if (rival)
        ms_item_status_fail(status, MS_ITEM_CLASH, _("%s was made from %s, which still exists"), path, rival);
    else if (ms_file_is_read_only(path))
        ms_item_status_fail(status, MS_ITEM_KEPT, _("%s is read-only"), path);
    status->overwritable = !other && status->problem && status->state != MS_ITEM_FAILED;
    return !status->problem;
}

static gboolean write_parts(const Task *task, const GPtrArray *parts, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(task->output->path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return ms_fail_with_errno(error, _("its folder cannot be made: %s"));
    return ms_write_file(task->output->path, parts, task->running->context->cancellable, error);
}

static gboolean store(const Task *task, const MsChoice *choice, double start, MsItemStatus *status,
                      GError **error)
{
    const MsItem *item = task->item;
    double writing = ms_now();
    g_autoptr(GPtrArray) parts =
        ms_container_serialize(status->container, choice->texture, &choice->file.writing.options, error);
    if (!parts)
        return FALSE;
    status->file_size = ms_parts_size(parts);
    status->seconds = ms_now() - start;
    g_auto(MsEntry) entry = {
        {ms_digest_parts(parts)}, task->source, item->recipe, ms_item_status_text(status), origin_of(task)};

    /* Bytes that are there already are taken as ours, which is how a lost record comes back. */
    g_auto(Occupant) before = find_occupant(task);
    gboolean in_place = before.print.stamp && before.print.digest == entry.output.digest &&
                        !ms_same_file(task->output->path, item->input->path);
    if (!in_place && !may_replace(task, &before, status))
        return TRUE;
    entry.output.stamp = in_place ? before.print.stamp : 0;
    if (!ms_record_add(task->running->batch->record, task->output->name, &entry, error) ||
        (!in_place && !write_parts(task, parts, error))) {
        g_prefix_error(error, "%s: ", task->output->path);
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
    if (error) {
        ms_item_status_fail(status, MS_ITEM_FAILED, "%s", error->message);
        status->cause = ms_error_kind(error);
    }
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

static void describe(MsItemStatus *status, const MsPrepared *prepared, const MsChoice *choice)
{
    const MsCandidate *candidate = choice ? choice->candidate : NULL;
    const MsAnalysis *analysis = candidate ? &candidate->analysis : &prepared->analysis;
    status->role = analysis->role;
    status->reason = g_strdup(analysis->reason);
    if (!choice)
        return;
    status->container = choice->file.writing.container;
    status->shape = choice->file.shape;
    status->at_most = choice->at_most;
    status->flipped = choice->recipe.prepare.flip_y;
    status->green_inverted = choice->recipe.prepare.invert != choice->request.recipe.prepare.invert;
    status->refitted = choice->refitted;
    status->falls_short = choice->falls_short;
    status->psnr = candidate ? candidate->metrics.psnr : NAN;
    status->psnr_needed = candidate ? candidate->metrics.score : NAN;
    ms_tell_all(status->notices, choice->notices);
}

/* Gives the prepared picture that the output came from, which is worth making whole if it is `wanted_again`.
 */
static MsPrepared *make(Task *task, MsPrepared *prepared, gboolean wanted_again, double start)
{
    const MsContext *shared = task->running->context;
    MsContext context = {shared->devices, shared->cancellable, shared->timeline, report_progress, task};
    gboolean dry = task->running->options->dry;
    MsItemStatus *status = ms_item_status_new(dry ? MS_ITEM_PLANNED : MS_ITEM_WRITTEN);
    g_autoptr(GError) error = NULL;
    g_autoptr(MsChoice) choice = ms_choice_new(prepared, &task->item->settings.request, &context, &error);
    if (choice && !dry && !choice->candidate &&
        (!wanted_again || ms_prepared_make(choice->prepared, &context, &error)))
        ms_choice_decide(choice, &context, &error);
    describe(status, prepared, choice);
    task->output = ms_item_output(task->item, status);
    if (!error && dry) {
        g_auto(Occupant) occupant = find_occupant(task);
        may_replace(task, &occupant, status);
    } else if (choice && !error) {
        store(task, choice, start, status, &error);
    }
    settle(task, status, error);
    return ms_prepared_ref(choice ? choice->prepared : prepared);
}

static void make_all(Task *task, const GPtrArray *items, MsImage *image, double start)
{
    const MsItem *first = items->pdata[0];
    g_autoptr(MsPrepared) last =
        ms_prepared_new(&(MsSource){image, first->input->path}, &first->settings.request.recipe.prepare);
    for (guint i = 0; i < items->len; i++) {
        task->item = items->pdata[i];
        g_autoptr(MsPrepared) prepared = ms_prepared_vary(last, &task->item->settings.request.recipe.prepare);
        ms_prepared_unref(last);
        last = make(task, prepared, i + 1 < items->len, i == 0 ? start : ms_now());
    }
}

void ms_work_source(MsRunning *running, GPtrArray *items)
{
    const MsContext *context = running->context;
    const MsBatchInput *input = ((const MsItem *)items->pdata[0])->input;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    Task task = {running};
    ms_allowance_take(&running->files, input->size);
    GPtrArray *bytes = ms_batch_input_load(input, &task.source, context->cancellable, &error);
    for (guint i = 0; i < items->len; i++) {
        task.item = items->pdata[i];
        ms_running_progress(running, task.item, 0);
        if (!bytes || !skip_any_output(task, skip_by_content))
            g_ptr_array_add(left, task.item);
    }

    guint64 memory = bytes && left->len > 0 ? PICTURES_A_JOB * ms_batch_input_foresee(bytes) : 0;
    if (memory > 0)
        ms_allowance_take(&running->pictures, memory);
    double start = ms_now();
    MsImage *image = bytes && left->len > 0
                         ? ms_batch_input_decode(input, bytes, running->options->dry, context, &error)
                         : NULL;
    if (image)
        ms_timeline_add_since(context->timeline, "read", start, ms_parts_size(bytes));
    g_clear_pointer(&bytes, g_ptr_array_unref);
    ms_allowance_give(&running->files, input->size);

    if (image)
        make_all(&task, left, image, start);
    for (guint i = 0; !image && i < left->len; i++) {
        task.item = left->pdata[i];
        settle(&task, ms_item_status_new(MS_ITEM_FAILED), error);
    }
    g_clear_pointer(&image, ms_image_unref);
    if (memory >= LARGE_JOB)
        ms_trim_heap();
    ms_allowance_give(&running->pictures, memory);
}
