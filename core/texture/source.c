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
    ms_image_unref(((MsSource *)piece)->image);
}

MsImage *ms_source_gather(char *const *paths, MsGathering gathering, MsPart part,
                          const MsPreparing *preparing, const MsContext *context, GError **error)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(MsSource));
    g_array_set_clear_func(pieces, clear_piece);
    g_autoptr(GArray) notices = ms_notices_new();
    for (; *paths; paths++) {
        g_autoptr(MsImage) image = ms_source_open(*paths, part, context, error);
        g_autoptr(MsImage) plain = image ? ms_unpack_now(context, image, error) : NULL;
        if (!plain || !ms_image_wait(plain, context->cancellable, error)) {
            g_prefix_error(error, "%s: ", *paths);
            return NULL;
        }
        g_autoptr(GArray) own = ms_image_notices(image);
        for (guint i = 0; i < own->len; i++)
            ms_tell(notices, g_array_index(own, MsNotice, i).kind, "%s: %s", *paths,
                    g_array_index(own, MsNotice, i).text);
        if (image->premultiplied && !preparing->premultiply)
            ms_tell(notices, MS_NOTICE_LOSS, _("%s: premultiplied colour became straight"), *paths);
        g_array_append_vals(pieces, &(MsSource){g_steal_pointer(&plain), *paths}, 1);
    }
    MsImage *whole = (gathering == MS_GATHER_CUBEMAP ? ms_assemble_cubemap : ms_assemble_array)(
        (const MsSource *)pieces->data, (int)pieces->len, error);
    if (whole)
        ms_tell_all(whole->findings, notices);
    return whole;
}
