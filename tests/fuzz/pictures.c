/* The picture readers that we wrote, and our unpacking of what libtiff and OpenEXR read. */
#include "core/container/reader.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/picture/files.h"

static GBytes *sound_exr(void)
{
    static GBytes *file;
    if (!file) {
        g_autoptr(MsImage) floats = test_artwork(MS_SAMPLE_F32, 9, 20, TRUE);
        file = write_picture(floats, "a.exr");
    }
    return file;
}

/* OpenEXR answers a header that asks for too much memory with an exception, which the address sanitizer
 * cannot throw. So an EXR file gets the seed's header, and the rest is left to reach our unpacking of rows.
 */
static GBytes *with_sound_header(GBytes *input)
{
    gsize size, header_size = 0;
    const guint8 *bytes = g_bytes_get_data(input, &size), *sound = g_bytes_get_data(sound_exr(), NULL);
    if (size < 4 || memcmp(bytes, sound, 4) != 0)
        return g_bytes_ref(input);
    /* After the header come the places of its two blocks of rows, and then the first of those. */
    while (ms_le32(sound + header_size) != header_size + 16)
        header_size++;
    GByteArray *file = g_byte_array_append(g_byte_array_new(), sound, (guint)header_size);
    if (size > header_size)
        g_byte_array_append(file, bytes + header_size, (guint)(size - header_size));
    return g_byte_array_free_to_bytes(file);
}

void fuzz_read(GBytes *input)
{
    g_autoptr(GBytes) file = with_sound_header(input);
    GError *error = NULL;
    MsImage *image = ms_image_read_bytes(file, NULL, &error);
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
    fuzz_add_seed(g_bytes_ref(sound_exr()));
}
