#include "core/texture/request.h"

MsRequest ms_request_for(const MsRecipe *recipe, const MsTarget *target)
{
    MsRequest request = {*recipe, target, .flip_is_set = recipe->prepare.flip_y,
                         .invert_is_set = recipe->prepare.invert != 0,
                         .container_is_set = recipe->write.container != NULL};
    MsRecipe usual = ms_target_recipe(target);
    request.recipe.prepare.no_mips |= usual.prepare.no_mips;
    request.recipe.write.options.zstd |= usual.write.options.zstd;
    request.recipe.choose.pick |= usual.choose.pick;
    if (!request.container_is_set)
        request.recipe.write.container = ms_target_container(target, recipe->encode.format);
    return request;
}

MsRequest ms_request_to_pick(const MsRecipe *recipe, const MsTarget *target)
{
    MsRecipe open = *recipe;
    open.encode.format = NULL;
    open.choose.pick = TRUE;
    return ms_request_for(&open, target);
}

MsTargets ms_targets_to_rank(MsTargets chosen)
{
    if (!chosen)
        ms_targets_parse("desktop, mobile", &chosen, NULL);
    return chosen;
}
