/* What a picture is for, and what of it has to survive compression. */
#pragma once

#include "core/base/pool.h"
#include "core/job/recipe.h"

typedef enum { MS_ALPHA_OPAQUE, MS_ALPHA_BINARY, MS_ALPHA_SOFT } MsAlphaUse;

/* Owns no memory. */
typedef struct {
    MsRole role;        /* never auto */
    const char *reason; /* why that role, translated; static or interned */
    MsAlphaUse alpha;
    /* Alpha is opacity: colour under clear texels may be bled over, and counts for less. */
    gboolean alpha_is_opacity;
    /* Of the prepared picture. MS_RED for one-channel data, MS_RG for a normal map whose Z can be rebuilt. */
    MsChannels needed;
    gboolean lacks_z; /* a normal map with nothing in blue, which preparing fills */
    gboolean grey;
    gboolean hdr;
    gboolean partial;                         /* some rows had not arrived */
    guint64 negative, infinite, not_a_number; /* texels of a float picture that preparing replaces */
} MsAnalysis;

/* Looks at the file's name, which may be NULL, and at the rows of a plain image that are published
 * so far. Honours the recipe's role, swizzle and invert. */
MsAnalysis ms_analyse(const MsImage *plain, const char *name, const MsRecipe *recipe, MsPool *pool);

/* Whether the role's values are light, which is sRGB-encoded in integer samples. */
static inline gboolean ms_role_is_colour(MsRole role)
{
    return role == MS_ROLE_COLOR || role == MS_ROLE_CUTOUT;
}

/* Whether both lead to the same texture. Their reasons and counts may still differ. */
gboolean ms_analysis_equal(const MsAnalysis *a, const MsAnalysis *b);
