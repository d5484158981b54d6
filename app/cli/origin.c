#include "app/cli/origin.h"

#include "app/cli/print.h"
#include "core/base/file.h"

static gboolean pack, cubemap, array;
static char *layouts;

const GOptionEntry cli_origin_options[] = {
    {"pack", 0, 0, G_OPTION_ARG_NONE, &pack,
     N_("Take the inputs as R G B [A]: each a file, a file with :r, :g, :b or :a, or 0 or 1")},
    {"pack-as", 0, 0, G_OPTION_ARG_STRING, &layouts,
     N_("Pack maps by their names as orm, mask-map or color-alpha"), N_("LAYOUT")},
    {"cubemap", 0, 0, G_OPTION_ARG_NONE, &cubemap,
     N_("Make a cubemap of six inputs, or of one cross, strip or panorama")},
    {"array", 0, 0, G_OPTION_ARG_NONE, &array, N_("Make an array with a layer for each input")},
    {0},
};

gboolean cli_gathers(void)
{
    return pack || layouts || cubemap || array;
}

static gboolean check_one_way(GError **error)
{
    if (cubemap && array)
        return ms_fail(error, MS_ERROR_USAGE,
                       _("choose --cubemap or --array; for an array of cubemaps, make the cubemaps first"));
    return (pack ? 1 : 0) + (layouts ? 1 : 0) + (cubemap || array ? 1 : 0) < 2 ||
           ms_fail(error, MS_ERROR_USAGE, _("choose one of --pack, --pack-as, --cubemap and --array"));
}

static MsOrigin *pack_by_names(char *const *files, GError **error)
{
    MsChannelLayouts chosen = 0;
    if (!ms_channel_layouts_parse(layouts, &chosen, error))
        return NULL;
    if (chosen == 0 || chosen & (chosen - 1)) {
        ms_fail(error, MS_ERROR_USAGE,
                _("one texture takes one layout; several need a folder as the output"));
        return NULL;
    }
    return ms_origin_new_by_names(files, &ms_channel_layouts[g_bit_nth_lsf(chosen, -1)], error);
}

MsOrigin *cli_origin(const CliSession *session, GError **error)
{
    MsGathering gathering = pack      ? MS_GATHER_PACK
                            : cubemap ? MS_GATHER_CUBEMAP
                            : array   ? MS_GATHER_ARRAY
                                      : MS_GATHER_NONE;
    if (!check_one_way(error))
        return NULL;
    return layouts ? pack_by_names(session->files, error) : ms_origin_parse(gathering, session->files, error);
}

MsOrigin *cli_library_origin(const CliSession *session, gboolean has_list, MsPreset *preset, GError **error)
{
    if (!cli_gathers() || !check_one_way(error))
        return NULL;
    gboolean one_sky = !has_list && (session->file_count == 1 || session->file_count == 6) &&
                       !ms_is_folder(session->files[0]);
    if (layouts || (cubemap && !one_sky))
        ms_rule_set(ms_preset_add_rule(preset, NULL), layouts ? "pack-as" : "cubemap",
                    layouts ? layouts : "true", error);
    else if (has_list)
        ms_fail(error, MS_ERROR_USAGE,
                _("--pack and --array take their inputs as arguments, not from a list"));
    else
        return cli_origin(session, error);
    return NULL;
}

MsImage *cli_open_origin(CliSession *session, const MsOrigin *origin, GError **error)
{
    MsImage *image =
        ms_origin_open(origin, session->part, &session->recipe.prepare, &session->context, error);
    if (!image && origin->gathering == MS_GATHER_NONE)
        g_prefix_error(error, "%s: ", origin->name);
    if (!image || origin->gathering == MS_GATHER_NONE)
        return image;
    for (char **file = session->files; layouts && *file; file++)
        if (!g_strv_contains((const char *const *)origin->paths, *file))
            ms_image_add_remark(image, _("%s was left out, since its name gives it no channel"), *file);
    if (session->json)
        ms_json_origin(session->json, origin);
    for (guint i = 0; !session->json && i < image->facts->len; i++) {
        const MsFact *fact = image->facts->pdata[i];
        cli_print_field(fact->label, "%s", fact->value);
    }
    return image;
}
