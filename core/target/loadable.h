/* One row of a target's table. Private to this folder. */
#pragma once

#include "core/target/target.h"

typedef enum {
    BC = 1 << 0,
    BC_SIGNED = 1 << 1,
    ETC = 1 << 2,
    ETC_SIGNED = 1 << 3,
    ASTC = 1 << 4,
    ASTC_HDR = 1 << 5,
    PLAIN = 1 << 6,
    BASIS = 1 << 7,
    ANY_BC = BC | BC_SIGNED,
    ANY_ETC = ETC | ETC_SIGNED,
} FormatKinds;

typedef enum {
    CUBEMAPS = 1 << 0,
    ARRAYS = 1 << 1,
    VOLUMES = 1 << 2,
    ANY_SHAPE = CUBEMAPS | ARRAYS | VOLUMES,

    /* What it insists on. */
    WHOLE_BLOCKS = 1 << 3,
    EVEN_SIDES = 1 << 4,
    FULL_CHAIN = 1 << 5,
    ONE_LEVEL = 1 << 6,
    LEGACY_HEADER = 1 << 7,
    DX10_HEADER = 1 << 8,
    USUAL_FOURCC = 1 << 9, /* not DXT2, DXT4 or RXGB */
    LINEAR_CODE = 1 << 10,
    SRGB_CODE = 1 << 11,
    FLIPPED = 1 << 12,
    NO_MARKS = 1 << 13, /* of a swizzle, of rows that go bottom-up, or of premultiplied colour */

    /* What its user is told of. */
    LIKES_WHOLE_BLOCKS = 1 << 14,
    MISCOUNTS_MIPS = 1 << 15,
    MISCOUNTED_ODD_MIPS = 1 << 16,
    IGNORES_SRGB_TAG = 1 << 17,
    NEW_FORMAT = 1 << 18,
    OPTIONAL_FORMAT = 1 << 19,

    /* What is done unasked, if the target's first row says so. */
    RESIZED = 1 << 20,    /* to whole blocks, since it loads nothing else */
    DOWNLOADED = 1 << 21, /* so it is supercompressed, in the smallest format that is good enough */
} LoadRules;

struct MsLoadable {
    const char *container;
    MsFamily family; /* see ms_target_family(); a container's first row counts */
    FormatKinds kinds;
    const char *formats; /* besides those kinds: names with spaces around each; or NULL */
    LoadRules rules;
};
