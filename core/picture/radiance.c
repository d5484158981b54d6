/* Radiance .hdr: three 8-bit mantissas that share an exponent. */
#include "core/picture/loader.h"

#include <math.h>
#include <string.h>

#define LINE_SIZE 256
/* Of the exponent, and of the mantissa's eight bits. */
#define BIAS (128 + 8)

static gboolean recognise(const guint8 *start)
{
    return memcmp(start, "#?RADIANCE", 10) == 0 || memcmp(start, "#?RGBE", 6) == 0;
}

/* Keeps only the start of a long line. */
static gboolean read_line(MsLoader *loader, char line[LINE_SIZE], GError **error)
{
    int length = 0;
    for (char c = 0; c != '\n';) {
        if (!ms_loader_read(loader, &c, 1, error))
            return FALSE;
        if (length < LINE_SIZE - 1)
            line[length++] = c;
    }
    line[length] = '\0';
    g_strstrip(line);
    return TRUE;
}

/* The line names the axis of the rows, then that along a row, as in "-Y 512 +X 1024". */
static gboolean parse_size(const char *line, MsOutline *stored)
{
    static const char *const axes[] = {
        [MS_TOP_LEFT] = "-Y+X",     [MS_TOP_RIGHT] = "-Y-X",   [MS_BOTTOM_RIGHT] = "+Y-X",
        [MS_BOTTOM_LEFT] = "+Y+X",  [MS_LEFT_TOP] = "+X-Y",    [MS_RIGHT_TOP] = "-X-Y",
        [MS_RIGHT_BOTTOM] = "-X+Y", [MS_LEFT_BOTTOM] = "+X+Y",
    };
    char order[5] = "", height[21], width[21];
    if (sscanf(line, "%2c %20s %2c %20s", order, height, order + 2, width) != 4)
        return FALSE;
    for (int orientation = MS_TOP_LEFT; orientation <= MS_LEFT_BOTTOM; orientation++)
        if (strcmp(order, axes[orientation]) == 0)
            stored->orientation = orientation;
    return stored->orientation &&
           g_ascii_string_to_unsigned(width, 10, 0, G_MAXUINT64, &stored->width, NULL) &&
           g_ascii_string_to_unsigned(height, 10, 0, G_MAXUINT64, &stored->height, NULL);
}

static gboolean open_radiance(MsLoader *loader, GError **error)
{
    char line[LINE_SIZE];
    do {
        if (!read_line(loader, line, error))
            return FALSE;
        if (strcmp(line, "FORMAT=32-bit_rle_xyze") == 0)
            return ms_loader_unsupported(loader, _("XYZ colour"), error);
    } while (line[0]);

    MsOutline stored = {.sample = MS_SAMPLE_F32, .channels = MS_RGB};
    if (!read_line(loader, line, error))
        return FALSE;
    if (!parse_size(line, &stored))
        return ms_loader_damaged(loader, _("its size is missing"), error);
    if (!ms_loader_start(loader, stored, error))
        return FALSE;
    ms_loader_describe(loader, "RGBE", 8);
    loader->streams = TRUE;
    return TRUE;
}

static gboolean fail_overrun(MsLoader *loader, GError **error)
{
    return ms_loader_damaged(loader, _("a run does not fit its row"), error);
}

/* The usual coding: each channel of the row in turn, as runs and literals. */
static gboolean read_channel_runs(MsLoader *loader, guint8 *row, GError **error)
{
    for (int c = 0; c < 4; c++) {
        for (int x = 0; x < loader->width;) {
            guint8 head = 0, values[128];
            if (!ms_loader_read(loader, &head, 1, error))
                return FALSE;
            gboolean run = head > 128;
            int count = run ? head - 128 : head;
            if (count == 0 || count > loader->width - x)
                return fail_overrun(loader, error);
            if (!ms_loader_read(loader, values, run ? 1 : head, error))
                return FALSE;
            for (int i = 0; i < count; i++)
                row[4 * x++ + c] = values[run ? 0 : i];
        }
    }
    return TRUE;
}

/* Whole texels after the first, where a colour of 1, 1, 1 repeats the one before. */
static gboolean read_texels(MsLoader *loader, guint8 *row, GError **error)
{
    for (int x = 1, shift = 0; x < loader->width;) {
        guint8 *texel = row + 4 * x;
        if (!ms_loader_read(loader, texel, 4, error))
            return FALSE;
        if (memcmp(texel, "\1\1\1", 3) != 0) {
            x++;
            shift = 0;
            continue;
        }
        int count = texel[3] << shift;
        if (shift > 8 || count > loader->width - x)
            return fail_overrun(loader, error);
        for (; count > 0; count--, x++)
            memcpy(row + 4 * x, texel - 4, 4);
        shift += 8;
    }
    return TRUE;
}

static gboolean read_row(MsLoader *loader, guint8 *row, GError **error)
{
    if (!ms_loader_read(loader, row, 4, error))
        return FALSE;
    if (row[0] == 2 && row[1] == 2 && ms_be16(row + 2) == (guint)loader->width)
        return read_channel_runs(loader, row, error);
    return read_texels(loader, row, error);
}

static gboolean decode(MsLoader *loader, GError **error)
{
    float scales[256] = {0};
    for (int exponent = 1; exponent < 256; exponent++)
        scales[exponent] = ldexpf(1, exponent - BIAS);
    g_autofree guint8 *row = g_malloc0_n((gsize)loader->width, 4);
    for (int y = 0; y < loader->height; y++) {
        if (!read_row(loader, row, error))
            return FALSE;
        float *texels = ms_loader_row(loader, y);
        for (int i = 0; i < 4 * loader->width; i += 4) {
            for (int c = 0; c < 3; c++)
                texels[i + c] = row[i + c] * scales[row[i + 3]];
            texels[i + 3] = 1;
        }
        if (!ms_loader_progress(loader, y + 1, error))
            return FALSE;
    }
    return TRUE;
}

const MsLoaderType ms_radiance_loader = {"Radiance", NULL, recognise, 0, open_radiance, decode};
