#include "core/batch/batch_input.h"

#include "core/base/digest.h"
#include "core/base/output.h"
#include "core/picture/read.h"

/* A file this large is looked at before it is loaded. */
#define LARGE_FILE ((guint64)64 << 20)
/* A job's peak, with several formats tried, in sizes of its source's texels. */
#define PICTURES_A_JOB 4

MsBatchInput *ms_batch_input_new(const char *path, const char *name)
{
    MsBatchInput input = {ms_origin_new_file(path), g_strdup(path), g_strdup(name)};
    return g_memdup2(&input, sizeof input);
}

MsBatchInput *ms_batch_input_gather(MsOrigin *origin, GPtrArray *parts)
{
    const MsBatchInput *first = parts->pdata[0];
    const char *slash = strrchr(first->name, '/');
    g_autofree char *file = g_path_get_basename(origin->name);
    MsBatchInput input = {
        ms_origin_ref(origin),
        g_strdup(origin->name),
        g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - first->name) : 0, first->name, file),
        .real = g_strdup(first->real),
        .named = TRUE,
        .unwanted = G_MAXUINT,
        .parts = g_ptr_array_ref(parts),
        .kin = g_ptr_array_copy(parts, NULL, NULL)};
    for (guint i = 0; i < parts->len; i++) {
        const MsBatchInput *part = parts->pdata[i];
        input.size += part->size;
        if (part->problem && !input.problem)
            input.problem = g_strdup_printf("%s: %s", part->path, part->problem);
    }
    return g_memdup2(&input, sizeof input);
}

void ms_batch_input_free(MsBatchInput *input)
{
    ms_origin_unref(input->origin);
    g_clear_pointer(&input->parts, g_ptr_array_unref);
    g_clear_pointer(&input->kin, g_ptr_array_unref);
    g_free(input->path);
    g_free(input->name);
    g_free(input->real);
    g_free(input->problem);
    g_free(input);
}

static guint bits_of(const MsTarget *target)
{
    return target ? ms_target_bit(target) : G_MAXUINT;
}

void ms_batch_input_set_wanted(MsBatchInput *input, const MsTarget *target, gboolean wanted)
{
    input->unwanted = wanted ? input->unwanted & ~bits_of(target) : input->unwanted | bits_of(target);
}

gboolean ms_batch_input_is_wanted(const MsBatchInput *input, const MsTarget *target)
{
    return !(input->unwanted & bits_of(target));
}

gboolean ms_batch_input_has_file(const MsBatchInput *input, const char *path)
{
    for (guint i = 0; input->kin && i < input->kin->len; i++)
        if (ms_same_file(path, ((const MsBatchInput *)input->kin->pdata[i])->path))
            return TRUE;
    return ms_same_file(path, input->path);
}

/* A gathered input's fingerprint starts from how its parts are put together. */
static MsFingerprint print_of_making(const MsOrigin *origin)
{
    guint64 digest = ms_digest(0, &origin->gathering, sizeof origin->gathering);
    for (int c = 0; c < 4; c++) {
        const MsFeed *feed = &origin->feeds[c];
        int file = 0;
        while (origin->paths[file] && origin->paths[file] != feed->path)
            file++;
        digest = ms_digest(digest, (int[]){file, feed->channel, feed->invert}, 3 * sizeof(int));
    }
    return (MsFingerprint){digest, digest};
}

static void add_print(MsFingerprint *whole, MsFingerprint part)
{
    whole->digest = ms_digest(whole->digest, &part.digest, sizeof part.digest);
    whole->stamp = whole->stamp && part.stamp ? ms_digest(whole->stamp, &part.stamp, sizeof part.stamp) : 0;
}

guint64 ms_batch_input_stamp(const MsBatchInput *input)
{
    if (!input->parts)
        return ms_file_status(input->path, NULL).stamp;
    MsFingerprint print = print_of_making(input->origin);
    for (char **path = input->origin->paths; *path; path++)
        add_print(&print, (MsFingerprint){.stamp = ms_file_status(*path, NULL).stamp});
    return print.stamp;
}

static GBytes *load(const MsBatchInput *input, MsFingerprint *print, GCancellable *cancellable,
                    GError **error)
{
    if (input->size < LARGE_FILE || ms_file_is_image(input->path))
        return ms_load_file(input->path, print, cancellable, error);
    g_autoptr(MsImage) image = ms_image_read(input->path, NULL, cancellable, error);
    return image ? ms_load_file(input->path, print, cancellable, error) : NULL;
}

static void name_part(const MsBatchInput *input, guint index, GError **error)
{
    if (input->parts)
        g_prefix_error(error, "%s: ", input->origin->paths[index]);
}

GPtrArray *ms_batch_input_load(const MsBatchInput *input, MsFingerprint *print, GCancellable *cancellable,
                               GError **error)
{
    g_autoptr(GPtrArray) content = ms_chunks_new();
    MsFingerprint whole = print_of_making(input->origin), own = {0};
    for (guint i = 0; input->origin->paths[i]; i++) {
        GBytes *bytes = load(input->parts ? input->parts->pdata[i] : input, &own, cancellable, error);
        if (!bytes) {
            name_part(input, i, error);
            return NULL;
        }
        g_ptr_array_add(content, bytes);
        add_print(&whole, own);
    }
    *print = input->parts ? whole : own;
    return g_steal_pointer(&content);
}

guint64 ms_batch_input_foresee(const GPtrArray *content)
{
    guint64 size = 0;
    for (guint i = 0; i < content->len; i++)
        size += ms_image_foresee_size(content->pdata[i]);
    return PICTURES_A_JOB * size;
}

MsImage *ms_batch_input_decode(const MsBatchInput *input, const GPtrArray *content, gboolean sketches,
                               const MsContext *context, GError **error)
{
    MsReading reading = {.sketches = sketches && !input->parts, .cancellable = context->cancellable};
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)ms_image_unref);
    for (guint i = 0; i < content->len; i++) {
        MsImage *image = ms_image_load_bytes(content->pdata[i], &reading, error);
        if (!image) {
            name_part(input, i, error);
            return NULL;
        }
        g_ptr_array_add(images, image);
    }
    return ms_origin_gather(input->origin, (MsImage *const *)images->pdata, &input->preparing, context,
                            error);
}

MsImage *ms_batch_input_read(const MsBatchInput *input, const MsContext *context, GError **error)
{
    g_autoptr(GPtrArray) content =
        ms_batch_input_load(input, &(MsFingerprint){0}, context->cancellable, error);
    return content ? ms_batch_input_decode(input, content, FALSE, context, error) : NULL;
}
