#include "core/texture/source.h"

#include "core/base/error.h"
#include "core/container/assemble.h"
#include "core/picture/read.h"
#include "core/prepare/prepare.h"

MsImage *ms_source_open(const char *path, MsPart part, const MsContext *context, GError **error)
{
    MsReading reading = {part.name, .streams = TRUE, .timeline = context->timeline,
                         .cancellable = context->cancellable};
    g_autoptr(MsImage) whole = ms_image_load(path, &reading, error);
    return whole ? ms_image_part(whole, part, error) : NULL;
}

static void clear_piece(gpointer piece)
{
    ms_image_unref(((MsPiece *)piece)->image);
}

static void add_named(GPtrArray *to, const char *path, const GPtrArray *texts)
{
    for (guint i = 0; i < texts->len; i++)
        g_ptr_array_add(to, g_strdup_printf("%s: %s", path, (const char *)texts->pdata[i]));
}

MsImage *ms_source_gather(char *const *paths, MsGathering gathering, MsPart part,
                          const MsPreparing *preparing, const MsContext *context, GError **error)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(MsPiece));
    g_array_set_clear_func(pieces, clear_piece);
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    for (; *paths; paths++) {
        g_autoptr(MsImage) image = ms_source_open(*paths, part, context, error);
        g_autoptr(MsImage) plain = image ? ms_unpack_now(context, image, error) : NULL;
        if (!plain || !ms_image_wait(plain, context->cancellable, error)) {
            g_prefix_error(error, "%s: ", *paths);
            return NULL;
        }
        add_named(remarks, *paths, image->problems);
        add_named(remarks, *paths, image->remarks);
        if (image->premultiplied && !preparing->premultiply)
            g_ptr_array_add(remarks, g_strdup_printf(_("%s: premultiplied colour became straight"), *paths));
        g_array_append_vals(pieces, &(MsPiece){g_steal_pointer(&plain), *paths}, 1);
    }
    MsImage *whole = (gathering == MS_GATHER_CUBEMAP ? ms_assemble_cubemap : ms_assemble_array)(
        (const MsPiece *)pieces->data, (int)pieces->len, error);
    if (whole)
        g_ptr_array_extend_and_steal(whole->remarks, g_steal_pointer(&remarks));
    return whole;
}
