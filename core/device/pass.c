#include "core/device/pass.h"

MsPlane *ms_pass_plane(const MsPass *pass, int index)
{
    return index < KERNEL_INPUTS ? pass->in[index].plane : pass->out[index - KERNEL_INPUTS].plane;
}

static MsRows input_rows(const MsInput *input, int grid_rows, MsRows band)
{
    int height = input->plane->height;
    MsRows rows = {band.first * input->span, band.end * input->span};
    if (input->span == 0)
        rows = (MsRows){(int)((gint64)band.first * height / grid_rows),
                        (int)(((gint64)band.end * height + grid_rows - 1) / grid_rows)};
    if (input->flip)
        rows = (MsRows){height - rows.end, height - rows.first};
    rows = (MsRows){rows.first - input->margin, rows.end + input->margin};
    if (input->whole || (input->wrap && rows.end - rows.first >= height))
        return (MsRows){0, height};
    return input->wrap ? rows : (MsRows){CLAMP(rows.first, 0, height - 1), CLAMP(rows.end, 1, height)};
}

MsRows ms_pass_rows(const MsPass *pass, int index, MsRows band)
{
    if (index < KERNEL_INPUTS)
        return input_rows(&pass->in[index], pass->rows, band);
    const MsOutput *output = &pass->out[index - KERNEL_INPUTS];
    int span = MAX(output->span, 1), height = output->plane->height;
    return (MsRows){MIN(band.first * span, height), MIN(band.end * span, height)};
}

int ms_pass_reach(const MsPass *pass, int index, MsRows band)
{
    MsRows rows = ms_pass_rows(pass, index, band);
    int height = ms_pass_plane(pass, index)->height;
    return rows.first < 0 ? height : MIN(rows.end, height);
}

double ms_pass_cost(const MsPass *pass, int rows)
{
    return pass->cost * pass->columns * rows;
}

guint64 ms_pass_bytes(const MsPass *pass, MsRows band)
{
    guint64 bytes = 0;
    for (int i = 0; i < KERNEL_PLANES; i++) {
        const MsPlane *plane = ms_pass_plane(pass, i);
        if (plane) {
            MsRows rows = ms_pass_rows(pass, i, band);
            bytes += (guint64)(rows.end - rows.first) * plane->pitch;
        }
    }
    return bytes;
}

Launch ms_pass_launch(const MsPass *pass, MsRows band)
{
    Launch launch = {.top = band.first, .right = pass->columns, .bottom = band.end};
    for (int i = 0; i < KERNEL_PLANES; i++) {
        const MsPlane *plane = ms_pass_plane(pass, i);
        if (plane)
            launch.shapes[i] = (PlaneShape){plane->width, plane->height, (int)plane->pitch, plane->texel_size,
                                            plane->first_row};
    }
    return launch;
}
