#include "core/astc/header.h"

#include "core/astc/tables.h"

int ms_block_field(const guint8 *block, int first, int count)
{
    int value = 0;
    for (int i = 0; i < count; i++)
        value |= (block[(first + i) / 8] >> (first + i) % 8 & 1) << i;
    return value;
}

static MsAstcHeader read_constant(const guint8 *block)
{
    int left = ms_block_field(block, 12, 13), right = ms_block_field(block, 25, 13);
    int top = ms_block_field(block, 38, 13), bottom = ms_block_field(block, 51, 13);
    if (ms_block_field(block, 10, 2) != 3 ||
        ((left & right & top & bottom) != 0x1fff && (left >= right || top >= bottom)))
        return (MsAstcHeader){MS_ASTC_ILLEGAL};
    return (MsAstcHeader){MS_ASTC_CONSTANT, ms_block_field(block, 9, 1)};
}

MsAstcHeader ms_astc_read_header(const guint8 *block, int width, int height)
{
    if (ms_block_field(block, 0, 9) == 0x1fc)
        return read_constant(block);
    int mode = ms_astc_mode(ms_block_field(block, 0, 11), width, height),
        partitions = ms_block_field(block, 11, 2) + 1;
    if (!mode || (ASTC_MODE_DUAL(mode) && partitions == 4))
        return (MsAstcHeader){MS_ASTC_ILLEGAL};
    MsAstcHeader header = {MS_ASTC_WEIGHTED,
                           .columns = ASTC_MODE_COLUMNS(mode),
                           .rows = ASTC_MODE_ROWS(mode),
                           .weight_levels = ms_astc_levels(ASTC_MODE_RANGE(mode)),
                           .partitions = partitions,
                           .seed = ms_block_field(block, 13, 10)};

    /* Partitions with modes of their own keep the rest of those bits just below the weights. */
    int selector = partitions > 1 ? ms_block_field(block, 23, 2) : 0,
        extra = selector ? 3 * partitions - 4 : 0;
    int end = 128 - ASTC_MODE_BITS(mode) - extra,
        own = ms_block_field(block, 25, 4) | ms_block_field(block, end, extra) << 4;
    int pairs = 0;
    for (int k = 0; k < partitions; k++) {
        int format = selector ? (selector - 1 + (own >> k & 1)) << 2 | (own >> (partitions + 2 * k) & 3)
                              : ms_block_field(block, partitions > 1 ? 25 : 13, 4);
        header.endpoint_modes[k] = format;
        header.hdr |= ASTC_HDR_FORMATS >> format & 1;
        pairs += format / 4 + 1;
    }
    end -= 2 * ASTC_MODE_DUAL(mode);
    header.second_plane = ASTC_MODE_DUAL(mode) ? ms_block_field(block, end, 2) : -1;
    int range = ms_astc_colour_range(pairs, end - (partitions > 1 ? 29 : 17));
    header.endpoint_levels = ms_astc_levels(range);
    return range ? header : (MsAstcHeader){MS_ASTC_ILLEGAL};
}
