/* ETC1S files that basisu wrote, and our size and quality on real pictures. */
#include "core/picture/read.h"
#include "tests/unit/container/textures.h"

/* The MD5 of the RGBA that Binomial's transcoder gives, level by level and slice by slice. */
static const char *const files[][2] = {
    {"CesiumLogoFlat", "d12cd17a4bd0d5bad769c4c28ac00ea3"},
    {"alpha_simple_basis", "ee86378b3f56a3161372b1cee2478419"},
    {"kodim17_basis", "5b9ae7836690c70d7fc1ff2c5a1bfcdf"},
    {"ktx_document_basis", "be9a05c50e3273a2a011839d6e9de2f3"},
    {"r_reference_basis", "d32907a80038297d7654f53a4428158e"},
    {"rg_reference_basis", "eaf3111ce956871dce78e7ae0866425e"},
    {"supercomp_BLZE", "52e07ee8ed33ac9860d4d42b7fe2c19b"},
};

static void test_decodes_as_the_transcoder(void)
{
    g_autofree char *folder = test_sample_path("basis");
    for (gsize i = 0; folder && i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_strdup_printf("%s/%s.ktx2", folder, files[i][0]);
        g_autoptr(MsImage) blocks = ms_image_read(path, NULL, NULL, NULL);
        g_assert_nonnull(blocks);
        test_assert_problem(blocks, NULL);
        g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
        g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
        for (guint n = 0; n < decoded->planes->len; n++) {
            const MsPlane *plane = decoded->planes->pdata[n];
            g_checksum_update(sum, plane->data, (gssize)ms_plane_size(plane));
        }
        g_assert_cmpstr(g_checksum_get_string(sum), ==, files[i][1]);

        g_autoptr(GByteArray) copy = test_serialize("ktx2", blocks, NULL);
        g_autoptr(MsImage) back = test_parse(copy);
        test_assert_same(back, blocks);
        g_assert_cmpfloat(copy->len, <, 1.03 * g_ascii_strtod(test_fact(blocks, "actual_size"), NULL));
    }
}

typedef struct {
    const char *folder;
    int stride; /* every so many pictures */
    struct {
        double psnr, bits; /* means, at --rdo 0 and 50 */
    } floors[2];
} Floors;

static const Floors rows[] = {
    {"kodak", 6, {{33.57, 2.015}, {32.39, 1.375}}},
    {"color", 4, {{36.46, 1.33}, {34.96, 0.46}}},
    {"alpha", 2, {{34.54, 0.985}, {33.79, 0.63}}},
};

static void test_floors(gconstpointer data)
{
    const Floors *row = data;
    g_autofree char *folder = g_build_filename("corpus", row->folder, NULL);
    g_autoptr(GPtrArray) paths = test_sample_files(folder);
    const char *format = g_str_equal(row->folder, "alpha") ? "etc1s-alpha" : "etc1s";
    for (int level = 0; paths->len && level < 2; level++) {
        double psnr = 0, bits = 0, count = 0;
        EncodeParams params = MS_ENCODE_PARAMS_DEFAULT;
        params.rdo = 50 * level;
        for (guint i = 0; i < paths->len; i += (guint)row->stride, count++) {
            g_autoptr(MsImage) picture = ms_image_read(paths->pdata[i], NULL, NULL, NULL);
            g_autoptr(MsImage) blocks = test_encode(test_cpu(), picture, format, MS_QUALITY_NORMAL, &params);
            g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
            g_autoptr(GByteArray) file = test_serialize("ktx2", blocks, NULL);
            psnr += test_psnr(picture, decoded, blocks->channels);
            bits += 8.0 * file->len / picture->shape.width / picture->shape.height;
        }
        g_test_message("%.3f dB at %.3f bits", psnr / count, bits / count);
        g_assert_cmpfloat(psnr / count, >=, row->floors[level].psnr);
        g_assert_cmpfloat(bits / count, <=, row->floors[level].bits);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/etc1s/decodes-as-the-transcoder", test_decodes_as_the_transcoder);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *path = g_strconcat("/etc1s/floors/", rows[i].folder, NULL);
        g_test_add_data_func(path, &rows[i], test_floors);
    }
    return g_test_run();
}
