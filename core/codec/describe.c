#include "core/codec/describe.h"

#include <math.h>

#include "core/astc/uastc.h"
#include "core/base/error.h"
#include "core/codec/codec.h"

/* The block as stored, and with its indices rewritten. */
typedef enum { STORED, LOWEST, HIGHEST, RAMP, VARIANTS } Variant;

typedef struct {
    guint8 blocks[VARIANTS][16];
    gboolean has_endpoints, has_ramp;
    gboolean by_columns; /* the order to read the palette in */
    char *mode;
    gsize room;
} Probe;

G_GNUC_PRINTF(2, 3) static void say(Probe *probe, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (strlen(probe->mode) + strlen(line) + 2 > probe->room)
        return;
    g_strlcat(probe->mode, *probe->mode ? "\n" : "", probe->room);
    g_strlcat(probe->mode, line, probe->room);
}

static int field(const Probe *probe, int at, int count)
{
    return ms_block_field(probe->blocks[STORED], at, count);
}

static void put(Probe *probe, Variant variant, int at, int count, int value)
{
    for (int i = 0; i < count; i++, at++) {
        guint8 *byte = &probe->blocks[variant][at / 8];
        *byte = (*byte & ~(1 << at % 8)) | (value >> i & 1) << at % 8;
    }
}

/* In BC1 to BC5, index 0 and index 1 are the endpoints. `order` gives the indices from one to the other. */
static void put_indices(Probe *probe, int at, int bits, const char *order)
{
    for (int texel = 0; texel < 16; texel++) {
        put(probe, LOWEST, at + texel * bits, bits, 0);
        put(probe, HIGHEST, at + texel * bits, bits, 1);
        put(probe, RAMP, at + texel * bits, bits, order[texel * strlen(order) / 16] - '0');
    }
    probe->has_endpoints = probe->has_ramp = TRUE;
}

static void describe_bc1(Probe *probe, int at, const MsFormat *format)
{
    gboolean four = at > 0 || field(probe, at, 16) > field(probe, at + 16, 16);
    say(probe, "%s",
        four                          ? _("Four colours on a line")
        : format->channels & MS_ALPHA ? _("Three colours on a line, and clear")
                                      : _("Three colours on a line, and black"));
    put_indices(probe, at + 32, 2, four ? "0231" : "0213");
}

static void describe_bc4(Probe *probe, int at, const char *channel, const MsFormat *format)
{
    int wrap = format->flags & MS_FORMAT_SIGNED ? 128 : 0;
    int first = (field(probe, at, 8) ^ wrap) - wrap, second = (field(probe, at + 8, 8) ^ wrap) - wrap;
    say(probe,
        first > second ? _("%s: eight steps from %d to %d")
                       : _("%s: six steps from %d to %d, and both extremes"),
        channel, first, second);
    put_indices(probe, at + 16, 3, first > second ? "02345671" : "02345167");
}

static void put_extremes(Probe *probe, int first_index_bit)
{
    for (int at = first_index_bit; at < 128; at++) {
        put(probe, LOWEST, at, 1, 0);
        put(probe, HIGHEST, at, 1, 1);
    }
    probe->has_endpoints = TRUE;
}

static void describe_bc7(Probe *probe, const MsFormat *format)
{
    static const struct {
        int subsets, partition_bits, color_bits, index_bits, first_index_bit;
    } modes[8] = {{3, 4, 5, 3, 83}, {2, 6, 7, 3, 82}, {3, 6, 5, 2, 99}, {2, 6, 8, 2, 98},
                  {1, 0, 5, 2, 50}, {1, 0, 7, 2, 66}, {1, 0, 8, 4, 65}, {2, 6, 6, 2, 98}};
    int mode = g_bit_nth_lsf(probe->blocks[STORED][0], -1);
    if (mode < 0) {
        say(probe, "%s", _("A reserved mode, which decodes to clear black"));
        return;
    }
    if (modes[mode].subsets > 1)
        say(probe, _("Mode %d: %d subsets, partition %d"), mode, modes[mode].subsets,
            field(probe, mode + 1, modes[mode].partition_bits));
    else if (mode == 6)
        say(probe, _("Mode %d: one subset"), mode);
    else
        say(probe, _("Mode %d: one subset, with %c indexed apart"), mode, "ARGB"[field(probe, mode + 1, 2)]);
    say(probe, _("%d-bit endpoints, %d-bit indices"), modes[mode].color_bits,
        modes[mode].index_bits + (mode == 4 && field(probe, 7, 1)));
    put_extremes(probe, modes[mode].first_index_bit);
}

static void describe_bc6h(Probe *probe, const MsFormat *format)
{
    static const int endpoint_bits[] = {10, 7, 11, 11, 11, 9, 8, 8, 8, 6, 10, 11, 12, 16};
    int low = field(probe, 0, 2), mode = low < 2 ? low : field(probe, 2, 3) + (low == 2 ? 2 : 10);
    if (mode >= (int)G_N_ELEMENTS(endpoint_bits)) {
        say(probe, "%s", _("A reserved mode, which decodes to black"));
        return;
    }
    if (low == 3)
        say(probe, _("Mode %d: one subset"), mode + 1);
    else
        say(probe, _("Mode %d: %d subsets, partition %d"), mode + 1, 2, field(probe, 77, 5));
    say(probe, _("%d-bit endpoints, %d-bit indices"), endpoint_bits[mode], low == 3 ? 4 : 3);
    put_extremes(probe, low == 3 ? 65 : 82);
}

static void describe_rgtc(Probe *probe, const MsFormat *format)
{
    describe_bc4(probe, 0, _("Red"), format);
    if (format->channels & MS_GREEN)
        describe_bc4(probe, 64, _("Green"), format);
}

static void describe_dxt(Probe *probe, const MsFormat *format)
{
    describe_bc1(probe, format->block_size * 8 - 64, format);
    if (format->block_size == 16)
        describe_bc4(probe, 0, format->channels & MS_ALPHA ? _("Alpha") : _("Luma"), format);
}

static void describe_dxt3(Probe *probe, const MsFormat *format)
{
    describe_bc1(probe, 64, format);
    say(probe, "%s", _("Alpha: four bits a texel"));
    /* Its alpha has no indices to rewrite, so it would tell the texels apart. */
    for (int variant = LOWEST; variant < VARIANTS; variant++)
        memset(probe->blocks[variant], 0xff, 8);
}

static void describe_eac(Probe *probe, int start, const char *channel, const MsFormat *format)
{
    const guint8 *block = probe->blocks[STORED] + start;
    say(probe, _("%s: base %d, table %d times %d"), channel,
        format->flags & MS_FORMAT_SIGNED ? (block[0] ^ 128) - 128 : block[0], block[1] & 15, block[1] >> 4);
    /* Indices run down the columns. In reading order these are 3 2 1 0 4 5 6 7: darkest to lightest. */
    static const guint8 ramp[6] = {0x71, 0xc5, 0x55, 0x38, 0xe1, 0xc7};
    memcpy(probe->blocks[RAMP] + start + 2, ramp, sizeof ramp);
    probe->has_ramp = TRUE;
}

/* Every row, or with halves side by side every column, gets indices 3 2 0 1: darkest to lightest. */
static const guint8 etc_ramps[2][4] = {{0x33, 0x33, 0x99, 0x99}, {0x00, 0xff, 0xf0, 0x0f}};

/* A level of five bits, as a byte. */
static int widened(int level)
{
    return level * 33 / 4;
}

static int with_delta(int byte)
{
    return (byte >> 3) + ((byte & 7) ^ 4) - 4;
}

static void describe_etc(Probe *probe, int start, const MsFormat *format)
{
    const guint8 *block = probe->blocks[STORED] + start;
    gboolean punched = format->flags & MS_FORMAT_ONE_BIT_ALPHA, differential = punched || block[3] & 2;
    int overflowing = 0, bases[2][3];
    while (overflowing < 3 && !(differential && with_delta(block[overflowing]) & ~31))
        overflowing++;
    for (int c = 0; c < 3; c++) {
        bases[0][c] = differential ? widened(block[c] >> 3) : (block[c] >> 4) * 17;
        bases[1][c] = differential ? widened(with_delta(block[c])) : (block[c] & 15) * 17;
    }
    const char *const special[] = {_("T mode: one colour, and three on a line"),
                                   _("H mode: two pairs of colours"),
                                   _("Planar mode: a gradient between three corners")};
    if (overflowing < 3) {
        say(probe, "%s", special[overflowing]);
    } else {
        say(probe, "%s", differential ? _("Differential mode") : _("Individual mode"));
        const char *const halves[] = {_("Left"), _("Right"), _("Top"), _("Bottom")};
        for (int part = 0; part < 2; part++)
            say(probe, _("%s: base %d %d %d, table %d"), halves[2 * (block[3] & 1) + part], bases[part][0],
                bases[part][1], bases[part][2], block[3] >> (5 - 3 * part) & 7);
    }
    probe->has_ramp = overflowing != 2;
    memcpy(probe->blocks[RAMP] + start + 4, etc_ramps[block[3] & 1], 4);
    probe->by_columns = !(block[3] & 1);
    if (punched && overflowing != 2 && !(block[3] & 2))
        say(probe, "%s", _("One index is clear"));
}

static void describe_etc_family(Probe *probe, const MsFormat *format)
{
    if (format->channels & MS_BLUE && format->block_size == 16)
        describe_eac(probe, 0, _("Alpha"), format);
    if (format->channels & MS_BLUE)
        describe_etc(probe, format->block_size - 8, format);
    else
        describe_eac(probe, 0, _("Red"), format);
    if (format->channels == MS_RG)
        describe_eac(probe, 8, _("Green"), format);
}

static void describe_etc1s(Probe *probe, const MsFormat *format)
{
    for (int start = 0; start < format->block_size; start += 8) {
        const guint8 *block = probe->blocks[STORED] + start;
        if (start == 0)
            say(probe, _("%s: base %d %d %d, table %d"), _("Colour"), widened(block[0] >> 3),
                widened(block[1] >> 3), widened(block[2] >> 3), block[3] >> 5);
        else
            say(probe, _("Alpha: base %d, table %d"), widened(block[1] >> 3), block[3] >> 5);
        memcpy(probe->blocks[RAMP] + start + 4, etc_ramps[1], 4);
    }
    probe->has_ramp = TRUE;
}

/* Weights are packed from the block's top bit down, in groups of five that share a base-3 number, or of
 * three that share a base-5 one. Zero bits make every weight 0. A weight is 1 if its low bits are all
 * set; or, in a group, if only its lowest is; or, with no bits of its own, if its digit is the highest. */
static void put_astc_extremes(Probe *probe, int count, int levels)
{
    int base = levels % 3 == 0 ? 3 : levels % 5 == 0 ? 5 : 1, own = g_bit_nth_lsf(levels / base, -1);
    const char *shares = base == 3 ? "22121" : base == 5 ? "322" : "0";
    int at = 127, digits = 0, group = (int)strlen(shares);
    for (int i = 0; i < count; i++) {
        if (i % group == 0 && own == 0)
            digits = base == 3 ? 0x7e : 0x07;
        for (int bit = 0; bit < own + shares[i % group] - '0'; bit++, at--) {
            put(probe, LOWEST, at, 1, 0);
            put(probe, HIGHEST, at, 1, own == 0 ? digits & 1 : base == 1 || bit == 0);
            digits >>= 1;
        }
    }
    probe->has_endpoints = TRUE;
}

static const char *astc_endpoint_words(int mode)
{
    static const char *const words[16] = {N_("grey"),
                                          N_("grey, base and offset"),
                                          N_("HDR grey, wide range"),
                                          N_("HDR grey, narrow range"),
                                          N_("grey and alpha"),
                                          N_("grey and alpha, base and offset"),
                                          N_("RGB and a scale"),
                                          N_("HDR RGB and a scale"),
                                          N_("RGB"),
                                          N_("RGB, base and offset"),
                                          N_("RGB and a scale, with alpha"),
                                          N_("HDR RGB"),
                                          N_("RGBA"),
                                          N_("RGBA, base and offset"),
                                          N_("HDR RGB, with alpha"),
                                          N_("HDR RGBA")};
    return _(words[mode]);
}

static void say_astc_header(Probe *probe, const MsAstcHeader *header)
{
    const char *planes[] = {_("A second plane for red"), _("A second plane for green"),
                            _("A second plane for blue"), _("A second plane for alpha")};
    if (header->kind != MS_ASTC_WEIGHTED) {
        say(probe, "%s",
            header->kind == MS_ASTC_CONSTANT ? _("One solid colour")
                                             : _("A reserved mode, which decodes to magenta"));
        return;
    }
    say(probe, _("%dx%d weights of %d levels"), header->columns, header->rows, header->weight_levels);
    if (header->second_plane >= 0)
        say(probe, "%s", planes[header->second_plane]);
    if (header->partitions > 1)
        say(probe, _("%d partitions, pattern %d"), header->partitions, header->seed);
    for (int k = 0; k < header->partitions; k++)
        say(probe, _("Endpoints of %d levels: %s"), header->endpoint_levels,
            astc_endpoint_words(header->endpoint_modes[k]));
}

static void describe_astc(Probe *probe, const MsFormat *format)
{
    MsAstcHeader header =
        ms_astc_read_header(probe->blocks[STORED], format->block_width, format->block_height);
    say_astc_header(probe, &header);
    if (header.kind == MS_ASTC_WEIGHTED)
        put_astc_extremes(probe, header.columns * header.rows * (header.second_plane >= 0 ? 2 : 1),
                          header.weight_levels);
}

static void describe_uastc(Probe *probe, const MsFormat *format)
{
    MsUastcHeader header = ms_uastc_read_header(probe->blocks[STORED]);
    say(probe, _("Mode %d"), header.mode);
    say_astc_header(probe, &header.astc);
    if (header.astc.kind == MS_ASTC_WEIGHTED)
        put_extremes(probe, header.first_index_bit);
}

static void read_color(const MsImage *decoded, const MsFormat *format, Variant variant, int texel,
                       float *rgba)
{
    const void *row = ms_plane_row(ms_image_plane(decoded, 0, 0), texel / format->block_width);
    int first = 4 * ((int)variant * format->block_width + texel % format->block_width);
    for (int c = 0; c < 4; c++)
        rgba[c] = format->sample == MS_SAMPLE_F32   ? ((const float *)row)[first + c]
                  : format->sample == MS_SAMPLE_U16 ? ((const guint16 *)row)[first + c] / 65535.0f
                                                    : ((const guint8 *)row)[first + c] / 255.0f;
}

static float apart(const float *a, const float *b)
{
    return fabsf(a[0] - b[0]) + fabsf(a[1] - b[1]) + fabsf(a[2] - b[2]) + fabsf(a[3] - b[3]);
}

static gboolean lies_between(const float *color, const float *from, const float *to)
{
    return apart(from, color) + apart(color, to) <= apart(from, to) * 1.0001f;
}

static void add_color(MsColors *colors, const float *rgba)
{
    memcpy(colors->rgba[colors->count++], rgba, sizeof colors->rgba[0]);
}

static void add_to_palette(MsColors *palette, const float *rgba)
{
    for (int i = 0; i < palette->count; i++)
        if (apart(palette->rgba[i], rgba) == 0)
            return;
    add_color(palette, rgba);
}

/* Some indices have a bit less, and so stop short of the other endpoint. Those are no new pair. */
static void add_endpoints(MsColors *endpoints, const float *low, const float *high)
{
    for (int i = 0; i < endpoints->count; i += 2) {
        float *other = endpoints->rgba[i + 1];
        if (apart(endpoints->rgba[i], low) != 0)
            continue;
        if (lies_between(other, low, high))
            memcpy(other, high, sizeof endpoints->rgba[0]);
        if (lies_between(high, low, other))
            return;
    }
    if (endpoints->count + 2 > MS_MOST_BLOCK_TEXELS)
        return;
    add_color(endpoints, low);
    add_color(endpoints, high);
}

static void collect(const MsImage *decoded, const MsFormat *format, const Probe *probe,
                    MsBlockInsides *insides)
{
    for (int texel = 0; texel < format->block_width * format->block_height; texel++) {
        float color[4], low[4], high[4];
        read_color(decoded, format, probe->has_ramp ? RAMP : STORED,
                   probe->by_columns ? texel % 4 * 4 + texel / 4 : texel, color);
        read_color(decoded, format, LOWEST, texel, low);
        read_color(decoded, format, HIGHEST, texel, high);
        add_to_palette(&insides->palette, color);
        if (probe->has_endpoints)
            add_endpoints(&insides->endpoints, low, high);
    }
}

gboolean ms_describe_block(MsRun *run, const MsFormat *format, const guint8 *block, MsBlockInsides *insides,
                           GError **error)
{
    static void (*const describers[])(Probe *, const MsFormat *) = {
        [MS_BLOCKS_DXT] = describe_dxt,    [MS_BLOCKS_DXT3] = describe_dxt3,
        [MS_BLOCKS_RGTC] = describe_rgtc,  [MS_BLOCKS_BC6H] = describe_bc6h,
        [MS_BLOCKS_BC7] = describe_bc7,    [MS_BLOCKS_ETC] = describe_etc_family,
        [MS_BLOCKS_ASTC] = describe_astc,  [MS_BLOCKS_UASTC] = describe_uastc,
        [MS_BLOCKS_ETC1S] = describe_etc1s};
    *insides = (MsBlockInsides){0};
    Probe probe = {.mode = insides->mode, .room = sizeof insides->mode};
    for (int variant = 0; variant < VARIANTS; variant++)
        memcpy(probe.blocks[variant], block, format->block_size);
    if (ms_format_is_compressed(format))
        describers[format->codec.blocks](&probe, format);
    else
        say(&probe, "%s", _("Not compressed"));

    g_autoptr(MsImage) blocks =
        ms_image_new((MsShape){format, VARIANTS * format->block_width, format->block_height}, error);
    for (int variant = 0; blocks && variant < VARIANTS; variant++)
        memcpy(ms_image_plane(blocks, 0, 0)->data + variant * format->block_size, probe.blocks[variant],
               format->block_size);
    g_autoptr(MsImage) decoded = blocks ? ms_run_result(run, ms_decode(run, blocks, error), error) : NULL;
    if (!decoded)
        return FALSE;
    insides->whole_palette = probe.has_ramp;
    collect(decoded, format, &probe, insides);
    return TRUE;
}
