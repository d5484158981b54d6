#include "ui/model/worst.h"

#define BLOCKS_IN_VIEW 7
/* From this many pixels a texel, the user's own zoom is close enough. */
#define CLOSE_ZOOM 4

int ms_scene_worst_rank(const MsScene *scene)
{
    const MsAnswer *answer = ms_column_answer(&scene->columns[scene->active], MS_TOPIC_WORST);
    MsSpot pin;
    if (!answer || !scene->marks.pinned ||
        !ms_place_locate(scene->place, &scene->shape, scene->marks.pin_x, scene->marks.pin_y, &pin))
        return 0;
    int width, height;
    ms_scene_block_size(scene, scene->active, &width, &height);
    for (guint i = 0; i < answer->worst->len; i++) {
        MsSpot spot = g_array_index(answer->worst, MsBadBlock, i).spot;
        if (spot.slice == pin.slice && spot.x / width == pin.x / width && spot.y / height == pin.y / height)
            return (int)i + 1;
    }
    return 0;
}

static MsSpot worst_texel(const MsScene *scene, MsSpot block, int width, int height)
{
    const MsPlane *original = ms_image_plane(scene->original.picture, scene->place.level, block.slice);
    const MsPlane *decoded =
        ms_image_plane(scene->columns[scene->active].picture, scene->place.level, block.slice);
    MsSpot worst = block;
    float largest = 0, a[4], b[4];
    for (int y = block.y; y < MIN(block.y + height, original->height); y++) {
        for (int x = block.x; x < MIN(block.x + width, original->width); x++) {
            ms_texel_read(original, x, y, a);
            ms_texel_read(decoded, x, y, b);
            for (int c = 0; c < 4; c++) {
                if (scene->analysis.needed >> c & 1 && fabsf(a[c] - b[c]) > largest) {
                    largest = fabsf(a[c] - b[c]);
                    worst = (MsSpot){block.slice, x, y};
                }
            }
        }
    }
    return worst;
}

gboolean ms_scene_visit_worst(MsScene *scene, int steps)
{
    const MsAnswer *answer = ms_column_answer(&scene->columns[scene->active], MS_TOPIC_WORST);
    if (!answer)
        return FALSE;
    if (answer->worst->len == 0 || !ms_scene_can_compare(scene, scene->active))
        return TRUE;
    int rank = ms_scene_worst_rank(scene) + steps, width, height;
    MsSpot spot = g_array_index(answer->worst, MsBadBlock, CLAMP(rank, 1, (int)answer->worst->len) - 1).spot;
    ms_scene_block_size(scene, scene->active, &width, &height);
    double texel = (double)scene->shape.width / ms_level_side(scene->shape.width, scene->place.level), x, y;
    ms_place_position(scene->place, &scene->shape, worst_texel(scene, spot, width, height), &x, &y);
    scene->marks.pin_x = x + texel / 2;
    scene->marks.pin_y = y + texel / 2;
    scene->marks.pinned = TRUE;
    scene->marks.hovering = FALSE;

    MsCamera *camera = &scene->camera;
    double close = MIN(camera->pane_width, camera->pane_height) / (BLOCKS_IN_VIEW * width * texel);
    double zoom =
        camera->moved && camera->zoom * texel >= CLOSE_ZOOM ? camera->zoom : exp2(floor(log2(close)));
    ms_place_position(scene->place, &scene->shape, spot, &x, &y);
    ms_camera_look_at(camera, x + texel * width / 2, y + texel * height / 2, zoom);
    return TRUE;
}
