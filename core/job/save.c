#include "core/job/save.h"

#include "core/base/error.h"
#include "core/base/output.h"
#include "core/job/job.h"
#include "core/job/range.h"
#include "core/picture/write.h"

static GPtrArray *picture_parts(MsImage *image, const MsPictureType *type, const MsContext *context,
                                GError **error)
{
    g_autoptr(MsRun) run = ms_side_run_new(context);
    g_autoptr(MsImage) top = ms_image_view(image, 0, 0);
    MsSample sample = ms_picture_type_sample(type, top->shape.format->sample);
    g_autoptr(MsImage) texels = ms_finish_image(run, ms_change_range(run, top, sample, error), error);
    return texels ? ms_picture_serialize(type, texels, ms_devices_pool(context->devices), error) : NULL;
}

gboolean ms_image_save(MsImage *image, const char *path, const MsContainerOptions *options,
                       const MsContext *context, GError **error)
{
    const MsContainer *container = ms_container_for_path(path);
    const MsPictureType *type =
        image->shape.format->family == MS_FAMILY_PLAIN ? ms_picture_type_for_path(path) : NULL;
    if (!container && !type)
        return ms_fail(error, MS_ERROR_USAGE, _("the name must end in .dds, .ktx, .ktx2, .pkm or .astc"));

    if (!container && ms_shape_slices(&image->shape, 0) > 1)
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("a picture holds one face or layer; choose DDS, KTX or KTX2"));

    double start = ms_now();
    g_autoptr(GPtrArray) parts =
        container
            ? ms_container_serialize(container, image, options ? options : &(MsContainerOptions){0}, error)
            : picture_parts(image, type, context, error);
    if (!parts || !ms_write_file(path, parts, context->cancellable, error))
        return FALSE;
    ms_timeline_add_since(context->timeline, "write", start, ms_parts_size(parts));
    return TRUE;
}

static void append_word(GString *command, const char *word)
{
    gboolean harmless = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./+")];
    g_autofree char *quoted = harmless ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(command, " %s", quoted);
}

static void append_path(GString *command, const char *path)
{
    g_autofree char *not_an_option = g_strconcat(path[0] == '-' ? "./" : "", path, NULL);
    append_word(command, not_an_option);
}

char *ms_command_for(const char *input, const char *output, const MsRecipe *recipe)
{
    MsRecipe shown = *recipe;
    if (ms_container_for_path(output))
        shown.container = NULL;
    GString *command = g_string_new("mipsmith-cli convert");
    append_path(command, input);
    append_word(command, "-o");
    append_path(command, output);
    g_auto(GStrv) arguments = ms_recipe_to_arguments(&shown);
    for (char **argument = arguments; *argument; argument++)
        append_word(command, *argument);
    return g_string_free(command, FALSE);
}
