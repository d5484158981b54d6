/* Basis Universal files that basisu wrote. */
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
    {"color_grid_uastc_zstd", "2a837f2a22444a5c48a92867330ebc4b"},
    {"ktx_document_uastc_rdo4_zstd5", "cfd6e3b1c3acc470a1e71457de2812b9"},
    {"luminance_alpha_reference_uastc", "f3c6cae3063694aac13bb2fb892a5761"},
    {"r_reference_uastc", "b1f7e7ab157a68c13985e2adc664d1f3"},
    {"supercomp_UASTC_ZSTD", "d0ecd4d8ae36431ae0377e8b16838510"},
    {"valid_R8G8B8A8_SRGB_2D_UASTC_ZLIB_1", "674e03dc4acbb0ee9129070fd21bc258"},
    {"valid_R8G8_UNORM_2D_UASTC_ZSTD_1", "440dd11340fca5887debf288d136be5b"},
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
        if (blocks->shape.format->payload == MS_PAYLOAD_ETC1S)
            g_assert_cmpfloat(copy->len, <, 1.03 * g_ascii_strtod(test_fact(blocks, "actual_size"), NULL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/basis/decodes-as-the-transcoder", test_decodes_as_the_transcoder);
    return g_test_run();
}
