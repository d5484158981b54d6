/* That a target's file is one its engine loads, judged by the bytes of the header. */
#include "core/container/bytes.h"
#include "tests/cli/batch_common.h"

#include <math.h>

enum { DDS_FOURCC = 84, DDS_DXGI = 128, KTX_CODE = 28, KTX2_CODE = 12 };

#define FOURCC(text) \
    ((guint32)(text)[0] | (guint32)(text)[1] << 8 | (guint32)(text)[2] << 16 | (guint32)(text)[3] << 24)

static void save_floats(const char *folder, const char *name, float scale, float offset)
{
    g_autoptr(MsImage) image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), 16, 16}, NULL);
    image->channels = MS_RGB;
    for (int y = 0; y < 16; y++) {
        float *row = (float *)ms_plane_row(ms_image_plane(image, 0, 0), y);
        for (int x = 0; x < 16; x++)
            for (int c = 0; c < 4; c++)
                row[4 * x + c] = c == 3 ? 1 : offset + scale * (float)(x + y * c) / 45;
    }
    test_save(image, folder, name);
}

static char *new_sources(void)
{
    char *folder = test_folder();
    g_autoptr(MsImage) glass = test_artwork(MS_SAMPLE_U8, 16, 16, TRUE),
                       normal = test_solid(16, 16, 0x80a0f8ff);
    test_save(glass, folder, "glass.png");
    test_save(normal, folder, "wall_Normal_DirectX.png");
    test_save(normal, folder, "wall_Normal_OpenGL.png");
    paint(folder, "rock.png", 16, 16, 0);
    paint(folder, "odd.png", 21, 13, 0);
    paint(folder, "even.png", 18, 14, 0);
    save_floats(folder, "sky.exr", 8, 0.1f);
    save_floats(folder, "ear_vector_displacement.exr", 4, -2);
    test_write(folder, "terrain_height.pgm",
               "P2 4 4 65535 30000 30010 30020 30030 30040 30050 30060 30070 "
               "30080 30090 30100 30110 30120 30130 30140 30150\n",
               -1);
    test_cli_ok(folder, "convert", "--cubemap", "rock.png", "rock.png", "rock.png", "rock.png", "rock.png",
                "rock.png", "-o", "cube.ktx2", "-f", "bc7", "-q", "fast", "--device=cpu", NULL);
    return folder;
}

static guint32 word_in(const char *folder, const char *name, gsize offset)
{
    g_autoptr(GBytes) file = test_read(folder, name);
    return ms_le32((const guint8 *)g_bytes_get_data(file, NULL) + offset);
}

static void test_writes_what_loads(void)
{
    g_autofree char *folder = new_sources();
    const struct {
        const char *words, *file;
        gsize offset;
        guint32 code;
        const char *notice;
    } cases[] = {
        {"glass.png -t raylib --premultiply", "glass.dds", DDS_FOURCC, FOURCC("DXT5"), "not marked"},
        {"rock.png -t raylib --dx10", "rock.dds", DDS_FOURCC, FOURCC("DXT1"), "legacy header"},
        {"rock.png -t raylib -f etc2", "rock.ktx", KTX_CODE, 0x9274, "not tagged"},
        {"even.png -t raylib", "even.dds", DDS_FOURCC + 4, 32, "not compressed"},
        {"glass.png -t threejs --container dds --premultiply", "glass.dds", DDS_FOURCC, FOURCC("DXT5"),
         "not marked"},
        {"sky.exr -t threejs", "sky.dds", DDS_DXGI, 95, "a DDS file"},
        {"rock.png -t threejs -f etc2", "rock.ktx2", KTX2_CODE, 148},
        {"rock.png -t threejs -f etc2 --role data", "rock.ktx", KTX_CODE, 0x9274, "a KTX file"},
        {"glass.png -t threejs -f bc3", "glass.ktx2", KTX2_CODE, 138},
        {"cube.ktx2 -t threejs", "cube.ktx2", KTX2_CODE, 146},
        {"even.png -t godot", "even.dds", DDS_DXGI, 99, "Godot warns"},
        {"odd.png -t godot", "odd.ktx2", KTX2_CODE, 145, "a KTX2 file"},
        {"rock.png -t godot --container ktx", "rock.ktx", KTX_CODE, 0x9274, "not tagged"},
        {"rock.png -t godot -f astc4x4", "rock.ktx2", KTX2_CODE, 158},
        {"cube.ktx2 -t bevy --container dds", "cube.dds", DDS_FOURCC, FOURCC("DXT1")},
        {"odd.png -t unity", "odd.dds", DDS_FOURCC + 4, 32, "not compressed"},
        {"odd.png -t unity --pad multiple-of-4", "odd.dds", DDS_DXGI, 99},
        {"terrain_height.pgm -t desktop", "terrain_height.dds", DDS_DXGI, 56},
        {"terrain_height.pgm -t godot", "terrain_height.dds", DDS_DXGI, 56, "older releases"},
        {"terrain_height.pgm -t bevy", "terrain_height.ktx2", KTX2_CODE, 70},
        {"terrain_height.pgm -t threejs", "terrain_height.ktx2", KTX2_CODE, 139, "heights"},
        {"terrain_height.pgm -t mobile", "terrain_height.ktx", KTX_CODE, 0x9270},
        {"terrain_height.pgm -t mobile-astc", "terrain_height.ktx2", KTX2_CODE, 153},
        {"ear_vector_displacement.exr -t godot", "ear_vector_displacement.dds", DDS_DXGI, 96},
        {"ear_vector_displacement.exr -t threejs", "ear_vector_displacement.dds", DDS_DXGI, 96},
        {"ear_vector_displacement.exr -t unity", "ear_vector_displacement.dds", DDS_FOURCC, 113},
        {"ear_vector_displacement.exr -t mobile-astc", "ear_vector_displacement.ktx2", KTX2_CODE, 97},
        {"sky.exr -t mobile", "sky.ktx", KTX_CODE, 0x8C3D},
        {"sky.exr -t threejs --container ktx2", "sky.ktx2", KTX2_CODE, 123},
        {"odd.png -t gltf -f uastc", "odd.ktx2", KTX2_CODE, 0, "resized to 20x12"},
        {"rock.png -t mobile-astc", "rock.ktx2", KTX2_CODE, 158},
        {"wall_Normal_OpenGL.png -t mobile-astc -f eac-rg", "wall_Normal_OpenGL.ktx2", KTX2_CODE, 155},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = g_strdup_printf("%s -q fast -o %d/", cases[i].words, (int)i);
        g_autofree char *dry = g_strconcat(words, " --dry-run", NULL),
                        *file = g_strdup_printf("%d/%s", (int)i, cases[i].file);
        g_test_message("%s", words);
        g_autoptr(CliOutcome) plan = convert_batch(folder, dry, 0), done = convert_batch(folder, words, 0),
                              again = convert_batch(folder, words, 0);
        g_assert_cmphex(word_in(folder, file, cases[i].offset), ==, cases[i].code);
        g_assert_true(!cases[i].notice || strstr(done->out, cases[i].notice));
        g_assert_cmpstr(text_in(plan, file, "format"), ==, text_in(done, file, "format"));
        g_assert_cmpstr(text_in(again, file, "state"), ==, "unchanged");
        g_assert_cmpstr(text_in(again, file, "command"), ==, text_in(done, file, "command"));

        g_autoptr(GBytes) expected = test_read(folder, file);
        g_autofree char *command = g_strconcat(
            text_in(done, file, "command") + strlen("mipsmith-cli convert "), " --overwrite", NULL);
        test_write(folder, file, "", 0);
        g_assert_cmpint(finish_convert(start_convert(folder, command, NULL), NULL), ==, 0);
        g_autoptr(GBytes) alone = test_read(folder, file);
        g_assert_true(g_bytes_equal(alone, expected));
    }
}

static void test_refuses_what_cannot(void)
{
    g_autofree char *folder = new_sources();
    const char *cases[][2] = {
        {"even.png -t raylib -f bc1", "not a multiple"},
        {"even.png -t unity -f bc7", "not a multiple"},
        {"even.png -t bevy -f bc7", "not a multiple"},
        {"rock.png -t raylib -f bc7", "does not load BC7"},
        {"terrain_height.pgm -t threejs -f r16", "does not load R16"},
        {"rock.png -t godot -f bc5s", "does not load BC5 signed"},
        {"rock.png -t godot --levels 2", "stop before 1x1"},
        {"ear_vector_displacement.exr -t raylib", "keeps its range"},
        {"sky.exr -t raylib", "keeps its range"},
        {"sky.exr -t threejs -f astc4x4", "does not load ASTC 4x4 HDR"},
        {"rock.png -t threejs -f etc2 --role data --container ktx2",
         "only as sRGB colour; choose the container ktx"},
        {"rock.png -t threejs --container dds -f bc5", "does not load BC5"},
        {"odd.png -t godot --container dds -f bc7", "choose the container ktx2"},
        {"glass.png -t godot -f etc2a1", "does not load ETC2 RGB+A1"},
        {"rock.png -t godot -f astc6x6", "does not load ASTC 6x6"},
        {"cube.ktx2 -t bevy --container dds -f bc7", "choose the container ktx2"},
        {"cube.ktx2 -t gltf", "does not load a cubemap from KTX2"},
        {"rock.png -t bevy --container pkm", "does not load PKM"},
    };
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = g_strconcat(cases[i / 2][0], " -o out/", i % 2 ? " --dry-run" : "", NULL);
        g_autoptr(CliOutcome) outcome = convert_batch(folder, words, 1);
        g_test_message("%s: %s", words, outcome->err);
        g_assert_nonnull(strstr(outcome->err, cases[i / 2][1]));
    }
    g_assert_cmpint(count_files(folder, "out"), ==, 0);
}

static void test_green_points_the_engines_way(void)
{
    g_autofree char *folder = new_sources();
    const struct {
        const char *words, *file;
        gboolean inverted, said;
    } cases[] = {
        {"wall_Normal_DirectX.png -o a/ -t godot", "a/wall_Normal_DirectX.dds", TRUE, TRUE},
        {"wall_Normal_DirectX.png -o b/ -t godot --invert g", "b/wall_Normal_DirectX.dds", TRUE},
        {"wall_Normal_DirectX.png -o c/ -t godot --invert none", "c/wall_Normal_DirectX.dds"},
        {"wall_Normal_DirectX.png -o one.dds -t godot --invert none", "one.dds"},
        {"wall_Normal_DirectX.png -o two.dds -t godot", "two.dds", TRUE, TRUE},
        {"wall_Normal_DirectX.png -o d/ -t desktop", "d/wall_Normal_DirectX.dds"},
        {"wall_Normal_OpenGL.png -o e/ -t godot", "e/wall_Normal_OpenGL.dds"},
        {"a/wall_Normal_DirectX.dds -o f/ -t bevy", "f/wall_Normal_DirectX.ktx2", TRUE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CliOutcome) outcome = convert_batch(folder, cases[i].words, 0);
        g_assert_cmpint(strstr(outcome->out, "green was inverted") != NULL, ==, cases[i].said);
        test_cli_ok(folder, "convert", cases[i].file, "-o", "back.png", "--overwrite", "--device=cpu", NULL);
        g_autoptr(MsImage) back = test_load(folder, "back.png");
        g_assert_cmpint(ABS(ms_image_plane(back, 0, 0)->data[1] - (cases[i].inverted ? 0x5f : 0xa0)), <=, 2);
    }
}

static void test_blocks_survive_a_change_of_container(void)
{
    g_autofree char *folder = new_sources();
    test_cli_ok(folder, "convert", "odd.png", "-o", "odd.dds", "-f", "bc7", "--device=cpu", NULL);
    g_assert_cmpint(convert_and_count(folder, "odd.dds -o out/ -t godot", 0, "written"), ==, 1);
    test_cli_ok(folder, "convert", "odd.dds", "-o", "before.png", "--device=cpu", NULL);
    test_cli_ok(folder, "convert", "out/odd.ktx2", "-o", "after.png", "--device=cpu", NULL);
    g_autoptr(MsImage) before = test_load(folder, "before.png"), after = test_load(folder, "after.png");
    g_assert_true(isinf(test_psnr(before, after, MS_RGBA)));
}

/* Each of these is not the size, the way up or the shape of its source. */
static void test_reports_show_what_targets_changed(void)
{
    g_autofree char *folder = new_sources();
    paint(folder, "wide.png", 32, 16, 0);
    const struct {
        const char *words;
        guint cards;
    } cases[] = {{"odd.png -t gltf", 1},
                 {"rock.png -t unity,mobile --max-size 8", 2},
                 {"odd.png -t desktop --max-size 10 --pad power-of-2 --dry-run --budget 1", 1},
                 {"wide.png --cubemap --prefilter -t desktop", 1}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = g_strconcat(cases[i].words, " -q fast -o out/ --report r.html", NULL);
        cli_outcome_free(convert_batch(folder, words, 0));
        g_autoptr(GBytes) bytes = test_read(folder, "r.html");
        g_autofree char *page = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        g_auto(GStrv) cards = g_strsplit(page, "<article>", -1);
        g_auto(GStrv) icons = g_strsplit(page, "class=\"icon\"><img", -1);
        g_assert_cmpuint(g_strv_length(cards) - 1, ==, cases[i].cards);
        g_assert_cmpuint(g_strv_length(icons) - 1, ==, cases[i].cards);
    }
}

/* The bytes that went through the encoder. */
static gint64 encoded_bytes(const char *folder, const char *words)
{
    g_autoptr(CliOutcome) outcome = convert_batch(folder, words, 0);
    JsonArray *steps = json_object_get_array_member(cli_outcome_json(outcome), "timeline");
    for (guint i = 0; i < json_array_get_length(steps); i++)
        if (g_str_equal(json_object_get_string_member(json_array_get_object_element(steps, i), "step"),
                        "bc7_fast"))
            return json_object_get_int_member(json_array_get_object_element(steps, i), "bytes");
    g_assert_not_reached();
}

static void test_targets_share_blocks(void)
{
    g_autofree char *folder = test_folder();
    paint(folder, "rock.png", 16, 16, 0);
    gint64 once = encoded_bytes(folder, "rock.png -q fast --timings -o one/ -t bevy");
    g_assert_cmpint(encoded_bytes(folder, "rock.png -q fast --timings -o flipped/ -t unity"), ==, once);
    g_assert_cmpint(encoded_bytes(folder, "rock.png -q fast --timings -o all/ -t desktop,mobile,unity,bevy"),
                    ==, 2 * once);
    test_assert_same_file(folder, "all/bevy/rock.ktx2", "one/rock.ktx2");
    test_assert_same_file(folder, "all/unity/rock.dds", "flipped/rock.dds");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/targets/writes-what-loads", test_writes_what_loads);
    g_test_add_func("/targets/refuses-what-cannot", test_refuses_what_cannot);
    g_test_add_func("/targets/green-points-the-engines-way", test_green_points_the_engines_way);
    g_test_add_func("/targets/blocks-survive-a-change-of-container",
                    test_blocks_survive_a_change_of_container);
    g_test_add_func("/targets/reports-show-what-targets-changed", test_reports_show_what_targets_changed);
    g_test_add_func("/targets/targets-share-blocks", test_targets_share_blocks);
    return g_test_run();
}
