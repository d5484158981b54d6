/* EXR's parts, layers and windows, on files put together here byte by byte. */
#include "core/texture/source.h"
#include "tests/unit/picture/files.h"

#include <ImfCRgbaFile.h>

typedef struct {
    const char *name;     /* NULL in a file of one part */
    const char *channels; /* in byte order, between spaces; the nth holds n + 1 everywhere */
    gint32 data[4], display[4];
} Part;

static void add_int(GString *file, gint32 value)
{
    g_string_append_len(file, (const char *)&(gint32){GINT32_TO_LE(value)}, 4);
}

static void add_attribute(GString *file, const char *name, const char *type, gconstpointer value, gsize size)
{
    g_string_append_printf(file, "%s%c%s%c", name, 0, type, 0);
    add_int(file, (gint32)size);
    g_string_append_len(file, value, (gssize)size);
}

static int rows_of(const Part *part)
{
    return part->data[3] - part->data[1] + 1;
}

static void add_header(GString *file, const Part *part)
{
    g_autoptr(GString) list = g_string_new(NULL);
    g_auto(GStrv) names = g_strsplit(part->channels, " ", -1);
    for (char **name = names; *name; name++) {
        g_string_append_len(list, *name, (gssize)strlen(*name) + 1);
        g_string_append_len(list, "\2\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0", 16);
    }
    add_attribute(file, "channels", "chlist", list->str, list->len + 1);
    add_attribute(file, "compression", "compression", "", 1);
    add_attribute(file, "dataWindow", "box2i", part->data, sizeof part->data);
    add_attribute(file, "displayWindow", "box2i", part->display, sizeof part->display);
    if (part->name) {
        add_attribute(file, "name", "string", part->name, strlen(part->name));
        add_attribute(file, "type", "string", "scanlineimage", strlen("scanlineimage"));
        add_attribute(file, "chunkCount", "int", &(gint32){rows_of(part)}, 4);
    }
    g_string_append_c(file, 0);
}

static void add_row(GString *file, const Part *part, int y)
{
    g_auto(GStrv) names = g_strsplit(part->channels, " ", -1);
    int width = part->data[2] - part->data[0] + 1, samples = width * (int)g_strv_length(names);
    add_int(file, y);
    add_int(file, 4 * samples);
    for (int i = 0; i < samples; i++) {
        int channel = i / width;
        g_string_append_len(file, (const char *)&(float){(float)channel + 1}, 4);
    }
}

static GBytes *make_exr(const Part *parts, int count)
{
    GString *file = g_string_new("v/1\1");
    add_int(file, count > 1 ? 0x1002 : 2);
    gsize rows = 0;
    for (int i = 0; i < count; i++) {
        add_header(file, &parts[i]);
        rows += (gsize)rows_of(&parts[i]);
    }
    g_string_append_len(file, "", count > 1);
    gsize table = file->len;
    g_string_set_size(file, table + 8 * rows);
    for (int i = 0; i < count; i++) {
        for (int y = parts[i].data[1]; y <= parts[i].data[3]; y++, table += 8) {
            memcpy(file->str + table, &(guint64){GUINT64_TO_LE(file->len)}, 8);
            if (count > 1)
                add_int(file, i);
            add_row(file, &parts[i], y);
        }
    }
    return g_string_free_to_bytes(file);
}

static void assert_floats(const MsImage *image, int x, int y, const float expected[4])
{
    for (int c = 0; c < 4; c++)
        g_assert_cmpfloat(test_sample(image, 0, x, y, c), ==, expected[c]);
}

static void test_channels(void)
{
    static const struct {
        const char *channels, *part;
        float texel[4];
    } cases[] = {
        {"X Y Z", NULL, {1, 2, 3, 1}},
        {"a b g r", NULL, {4, 3, 2, 1}},
        {"G R", NULL, {2, 1, 0, 1}},
        {"Y Z", NULL, {1, 1, 1, 1}},
        {"Y Z", "Z", {2, 2, 2, 1}},
        {"A", NULL, {1, 1, 1, 1}},
        {"Z lit.B lit.G lit.R", NULL, {4, 3, 2, 1}},
        {"V.AO.B V.AO.G V.AO.R V.Combined.B V.Combined.G V.Combined.R", NULL, {6, 5, 4, 1}},
        {"V.AO.B V.AO.G V.AO.R V.Combined.B V.Combined.G V.Combined.R", "ao", {3, 2, 1, 1}},
        {"B G N.X N.Y N.Z R", "N", {3, 4, 5, 1}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("case %zu", i);
        g_autoptr(GBytes) file = make_exr(&(Part){NULL, cases[i].channels}, 1);
        g_autoptr(MsImage) image = ms_image_load_bytes(file, &(MsReading){cases[i].part}, NULL);
        assert_floats(image, 0, 0, cases[i].texel);
    }
}

static void test_parts(void)
{
    g_autoptr(GBytes) file = make_exr((Part[]){{"depth", "Z"}, {"lit", "B G R"}}, 2);
    g_autofree char *path = store_file("two.exr", file);
    MsPart part = MS_PART_ALL;
    g_autoptr(MsImage) finished = ms_source_open(path, part, test_cpu(), NULL);
    assert_floats(finished, 0, 0, (float[]){3, 2, 1, 1});
    g_assert_cmpstr(fact(finished, "parts"), ==, "depth, lit");
    g_assert_cmpuint(test_count_findings(finished, MS_NOTICE_REMARK), ==, 1);

    ms_part_set(&part, "part", "depth", NULL);
    g_autoptr(MsImage) depth = ms_source_open(path, part, test_cpu(), NULL);
    g_assert_cmpint(depth->channels, ==, MS_RED);
    g_assert_cmpuint(test_count_findings(depth, MS_NOTICE_REMARK), ==, 0);

    g_autoptr(GError) error = NULL;
    ms_part_set(&part, "part", "sheen", NULL);
    g_assert_null(ms_source_open(path, part, test_cpu(), &error));
    g_assert_nonnull(strstr(error->message, "depth, lit"));
    assert_truncation_fails(file);
}

static void test_windows(void)
{
    /* Inside the display window, across two of its edges, around it, and apart from it. */
    static const gint32 windows[][4] = {{11, 21, 11, 21}, {8, 21, 10, 30}, {5, 15, 20, 25}, {40, 0, 41, 2}};
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(windows); i++) {
        const gint32 *data = windows[i / 2];
        gboolean alpha = i % 2;
        Part part = {NULL, alpha ? "A Y" : "Y", {data[0], data[1], data[2], data[3]}, {10, 20, 12, 22}};
        g_autoptr(MsImage) image = read_picture(make_exr(&part, 1));
        g_assert_true(image->shape.width == 3 && image->shape.height == 3);
        for (int t = 0; t < 9; t++) {
            int x = 10 + t % 3, y = 20 + t / 3;
            gboolean inside = x >= data[0] && x <= data[2] && y >= data[1] && y <= data[3];
            float grey = inside ? 1 + (float)alpha : 0;
            assert_floats(image, t % 3, t / 3, (float[]){grey, grey, grey, inside || !alpha ? 1 : 0});
        }
    }
}

/* Its display window starts inside the first block of rows, and ends inside the last. */
static GByteArray *cropped_file(const MsImage *source, int compression)
{
    static const char attribute[] = "displayWindow\0box2i\0\x10\0\0";
    GByteArray *file =
        g_bytes_unref_to_array(exr_reference_write(source, IMF_WRITE_RGBA, compression, FALSE));
    guint at = 0;
    while (memcmp(file->data + at, attribute, sizeof attribute) != 0)
        at++;
    memcpy(file->data + at + sizeof attribute, (gint32[]){3, 5, 30, 34}, 4 * sizeof(gint32));
    return file;
}

/* Zipped rows are unpacked by our own code, and plain ones by OpenEXR. */
static void test_zipped_rows(void)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_F32, 37, 38, TRUE);
    g_autoptr(MsImage) plain =
        read_picture(g_byte_array_free_to_bytes(cropped_file(source, IMF_NO_COMPRESSION)));
    for (int zip = IMF_ZIPS_COMPRESSION; zip <= IMF_ZIP_COMPRESSION; zip++) {
        g_autoptr(GByteArray) file = cropped_file(source, zip);
        g_autoptr(MsImage) zipped = read_picture(g_bytes_new(file->data, file->len));
        test_assert_same(zipped, plain);
        file->data[file->len / 2] ^= 16;
        assert_refused(g_bytes_new(file->data, file->len), MS_ERROR_DAMAGED, "cannot be unpacked");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/picture/exr/channels", test_channels);
    g_test_add_func("/picture/exr/parts", test_parts);
    g_test_add_func("/picture/exr/windows", test_windows);
    g_test_add_func("/picture/exr/zipped-rows", test_zipped_rows);
    return g_test_run();
}
