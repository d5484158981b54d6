#include "core/batch/walk.h"

#include "core/base/error.h"
#include "core/picture/read.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

typedef struct {
    char *path, *name;
} Folder;

typedef struct {
    MsRecord *record;
    char *output;              /* its real path; NULL if it does not exist */
    GHashTable *other_records; /* of other batches' output folders that were met, by real path */
    GPtrArray *inputs, *folders;
    GHashTable *taken; /* "inode name" of each input, so that a file given twice counts once */
    GCancellable *cancellable;

    /* For one folder that the user named. */
    gboolean within_output;
    GHashTable *entered; /* real paths */
    GQueue ahead, links; /* Folder */
} Walk;

void ms_batch_input_free(MsBatchInput *input)
{
    g_free(input->path);
    g_free(input->name);
    g_free(input->problem);
    g_free(input);
}

/* The rest of `path`, if it is `folder` or lies in it; else NULL. Both are absolute. */
static const char *part_within(const char *path, const char *folder)
{
    if (!path || !folder || !g_str_has_prefix(path, folder))
        return NULL;
    const char *rest = path + strlen(folder);
    return *rest == '/' ? rest + 1 : !*rest || !folder[1] ? rest : NULL;
}

static gboolean has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *lower = g_ascii_strdown(dot ? dot : "", -1);
    g_autofree char *word = g_strconcat(lower, " ", NULL);
    return dot && strstr(extensions, word);
}

/* A picture's name counts whatever the content, so that a broken one is reported. */
static gboolean is_picture(const char *path)
{
    return has_extension(path, ".png .jpg .jpeg .tga .bmp .tif .tiff .webp .psd .psb .exr .ppm .pgm ") ||
           ms_container_for_path(path) || ms_file_is_image(path);
}

static gboolean is_leftover(const char *path)
{
    return g_str_has_suffix(path, "~") || has_extension(path, ".bak .orig .tmp .part .crdownload ");
}

static gboolean is_recorded(const char *real, const char *folder, MsRecord *record)
{
    const char *name = part_within(real, folder);
    return name && ms_record_knows(record, name);
}

static gboolean is_our_output(const Walk *walk, const char *path)
{
    g_autofree char *real = ms_container_for_path(path) ? realpath(path, NULL) : NULL;
    GHashTableIter others;
    g_hash_table_iter_init(&others, walk->other_records);
    for (gpointer folder = NULL, record = NULL; real && g_hash_table_iter_next(&others, &folder, &record);)
        if (is_recorded(real, folder, record))
            return TRUE;
    return is_recorded(real, walk->output, walk->record);
}

static void note_record(Walk *walk, const char *real_folder)
{
    g_autofree char *path = g_build_filename(real_folder, MS_RECORD_NAME, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return;
    MsRecord *record = ms_record_new(real_folder);
    ms_record_catch_up(record);
    g_hash_table_insert(walk->other_records, g_strdup(real_folder), record);
}

static MsBatchInput *add_input(Walk *walk, const char *path, const char *name)
{
    MsBatchInput *input = g_new0(MsBatchInput, 1);
    input->path = g_strdup(path);
    input->name = g_strdup(name);
    g_ptr_array_add(walk->inputs, input);
    return input;
}

static void add_unreadable(Walk *walk, const char *path, const char *name)
{
    char *problem = g_strdup_printf(_("cannot be read: %s"), g_strerror(errno));
    add_input(walk, path, name)->problem = problem;
}

static void add_file(Walk *walk, const char *path, const char *name, const struct stat *status,
                     gboolean named)
{
    gboolean picture = S_ISREG(status->st_mode) && (named || !is_leftover(path)) && is_picture(path);
    if (!named && (!picture || is_our_output(walk, path)))
        return;
    if (!g_hash_table_add(walk->taken,
                          g_strdup_printf("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %s",
                                          (guint64)status->st_dev, (guint64)status->st_ino, name)))
        return;
    MsBatchInput *input = add_input(walk, path, name);
    input->size = (guint64)status->st_size;
    input->inode = status->st_ino;
    input->named = named;
    g_autoptr(GError) error = NULL;
    /* The reader has the words for what it is instead. */
    g_autoptr(MsImage) image = picture ? NULL : ms_image_read(path, NULL, NULL, &error);
    input->problem = picture || image ? NULL : g_strdup(error->message);
}

static void push_folder(GQueue *queue, const char *path, const char *name)
{
    Folder folder = {g_strdup(path), g_strdup(name)};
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
    g_autofree char *path = g_build_filename(folder->path, entry, NULL);
    g_autofree char *name = g_build_filename(folder->name, entry, NULL);
    struct stat status;
    gboolean found = lstat(path, &status) == 0, is_link = found && S_ISLNK(status.st_mode);
    if (!found || (is_link && stat(path, &status) != 0)) {
        int cause = errno;
        gboolean matters = (found || cause != ENOENT) && is_picture(path);
        errno = cause;
        if (matters)
            add_unreadable(walk, path, name);
    } else if (!S_ISDIR(status.st_mode)) {
        add_file(walk, path, name, &status, FALSE);
    } else if (!is_link) {
        push_folder(&walk->ahead, path, name);
    } else {
        /* A link that leads upward would bring in the library's neighbours. */
        g_autofree char *real = realpath(path, NULL);
        if (!part_within(real_folder, real))
            push_folder(&walk->links, path, name);
    }
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int by_entry_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void enter(Walk *walk, const Folder *folder)
{
    char *real = realpath(folder->path, NULL);
    if (real &&
        (!g_hash_table_add(walk->entered, real) || (!walk->within_output && part_within(real, walk->output))))
        return;
    /* Whoever names an output folder itself wants its textures. */
    if (real && g_hash_table_size(walk->entered) > 1)
        note_record(walk, real);
    struct dirent **entries = NULL;
    int count = real ? scandir(folder->path, &entries, is_visible, by_entry_name) : -1;
    if (count < 0)
        add_unreadable(walk, folder->path, *folder->name ? folder->name : ".");
    else
        g_ptr_array_add(walk->folders, g_strdup(folder->path));
    for (int i = 0; i < count; i++) {
        if (!g_cancellable_is_cancelled(walk->cancellable))
            add_entry(walk, folder, real, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
}

/* Links are followed last, so that a folder that can be reached both ways keeps its own name. */
static void add_tree(Walk *walk, const char *path, const char *name)
{
    g_autofree char *real = realpath(path, NULL);
    g_autoptr(GHashTable) entered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    walk->entered = entered;
    walk->within_output = part_within(real, walk->output) != NULL;
    push_folder(&walk->ahead, path, name);
    for (Folder *folder = NULL; (folder = g_queue_pop_head(walk->ahead.length ? &walk->ahead : &walk->links));
         folder_free(folder))
        enter(walk, folder);
    walk->entered = NULL;
}

static void add_given(Walk *walk, const char *path, const char *base, gboolean alone, gboolean named)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *last = g_path_get_basename(whole);
    const char *within = part_within(whole, base);
    struct stat status;
    if (stat(path, &status) != 0)
        add_unreadable(walk, path, within && *within ? within : last);
    else if (S_ISDIR(status.st_mode))
        add_tree(walk, path, within ? within : alone || !whole[1] ? "" : last);
    else
        add_file(walk, path, within && *within ? within : last, &status, named);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(walk->folders, g_path_get_dirname(path));
}

static int by_name(gconstpointer a, gconstpointer b)
{
    return strcmp((*(MsBatchInput *const *)a)->name, (*(MsBatchInput *const *)b)->name);
}

gboolean ms_walk(const MsBatchParams *params, MsRecord *record, GPtrArray *inputs, GPtrArray *folders,
                 GCancellable *cancellable, GError **error)
{
    g_autofree char *output = realpath(params->output, NULL);
    g_autofree char *base = g_canonicalize_filename(params->base ? params->base : ".", NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) others =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ms_record_free);
    Walk walk = {record, output, others, inputs, folders, taken, cancellable};
    for (char *const *path = params->inputs; path && *path; path++)
        add_given(&walk, *path, params->base ? base : NULL, !params->inputs[1], TRUE);
    for (char *const *path = params->listed; path && *path && !g_cancellable_is_cancelled(cancellable);
         path++)
        add_given(&walk, *path, base, FALSE, FALSE);
    g_ptr_array_sort(inputs, by_name);
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
