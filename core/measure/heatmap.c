#include "core/measure/heatmap.h"

#include <math.h>

#define STRIP_HEIGHT 36
#define LEAST_WIDTH 256
#define BORDER 6
#define BAR_HEIGHT 10
#define DOT 2
#define ADVANCE (4 * DOT)

static guint8 srgb_byte(double linear)
{
    linear = CLAMP(linear, 0, 1);
    return (guint8)lround(255 *
                          (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055));
}

/* A spiral through Ottosson's Oklab: lightness rises evenly while the hue turns from violet through
 * red to yellow. */
static void heat_color(double t, guint8 *texel)
{
    double lightness = 0.12 + 0.85 * t, hue = (275 + 195 * t) * G_PI / 180;
    double chroma = 0.17 * pow(sin(G_PI * 0.89 * t), 0.8);
    double a = chroma * cos(hue), b = chroma * sin(hue);
    double l = pow(lightness + 0.3963378 * a + 0.2158038 * b, 3);
    double m = pow(lightness - 0.1055613 * a - 0.0638542 * b, 3);
    double s = pow(lightness - 0.0894842 * a - 1.2914855 * b, 3);
    texel[0] = srgb_byte(4.0767417 * l - 3.3077116 * m + 0.2309699 * s);
    texel[1] = srgb_byte(-1.2684380 * l + 2.6097574 * m - 0.3413194 * s);
    texel[2] = srgb_byte(-0.0041961 * l - 0.7034186 * m + 1.7076147 * s);
    texel[3] = 255;
}

const guint8 *ms_heat_colors(void)
{
    static guint8 colors[MS_HEAT_STEPS][4];
    static gsize made;
    if (g_once_init_enter(&made)) {
        for (int i = 0; i < MS_HEAT_STEPS; i++)
            heat_color(i / (MS_HEAT_STEPS - 1.0), colors[i]);
        g_once_init_leave(&made, 1);
    }
    return colors[0];
}

static void paint(MsPlane *canvas, int x, int y, double t)
{
    int step = (int)(CLAMP(t, 0, 1) * (MS_HEAT_STEPS - 1));
    memcpy(ms_plane_row(canvas, y) + 4 * x, ms_heat_colors() + 4 * step, 4);
}

/* The headless tool has no font, so labels are three dots by five: an octal digit a row. */
static int glyph_of(char letter)
{
    static const char letters[] = "0123456789.abceghiklmnoprst";
    static const int glyphs[] = {075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757,
                                 075717, 000002, 025755, 065656, 034443, 074647, 034553, 055755, 072227,
                                 055655, 044447, 057755, 065555, 025552, 065644, 065655, 034216, 072222};
    const char *found = strchr(letters, letter);
    return found ? glyphs[found - letters] : 0;
}

static void write_label(MsPlane *canvas, int left, int top, const char *text)
{
    for (; *text && left >= 0 && left + ADVANCE <= canvas->width; text++, left += ADVANCE)
        for (int y = 0; y < 5 * DOT; y++)
            for (int x = 0; x < 3 * DOT; x++)
                if (glyph_of(*text) >> (14 - 3 * (y / DOT) - x / DOT) & 1)
                    memset(ms_plane_row(canvas, top + y) + 4 * (left + x), 255, 4);
}

static void draw_scale(MsPlane *canvas, int top, const char *name, double full)
{
    int left = BORDER + ADVANCE * ((int)strlen(name) + 1), length = MIN(canvas->width - BORDER - left, 512);
    write_label(canvas, BORDER, top, name);
    for (int y = 0; y < BAR_HEIGHT; y++)
        for (int x = 0; x < length; x++)
            paint(canvas, left + x, top + y, x / (length - 1.0));
    for (int mark = 0; mark <= 2; mark++) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(text, sizeof text, "%.4g", full * mark / 2);
        write_label(canvas, left + (length - ADVANCE * (int)strlen(text)) * mark / 2,
                    top + BAR_HEIGHT + 2 * DOT, text);
    }
}

MsImage *ms_heatmap_render(const MsMap *map, double gain, GError **error)
{
    MsShape shape = {ms_format_plain(MS_SAMPLE_U8), MAX(map->width, LEAST_WIDTH), map->height + STRIP_HEIGHT};
    MsImage *image = ms_image_new(shape, error);
    if (!image)
        return NULL;
    image->channels = MS_RGB;
    image->space = MS_SPACE_SRGB;
    MsPlane *canvas = ms_image_plane(image, 0, 0);
    const MsMapScale *scale = ms_map_scale(map->kind);
    double full = scale->full / gain;
    static const guint8 ground[4] = {48, 48, 48, 255};
    for (int y = 0; y < shape.height; y++) {
        for (int x = 0; x < shape.width; x++) {
            if (x < map->width && y < map->height)
                paint(canvas, x, y, ms_map_value(map, x, y) / full);
            else
                memcpy(ms_plane_row(canvas, y) + 4 * x, ground, sizeof ground);
        }
    }
    draw_scale(canvas, map->height + BORDER, scale->name, full);
    return image;
}
