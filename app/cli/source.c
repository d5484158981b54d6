#include "app/cli/source.h"

#include "app/cli/print.h"
#include "core/container/assemble.h"

static gboolean cubemap, array;

const GOptionEntry cli_source_options[] = {
    {"cubemap", 0, 0, G_OPTION_ARG_NONE, &cubemap,
     N_("Make a cubemap of six inputs, or of one cross or strip")},
    {"array", 0, 0, G_OPTION_ARG_NONE, &array, N_("Make an array with a layer for each input")},
    {0},
};

gboolean cli_assembles(void)
{
    return cubemap || array;
}

static MsImage *open_part(CliSession *session, const char *path, GError **error)
{
    const MsContext *context = &session->context;
    return ms_part_open(path, session->part, context->timeline, context->cancellable, error);
}

static void clear_piece(gpointer piece)
{
    ms_image_unref(((MsPiece *)piece)->image);
}

static MsImage *assemble(CliSession *session, CliStatus *status)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(MsPiece));
    g_array_set_clear_func(pieces, clear_piece);
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    for (char **path = session->files; *path; path++) {
        g_autoptr(MsImage) image = open_part(session, *path, &error);
        g_autoptr(MsImage) plain = image ? ms_unpack_now(&session->context, image, &error) : NULL;
        if (!plain || !ms_image_wait(plain, session->context.cancellable, &error)) {
            *status = cli_report(session, *path, error);
            return NULL;
        }
        g_autoptr(GPtrArray) own = ms_image_notices(image);
        for (guint i = 0; i < own->len; i++)
            g_ptr_array_add(notices, g_strdup_printf("%s: %s", *path, (const char *)own->pdata[i]));
        if (image->premultiplied && !session->recipe.premultiply)
            g_ptr_array_add(notices, g_strdup_printf(_("%s: premultiplied colour became straight"), *path));
        g_array_append_vals(pieces, &(MsPiece){g_steal_pointer(&plain), *path}, 1);
    }
    MsImage *whole = (cubemap ? ms_assemble_cubemap : ms_assemble_array)((const MsPiece *)pieces->data,
                                                                         (int)pieces->len, &error);
    if (!whole) {
        *status = cli_report(session, NULL, error);
        return NULL;
    }
    g_ptr_array_extend_and_steal(whole->remarks, g_steal_pointer(&notices));
    for (guint i = 0; !session->json && i < whole->facts->len; i++) {
        const MsFact *fact = whole->facts->pdata[i];
        cli_print_field(fact->label, "%s", fact->value);
    }
    return whole;
}

MsImage *cli_open_source(CliSession *session, CliStatus *status)
{
    if (cubemap && array) {
        *status = cli_usage(
            session, _("choose --cubemap or --array; for an array of cubemaps, make the cubemaps first"));
        return NULL;
    }
    if (cli_assembles())
        return assemble(session, status);
    g_autoptr(GError) error = NULL;
    MsImage *source = open_part(session, session->files[0], &error);
    if (!source)
        *status = cli_report(session, session->files[0], error);
    return source;
}
