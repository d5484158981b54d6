/* The calls that take files. */
#include "core/api/call.h"
#include "core/picture/read.h"
#include "core/texture/export.h"
#include "core/texture/save.h"

MipsmithStatus mipsmith_convert_file(MipsmithDevices *devices, const char *input, const char *output,
                                     const MipsmithOptions *options, MipsmithFigures *figures)
{
    g_auto(ApiCall) call = {0};
    if (!api_call_begin(&call, devices, options) || !API_REQUIRE(&call, input) || !API_REQUIRE(&call, output))
        return api_call_status(&call, NULL);
    if (!ms_writing_aim(&call.recipe.write, output, &call.error) ||
        !ms_may_write(output, (char *const[]){(char *)input, NULL}, call.overwrite, &call.error))
        return api_call_status(&call, output);

    g_autoptr(MsImage) image = ms_source_open(input, call.part, &call.context, &call.error);
    g_autoptr(MsExport) export = image ? ms_export_new(&(MsSource){image, input}, &(MsRequest){call.recipe},
                                                       output, &call.context, &call.error)
                                       : NULL;
    if (!export)
        return api_call_status(&call, input);
    if (ms_image_save(export->image, output, &export->options, &call.context, &call.error))
        api_report(&call, export->image, export->choice ? export->choice->candidate : NULL, export->notices,
                   figures);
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
