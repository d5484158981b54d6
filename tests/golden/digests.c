/* Holds the texels and blocks that mipsmith-cli writes to those in digests.txt, so that no refactoring,
 * compiler or port changes them unseen. `./dev digests` renews that file after a change that is meant.
 * What libraries compute is left out, since it differs between their releases: HDR ASTC and ICC profiles. */
#include "tests/golden/pictures.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/support.h"

#define DIGEST_LENGTH 16

static const char *const preparations[] = {
    "opaque.png",
    "even.png",
    "even.png --filter kaiser",
    "even.png --filter kaiser --edges wrap",
    "opaque.png --role data",
    "opaque.png --no-mips",
    "opaque.png --levels 3",
    "opaque.png --flip-y",
    "opaque.png --max-size 32",
    "opaque.png --resize multiple-of-4",
    "opaque.png --resize power-of-2",
    "opaque.png --pad multiple-of-4",
    "opaque.png --pad power-of-2",
    "glass.png",
    "glass.png --filter kaiser",
    "glass.png --premultiply",
    "glass.png --swizzle ag1r --invert g",
    "leaves.png",
    "leaves.png --alpha-cutoff 0.3 --edges wrap",
    "leaves.png --max-size 40",
    "rock_normal.png",
    "rock_normal.png --swizzle rg01 --role normal",
    "deep.png",
    "sky.exr",
    "strip.png --cubemap",
    "strip.png --cubemap --flip-y",
    "opaque.png glass.png --array",
    "strip.png --cubemap --prefilter",
    "globe.png --cubemap",
    "--pack rock_roughness.png even.png:g:invert 1 glass.png:a",
};

/* With the format left to Mipsmith, in each family. */
static const char *const guesses[] = {
    "opaque.png",         "glass.png",       "leaves.png", "rock_normal.png",
    "rock_roughness.png", "rock_height.png", "deep.png",
};

static const char *const others[] = {
    "sky.exr -o x.dds",
    "signed.exr --role data -o x.dds",
    "sky.exr -f rgba16f --filter kaiser -o x.ktx2",
    "opaque.png -f bc1 --weights perceptual -o x.dds",
    "opaque.png -f bc7 --weights perceptual -o x.dds",
    "opaque.png -f etc2 --weights perceptual -o x.ktx",
    "opaque.png -f astc6x6 --weights perceptual -o x.ktx",
    "rock_normal.png -f bc5 -o x.png",
    "rock_height.png -f bc4 -o x.dds",
    "globe.exr --cubemap --prefilter -f rgba16f -o x.ktx2",
    "--pack rock_height.png 0 opaque.png:b -o x.png",
    "sky.exr -o x.png",
    "opaque.png -o x.exr",
    "leaves.png -f bc1 --bc1-black -q best -o x.dds",
};

static void add_to_digest(GChecksum *sum, const MsImage *image)
{
    for (guint i = 0; i < image->planes->len; i++) {
        const MsPlane *plane = image->planes->pdata[i];
        for (int y = 0; y < plane->height; y++)
            g_checksum_update(sum, ms_plane_row(plane, y), (gssize)plane->width * plane->texel_size);
    }
}

/* The blocks and their decoding, and not the file, which names the release that wrote it. */
static void add_line(GString *lines, const char *folder, const char *format, ...) G_GNUC_PRINTF(3, 4);

static void add_line(GString *lines, const char *folder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *options = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *command = g_strconcat("convert --json --overwrite --device cpu ", options, NULL);
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    g_autoptr(CliOutcome) outcome = cli_outcome_demand(test_cli_words(folder, words), 0);
    JsonObject *json = cli_outcome_json(outcome);

    g_autoptr(MsImage) written = test_load(folder, json_object_get_string_member(json, "output"));
    g_autoptr(MsImage) decoded = test_decode(test_cpu(), written);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_to_digest(sum, written);
    add_to_digest(sum, decoded);
    double psnr = json_object_get_double_member_with_default(json, "psnr_db", 0);
    g_autofree char *figure = psnr ? g_strdup_printf("%.2f dB", psnr) : g_strdup("-");
    g_string_append_printf(lines, "%.*s %-9s %-4s %8s  %s\n", DIGEST_LENGTH, g_checksum_get_string(sum),
                           json_object_get_string_member(json, "format"),
                           written->space == MS_SPACE_SRGB ? "srgb" : "-", figure, options);
}

static const char *source_for(const MsFormat *format)
{
    if (format->flags & MS_FORMAT_SIGNED)
        return "signed.exr --role data";
    if (format->sample != MS_SAMPLE_U8)
        return format->sample == MS_SAMPLE_F32 ? "sky.exr" : "deep.png --role data";
    return format->channels & MS_ALPHA ? "glass.png" : "opaque.png";
}

static char *compute_lines(void)
{
    g_autofree char *folder = test_folder();
    golden_write_pictures(folder);
    GString *lines = g_string_new(NULL);
    for (const MsFormat *format = ms_formats; format->name; format++) {
        if (format->flags & MS_FORMAT_READ_ONLY ||
            (format->family == MS_FAMILY_ASTC && format->sample == MS_SAMPLE_F32))
            continue;
        for (MsQuality quality = 0; quality < (format->block_width > 1 ? MS_QUALITY_COUNT : 1); quality++)
            add_line(lines, folder, "%s -f %s -q %s -o x.ktx2", source_for(format), format->name,
                     ms_quality_name(quality));
        if (format->rdo.kernels[0])
            add_line(lines, folder, "%s -f %s --rdo 50 -o x.ktx2", source_for(format), format->name);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(preparations); i++)
        add_line(lines, folder, "%s -f rgba8 -o x.ktx2", preparations[i]);
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(guesses); i++)
        add_line(lines, folder, "%s -o x.%s", guesses[i / 2], i % 2 ? "ktx" : "dds");
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        add_line(lines, folder, "%s", others[i]);
    return g_string_free(lines, FALSE);
}

static void list_missing(const char *sign, const char *lines, const char *from)
{
    g_auto(GStrv) each = g_strsplit(lines, "\n", -1);
    for (char **line = each; *line; line++)
        if (!strstr(from, *line))
            g_test_message("%s %s", sign, *line);
}

static void test_digests(void)
{
    g_autofree char *path =
        g_build_filename(g_getenv("MIPSMITH_SOURCE_DIR"), "tests", "golden", "digests.txt", NULL);
    g_autofree char *computed = compute_lines(), *golden = NULL;
    if (g_getenv("MIPSMITH_RENEW_DIGESTS"))
        g_assert_true(g_file_set_contents(path, computed, -1, NULL));
    g_assert_true(g_file_get_contents(path, &golden, NULL, NULL));
    list_missing("-", golden, computed);
    list_missing("+", computed, golden);
    if (!g_str_equal(computed, golden))
        g_test_fail_printf("the output has changed; if that is meant, run ./dev digests");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/golden/digests", test_digests);
    return g_test_run();
}
