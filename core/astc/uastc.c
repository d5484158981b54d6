#include "core/astc/uastc.h"

#include "kernels/uastc/layout.h"

static const int modes[UASTC_MODE_COUNT] = UASTC_MODES, bases[] = UASTC_RANGE_BASES,
                 low_bits[] = UASTC_RANGE_BITS;

static int pattern_count(int mode)
{
    if (UASTC_SUBSETS(modes[mode]) == 3)
        return UASTC_TRIPLES;
    return mode == UASTC_OTHER_PATTERNS ? UASTC_OTHER_PAIRS : UASTC_PAIRS;
}

MsUastcHeader ms_uastc_read_header(const guint8 *block)
{
    int mode = 0;
    while (mode < UASTC_RESERVED &&
           ms_block_field(block, 0, UASTC_CODE_BITS(modes[mode])) != UASTC_CODE(modes[mode]))
        mode++;
    if (mode == UASTC_SOLID)
        return (MsUastcHeader){
            {MS_ASTC_CONSTANT}, mode, .opaque = ms_block_field(block, UASTC_SOLID_COLOUR + 24, 8) == 255};
    int row = modes[mode], channels = UASTC_CHANNELS(row), subsets = MAX(UASTC_SUBSETS(row), 1);
    int at = UASTC_CODE_BITS(row) + (UASTC_HAS_ALL_HINTS(row) ? UASTC_ALL_HINT_BITS : UASTC_FEW_HINT_BITS) +
             (channels == 3 ? 0 : UASTC_ALPHA_HINT_BITS);
    int selector = ms_block_field(block, at, UASTC_SELECTOR_BITS(row));
    if (mode == UASTC_RESERVED || selector >= pattern_count(mode))
        return (MsUastcHeader){{MS_ASTC_ILLEGAL}, mode, .opaque = TRUE};

    int base = bases[UASTC_RANGE(row)], bits = low_bits[UASTC_RANGE(row)], count = 2 * subsets * channels;
    at += UASTC_SELECTOR_BITS(row);
    at += base == 3 ? UASTC_TRIT_BITS(count) : base == 5 ? UASTC_QUINT_BITS(count) : 0;
    MsUastcHeader header = {{MS_ASTC_WEIGHTED, .columns = 4, .rows = 4,
                             .weight_levels = 1 << UASTC_INDEX_BITS(row),
                             .second_plane = UASTC_SUBSETS(row) ? -1
                                             : channels == 2    ? 3
                                                                : selector,
                             .partitions = subsets, .seed = selector, .endpoint_levels = base << bits},
                            mode,
                            at + count * bits,
                            channels < 4};
    for (int k = 0; k < subsets; k++) {
        header.astc.endpoint_modes[k] = 4 * (channels - 1);
        /* Grey and alpha are whole bytes. */
        if (channels == 2 && ms_block_field(block, at + 32 * k + 16, 16) != 0xffff)
            header.opaque = FALSE;
    }
    return header;
}
