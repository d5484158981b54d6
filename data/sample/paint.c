/* Paints the sample texture: an airlock door with smooth gradients, grain, saturated edges and
 * lettering, since each of them troubles a different format. Usage: paint-sample OUT.png */
#include "data/sample/lettering.h"

#include <math.h>
#include <png.h>
#include <stdint.h>
#include <stdio.h>

#define SIDE 1024

typedef struct {
    float r, g, b;
} Color;

/* Parts are stacked on it in turn; the relief is lit at the end, except where the surface glows. */
typedef struct {
    Color color;
    float height, glow;
} Surface;

static Color hex(uint32_t rgb)
{
    return (Color){(rgb >> 16) / 255.0f, (rgb >> 8 & 255) / 255.0f, (rgb & 255) / 255.0f};
}

static float unit(float value)
{
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

static float ease(float from, float to, float value)
{
    float t = unit((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static float blend(float a, float b, float t)
{
    return a + (b - a) * t;
}

static Color mix(Color a, Color b, float t)
{
    return (Color){blend(a.r, b.r, t), blend(a.g, b.g, t), blend(a.b, b.b, t)};
}

static Color scaled(Color color, float by)
{
    return (Color){color.r * by, color.g * by, color.b * by};
}

static float hash(int x, int y)
{
    uint32_t bits = (uint32_t)x * 0x9E3779B1u + (uint32_t)y * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 12) * 0x297A2D39u;
    return (bits >> 8) / 16777216.0f;
}

static float noise(float x, float y)
{
    int column = (int)floorf(x), row = (int)floorf(y);
    float across = ease(0, 1, x - column);
    return blend(blend(hash(column, row), hash(column + 1, row), across),
                 blend(hash(column, row + 1), hash(column + 1, row + 1), across), ease(0, 1, y - row));
}

static float clouds(float x, float y)
{
    float sum = 0;
    for (int octave = 1; octave <= 16; octave *= 2)
        sum += noise(x * octave + 7 * octave, y * octave) / octave;
    return sum / 1.9375f;
}

/* Signed distance to a rounded box about the origin. */
static float box(float x, float y, float half_width, float half_height, float radius)
{
    float dx = fabsf(x) - half_width + radius, dy = fabsf(y) - half_height + radius;
    return (dx > 0 && dy > 0 ? sqrtf(dx * dx + dy * dy) : dx > dy ? dx : dy) - radius;
}

static float inside(float distance)
{
    return unit(0.5f - distance);
}

/* Lays a bevelled part over the surface, with a contact shadow around it. */
static void stack(Surface *surface, float distance, float bevel, Surface part)
{
    surface->color = scaled(surface->color, blend(0.45f, 1, ease(-6, 4 + bevel, distance)));
    surface->color = mix(surface->color, part.color, inside(distance));
    surface->glow = blend(surface->glow, part.glow, inside(distance));
    surface->height += part.height * ease(0, -bevel, distance);
}

static Color worn(Color paint, float wear, float distance)
{
    float bare = wear + 0.2f * ease(14, 0, fabsf(distance));
    Color rusted = mix(paint, hex(0x8A4520), 0.85f * ease(0.6f, 0.72f, bare));
    return mix(scaled(rusted, 0.8f + 0.4f * wear), hex(0x9AA3A8), ease(0.74f, 0.76f, bare));
}

static Color landscape(float x, float y)
{
    Color color = mix(hex(0x120B45), hex(0xB02A8C), ease(-260, -10, y));
    color = mix(color, hex(0xFF9A3C), ease(-90, 90, y));
    color = mix(color, hex(0xFFFFFF),
                ease(0.997f, 1, hash((int)(x + SIDE), (int)(y + SIDE))) * ease(-40, -200, y));
    float sun = hypotf(x - 55, y - 20) - 62;
    color = mix(color, hex(0xFFD98A), 0.7f * expf(-fmaxf(sun, 0) / 55));
    color = mix(color, hex(0xFFF6D8), inside(sun));
    color = mix(color, mix(hex(0x7FF0E0), hex(0x1D2F8A), ease(-135, -75, x)),
                inside(hypotf(x + 105, y + 125) - 30));
    for (int ridge = 0; ridge < 4; ridge++) {
        float top = 125 + 42 * ridge - 150 * clouds(x / 130 + 11 * ridge, 3.3f * ridge);
        Color rock = mix(hex(0xC2477F), hex(0x0E0B2B), ridge / 3.0f);
        color =
            mix(color, mix(rock, hex(0xFF8A66), 0.3f * ease(0, 110, y - top) * (ridge < 3)), inside(top - y));
    }
    return color;
}

static void add_porthole(Surface *surface, float x, float y)
{
    float radius = hypotf(x, y), angle = atan2f(y, x);
    if (radius > 300)
        return;
    Color brass = mix(hex(0x8F6420), hex(0xF2CE72), 0.5f + 0.3f * sinf(2 * angle + 0.2f));
    stack(surface, radius - 272, 12, (Surface){scaled(brass, 0.85f + 0.25f * noise(radius, angle * 4)), 12});
    float sector = (float)M_PI / 8, turn = roundf(angle / sector) * sector;
    stack(surface, hypotf(x - 248 * cosf(turn), y - 248 * sinf(turn)) - 8, 6, (Surface){hex(0xD8DCE0), 5});
    stack(surface, radius - 224, 3, (Surface){landscape(x, y), 0, 1});
}

/* Thin traces of one hue on another at like brightness: the hardest case for ETC. */
static Color circuit(float x, float y)
{
    int column = (int)floorf(x / 12), row = (int)floorf(y / 12);
    float u = x - column * 12 - 6, v = y - row * 12 - 6, kind = hash(column, row);
    float trace = kind < 0.25f  ? fabsf(hypotf(u, v) - 3.2f)
                  : kind < 0.8f ? fabsf(u)
                                : fminf(fabsf(u), fabsf(v));
    return mix(hex(0x1230B8), hash(column, 5) < 0.6f ? hex(0xFF3040) : hex(0x20E070), inside(trace - 1.2f));
}

static void add_instruments(Surface *surface, float x, float y)
{
    static const uint32_t lamps[] = {0xFF2038, 0xFFB010, 0x20E858, 0x10C8FF, 0xE040FF};
    stack(surface, box(fabsf(x) - 368, y, 58, 200, 14), 6, (Surface){hex(0x20252C), 6});
    stack(surface, box(x - 368, y, 44, 186, 6), 2, (Surface){circuit(x, y), 0, 1});
    int lamp = (int)floorf(y / 76 + 2.5f);
    if (lamp < 0 || lamp > 4)
        return;
    float v = y - (lamp - 2) * 76, distance = hypotf(x + 368, v);
    Color glass = mix(hex(lamps[lamp]), hex(0xFFFFFF), 0.85f * ease(15, 0, hypotf(x + 375, v + 8)));
    surface->color = mix(surface->color, hex(lamps[lamp]), 0.7f * ease(44, 20, distance));
    stack(surface, distance - 25, 2, (Surface){scaled(glass, blend(1, 0.6f, ease(12, 25, distance))), 0, 1});
}

static void add_signs(Surface *surface, float x, float y, float wear)
{
    float plate = box(x, y + 366, 372, 62, 18);
    stack(surface, plate, 7, (Surface){worn(hex(0xC8282D), wear - 0.08f, plate), 7});
    stack(surface, lettering_distance("MIPSMITH", 70, x, y + 366) - 8, 3, (Surface){hex(0xFFF3DC), 2});

    float band = box(x, y - 372, 426, 54, 8), stripe = fabsf(fmodf(x + y + SIDE, 88) - 44) - 22;
    stack(surface, band, 5,
          (Surface){worn(mix(hex(0x1B1B20), hex(0xFFC414), inside(stripe)), wear, band), 4});
    stack(surface, box(x, y - 372, 170, 38, 8), 4, (Surface){hex(0x06222A), 3, 1});
    surface->color =
        mix(surface->color, hex(0x48F5E0), inside(lettering_distance("AIRLOCK 07", 24, x, y - 360) - 2));
    surface->color = mix(surface->color, hex(0xFF9A3C),
                         inside(lettering_distance("HANDLE EACH 4X4 BLOCK WITH CARE", 9, x, y - 391) - 0.7f));
}

/* From the middle of the texture. */
static Surface door(float x, float y)
{
    float wear = clouds(x / 60, y / 60), grain = noise(x / 1.5f, y / 1.5f);
    float panel = box(x, y, 456, 456, 36), seam = fabsf(fabsf(y) - 288);
    Surface surface = {scaled(hex(0x59636E), 0.7f + 0.25f * noise(x / 40, y) + 0.3f * wear), 0.25f * grain};
    Color paint = mix(hex(0x2AA5A8), hex(0x175A78), ease(-400, 500, y));
    stack(&surface, panel, 10, (Surface){worn(paint, wear, fminf(-panel, seam + 4)), -9 + wear});
    surface.height -= 3 * ease(4, 0, seam);
    float along = fminf(fabsf(x), fabsf(y)), out = fmaxf(fabsf(x), fabsf(y));
    stack(&surface, hypotf(out - 484, along - roundf(along / 96.8f) * 96.8f) - 11, 9,
          (Surface){hex(0xAAB2BA), 7});
    add_instruments(&surface, x, y);
    add_signs(&surface, x, y, wear);
    add_porthole(&surface, x, y);
    return surface;
}

int main(int argc, char **argv)
{
    static Surface above[SIDE + 1], row[SIDE + 1];
    static png_byte texels[SIDE][SIDE][3];
    if (argc != 2)
        return 2;
    for (int y = -1; y < SIDE; y++) {
        for (int x = 0; x <= SIDE; x++) {
            above[x] = row[x];
            row[x] = door(x - (SIDE + 1) / 2.0f, y - (SIDE - 1) / 2.0f);
            if (x == 0 || y < 0)
                continue;
            float slope = 0.6f * (row[x].height - row[x - 1].height) + row[x].height - above[x].height;
            Color color = scaled(row[x].color, blend(1 + 0.55f * tanhf(slope), 1, row[x].glow));
            texels[y][x - 1][0] = (png_byte)lroundf(255 * unit(color.r));
            texels[y][x - 1][1] = (png_byte)lroundf(255 * unit(color.g));
            texels[y][x - 1][2] = (png_byte)lroundf(255 * unit(color.b));
        }
    }
    png_image image = {.version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE, .format = PNG_FORMAT_RGB};
    if (png_image_write_to_file(&image, argv[1], 0, texels, 0, NULL))
        return 0;
    fprintf(stderr, "%s: %s\n", argv[1], image.message);
    return 1;
}
