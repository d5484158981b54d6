/* Whether ASTC is HDR shows only in its blocks. libastcenc is the judge: without its HDR profile, it
 * paints what is HDR in the error colour. */
#include "core/container/blocks.h"
#include "tests/unit/container/textures.h"

#include <math.h>

#define SIDE 12
#define BLOCKS 2500

static gboolean has_error_colour(const MsImage *decoded, int block)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        const guint8 *texel =
            ms_plane_row(ms_image_plane(decoded, 0, 0), i / SIDE) + 4 * (block * SIDE + i % SIDE);
        if (texel[0] >= 254 && texel[1] == 0 && texel[2] >= 254 && texel[3] >= 254)
            return TRUE;
    }
    return FALSE;
}

static void test_random_blocks(void)
{
    int counts[2] = {0}, unseen = 0;
    for (guint32 seed = 0; seed < 8; seed++) {
        g_autoptr(MsImage) as_ldr = test_noise("astc12x12", BLOCKS * SIDE, SIDE, seed);
        g_autoptr(MsImage) as_hdr = test_noise("astc12x12-hdr", BLOCKS * SIDE, SIDE, seed);
        g_autoptr(MsImage) ldr = test_decode(test_cpu(), as_ldr);
        g_autoptr(MsImage) hdr = test_decode(test_cpu(), as_hdr);
        g_autoptr(MsImage) one = test_noise("astc12x12", SIDE, SIDE, 0);
        for (int block = 0; block < BLOCKS; block++) {
            if (isnan(test_sample(hdr, 0, block * SIDE, 0, 0)))
                continue;
            memcpy(ms_image_plane(one, 0, 0)->data, ms_image_plane(as_ldr, 0, 0)->data + 16 * block, 16);
            gboolean found = ms_astc_has_hdr_blocks(one);
            counts[found]++;
            g_assert_true(found || !has_error_colour(ldr, block));
            unseen += found && !has_error_colour(ldr, block);
        }
    }
    /* A partition may have no texels, and then nothing shows its mode. */
    g_assert_cmpint(unseen, <, counts[TRUE] / 20);
    g_assert_cmpint(MIN(counts[0], counts[1]), >, 500);
}

static void test_encoded_pictures(void)
{
    for (int hdr = 0; hdr < 2; hdr++) {
        const char *format = hdr ? "astc6x6-hdr" : "astc6x6";
        g_autoptr(MsImage) artwork = test_artwork(hdr ? MS_SAMPLE_F32 : MS_SAMPLE_U8, 96, 96, TRUE);
        g_autoptr(MsImage) image = test_encode(test_cpu(), artwork, format, MS_QUALITY_NORMAL, NULL);
        g_autoptr(GByteArray) file = test_serialize("astc", image, NULL);
        g_autoptr(MsImage) back = test_parse(file);
        test_assert_same(back, image);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/astc/random-blocks", test_random_blocks);
    g_test_add_func("/astc/encoded-pictures", test_encoded_pictures);
    return g_test_run();
}
