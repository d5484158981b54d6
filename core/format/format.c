#include "core/format/format.h"

#define BC(size, channels, sample) MS_FAMILY_BC, 4, 4, size, channels, MS_SAMPLE_##sample
#define ETC(size, channels, sample) MS_FAMILY_ETC, 4, 4, size, channels, MS_SAMPLE_##sample
#define BASIS(size, channels) MS_FAMILY_BASIS, 4, 4, size, channels, MS_SAMPLE_U8
#define PACKED(size, channels, sample) MS_FAMILY_PACKED, 1, 1, size, channels, MS_SAMPLE_##sample
#define PLAIN(size, sample) MS_FAMILY_PLAIN, 1, 1, size, MS_RGBA, MS_SAMPLE_##sample
#define SIGNED (MS_FORMAT_READ_ONLY | MS_FORMAT_SIGNED)

// clang-format off
/* The kernels that kernels/codec.h makes of a stem, and those of a format with one encoder. */
#define BY_LEVEL(stem) {{stem "_fast", stem "_normal", stem "_best"}, stem "_decode", stem "_error"}
#define ONE_LEVEL(stem) {{stem "_encode", stem "_encode", stem "_encode"}, stem "_decode"}
/* With AVX2, to within a few times: of encoders that fit one ramp, and of those that search among modes. */
#define RAMP_COST {20, 200, 1500}
#define MODES_COST {40, 1000, 15000}
#define RAMP_CODEC(stem, blocks) {BY_LEVEL(stem), RAMP_COST, MS_BLOCKS_##blocks}
#define CODEC(stem, blocks) {BY_LEVEL(stem), MODES_COST, MS_BLOCKS_##blocks}
#define FINE_CODEC(stem)                        \
    {BY_LEVEL(stem), RAMP_COST, MS_BLOCKS_RGTC, \
     {{stem "_fine_fast", stem "_fine_normal", stem "_fine_best"}, stem "_fine_decode"}}
#define BC1_CODEC                               \
    {BY_LEVEL("bc1"), RAMP_COST, MS_BLOCKS_DXT, \
     .black = {{"bc1_black_fast", "bc1_black_normal", "bc1_black_best"}, "bc1_decode"}}
/* Its encoder is no kernel, but a step of that name. */
#define ETC1S_CODEC(stem, parts)                                              \
    {{{"etc1s_encode", "etc1s_encode", "etc1s_encode"}, stem "_decode", stem "_error"}, \
     {1500 * (parts), 3500 * (parts), 12000 * (parts)}, MS_BLOCKS_ETC1S}
#define PACKING(stem) {ONE_LEVEL(stem), {2, 2, 2}}
#define COMPARING(stem) {{.error = stem "_error"}}

#define LARGEST_HALF 65504

/* OpenGL's types. */
enum { BYTES = 0x1401, SHORTS = 0x1403, FLOATS = 0x1406, HALVES = 0x140B, THREE_NINES = 0x8C3E };

/* Every list of codes runs through the block sizes in the same order. */
#define ASTC(w, h, n)                                                                                  \
    {"astc" #w "x" #h, NULL, "ASTC " #w "x" #h, MS_FAMILY_ASTC, w, h, 16, MS_RGBA, MS_SAMPLE_U8,       \
     {ONE_LEVEL("astc"), {35 * (w) * (h), 130 * (w) * (h), 650 * (w) * (h)}, MS_BLOCKS_ASTC},          \
     .dxgi = {134 + 4 * (n), 135 + 4 * (n)}, .gl = {0x93B0 + (n), 0x93D0 + (n)},                       \
     .vulkan = {157 + 2 * (n), 158 + 2 * (n)}, .rdo = {{"astc_rdo"}, 22}}
#define ASTC_HDR(w, h, n)                                                                              \
    {"astc" #w "x" #h "-hdr", NULL, "ASTC " #w "x" #h " HDR", MS_FAMILY_ASTC, w, h, 16, MS_RGBA,       \
     MS_SAMPLE_F32, {ONE_LEVEL("astcenc"), {4000, 20000, 60000}, MS_BLOCKS_ASTC}, MS_FORMAT_ON_HOST,   \
     .gl = {0x93B0 + (n)}, .vulkan = {1000066000 + (n)}}
#define EACH_ASTC(row)                                                                                 \
    row(4, 4, 0), row(5, 4, 1), row(5, 5, 2), row(6, 5, 3), row(6, 6, 4), row(8, 5, 5), row(8, 6, 6),  \
    row(8, 8, 7), row(10, 5, 8), row(10, 6, 9), row(10, 8, 10), row(10, 10, 11), row(12, 10, 12),      \
    row(12, 12, 13)

/* An RDO scale is set so that strength 25 adds about 1 to the mean squared error of photographs, and 100 about 15.
 *
 * Where rows share a code, a file with no other sign is read as the first. */
const MsFormat ms_formats[] = {
    {"bc1", "dxt1", "BC1 (DXT1)", BC(8, MS_RGB, U8), BC1_CODEC, 0,
     "DXT1", {71, 72}, {0x83F0, 0x8C4C}, {131, 132}, .superset = "bc1a", .rdo = {{"bc1_rdo"}, 19}},
    {"bc1a", NULL, "BC1 RGB+A1", BC(8, MS_RGBA, U8), RAMP_CODEC("bc1a", DXT), MS_FORMAT_ONE_BIT_ALPHA,
     "DXT1", {71, 72}, {0x83F1, 0x8C4D}, {133, 134}},
    {"bc2", "dxt3", "BC2 (DXT3)", BC(16, MS_RGBA, U8), RAMP_CODEC("bc2", DXT3), 0,
     "DXT3", {74, 75}, {0x83F2, 0x8C4E}, {135, 136}},
    {"bc3", "dxt5", "BC3 (DXT5)", BC(16, MS_RGBA, U8), RAMP_CODEC("bc3", DXT), MS_FORMAT_HOLDS_DXT5NM,
     "DXT5", {77, 78}, {0x83F3, 0x8C4F}, {137, 138}, .rdo = {{"bc4_rdo", "bc1_rdo"}, 19}},
    {"ycocg", "dxt6", "YCoCg-DXT5", BC(16, MS_RGB, U8), RAMP_CODEC("ycocg", DXT), MS_FORMAT_YCOCG,
     "DXT5", {77}, {0x83F3}, {137}},
    {"bc4", NULL, "BC4", BC(8, MS_RED, U8), FINE_CODEC("bc4"), 0,
     "ATI1", {80}, {0x8DBB}, {139}, .other_fourccs = "BC4U", .rdo = {{"bc4_rdo"}, 45}},
    {"bc4s", NULL, "BC4 signed", BC(8, MS_RED, U8), FINE_CODEC("bc4s"), MS_FORMAT_SIGNED,
     "BC4S", {81}, {0x8DBC}, {140}},
    {"bc5", NULL, "BC5", BC(16, MS_RG, U8), FINE_CODEC("bc5"), 0,
     "ATI2", {83}, {0x8DBD}, {141}, .other_fourccs = "BC5U" "A2XY", .rdo = {{"bc4_rdo", "bc4_rdo"}, 45}},
    {"bc5s", NULL, "BC5 signed", BC(16, MS_RG, U8), FINE_CODEC("bc5s"), MS_FORMAT_SIGNED,
     "BC5S", {84}, {0x8DBE}, {142}},
    {"bc6h", NULL, "BC6H", BC(16, MS_RGB, F32), CODEC("bc6h", BC6H), 0,
     NULL, {95}, {0x8E8F}, {143}},
    {"bc6hs", NULL, "BC6H signed", BC(16, MS_RGB, F32), CODEC("bc6hs", BC6H), MS_FORMAT_SIGNED,
     NULL, {96}, {0x8E8E}, {144}},
    {"bc7", NULL, "BC7", BC(16, MS_RGBA, U8), CODEC("bc7", BC7), 0,
     NULL, {98, 99}, {0x8E8C, 0x8E8D}, {145, 146}, .rdo = {{"bc7_rdo"}, 25}},
    {"etc2", NULL, "ETC2", ETC(8, MS_RGB, U8), CODEC("etc2", ETC), 0,
     NULL, {0}, {0x9274, 0x9275}, {147, 148}, {2, 10}, "ETC2", .rdo = {{"etc_rdo"}, 20}},
    {"etc1", NULL, "ETC1", ETC(8, MS_RGB, U8), CODEC("etc1", ETC), 0,
     NULL, {0}, {0x8D64}, {147, 148}, {1}, "ETC " "ETC1", "etc2", .rdo = {{"etc_rdo"}, 20}},
    {"etc2a1", NULL, "ETC2 RGB+A1", ETC(8, MS_RGBA, U8), CODEC("etc2a1", ETC), MS_FORMAT_ONE_BIT_ALPHA,
     NULL, {0}, {0x9276, 0x9277}, {149, 150}, {5, 12}, "ETCP", .rdo = {{"etc_rdo"}, 20}},
    {"etc2a", NULL, "ETC2 RGBA", ETC(16, MS_RGBA, U8), CODEC("etc2a", ETC), 0,
     NULL, {0}, {0x9278, 0x9279}, {151, 152}, {4, 11}, "ETCA", .rdo = {{"eac_rdo", "etc_rdo"}, 20}},
    {"eac-r", NULL, "EAC R11", ETC(8, MS_RED, U16), RAMP_CODEC("eac_r", ETC), 0,
     NULL, {0}, {0x9270}, {153}, {6}},
    {"eac-rs", NULL, "EAC R11 signed", ETC(8, MS_RED, U16), RAMP_CODEC("eac_rs", ETC), SIGNED,
     NULL, {0}, {0x9271}, {154}, {8}},
    {"eac-rg", NULL, "EAC RG11", ETC(16, MS_RG, U16), RAMP_CODEC("eac_rg", ETC), 0,
     NULL, {0}, {0x9272}, {155}, {7}},
    {"eac-rgs", NULL, "EAC RG11 signed", ETC(16, MS_RG, U16), RAMP_CODEC("eac_rgs", ETC), SIGNED,
     NULL, {0}, {0x9273}, {156}, {9}},
    EACH_ASTC(ASTC),
    EACH_ASTC(ASTC_HDR),
    {"uastc", NULL, "UASTC", BASIS(16, MS_RGBA), {BY_LEVEL("uastc"), {500, 1000, 6000}, MS_BLOCKS_UASTC},
     .payload = MS_PAYLOAD_UASTC, .rdo = {{"uastc_rdo"}, 25}},
    {"etc1s", NULL, "ETC1S", BASIS(8, MS_RGB), ETC1S_CODEC("etc1", 1),
     .superset = "etc1", .payload = MS_PAYLOAD_ETC1S, .rdo = {.scale = 1}},
    {"etc1s-alpha", NULL, "ETC1S RGBA", BASIS(16, MS_RGBA), ETC1S_CODEC("etc1s_alpha", 2),
     .payload = MS_PAYLOAD_ETC1S, .rdo = {.scale = 1}},
    {"r8", NULL, "R8", PACKED(1, MS_RED, U8), PACKING("r8"), 0,
     NULL, {61}, {0x8229}, {9}, .word_size = 1, .gl_type = BYTES},
    {"rg8", NULL, "RG8", PACKED(2, MS_RG, U8), PACKING("rg8"), 0,
     NULL, {49}, {0x822B}, {16}, .word_size = 1, .gl_type = BYTES},
    {"r16", NULL, "R16", PACKED(2, MS_RED, U16), PACKING("r16"), 0,
     NULL, {56}, {0x822A}, {70}, .word_size = 2, .gl_type = SHORTS},
    {"rgb9e5", NULL, "RGB9E5", PACKED(4, MS_RGB, F32), PACKING("rgb9e5"), MS_FORMAT_SHARED_EXPONENT,
     NULL, {67}, {0x8C3D}, {123}, .word_size = 4, .gl_type = THREE_NINES, .largest = 65408},
    {"rgba16f", NULL, "RGBA16F", PACKED(8, MS_RGBA, F32), PACKING("rgba16f"), MS_FORMAT_IEEE_FLOAT,
     NULL, {10}, {0x881A}, {97}, .word_size = 2, .gl_type = HALVES, .d3d = 113},
    {"rgba8", NULL, "RGBA8", PLAIN(4, U8), COMPARING("rgba8"), 0,
     NULL, {28, 29}, {0x8058, 0x8C43}, {37, 43}, .word_size = 1, .gl_type = BYTES},
    {"rgba16", NULL, "RGBA16", PLAIN(8, U16), COMPARING("rgba16"), MS_FORMAT_READ_ONLY,
     NULL, {11}, {0x805B}, {91}, .word_size = 2, .gl_type = SHORTS, .d3d = 36},
    {"rgba32f", NULL, "RGBA float", PLAIN(16, F32), COMPARING("rgba32f"), MS_FORMAT_READ_ONLY | MS_FORMAT_IEEE_FLOAT,
     NULL, {2}, {0x8814}, {109}, .word_size = 4, .gl_type = FLOATS, .d3d = 116, .largest = G_MAXFLOAT},
    {0},
};
// clang-format on

const MsFormat *ms_format_find(const char *name)
{
    for (const MsFormat *format = ms_formats; format->name; format++)
        if (g_ascii_strcasecmp(name, format->name) == 0 ||
            (format->alias && g_ascii_strcasecmp(name, format->alias) == 0))
            return format;
    return NULL;
}

const MsFormat *ms_format_plain(MsSample sample)
{
    const MsFormat *format = ms_formats;
    while (format->family != MS_FAMILY_PLAIN || format->sample != sample)
        format++;
    return format;
}

static const MsFormat *twin_of(const MsFormat *format, const char *suffix)
{
    g_autofree char *name = g_strconcat(format->name, suffix, NULL);
    return ms_format_find(name);
}

const MsFormat *ms_format_hdr_twin(const MsFormat *format)
{
    return twin_of(format, "-hdr");
}

const MsFormat *ms_format_alpha_twin(const MsFormat *format)
{
    return twin_of(format, "-alpha");
}

gboolean ms_format_is_twin(const MsFormat *format)
{
    return g_str_has_suffix(format->name, "-hdr") || g_str_has_suffix(format->name, "-alpha");
}

const MsFormat *ms_format_superset(const MsFormat *format)
{
    return format->superset ? ms_format_find(format->superset) : NULL;
}

const MsFormat *ms_format_with(MsFormatFlags flag)
{
    const MsFormat *format = ms_formats;
    while (!(format->flags & flag))
        format++;
    return format;
}

const MsKernelNames *ms_format_kernels(const MsFormat *format, MsSample source)
{
    return format->codec.fine.decode && source != MS_SAMPLE_U8 ? &format->codec.fine : &format->codec.kernels;
}

const char *ms_format_encoder(const MsFormat *format, MsSample source, MsQuality quality, gboolean black)
{
    return black && ms_format_takes_black(format) ? format->codec.black.encode[quality]
                                                  : ms_format_kernels(format, source)->encode[quality];
}

MsSample ms_format_sample_for(const MsFormat *format, MsSample source)
{
    return ms_format_kernels(format, source) == &format->codec.fine ? MS_SAMPLE_U16 : format->sample;
}

int ms_format_short_label_length(const MsFormat *format)
{
    const char *bracket = strstr(format->label, " (");
    return (int)(bracket ? bracket - format->label : (ptrdiff_t)strlen(format->label));
}

double ms_format_bits_per_texel(const MsFormat *format)
{
    return 8.0 * format->block_size / (format->block_width * format->block_height);
}

MsRange ms_format_range(const MsFormat *format)
{
    float highest = format->sample != MS_SAMPLE_F32 ? 1 : format->largest ? format->largest : LARGEST_HALF;
    return (MsRange){format->flags & (MS_FORMAT_SIGNED | MS_FORMAT_IEEE_FLOAT) ? -highest : 0, highest};
}

const char *ms_quality_name(MsQuality quality)
{
    static const char *const names[MS_QUALITY_COUNT] = {"fast", "normal", "best"};
    return names[quality];
}
