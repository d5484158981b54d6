#include "core/etc1s/patch.h"

// clang-format off
#define PAINT(level, move) CLAMP(((level) << 3 | (level) >> 2) + (move), 0, 255)
#define PAINTS(level, small, large) \
    {PAINT(level, -(large)), PAINT(level, -(small)), PAINT(level, small), PAINT(level, large)}
#define FOUR(level, ...) PAINTS(level, __VA_ARGS__), PAINTS((level) + 1, __VA_ARGS__), \
                         PAINTS((level) + 2, __VA_ARGS__), PAINTS((level) + 3, __VA_ARGS__)
#define TABLE(...) {FOUR(0, __VA_ARGS__), FOUR(4, __VA_ARGS__), FOUR(8, __VA_ARGS__), FOUR(12, __VA_ARGS__), \
                    FOUR(16, __VA_ARGS__), FOUR(20, __VA_ARGS__), FOUR(24, __VA_ARGS__), FOUR(28, __VA_ARGS__)}

const MsFour ms_etc1s_paints[ETC1S_TABLES][ETC1S_LEVELS] = {
    TABLE(2, 8), TABLE(5, 17), TABLE(9, 29), TABLE(13, 42), TABLE(18, 60), TABLE(24, 80), TABLE(33, 106), TABLE(47, 183),
};
// clang-format on

static MsFour channel_of(MsFourInts texels, int channel)
{
    return __builtin_convertvector(texels >> 8 * channel & 255, MsFour);
}

void ms_etc1s_load(const MsEtc1sPart *part, int x, int y, MsEtc1sPatch *patch)
{
    const MsPlane *plane = part->texels;
    float weight = ms_etc1s_choices(part, y)[x].weight;
    patch->channels = part->params.channels;
    gint32 first = ((const gint32 *)ms_plane_row(plane, 4 * y))[4 * x];
    MsFourInts changes = {0};
    for (int row = 0; row < 4; row++) {
        const gint32 *from = (const gint32 *)ms_plane_row(plane, MIN(4 * y + row, plane->height - 1));
        MsFourInts texels;
        if (4 * x + 4 <= plane->width)
            memcpy(&texels, from + 4 * x, sizeof texels);
        else
            for (int i = 0; i < 4; i++)
                texels[i] = from[MIN(4 * x + i, plane->width - 1)];
        for (int c = 0; c < 3; c++)
            patch->colors[c][row] = channel_of(texels, part->params.of_alpha ? 3 : c);
        patch->weights[row] = (1 - channel_of(~texels, 3) * part->params.fading) * weight;
        changes |= texels ^ first;
    }
    guint32 changed = (guint32)(changes[0] | changes[1] | changes[2] | changes[3]);
    patch->solid = (part->params.of_alpha ? changed >> 24 : changed << 8) == 0;
}

float ms_etc1s_errors(const MsEtc1sPatch *patch, guint32 endpoint, MsEtc1sErrors *restrict errors)
{
    const MsFour *paints = ms_etc1s_paints[etc1s_table(endpoint)];
    const MsFour reds = paints[etc1s_red(endpoint)], greens = paints[etc1s_green(endpoint)],
                 blues = paints[etc1s_blue(endpoint)];
    for (int paint = 0; paint < 4; paint++) {
        for (int row = 0; row < 4; row++) {
            MsFour red = patch->colors[0][row] - reds[paint], green = patch->colors[1][row] - greens[paint],
                   blue = patch->colors[2][row] - blues[paint];
            errors->rows[paint][row] = (red * red * patch->channels[0] + green * green * patch->channels[1] +
                                        blue * blue * patch->channels[2]) *
                                       patch->weights[row];
        }
    }
    MsFour least = {0};
    for (int row = 0; row < 4; row++)
        least += ms_four_min(ms_four_min(errors->rows[0][row], errors->rows[1][row]),
                             ms_four_min(errors->rows[2][row], errors->rows[3][row]));
    return ms_four_sum(least);
}

/* Of paints that clamp to the same colour, the outer one is taken, so that there are fewer selectors. */
guint32 ms_etc1s_best_selector(const MsEtc1sErrors *errors)
{
    typedef guint32 Words __attribute__((vector_size(16)));
    Words columns = {0};
    for (int row = 0; row < 4; row++) {
        MsFour e0 = errors->rows[0][row], e1 = errors->rows[1][row], e2 = errors->rows[2][row],
               e3 = errors->rows[3][row];
        MsFourInts light = ms_four_min(e2, e3) < ms_four_min(e0, e1);
        columns |= (Words)((light & 2) | (((light & (e3 <= e2)) | (~light & (e1 < e0))) & 1)) << 8 * row;
    }
    return columns[0] | columns[1] << 2 | columns[2] << 4 | columns[3] << 6;
}

MsEtc1sGroups ms_etc1s_group(const MsEtc1sPatch *patch, guint32 selector)
{
    static const MsFour only[4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
    MsEtc1sGroups groups = {0};
    for (int i = 0; i < 16; i++) {
        MsFour weight = only[selector >> 2 * i & 3] * patch->weights[i / 4][i % 4];
        groups.weights += weight;
        for (int c = 0; c < 3; c++)
            groups.colors[c] += weight * patch->colors[c][i / 4][i % 4];
    }
    return groups;
}

void ms_etc1s_take_means(MsEtc1sGroups *groups)
{
    for (int c = 0; c < 3; c++)
        groups->colors[c] /= groups->weights + 1e-20f;
}
