/* The calls that take files. */
#include "core/api/call.h"
#include "core/job/save.h"
#include "core/job/target.h"
#include "core/picture/read.h"

MipsmithStatus mipsmith_convert_file(MipsmithDevices *devices, const char *input, const char *output,
                                     const MipsmithOptions *options, MipsmithFigures *figures)
{
    g_auto(ApiCall) call = {0};
    if (!api_call_begin(&call, devices, options) || !API_REQUIRE(&call, input) || !API_REQUIRE(&call, output))
        return api_call_status(&call, NULL);
    if (!ms_recipe_aim(&call.recipe, output, &call.error) ||
        !ms_may_write(output, (char *const[]){(char *)input, NULL}, call.overwrite, &call.error))
        return api_call_status(&call, output);

    g_autoptr(MsImage) source = ms_part_open(input, call.part, NULL, call.context.cancellable, &call.error);
    g_autoptr(MsContent) content =
        source ? ms_content_new(&(MsJob){source, input, call.recipe}, output, &call.context, &call.error)
               : NULL;
    if (!content)
        return api_call_status(&call, input);
    if (ms_image_save(content->image, output, &call.recipe.file, &call.context, &call.error))
        api_report(&call, content->image, content->result, content->notices, figures);
    return api_call_status(&call, output);
}

MipsmithStatus mipsmith_compare_files(MipsmithDevices *devices, const char *reference, const char *other,
                                      const MipsmithOptions *options, MipsmithFigures *figures)
{
    g_auto(ApiCall) call = {0};
    if (!api_call_begin(&call, devices, options) || !API_REQUIRE(&call, reference) ||
        !API_REQUIRE(&call, other))
        return api_call_status(&call, NULL);
    g_autoptr(MsImage) first = ms_image_load(reference, &(MsReading){call.part.name}, &call.error);
    if (!first)
        return api_call_status(&call, reference);
    g_autoptr(MsImage) second = ms_image_load(other, &(MsReading){call.part.name}, &call.error);
    if (second)
        api_compare(&call, first, second, reference, figures);
    return api_call_status(&call, other);
}
