#include "tests/support/mesa.h"

#include <GL/glcorearb.h>
#include <math.h>

#define GL(type, name) ((type)test_mesa_function(#name))

void test_mesa_start(void)
{
    static gboolean started;
    if (!started)
        test_open_gl();
    started = TRUE;
    g_assert_cmpstr((const char *)GL(PFNGLGETSTRINGPROC, glGetString)(GL_RENDERER), ==, "softpipe");
}

static void store_texel(const MsFormat *format, const float *texel, guint8 *data, gsize index)
{
    for (gsize c = 0; c < 4; c++) {
        double value = texel[format->channels == MS_RED && c < 3 ? 0 : c];
        if (format->sample == MS_SAMPLE_F32) {
            ((float *)data)[4 * index + c] = (float)value;
            continue;
        }
        if (format->flags & MS_FORMAT_SIGNED)
            value = (value + 1) / 2;
        if (format->sample == MS_SAMPLE_U8)
            data[4 * index + c] = (guint8)lround(value * 255);
        else
            ((guint16 *)data)[4 * index + c] = (guint16)lround(value * 65535);
    }
}

MsImage *test_mesa_decode(const MsImage *encoded)
{
    test_mesa_start();
    const MsFormat *format = encoded->shape.format;
    const MsPlane *blocks = ms_image_plane(encoded, 0, 0);
    int width = encoded->shape.width, height = encoded->shape.height;
    /* Desktop GL has ETC1 only as a subset of ETC2. */
    GLenum code = g_str_equal(format->name, "etc1") ? GL_COMPRESSED_RGB8_ETC2 : format->gl.linear;
    /* ASTC alone decodes to other bytes when it is sRGB. */
    if (format->family == MS_FAMILY_ASTC && encoded->space == MS_SPACE_SRGB)
        code = format->gl.srgb;
    g_autofree float *texels = g_new(float, (gsize)width *height * 4);
    PFNGLCOMPRESSEDTEXIMAGE2DPROC upload = GL(PFNGLCOMPRESSEDTEXIMAGE2DPROC, glCompressedTexImage2D);
    upload(GL_TEXTURE_2D, 0, code, width, height, 0, (GLsizei)ms_plane_size(blocks), blocks->data);
    GL(PFNGLGETTEXIMAGEPROC, glGetTexImage)(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, texels);
    g_assert_cmphex(GL(PFNGLGETERRORPROC, glGetError)(), ==, GL_NO_ERROR);

    MsImage *decoded = ms_image_new((MsShape){ms_format_plain(format->sample), width, height}, NULL);
    for (gsize i = 0; i < (gsize)width * height; i++)
        store_texel(format, texels + 4 * i, ms_image_plane(decoded, 0, 0)->data, i);
    return decoded;
}
