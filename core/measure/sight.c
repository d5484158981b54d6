#include "core/measure/sight.h"

#define ENLARGE_COST 4

static MsImage *new_top(const MsImage *like, MsSample sample, int width, int height, GError **error)
{
    MsShape shape = like->shape;
    shape.format = ms_format_plain(sample);
    shape.width = width;
    shape.height = height;
    shape.levels = 1;
    MsImage *image = ms_image_new(shape, error);
    if (image)
        ms_image_copy_meaning(image, like);
    return image;
}

MsImage *ms_enlarge(MsRun *run, MsImage *plain, int width, int height, const MsSampler *sampler,
                    GError **error)
{
    const MsShape *small = &plain->shape;
    double across = sampler->across > 0 ? sampler->across : 1, down = sampler->down > 0 ? sampler->down : 1;
    gboolean padded = across < 1 || down < 1;
    if (width == small->width && height == small->height && !padded)
        return ms_image_ref(plain);
    MsSample sample = small->format->sample;
    EnlargeParams params = {(float)(across * small->width / width), (float)(down * small->height / height),
                            sampler->srgb && sample != MS_SAMPLE_F32, sampler->wrap && !padded};
    MsImage *large = new_top(plain, sample, width, height, error);
    /* Under padding, rows are no longer in proportion. */
    MsInput rows = {.margin = 1, .wrap = params.wrap, .whole = down < 1};
    for (int slice = 0; large && slice < ms_shape_slices(small, 0); slice++) {
        rows.plane = ms_image_plane(plain, 0, slice);
        ms_run_add(run, &(MsPass){"enlarge",
                                  {rows},
                                  {{ms_image_plane(large, 0, slice)}},
                                  MS_PARAMS(params),
                                  .cost = ENLARGE_COST});
    }
    return large;
}

MsImage *ms_as_seen(MsRun *run, MsImage *plain, Sight sight, GError **error)
{
    if (sight.alpha != SIGHT_BLENDED && sight.alpha != SIGHT_TESTED)
        return ms_image_ref(plain);
    /* The product of two bytes needs sixteen bits. */
    MsImage *seen = new_top(plain, MAX(plain->shape.format->sample, MS_SAMPLE_U16), plain->shape.width,
                            plain->shape.height, error);
    for (int slice = 0; seen && slice < ms_shape_slices(&plain->shape, 0); slice++)
        ms_run_add(run, &(MsPass){"show_alpha",
                                  {{ms_image_plane(plain, 0, slice)}},
                                  {{ms_image_plane(seen, 0, slice)}},
                                  MS_PARAMS(sight)});
    return seen;
}
