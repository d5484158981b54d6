/* Finds a batch's sources. */
#include "core/base/error.h"
#include "core/batch/lineage.h"
#include "core/batch/packs.h"
#include "core/batch/private.h"
#include "core/picture/read.h"
#include "core/preset/home.h"

typedef struct {
    char *path, *name;
    gboolean again; /* it lies in a folder that the walk has been through under another name */
} Folder;

typedef struct {
    MsBatch *batch;
    MsLineage *lineage;
    GHashTable *taken; /* "identity name" of each input, so that a file given twice counts once */
    /* Inputs that are outputs of a folder that the user named, or of one above it. Whoever names an output
     * folder wants its textures, unless their sources come along. */
    GHashTable *derived;
    GCancellable *cancellable;

    /* For one folder that the user named. */
    const char *root;    /* its real path; NULL outside such a folder */
    GHashTable *entered; /* real paths */
    GQueue ahead, links; /* Folder */
} Walk;

/* A picture's name counts whatever the content, so that a broken one is reported. */
static gboolean is_picture(const char *path)
{
    return ms_has_image_suffix(path) || ms_file_is_image(path);
}

static gboolean is_leftover(const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *lower = g_ascii_strdown(dot ? dot : "", -1), *word = g_strconcat(lower, " ", NULL);
    return g_str_has_suffix(path, "~") || (dot && strstr(".bak .orig .tmp .part .crdownload ", word));
}

static MsBatchInput *add_input(Walk *walk, const char *path, const char *name)
{
    MsBatchInput *input = ms_batch_input_new(path, name);
    g_ptr_array_add(walk->batch->inputs, input);
    return input;
}

/* NULL if the file has been added under this name before. */
static MsBatchInput *add_source(Walk *walk, const char *path, const char *name, const char *real,
                                const MsFileStatus *status)
{
    if (!g_hash_table_add(walk->taken, g_strdup_printf("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %s",
                                                       status->id.volume, status->id.number, name)))
        return NULL;
    MsBatchInput *input = add_input(walk, path, name);
    input->size = status->size;
    input->id = status->id;
    input->real = g_strdup(real);
    input->is_link = status->is_link;
    return input;
}

static void add_named_file(Walk *walk, const char *path, const char *name, const char *real,
                           const MsFileStatus *status)
{
    MsBatchInput *input = add_source(walk, path, name, real, status);
    if (!input)
        return;
    input->named = TRUE;
    if (status->kind == MS_FILE_ORDINARY && is_picture(path))
        return;
    g_autoptr(GError) error = NULL;
    /* The reader has the words for what it is instead. */
    g_autoptr(MsImage) image = ms_image_read(path, NULL, NULL, &error);
    input->problem = image ? NULL : g_strdup(error->message);
}

/* Omits a texture that this batch or another has written, or may have. */
static gboolean omit_output(Walk *walk, const char *path, const char *real, const char *recorder)
{
    const char *output = walk->batch->real_output;
    if (recorder &&
        (g_strcmp0(recorder, output) == 0 || (walk->root && !ms_path_within(walk->root, recorder))))
        ms_omit(walk->batch->omissions, path, MS_OMITTED_OWN_OUTPUT);
    else if (walk->root && ms_path_within(real, output) && !ms_path_within(walk->root, output))
        ms_omit(walk->batch->omissions, path, MS_OMITTED_IN_OUTPUT);
    else
        return FALSE;
    return TRUE;
}

/* A file that the user did not name. */
static void add_found_file(Walk *walk, const char *path, const char *name, const char *real,
                           const MsFileStatus *status)
{
    const char *recorder = ms_container_for_path(path) ? ms_lineage_folder(walk->lineage, real) : NULL;
    if (is_leftover(path)) {
        ms_omit(walk->batch->omissions, path, MS_OMITTED_BACKUP);
    } else if (status->kind != MS_FILE_ORDINARY || !is_picture(path)) {
        ms_omit(walk->batch->omissions, path, MS_OMITTED_NO_PICTURE);
    } else if (!ms_container_for_path(path) || !omit_output(walk, path, real, recorder)) {
        MsBatchInput *input = add_source(walk, path, name, real, status);
        if (input && recorder)
            g_hash_table_add(walk->derived, input);
    }
}

static void push_folder(GQueue *queue, const char *path, const char *name, gboolean again)
{
    Folder folder = {g_strdup(path), g_strdup(name), again};
    g_queue_push_tail(queue, g_memdup2(&folder, sizeof folder));
}

static void folder_free(gpointer data)
{
    Folder *folder = data;
    g_free(folder->path);
    g_free(folder->name);
    g_free(folder);
}

static void add_entry(Walk *walk, const Folder *folder, const char *real_folder, const char *entry)
{
    GArray *omissions = walk->batch->omissions;
    g_autofree char *path = ms_path_join(folder->path, entry);
    if (g_str_equal(entry, MS_LIBRARY_PRESET))
        return;
    if (entry[0] == '.') {
        ms_omit(omissions, path,
                g_str_equal(entry, MS_RECORD_NAME) ? MS_OMITTED_OWN_OUTPUT : MS_OMITTED_HIDDEN);
        return;
    }
    g_autofree char *name = ms_path_join(folder->name, entry);
    g_autoptr(GError) error = NULL;
    MsFileStatus status = ms_file_status(path, &error);
    /* Following a link is slow, and matters only for what may be a circle or an output. */
    gboolean follows = status.is_link && (status.kind == MS_FILE_FOLDER || ms_container_for_path(path));
    g_autofree char *real = follows ? ms_real_path(path) : ms_path_join(real_folder, entry);
    if (error || !real) {
        gboolean vanished = g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
        if (error && (status.is_link ? is_picture(path) : !vanished))
            add_input(walk, path, name)->problem = g_strdup(error->message);
        else if (status.is_link)
            ms_omit(omissions, path, MS_OMITTED_BROKEN_LINK);
    } else if (status.kind != MS_FILE_FOLDER) {
        add_found_file(walk, path, name, real, &status);
    } else if (!status.is_link) {
        push_folder(&walk->ahead, path, name, folder->again);
    } else if (folder->again || ms_path_within(real_folder, real) || ms_path_within(walk->root, real)) {
        /* Upward lie the library's neighbours. Each link is followed once, which ends every circle. */
        ms_omit(omissions, path, MS_OMITTED_LOOP);
    } else {
        push_folder(&walk->links, path, name, FALSE);
    }
}

static void enter(Walk *walk, Folder *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) entries = ms_list_folder(folder->path, &error);
    g_autofree char *real = ms_real_path(folder->path);
    if (error)
        add_input(walk, folder->path, *folder->name ? folder->name : ".")->problem = g_strdup(error->message);
    if (error || !real)
        return;
    folder->again |= !g_hash_table_add(walk->entered, g_strdup(real));
    g_ptr_array_add(walk->batch->folders, g_strdup(real));
    for (guint i = 0; i < entries->len && !g_cancellable_is_cancelled(walk->cancellable); i++)
        add_entry(walk, folder, real, entries->pdata[i]);
}

/* Links are followed last, so that a folder is first reached by its own name. */
static void add_tree(Walk *walk, const char *path, const char *name, const char *real)
{
    g_autoptr(GHashTable) entered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    walk->entered = entered;
    walk->root = real;
    push_folder(&walk->ahead, path, name, FALSE);
    for (Folder *folder = NULL; (folder = g_queue_pop_head(walk->ahead.length ? &walk->ahead : &walk->links));
         folder_free(folder))
        enter(walk, folder);
    walk->entered = NULL;
    walk->root = NULL;
}

static void add_given(Walk *walk, const char *path, const char *base, gboolean alone, gboolean named)
{
    g_autofree char *whole = ms_absolute_path(path, NULL);
    g_autofree char *last = g_path_get_basename(whole);
    g_autofree char *real = ms_real_path(path);
    const char *within = ms_path_within(whole, base), *name = within && *within ? within : last;
    g_autoptr(GError) error = NULL;
    MsFileStatus status = ms_file_status(path, &error);
    if (error)
        add_input(walk, path, name)->problem = g_strdup(error->message);
    else if (status.kind == MS_FILE_FOLDER)
        add_tree(walk, path, within ? within : alone || !*g_path_skip_root(whole) ? "" : last, real);
    else
        (named ? add_named_file : add_found_file)(walk, path, name, real ? real : whole, &status);
    g_autofree char *above = status.kind == MS_FILE_FOLDER ? NULL : g_path_get_dirname(path);
    char *real_above = above ? ms_real_path(above) : NULL;
    if (real_above)
        g_ptr_array_add(walk->batch->folders, real_above);
}

/* Each of an origin's paths needs an input, though it be a folder or another's twin. */
static void add_part(Walk *walk, const char *path, const char *base)
{
    g_hash_table_remove_all(walk->taken);
    if (ms_is_folder(path))
        add_input(walk, path, "folder")->problem = g_strdup(_("is a folder; name the files in it"));
    else
        add_given(walk, path, base, TRUE, TRUE);
}

static void omit_derived(Walk *walk)
{
    GPtrArray *inputs = walk->batch->inputs;
    for (guint i = 0; i < inputs->len; i++) {
        const MsBatchInput *input = inputs->pdata[i];
        if (input->real && !g_hash_table_contains(walk->derived, input))
            ms_lineage_add_source(walk->lineage, input->real);
    }
    for (guint i = inputs->len; i-- > 0;) {
        const MsBatchInput *input = inputs->pdata[i];
        if (g_hash_table_contains(walk->derived, input) &&
            ms_lineage_has_source(walk->lineage, input->real)) {
            ms_omit(walk->batch->omissions, input->path, MS_OMITTED_OWN_OUTPUT);
            g_ptr_array_remove_index_fast(inputs, i);
        }
    }
}

static int by_name(gconstpointer a, gconstpointer b)
{
    return strcmp((*(MsBatchInput *const *)a)->name, (*(MsBatchInput *const *)b)->name);
}

gboolean ms_walk(const MsBatchParams *params, MsBatch *batch, GCancellable *cancellable, GError **error)
{
    g_autofree char *base = ms_absolute_path(params->base ? params->base : ".", NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) derived = g_hash_table_new(NULL, NULL);
    g_autoptr(MsLineage) lineage = ms_lineage_new(batch->real_output, batch->record);
    Walk walk = {batch, lineage, taken, derived, cancellable};
    for (char *const *path = params->origin ? params->origin->paths : NULL; path && *path; path++)
        add_part(&walk, *path, params->base ? base : NULL);
    for (char *const *path = params->inputs; path && *path; path++)
        add_given(&walk, *path, params->base ? base : NULL, !params->inputs[1], TRUE);
    for (char *const *path = params->listed; path && *path && !g_cancellable_is_cancelled(cancellable);
         path++)
        add_given(&walk, *path, base, FALSE, FALSE);
    if (g_hash_table_size(derived) > 0)
        omit_derived(&walk);
    g_ptr_array_sort(batch->inputs, by_name);
    if (ms_gather_inputs(batch->inputs, params))
        g_ptr_array_sort(batch->inputs, by_name);
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
