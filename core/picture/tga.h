/* The layout of a Truevision TGA file. */
#pragma once

/* Offsets in the header. */
enum {
    TGA_ID_SIZE = 0,
    TGA_HAS_MAP = 1,
    TGA_TYPE = 2,
    TGA_MAP_FIRST = 3,
    TGA_MAP_COUNT = 5,
    TGA_MAP_BITS = 7,
    TGA_WIDTH = 12,
    TGA_HEIGHT = 14,
    TGA_BITS = 16,
    TGA_DESCRIPTOR = 17,
    TGA_HEADER_SIZE = 18,
};

enum { TGA_MAPPED = 1, TGA_COLOUR = 2, TGA_GREY = 3, TGA_RLE = 8 };

/* Bits of the descriptor. */
enum { TGA_ALPHA_BITS = 0x0f, TGA_FROM_RIGHT = 0x10, TGA_FROM_TOP = 0x20, TGA_INTERLEAVED = 0xc0 };
