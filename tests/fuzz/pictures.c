/* The picture readers that we wrote, and our unpacking of what libtiff decodes. */
#include "tests/fuzz/fuzz.h"
#include "tests/unit/picture/files.h"

void fuzz_read(GBytes *input)
{
    /* OpenEXR answers a lack of memory with an exception, which the address sanitizer cannot throw. */
    if (g_bytes_get_size(input) >= 4 && memcmp(g_bytes_get_data(input, NULL), "v/1\1", 4) == 0)
        return;
    GError *error = NULL;
    MsImage *image = ms_image_read_bytes(input, NULL, &error);
    fuzz_check_outcome(image, error);
}

void fuzz_make_seeds(void)
{
    static const char *const types[] = {"png", "tga", "bmp", "bmp2", "psd", "psb",
                                        "pnm", "pam", "pfm", "hdr",  "tiff"};
    static const char *const options[] = {
        "-compress None",
        "-depth 8 -compress RLE -define tiff:tile-geometry=16x16",
        "-alpha off -depth 8 -colors 20 -type Palette -compress RLE",
        "-alpha off -monochrome",
        "-colorspace CMYK -interlace plane",
    };
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U16, 9, 5, TRUE);
    for (gsize type = 0; type < G_N_ELEMENTS(types); type++)
        for (gsize i = 0; i < G_N_ELEMENTS(options); i++)
            fuzz_add_seed(magick_write(source, options[i], types[type]));
    fuzz_add_seed(magick_write(source, "-define bmp:subtype=ARGB4444", "bmp"));
}
