#include "core/container/codes.h"

#include "core/base/error.h"

typedef struct {
    const char *fields;
    MsNumber number;
    MsCodes dxgi, vulkan;
    guint32 d3d;
} Uncompressed;

#define UNORM MS_NUMBER_UNORM
#define SNORM MS_NUMBER_SNORM
#define FLOAT MS_NUMBER_FLOAT

/* Besides the numbers in the table of formats. */
static const Uncompressed uncompressed[] = {
    {"R8", UNORM, .vulkan = {0, 15}},
    {"R8", SNORM, {63}, {10}},
    {"A8", UNORM, {65}, {1000470001}, 28},
    {"L8", UNORM, .d3d = 50},
    {"L8A8", UNORM, .d3d = 51},
    {"R8G8", UNORM, .vulkan = {0, 22}},
    {"R8G8", SNORM, {51}, {17}, 60},
    {"R8G8B8", UNORM, {0}, {23, 29}},
    {"R8G8B8", SNORM, {0}, {24}},
    {"B8G8R8", UNORM, {0}, {30, 36}, 20},
    {"R8G8B8A8", UNORM, {0}, {51, 57}},
    {"R8G8B8A8", SNORM, {31}, {38}, 63},
    {"B8G8R8A8", UNORM, {87, 91}, {44, 50}, 21},
    {"B8G8R8X8", UNORM, {88, 93}, {0}, 22},
    {"G4R4", UNORM, {0}, {1}},
    {"A4B4G4R4", UNORM, {191}, {2}},
    {"A4R4G4B4", UNORM, {0}, {3}},
    {"B4G4R4A4", UNORM, {115}, {1000340000}, 26},
    {"R4G4B4A4", UNORM, {0}, {1000340001}},
    {"B5G6R5", UNORM, {85}, {4}, 23},
    {"R5G6B5", UNORM, {0}, {5}},
    {"A1B5G5R5", UNORM, {0}, {6}},
    {"A1R5G5B5", UNORM, {0}, {7}},
    {"B5G5R5A1", UNORM, {86}, {8}, 25},
    {"R5G5B5A1", UNORM, {0}, {1000470000}},
    {"B10G10R10A2", UNORM, {0}, {58}, 35},
    {"R10G10B10A2", UNORM, {24}, {64}, 31},
    {"L16", UNORM, .d3d = 81},
    {"R16", SNORM, {58}, {71}},
    {"R16", FLOAT, {54}, {76}, 111},
    {"R16G16", UNORM, {35}, {77}, 34},
    {"R16G16", SNORM, {37}, {78}, 64},
    {"R16G16", FLOAT, {34}, {83}, 112},
    {"R16G16B16", UNORM, {0}, {84}},
    {"R16G16B16", SNORM, {0}, {85}},
    {"R16G16B16", FLOAT, {0}, {90}},
    {"R16G16B16A16", SNORM, {13}, {92}, 110},
    {"R32", FLOAT, {41}, {100}, 114},
    {"R32G32", FLOAT, {16}, {103}, 115},
    {"R32G32B32", FLOAT, {6}, {106}},
    {"R11G11B10", FLOAT, {26}, {122}},
};

static MsCodes codes_of_format(const MsFormat *format, MsCodeKind kind)
{
    const MsCodes codes[] = {format->dxgi, {format->d3d}, format->gl, format->vulkan, format->pkm};
    return codes[kind];
}

static MsCodes codes_of_layout(const Uncompressed *row, MsCodeKind kind)
{
    const MsCodes codes[] = {row->dxgi, {row->d3d}, {0}, row->vulkan, {0}};
    return codes[kind];
}

static gboolean is_among(MsCodes codes, guint32 code)
{
    return code && (code == codes.linear || code == codes.srgb);
}

/* A number says "linear" only if there was an sRGB one to choose. */
static MsSpace space_of(MsCodes codes, guint32 code)
{
    return !codes.srgb ? MS_SPACE_UNKNOWN : code == codes.srgb ? MS_SPACE_SRGB : MS_SPACE_LINEAR;
}

static MsTexelLayout layout_of_row(const Uncompressed *row)
{
    return ms_texel_layout_parse(row->fields, row->number);
}

MsStored ms_stored_for_layout(MsTexelLayout layout)
{
    return (MsStored){layout.size ? ms_format_plain(ms_texel_layout_sample(&layout)) : NULL, layout};
}

MsStored ms_stored_for_code(MsCodeKind kind, guint32 code)
{
    for (const MsFormat *format = ms_formats; format->name; format++)
        if (is_among(codes_of_format(format, kind), code))
            return (MsStored){format, .space = space_of(codes_of_format(format, kind), code)};
    for (gsize i = 0; i < G_N_ELEMENTS(uncompressed); i++) {
        MsCodes codes = codes_of_layout(&uncompressed[i], kind);
        if (is_among(codes, code)) {
            MsStored stored = ms_stored_for_layout(layout_of_row(&uncompressed[i]));
            stored.space = space_of(codes, code);
            return stored;
        }
    }
    return (MsStored){0};
}

guint32 ms_format_code(const MsFormat *format, MsCodeKind kind, MsSpace space)
{
    MsCodes codes = codes_of_format(format, kind);
    return space == MS_SPACE_SRGB && codes.srgb ? codes.srgb : codes.linear;
}

MsSpace ms_format_space(const MsFormat *format, MsCodeKind kind, MsSpace space)
{
    return space_of(codes_of_format(format, kind), ms_format_code(format, kind, space));
}

static const struct {
    guint32 code;
    const char *order;
} gl_formats[] = {
    {0x1903, "R"},    {0x8227, "RG"}, {0x1907, "RGB"}, {0x1908, "RGBA"}, {0x80E0, "BGR"}, {0x80E1, "BGRA"},
    {0x8000, "ABGR"}, {0x1906, "A"},  {0x1909, "L"},   {0x190A, "LA"},   {0x8C40, "RGB"}, {0x8C42, "RGBA"},
};

typedef struct {
    guint32 code;
    MsNumber number;
    int size;       /* bytes a word */
    int widths[4];  /* of a packed type's components, in the format's order */
    gboolean rises; /* the first component has the lowest bits */
} GlType;

static const GlType gl_types[] = {
    {0x1400, SNORM, 1},
    {0x1401, UNORM, 1},
    {0x1402, SNORM, 2},
    {0x1403, UNORM, 2},
    {0x1405, UNORM, 4},
    {0x1406, FLOAT, 4},
    {0x140B, FLOAT, 2},
    {0x8D61, FLOAT, 2},
    {0x8032, UNORM, 1, {3, 3, 2}},
    {0x8033, UNORM, 2, {4, 4, 4, 4}},
    {0x8034, UNORM, 2, {5, 5, 5, 1}},
    {0x8035, UNORM, 4, {8, 8, 8, 8}},
    {0x8036, UNORM, 4, {10, 10, 10, 2}},
    {0x8363, UNORM, 2, {5, 6, 5}},
    {0x8362, UNORM, 1, {3, 3, 2}, TRUE},
    {0x8364, UNORM, 2, {5, 6, 5}, TRUE},
    {0x8365, UNORM, 2, {4, 4, 4, 4}, TRUE},
    {0x8366, UNORM, 2, {5, 5, 5, 1}, TRUE},
    {0x8367, UNORM, 4, {8, 8, 8, 8}, TRUE},
    {0x8368, UNORM, 4, {10, 10, 10, 2}, TRUE},
    {0x8C3B, FLOAT, 4, {11, 11, 10}, TRUE},
    {0x8C3E, MS_NUMBER_SHARED_EXPONENT, 4, {9, 9, 9}, TRUE},
};

static MsTexelLayout gl_layout(const char *order, const GlType *type, gboolean big_endian)
{
    int count = (int)strlen(order);
    gboolean packed = type->widths[0] > 0;
    if (packed && count != (type->widths[3] ? 4 : 3))
        return (MsTexelLayout){0};
    g_autoptr(GString) fields = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        int c = packed && !type->rises ? count - 1 - i : i;
        g_string_append_printf(fields, "%c%d", order[c], packed ? type->widths[c] : 8 * type->size);
    }
    MsTexelLayout layout = ms_texel_layout_parse(fields->str, type->number);
    layout.size = packed ? type->size : count * type->size;
    layout.swapped_size = big_endian ? type->size : 0;
    return layout;
}

MsStored ms_stored_for_gl(guint32 format, guint32 type, guint32 internal_format, gboolean big_endian)
{
    MsStored stored = {0};
    for (gsize f = 0; f < G_N_ELEMENTS(gl_formats); f++)
        for (gsize t = 0; t < G_N_ELEMENTS(gl_types); t++)
            if (gl_formats[f].code == format && gl_types[t].code == type)
                stored = ms_stored_for_layout(gl_layout(gl_formats[f].order, &gl_types[t], big_endian));
    /* GL_SRGB to GL_SLUMINANCE8, then GL_SR8_EXT and GL_SRG8_EXT. */
    if ((internal_format >= 0x8C40 && internal_format <= 0x8C47) || internal_format == 0x8FBD ||
        internal_format == 0x8FBE)
        stored.space = MS_SPACE_SRGB;
    else if (internal_format == 0x8051 || internal_format == 0x8058) /* GL_RGB8, GL_RGBA8 */
        stored.space = MS_SPACE_LINEAR;
    return stored;
}

char *ms_code_name(MsCodeKind kind, guint32 code)
{
    static const char *const owners[] = {"DXGI", "Direct3D", "OpenGL", "Vulkan", "PKM"};
    g_autofree char *number =
        g_strdup_printf(kind == MS_CODE_GL ? "0x%04X" : "%u", kind == MS_CODE_PKM ? code - 1 : code);
    return g_strdup_printf(_("%s format %s"), owners[kind], number);
}

#define INTEGER N_("integer data")
#define DEPTH N_("depth or stencil data")
#define VOLUME_ASTC N_("ASTC with 3D blocks")

/* Looked at only for numbers that are not read, so a range may span some that are. */
static const struct {
    MsCodeKind kind;
    guint32 first, last;
    const char *name;
} unsupported[] = {
    {MS_CODE_DXGI, 19, 22, DEPTH},
    {MS_CODE_DXGI, 40, 40, DEPTH},
    {MS_CODE_DXGI, 44, 47, DEPTH},
    {MS_CODE_DXGI, 55, 55, DEPTH},
    {MS_CODE_DXGI, 1, 64, N_("integer or typeless data")},
    {MS_CODE_DXGI, 100, 110, "YUV"},
    {MS_CODE_DXGI, 111, 114, N_("palette colour")},
    {MS_CODE_D3D, 40, 41, N_("palette colour")},
    {MS_CODE_D3D, 70, 80, DEPTH},
    {MS_CODE_GL, 0x8C00, 0x8C03, "PVRTC"},
    {MS_CODE_GL, 0x8A54, 0x8A57, "PVRTC"},
    {MS_CODE_GL, 0x9137, 0x9138, "PVRTC 2"},
    {MS_CODE_GL, 0x93F0, 0x93F1, "PVRTC 2"},
    {MS_CODE_GL, 0x93C0, 0x93C9, VOLUME_ASTC},
    {MS_CODE_GL, 0x93E0, 0x93E9, VOLUME_ASTC},
    {MS_CODE_GL, 0x8C92, 0x8C93, "ATC"},
    {MS_CODE_GL, 0x87EE, 0x87EE, "ATC"},
    {MS_CODE_GL, 0x86B0, 0x86B1, "FXT1"},
    {MS_CODE_GL, 0x8C70, 0x8C73, "LATC"},
    {MS_CODE_GL, 0x8B90, 0x8B99, N_("palette colour")},
    {MS_CODE_GL, 0x8231, 0x823C, INTEGER},
    {MS_CODE_GL, 0x8D70, 0x8D93, INTEGER},
    {MS_CODE_GL, 0x81A5, 0x81A7, DEPTH},
    {MS_CODE_GL, 0x8CAC, 0x8CAD, DEPTH},
    {MS_CODE_VULKAN, 11, 121, N_("integer or 64-bit data")},
    {MS_CODE_VULKAN, 124, 130, DEPTH},
    {MS_CODE_VULKAN, 1000054000, 1000054007, "PVRTC"},
    {MS_CODE_VULKAN, 1000156000, 1000156033, "YUV"},
    {MS_CODE_VULKAN, 1000288000, 1000288029, VOLUME_ASTC},
    {MS_CODE_PKM, 3, 3, N_("the obsolete ETC2 RGBA")},
};

gboolean ms_refuse_format(const char *name, GError **error)
{
    return ms_fail(error, MS_ERROR_UNSUPPORTED,
                   _("its format is not supported: %s; use the source picture, or export as BC, ETC, ASTC, "
                     "UASTC, ETC1S or RGBA"),
                   name);
}

gboolean ms_refuse_code(MsCodeKind kind, guint32 code, GError **error)
{
    g_autofree char *number = ms_code_name(kind, code);
    for (gsize i = 0; i < G_N_ELEMENTS(unsupported); i++) {
        if (unsupported[i].kind == kind && code >= unsupported[i].first && code <= unsupported[i].last) {
            g_autofree char *name = g_strdup_printf("%s (%s)", _(unsupported[i].name), number);
            return ms_refuse_format(name, error);
        }
    }
    return ms_refuse_format(number, error);
}
