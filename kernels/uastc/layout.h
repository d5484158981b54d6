/* The modes of UASTC LDR, from the Khronos Data Format Specification. Shared by C and OpenCL C.
 *
 * From its lowest bit a block holds the mode's code, hints for transcoders, a selector (the pattern, or the
 * channel of the second plane), the endpoints' digits, their low bits, and the indices. */
#pragma once

/* A mode's row has a hexadecimal digit for each field, and two for the code. Endpoints have 2 channels (grey
 * and alpha), 3 or 4. A mode with two planes of indices has 0 subsets here. */
#define UASTC_CODE(mode) ((mode) >> 24)
#define UASTC_CODE_BITS(mode) ((mode) >> 20 & 15)
#define UASTC_CHANNELS(mode) ((mode) >> 16 & 15)
#define UASTC_SUBSETS(mode) ((mode) >> 12 & 15)
#define UASTC_SELECTOR_BITS(mode) ((mode) >> 8 & 15)
#define UASTC_RANGE(mode) ((mode) >> 4 & 15)
#define UASTC_INDEX_BITS(mode) ((mode)&15)

// clang-format off
#define UASTC_MODES {                                                                   \
    0x01431064, 0x35631072, 0x1d532513, 0x03533402, 0x13532532, 0x0b531073, 0x1b530252, \
    0x07532532, 0x17541070, 0x0f542512, 0x02341044, 0x00240242, 0x06341063, 0x1f540271, \
    0x0d541072, 0x05721074, 0x15622572, 0x25620072, 0x09431025, 0x45741070}
// clang-format on

enum { UASTC_OTHER_PATTERNS = 7, UASTC_SOLID = 8, UASTC_RESERVED = 19, UASTC_MODE_COUNT };

/* The bits at which a solid block has its colour, and then its own kind of hints. */
#define UASTC_SOLID_COLOUR 5
#define UASTC_SOLID_HINTS 37

/* The ranges of endpoints, which are eight of ASTC's: so many levels, as a digit of a base above some bits.
 */
// clang-format off
#define UASTC_RANGE_BASES {3, 1, 1, 5, 3, 5, 3, 1}
#define UASTC_RANGE_BITS  {2, 4, 5, 3, 4, 5, 6, 8}
// clang-format on

/* The patterns of two subsets come first, then mode 7's, then those of three. */
enum { UASTC_PAIRS = 30, UASTC_OTHER_PAIRS = 19, UASTC_TRIPLES = 11 };

/* The three modes with the shortest codes have neither the second BC1 hint nor ETC1's bias. */
#define UASTC_HAS_ALL_HINTS(mode) (UASTC_CODE_BITS(mode) > 3)
#define UASTC_FEW_HINT_BITS 9
#define UASTC_ALL_HINT_BITS 15
#define UASTC_ALPHA_HINT_BITS 8

/* Five digits of base 3 take 8 bits, and three of base 5 take 7. These divide by multiplying. */
#define UASTC_TRIT_BITS(count) ((8 * (count) + 4) * 205 >> 10)
#define UASTC_QUINT_BITS(count) ((7 * (count) + 2) * 171 >> 9)
