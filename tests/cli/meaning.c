/* What a file's texels stand for survives conversion: its mips, tags, swizzle and range. */
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/support.h"

#include <lcms2.h>
#include <math.h>

static double json_number(CliOutcome *outcome, const char *key)
{
    g_autoptr(CliOutcome) owned = cli_outcome_demand(outcome, 0);
    return json_object_get_double_member_with_default(cli_outcome_json(owned), key, NAN);
}

static MsImage *load_texels(const char *folder, const char *name)
{
    g_autoptr(MsImage) blocks = test_load(folder, name);
    return test_decode(test_cpu(), blocks);
}

static void assert_same_texture(const char *folder, const char *a, const char *b)
{
    g_autoptr(MsImage) first = test_load(folder, a);
    g_autoptr(MsImage) second = test_load(folder, b);
    test_assert_same(first, second);
}

static MsSpace space_of(const char *folder, const char *name)
{
    g_autoptr(MsImage) image = test_load(folder, name);
    return image->space;
}

static void test_own_mips_are_kept(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) probe = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_U8), 16, 16, 3, 6}, NULL);
    for (int level = 0; level < 3; level++) {
        for (int face = 0; face < 6; face++) {
            MsPlane *plane = ms_image_plane(probe, level, face);
            for (gsize i = 0; i < ms_plane_size(plane); i++)
                plane->data[i] = (guint8)(i % 4 == 3 ? 255 : 50 + 70 * level);
        }
    }
    test_save(probe, folder, "probe.dds");
    cli_assert_notice(test_cli(folder, "convert", "probe.dds", "-o", "kept.ktx2", "--flip-y", NULL),
                      "were kept");
    g_autoptr(MsImage) kept = load_texels(folder, "kept.ktx2");
    g_assert_cmpint(kept->shape.levels, ==, 3);
    g_assert_cmpfloat_with_epsilon(test_sample(kept, 2, 0, 0, 0), 190, 1.5);

    const char *remakes[][2] = {{"--new-mips", "--flip-y"}, {"--max-size", "8"}};
    for (gsize i = 0; i < G_N_ELEMENTS(remakes); i++) {
        cli_assert_notice(
            test_cli(folder, "convert", "kept.ktx2", "-o", "new.dds", remakes[i][0], remakes[i][1], NULL),
            "were replaced");
        g_autoptr(MsImage) remade = load_texels(folder, "new.dds");
        g_assert_cmpint(remade->shape.levels, ==, 5 - (int)i);
        g_assert_cmpfloat_with_epsilon(test_sample(remade, 2, 0, 0, 0), 50, 1.5);
    }
    cli_assert_notice(test_cli(folder, "convert", "probe.dds", "-o", "x.pkm", "--face", "0", NULL),
                      "were dropped");

    test_cli_ok(folder, "convert", "--array", "probe.dds", "kept.ktx2", "-o", "array.dds", NULL);
    g_autoptr(MsImage) array = load_texels(folder, "array.dds");
    g_assert_cmpfloat_with_epsilon(ms_image_plane(array, 2, 11)->data[0], 190, 1.5);
    test_cli_ok(folder, "convert", "probe.dds", "-o", "top.dds", "--no-mips", NULL);
    cli_assert_notice(test_cli(folder, "convert", "--array", "top.dds", "probe.dds", "-o", "array.dds", NULL),
                      "top level of probe.dds");
    cli_assert_notice(test_cli(folder, "compare", "probe.dds", "kept.ktx2", NULL), "first face");
}

static void test_idle_edits_copy(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 32, 16, TRUE);
    test_save(art, folder, "art.png");
    test_cli_ok(folder, "convert", "art.png", "-o", "a.ktx2", "-f", "bc3", "--premultiply", NULL);
    test_cli_ok(folder, "convert", "a.ktx2", "-o", "b.ktx2", "--max-size", "32", "--pad", "power-of-2",
                "--premultiply", NULL);
    test_assert_same_file(folder, "a.ktx2", "b.ktx2");
}

static void test_srgb_tag(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 16, 16, FALSE);
    test_save(art, folder, "art.png");
    test_cli_ok(folder, "convert", "art.png", "-o", "tagged.ktx", "-f", "bc1", NULL);
    cli_assert_notice(test_cli(folder, "convert", "tagged.ktx", "-o", "wall.dds", NULL), "--dx10");
    test_cli_ok(folder, "convert", "tagged.ktx", "-o", "wall_orm.dds", NULL);
    test_cli_ok(folder, "convert", "tagged.ktx", "-o", "dx10.dds", "--dx10", NULL);
    g_assert_cmpint(space_of(folder, "dx10.dds"), ==, MS_SPACE_SRGB);

    cli_assert_notice(test_cli(folder, "convert", "wall.dds", "-o", "wall.ktx2", NULL), "role color");
    cli_assert_notice(test_cli(folder, "convert", "wall_orm.dds", "-o", "orm.ktx2", NULL), "role data");
    g_assert_cmpint(space_of(folder, "wall.ktx2"), ==, MS_SPACE_SRGB);
    g_assert_cmpint(space_of(folder, "orm.ktx2"), ==, MS_SPACE_LINEAR);
    assert_same_texture(folder, "tagged.ktx", "wall.ktx2");
}

static void test_premultiplied(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) veil = test_solid(8, 8, 0xc0804080);
    test_save(veil, folder, "veil.png");
    for (const char *const *role = (const char *const[]){"color", "data", NULL}; *role; role++) {
        test_cli_ok(folder, "convert", "veil.png", "-o", "x.dds", "-f", "bc3", "--premultiply", "--role",
                    *role, NULL);
        g_assert_cmpfloat(
            json_number(test_cli(folder, "compare", "veil.png", "x.dds", "--json", NULL), "max_error"), <=,
            3);
    }
    cli_assert_notice(test_cli(folder, "convert", "x.dds", "-o", "y.dds", "-f", "bc7", NULL),
                      "became straight");
    test_cli_ok(folder, "convert", "veil.png", "-o", "x.ktx", "--premultiply", NULL);
    cli_assert_notice(test_cli(folder, "convert", "x.ktx", "-o", "x.pkm", "--no-mips", NULL), "cannot mark");
    cli_assert_notice(test_cli(folder, "convert", "x.ktx", "-o", "x.astc", "--premultiply", NULL),
                      "cannot mark");
}

static char *folder_with_normals(void)
{
    char *folder = test_folder();
    g_autoptr(MsImage) slope = test_solid(8, 8, 0x9070fdff);
    test_save(slope, folder, "a_normal.png");
    return folder;
}

static void test_two_channel_normals(void)
{
    g_autofree char *folder = folder_with_normals();
    test_cli_ok(folder, "convert", "a_normal.png", "-o", "bc5.dds", NULL);
    cli_assert_notice(test_cli(folder, "convert", "bc5.dds", "-o", "xy.png", NULL), "--role normal");
    test_cli_ok(folder, "convert", "bc5.dds", "-o", "xyz.png", "--role", "normal", NULL);
    g_assert_cmpfloat(
        json_number(test_cli(folder, "compare", "a_normal.png", "xyz.png", "--json", NULL), "max_error"), <=,
        1);
    g_assert_cmpfloat(
        json_number(test_cli(folder, "compare", "bc5.dds", "a_normal.png", "--json", NULL), "angle_max_deg"),
        <, 1);

    test_cli_ok(folder, "convert", "bc5.dds", "-o", "flipped.dds", "--invert", "g", NULL);
    g_autoptr(MsImage) flipped = test_load(folder, "flipped.dds");
    g_assert_cmpstr(flipped->shape.format->name, ==, "bc5");

    g_autoptr(MsImage) level = test_noise("bc5s", 8, 8, 1);
    memset(ms_image_plane(level, 0, 0)->data, 0, ms_plane_size(ms_image_plane(level, 0, 0)));
    test_save(level, folder, "signed.dds");
    g_assert_cmpfloat(
        json_number(test_cli(folder, "convert", "signed.dds", "-o", "x.dds", "-f", "bc7", "--json", NULL),
                    "angle_max_deg"),
        <, 1);
    g_autoptr(MsImage) upright = load_texels(folder, "x.dds");
    g_assert_cmpfloat(test_sample(upright, 0, 0, 0, 2), >=, 254);
}

static void test_dxt5nm(void)
{
    g_autofree char *folder = folder_with_normals();
    g_autoptr(MsImage) stored = test_solid(8, 8, 0xff700090);
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), stored, "bc3", MS_QUALITY_NORMAL, NULL);
    strcpy(blocks->swizzle, "ag01");
    test_save(blocks, folder, "nm.dds");
    test_cli_ok(folder, "convert", "nm.dds", "-o", "nm.ktx2", NULL);
    test_cli_ok(folder, "convert", "nm.ktx2", "-o", "again.dds", NULL);
    test_assert_same_file(folder, "nm.dds", "again.dds");
    test_cli_ok(folder, "convert", "nm.dds", "-o", "nm.png", NULL);
    g_assert_cmpfloat(
        json_number(test_cli(folder, "compare", "a_normal.png", "nm.png", "--json", NULL), "max_error"), <=,
        1);
}

static void test_data_keeps_its_values_across_ranges(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) half = test_solid(4, 4, 0x808080ff);
    const struct {
        const char *picture, *floats;
        double value;
    } cases[] = {{"a_height.png", "a_height.exr", 128 / 255.0}, {"a_albedo.png", "a_albedo.exr", 0.21586}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_save(half, folder, cases[i].picture);
        test_cli_ok(folder, "convert", cases[i].picture, "-o", cases[i].floats, NULL);
        g_autoptr(MsImage) floats = test_load(folder, cases[i].floats);
        g_assert_cmpfloat_with_epsilon(test_sample(floats, 0, 0, 0, 0), cases[i].value, 0.001);
        for (const char *const *format = (const char *const[]){"auto", "bc6h", NULL}; *format; format++) {
            test_cli_ok(folder, "convert", cases[i].floats, "-o", "back.tga", "-f", *format, "--overwrite",
                        NULL);
            g_autoptr(MsImage) back = test_load(folder, "back.tga");
            g_assert_cmpfloat(test_sample(back, 0, 0, 0, 0), ==, 128);
        }
    }
    cli_assert_notice(test_cli(folder, "convert", "a_albedo.png", "-o", "x.dds", "-f", "bc4", NULL),
                      "role data");
}

static GBytes *linear_grey_profile(void)
{
    cmsToneCurve *curve = cmsBuildGamma(NULL, 1);
    cmsHPROFILE profile = cmsCreateGrayProfile(cmsD50_xyY(), curve);
    guint8 data[1024];
    cmsUInt32Number size = sizeof data;
    g_assert_true(cmsSaveProfileToMem(profile, data, &size));
    cmsCloseProfile(profile);
    cmsFreeToneCurve(curve);
    return g_bytes_new(data, size);
}

static void test_profiles(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) grey = test_solid(8, 8, 0x808080ff);
    grey->channels = MS_RED;
    grey->profile = linear_grey_profile();
    test_save(grey, folder, "a_albedo.png");
    cli_assert_notice(test_cli(folder, "convert", "a_albedo.png", "-o", "x.png", NULL), "converted to sRGB");
    cli_assert_notice(test_cli(folder, "convert", "a_albedo.png", "-o", "x.dds", "-f", "rgba8", NULL),
                      "converted to sRGB");
    g_autoptr(MsImage) converted = test_load(folder, "x.dds");
    g_assert_cmpfloat(test_sample(converted, 0, 0, 0, 0), ==, 188);
    g_autoptr(CliOutcome) compared = test_cli(folder, "compare", "a_albedo.png", "x.dds", "--json", NULL);
    g_assert_true(json_object_get_boolean_member(cli_outcome_json(compared), "identical"));
    g_assert_false(json_object_has_member(cli_outcome_json(compared), "psnr_alpha_db"));

    g_bytes_unref(grey->profile);
    grey->profile = g_bytes_new_take(g_strnfill(300, 'x'), 300);
    test_save(grey, folder, "spoilt.png");
    cli_assert_notice(test_cli(folder, "convert", "spoilt.png", "-o", "x.dds", NULL), "colour profile");
}

static void test_each_layer_has_its_own_profile(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) grey = test_solid(8, 8, 0x808080ff);
    grey->channels = MS_RED;
    test_save(grey, folder, "bare.png");
    grey->profile = linear_grey_profile();
    test_save(grey, folder, "linear.png");
    for (int i = 0; i < 4; i++) {
        const char *names[] = {"linear.png", "bare.png"};
        int tagged = i % 2, data = i / 2;
        test_cli_ok(folder, "convert", "--array", names[tagged], names[1 - tagged], "-o", "x.dds", "-f",
                    "rgba8", "--role", data ? "data" : "auto", NULL);
        g_autoptr(MsImage) array = test_load(folder, "x.dds");
        g_assert_cmpint(ms_image_plane(array, 1, tagged)->data[0], ==, data ? 128 : 188);
        g_assert_cmpint(ms_image_plane(array, 1, 1 - tagged)->data[0], ==, 128);
    }
}

static void test_exr_alpha_goes_by_role(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) stored = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), 1, 1}, NULL);
    const float texel[] = {0.2f, 0.4f, 0.1f, 0.5f};
    memcpy(ms_image_plane(stored, 0, 0)->data, texel, sizeof texel);
    stored->associated = TRUE;
    const char *const names[] = {"wall_orm.exr", "wall.exr"};
    for (int colour = 0; colour < 2; colour++) {
        test_save(stored, folder, names[colour]);
        test_cli_ok(folder, "convert", names[colour], "-o", "x.dds", "-f", "rgba16f", NULL);
        test_cli_ok(folder, "convert", names[colour], "-o", "x.exr", "--flip-y", "--overwrite", NULL);
        test_cli_ok(folder, "convert", names[colour], "-o", "x.png", "--overwrite", NULL);
        g_autoptr(MsImage) texture = load_texels(folder, "x.dds");
        g_autoptr(MsImage) exr = test_load(folder, "x.exr");
        g_autoptr(MsImage) png = test_load(folder, "x.png");
        for (int c = 0; c < 3; c++) {
            g_assert_cmpfloat_with_epsilon(test_sample(texture, 0, 0, 0, c), texel[c] * (colour ? 2 : 1),
                                           1e-3);
            g_assert_cmpfloat_with_epsilon(test_sample(exr, 0, 0, 0, c), texel[c], 1e-6);
        }
        g_assert_cmpfloat_with_epsilon(test_sample(png, 0, 0, 0, 0) / 65535, colour ? 0.665 : 0.2, 1e-3);
    }
    cli_assert_refused(test_cli(folder, "info", "wall.exr", "--part", "depth", NULL), 1, "no part");
    cli_assert_refused(test_cli(folder, "compare", "wall.exr", "x.dds", "--part", "depth", NULL), 1,
                       "no part");
    test_cli_ok(folder, "compare", "wall.exr", "x.dds", "--part", "rgba", NULL);
}

static void test_flipped_cubemap(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) strip = test_solid(2, 12, 0x000000ff);
    for (int y = 0; y < 12; y++)
        ms_plane_row(ms_image_plane(strip, 0, 0), y)[0] = (guint8)y;
    test_save(strip, folder, "strip.png");
    test_cli_ok(folder, "convert", "--cubemap", "strip.png", "--flip-y", "-o", "x.dds", "-f", "rgba8", NULL);
    g_autoptr(MsImage) cubemap = test_load(folder, "x.dds");
    static const int top_rows[] = {1, 3, 7, 5, 9, 11};
    for (int face = 0; face < 6; face++)
        g_assert_cmpint(ms_image_plane(cubemap, 0, face)->data[0], ==, top_rows[face]);
}

static void test_frames(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) still = test_solid(4, 4, 0x204060ff);
    test_save(still, folder, "still.png");
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(test_read(folder, "still.png"));
    static const char two_frames[] = "\0\0\0\x08"
                                     "acTL\0\0\0\x02\0\0\0\0\xf3\x8d\x93\x70";
    enum { AFTER_HEADER = 33 };
    g_autoptr(GString) animated = g_string_new_len((const char *)file->data, file->len);
    g_string_insert_len(animated, AFTER_HEADER, two_frames, sizeof two_frames - 1);
    test_write(folder, "animated.png", animated->str, (gssize)animated->len);
    cli_assert_notice(test_cli(folder, "convert", "animated.png", "-o", "x.dds", NULL), "2 pictures");
    cli_assert_notice(
        test_cli(folder, "convert", "--array", "still.png", "animated.png", "-o", "x.dds", NULL),
        "animated.png: the file holds 2");
    test_write(folder, "clip.y4m", "YUV4MPEG2 W1 H1 C444\nFRAME\nabc", -1);
    cli_assert_refused(test_cli(folder, "info", "clip.y4m", NULL), 1, "Y4M");
    test_write(folder, "frame.raw", "rgba", -1);
    cli_assert_notice(
        test_cli(folder, "convert", "frame.raw", "--raw", "rgba", "--size", "1x1", "-o", "x.ppm", NULL),
        "alpha was dropped");
}

static void test_compare_tells_of_clipping(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) sky = test_noise("rgba32f", 4, 4, 0);
    for (int i = 0; i < 64; i++)
        ((float *)ms_image_plane(sky, 0, 0)->data)[i] = i % 4 == 3 ? 1 : 8;
    test_save(sky, folder, "sky.exr");
    test_cli_ok(folder, "convert", "sky.exr", "-o", "sky.png", NULL);
    cli_assert_notice(test_cli(folder, "compare", "sky.exr", "sky.png", NULL), "clipped");

    for (int i = 0; i < 64; i++)
        ((float *)ms_image_plane(sky, 0, 0)->data)[i] = i % 4 == 3 ? 1 : 1.001f;
    test_save(sky, folder, "white.exr");
    g_autoptr(CliOutcome) white = test_cli(folder, "convert", "white.exr", "-o", "white.png", NULL);
    g_assert_cmpstr(cli_outcome_demand(white, 0)->err, ==, "");
}

static void test_one_bit_alpha_is_not_blamed_for_hidden_colour(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) leaf = test_solid(16, 16, 0xffffffff);
    memset(ms_image_plane(leaf, 0, 0)->data, 0, (gsize)4 * 16 * 6);
    test_save(leaf, folder, "leaf.png");
    for (const char *const *format = (const char *const[]){"bc1a", "etc2a1", NULL}; *format; format++)
        g_assert_cmpfloat(
            json_number(test_cli(folder, "convert", "leaf.png", "-o", "x.ktx", "-f", *format, "--json", NULL),
                        "max_error"),
            <=, 2);
}

static void test_bc1_black_stays_black(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) art = test_solid(8, 8, 0);
    for (int i = 0; i < 64; i++)
        ((guint32 *)ms_image_plane(art, 0, 0)->data)[i] = 0xff000000 | (i % 3 ? 0xff << 8 * (i % 3) : 0);
    test_save(art, folder, "art.png");
    static const char *const ways[][2] = {{"a.dds"}, {"b.dds", "--dx10"}, {"c.ktx"}, {"d.ktx2"}};
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        test_cli_ok(folder, "convert", "art.png", "-f", "bc1", "--no-mips", "--bc1-black", "-o", ways[i][0],
                    ways[i][1], NULL);
        g_autoptr(MsImage) texels = load_texels(folder, ways[i][0]);
        g_assert_cmpfloat(test_max_difference(art, texels, MS_RGBA), ==, 0);
    }
    /* A DDS file carries its author's word, and a KTX file needs none. */
    test_cli_ok(folder, "convert", "a.dds", "--dx10", "-o", "e.dds", NULL);
    assert_same_texture(folder, "a.dds", "e.dds");
    cli_assert_refused(test_cli(folder, "convert", "c.ktx", "-o", "f.dds", NULL), 1, "--bc1-black");
    test_cli_ok(folder, "convert", "c.ktx", "--bc1-black", "-o", "f.dds", NULL);
    assert_same_texture(folder, "a.dds", "f.dds");

    test_cli_ok(folder, "convert", "art.png", "-f", "bc3", "-o", "g.dds", NULL);
    test_cli_ok(folder, "convert", "art.png", "-f", "bc3", "--bc1-black", "-o", "h.dds", NULL);
    assert_same_texture(folder, "g.dds", "h.dds");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/meaning/own-mips-are-kept", test_own_mips_are_kept);
    g_test_add_func("/meaning/idle-edits-copy", test_idle_edits_copy);
    g_test_add_func("/meaning/bc1-black", test_bc1_black_stays_black);
    g_test_add_func("/meaning/srgb-tag", test_srgb_tag);
    g_test_add_func("/meaning/premultiplied", test_premultiplied);
    g_test_add_func("/meaning/two-channel-normals", test_two_channel_normals);
    g_test_add_func("/meaning/dxt5nm", test_dxt5nm);
    g_test_add_func("/meaning/data-across-ranges", test_data_keeps_its_values_across_ranges);
    g_test_add_func("/meaning/profiles", test_profiles);
    g_test_add_func("/meaning/each-layer-has-its-own-profile", test_each_layer_has_its_own_profile);
    g_test_add_func("/meaning/exr-alpha-goes-by-role", test_exr_alpha_goes_by_role);
    g_test_add_func("/meaning/flipped-cubemap", test_flipped_cubemap);
    g_test_add_func("/meaning/frames", test_frames);
    g_test_add_func("/meaning/compare-tells-of-clipping", test_compare_tells_of_clipping);
    g_test_add_func("/meaning/one-bit-alpha", test_one_bit_alpha_is_not_blamed_for_hidden_colour);
    return g_test_run();
}
