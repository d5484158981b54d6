/* The material renderer's pixels, against values worked out here in doubles from glTF's specification. */
#include "core/measure/heatmap.h"
#include "tests/gui/harness.h"
#include "ui/paint/gl.h"
#include "ui/paint/render.h"

/* Odd, so that a pixel's middle lies on the axis. */
#define SIDE 33
#define MIDDLE 16

static GPtrArray *textures;
static guint8 pixels[SIDE][SIDE][4];

static MsGlHandle upload(MsImage *taken, gboolean srgb)
{
    g_autoptr(MsImage) image = taken;
    MsGlTexture *texture = ms_gl_texture_new(image, 0, srgb);
    while (!ms_gl_texture_upload(texture))
        continue;
    g_ptr_array_add(textures, texture);
    return texture->handle;
}

static MsSupply map_of(guint32 rgba, gboolean srgb, int channel)
{
    return (MsSupply){upload(test_solid(2, 2, rgba), srgb), MS_RGBA, channel};
}

/* Even, or with light from the faces whose bits are set alone. */
static MsGlHandle sky_of(float light, int faces)
{
    MsImage *sky = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), 4, 4, 1, 6}, NULL);
    for (int i = 0; i < 6 * 64; i++)
        ((float *)ms_image_plane(sky, 0, i / 64)->data)[i % 64] = faces >> i / 64 & 1 ? light : 0;
    return upload(sky, FALSE);
}

/* Straight at a face of the cube, which fills the picture. */
static MsShot facing(float sky_light)
{
    return (MsShot){.distance = 2, .sky = sky_of(sky_light, 63), MS_SOLID_CUBE, 0, 1, 1, 1, SIDE, SIDE};
}

static MsSurface surface_of(guint32 colour, guint32 orm)
{
    MsSurface surface = {.supplies[MS_TERM_COLOUR] = map_of(colour, TRUE, 0)};
    MsSupply packed = map_of(orm, FALSE, 0);
    for (packed.channel = 0; packed.channel < 3; packed.channel++)
        surface.supplies[MS_TERM_OCCLUSION + packed.channel] = packed;
    return surface;
}

static void read_pixels(const MsRendering *rendering)
{
    glBindFramebuffer(GL_FRAMEBUFFER, rendering->framebuffer);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    g_assert_cmpuint(glGetError(), ==, GL_NO_ERROR);
}

static void draw(MsShot shot, MsSurface surface)
{
    MsRendering rendering = {0};
    ms_render(&rendering, &shot, &surface);
    read_pixels(&rendering);
    ms_rendering_clear(&rendering);
}

static double linear(int byte)
{
    return byte <= 10 ? byte / 255.0 / 12.92 : pow((byte / 255.0 + 0.055) / 1.055, 2.4);
}

static double encoded(double light)
{
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

static void assert_middle(double red, double green, double blue)
{
    g_assert_cmpfloat_with_epsilon(pixels[MIDDLE][MIDDLE][0], encoded(red), 1.5);
    g_assert_cmpfloat_with_epsilon(pixels[MIDDLE][MIDDLE][1], encoded(green), 1.5);
    g_assert_cmpfloat_with_epsilon(pixels[MIDDLE][MIDDLE][2], encoded(blue), 1.5);
}

/* The light is below white, so that a gain would show as well as a loss. */
static void test_furnace(void)
{
    MsShot shot = facing(0.5f);
    shot.distance = 3.5;
    shot.view = (MsHeading){0.6, -0.3};
    for (shot.solid = 0; shot.solid < MS_SOLID_COUNT; shot.solid++) {
        for (guint32 i = 0; i < 9; i++) {
            draw(shot, surface_of(0xFFFFFFFF, 0xFF0000FF | i / 3 * 0x7F0000 | i % 3 * 0x7F00));
            for (int at = 0; at < SIDE * SIDE * 4; at++)
                g_assert_cmpfloat_with_epsilon(((guint8 *)pixels)[at], (at % 4 == 3 ? 255 : encoded(0.5)),
                                               1.1);
        }
        /* And there was something there. */
        draw(shot, surface_of(0x000000FF, 0xFFFF00FF));
        g_assert_cmpuint(pixels[MIDDLE][MIDDLE][0], <, 80);
    }
}

typedef struct {
    double x, y, z; /* right, up, and toward the viewer */
} Vector;

static double dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vector unit(Vector v)
{
    double length = sqrt(dot(v, v));
    return (Vector){v.x / length, v.y / length, v.z / length};
}

/* Appendix B's BRDF times the cosine, for a viewer along z. */
static double reflected(Vector n, Vector l, double colour, double roughness, double metal)
{
    Vector h = unit((Vector){l.x, l.y, l.z + 1});
    double a2 = pow(roughness, 4), nl = dot(n, l), nv = n.z;
    double d = a2 / G_PI / pow(pow(dot(n, h), 2) * (a2 - 1) + 1, 2);
    double g = 2 / (sqrt(1 + a2 * (1 / (nl * nl) - 1)) + sqrt(1 + a2 * (1 / (nv * nv) - 1)));
    double specular = d * g / (4 * nl * nv), schlick = pow(1 - h.z, 5), f = 0.04 + 0.96 * schlick;
    return nl * ((1 - metal) * ((1 - f) * colour / G_PI + f * specular) +
                 metal * specular * (colour + (1 - colour) * schlick));
}

static void assert_lit(Vector normal, double roughness, double metal)
{
    Vector n = unit(normal), l = {sin(0.5) * cos(0.4), sin(0.4), cos(0.5) * cos(0.4)};
    assert_middle(0.5 * reflected(n, l, linear(0xC0), roughness, metal),
                  0.5 * reflected(n, l, linear(0x80), roughness, metal),
                  0.5 * reflected(n, l, linear(0x20), roughness, metal));
}

static void test_known_light(void)
{
    MsShot shot = facing(0);
    shot.sun = (MsHeading){G_PI - 0.5, 0.4};
    shot.sunlight = 0.5f;
    double x = 0xB0 / 127.5 - 1, y = 0xA0 / 127.5 - 1;
    for (guint32 metal = 0; metal < 2; metal++) {
        MsSurface surface = surface_of(0xC08020FF, 0xFF9900FF | metal * 0xFF00);
        MsSupply *normal = &surface.supplies[MS_TERM_NORMAL];
        draw(shot, surface);
        assert_lit((Vector){0, 0, 1}, 0.6, metal);
        *normal = map_of(0xB0A0C0FF, FALSE, 0);
        draw(shot, surface);
        assert_lit((Vector){x, y, 0xC0 / 127.5 - 1}, 0.6, metal);
        normal->kept = MS_RG;
        normal->inverted = TRUE;
        surface.supplies[MS_TERM_ROUGHNESS].inverted = TRUE;
        draw(shot, surface);
        assert_lit((Vector){x, -y, sqrt(1 - x * x - y * y)}, 0.4, metal);
    }
}

/* Black plastic reflects so little that further bounces add nothing. */
static void test_sky_integral(void)
{
    double sum = 0;
    for (int i = 0; i < 1000; i++) {
        double z = (i + 0.5) / 1000;
        sum += reflected((Vector){0, 0, 1}, (Vector){sqrt(1 - z * z), 0, z}, 0, 0.8, 0) * 2 * G_PI / 1000;
    }
    draw(facing(4), surface_of(0x000000FF, 0xFFCC00FF));
    g_assert_cmpfloat_with_epsilon(linear(pixels[MIDDLE][MIDDLE][0]) / 4, sum, 0.06 * sum);

    MsShot shot = facing(0);
    shot.sky = sky_of(0.5f, 1 << 5);
    draw(shot, surface_of(0xFFFFFFFF, 0xFF00FFFF));
    assert_middle(0.5, 0.5, 0.5);
    shot.sky_turn = G_PI_2;
    draw(shot, surface_of(0xFFFFFFFF, 0xFF00FFFF));
    assert_middle(0, 0, 0);
}

static void test_sampling(void)
{
    MsShot dark = facing(0);
    MsSurface surface = {.supplies[MS_TERM_EMISSION] = map_of(0x806040FF, TRUE, 0)};
    draw(dark, surface);
    assert_middle(linear(0x80), linear(0x60), linear(0x40));
    surface.supplies[MS_TERM_EMISSION] = map_of(0x806040FF, FALSE, 0);
    draw(dark, surface);
    assert_middle(0x80 / 255.0, 0x60 / 255.0, 0x40 / 255.0);
    surface.supplies[MS_TERM_EMISSION].kept = MS_RED;
    draw(dark, surface);
    assert_middle(0x80 / 255.0, 0, 0);

    MsImage *words = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_U16), 1, 1}, NULL);
    memcpy(ms_image_plane(words, 0, 0)->data, (guint16[]){0x8080, 0x6060, 0x4040, 0xFFFF}, 8);
    surface.supplies[MS_TERM_EMISSION] = (MsSupply){upload(words, TRUE), MS_RGBA};
    draw(dark, surface);
    assert_middle(linear(0x80), linear(0x60), linear(0x40));

    /* Occlusion is in green here, which a one-channel format does not have. */
    surface = surface_of(0xFFFFFFFF, 0x808000FF);
    surface.supplies[MS_TERM_OCCLUSION].channel = 1;
    draw(facing(0.5f), surface);
    assert_middle(64 / 255.0, 64 / 255.0, 64 / 255.0);
    surface.supplies[MS_TERM_OCCLUSION].kept = MS_RED;
    draw(facing(0.5f), surface);
    assert_middle(0, 0, 0);
}

/* The top level is red and opaque, and the mips are green and fail the alpha test. */
static void test_mips(void)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_U8), 8, 8, 4}, NULL);
    for (int level = 0; level < 4; level++)
        for (int i = 0; i < 64 >> 2 * level; i++)
            memcpy(ms_image_plane(image, level, 0)->data + 4 * i, level ? "\0\x80\0\x70" : "\x80\0\0\xFF", 4);
    MsSupply map = {upload(image, TRUE), MS_RGBA, 3};
    MsSurface surface = {.supplies[MS_TERM_EMISSION] = map};
    MsShot shot = facing(0);
    shot.solid = MS_SOLID_FLOOR;
    shot.view.pitch = -0.25;
    draw(shot, surface);
    g_assert_cmpmem(pixels[0][MIDDLE], 3, "\x80\0\0", 3);
    g_assert_cmpmem(pixels[MIDDLE + 8][MIDDLE], 3, "\0\x80\0", 3);
    surface.supplies[MS_TERM_OPACITY] = map;
    surface.cutoff = 0.5f;
    draw(shot, surface);
    g_assert_cmpmem(pixels[0][MIDDLE], 3, "\x80\0\0", 3);
    g_assert_cmpmem(pixels[MIDDLE + 8][MIDDLE], 3, "\0\0\0", 3);
}

static void draw_heat(MsShot shot, MsSurface original, MsSurface other)
{
    MsRendering renderings[3] = {0};
    for (int i = 0; i < 3; i++)
        ms_render(&renderings[i], &shot, i ? &other : &original);
    glBindFramebuffer(GL_FRAMEBUFFER, renderings[2].framebuffer);
    ms_rendering_show(&renderings[1], &renderings[0], 0, 1, 32);
    read_pixels(&renderings[2]);
    for (int i = 0; i < 3; i++)
        ms_rendering_clear(&renderings[i]);
}

static MsSurface rugged(void)
{
    MsSurface surface = {0};
    for (MsTerm term = 0; term < MS_TERM_COUNT; term++)
        surface.supplies[term] = (MsSupply){upload(test_noise("rgba8", 16, 16, term), FALSE), MS_RGBA};
    return surface;
}

static void test_heat(void)
{
    MsShot shot = facing(0.3f);
    shot.solid = MS_SOLID_SPHERE;
    shot.sun.yaw = 2.5;
    shot.sunlight = 2;
    draw_heat(shot, rugged(), rugged());
    for (int at = 0; at < SIDE * SIDE; at++)
        g_assert_cmpmem(pixels[at / SIDE][at % SIDE], 3, ms_heat_colors(), 3);
    /* Eight steps of 255 are a quarter of the scale. */
    draw_heat(facing(0), (MsSurface){.supplies[MS_TERM_EMISSION] = map_of(0x806040FF, TRUE, 0)},
              (MsSurface){.supplies[MS_TERM_EMISSION] = map_of(0x826048FF, TRUE, 0)});
    g_assert_cmpmem(pixels[MIDDLE][MIDDLE], 3, ms_heat_colors() + 4 * 64, 3);
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    g_assert_true(ms_render_works());
    textures = g_ptr_array_new();
    g_test_add_func("/rendering/white-furnace", test_furnace);
    g_test_add_func("/rendering/known-light", test_known_light);
    g_test_add_func("/rendering/sky-integral", test_sky_integral);
    g_test_add_func("/rendering/sampling", test_sampling);
    g_test_add_func("/rendering/mips", test_mips);
    g_test_add_func("/rendering/heat", test_heat);
    return gui_run();
}
