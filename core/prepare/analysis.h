/* What a picture is for, and what of it has to survive compression. */
#pragma once

#include "core/base/pool.h"
#include "core/prepare/names.h"

typedef enum { MS_ALPHA_OPAQUE, MS_ALPHA_BINARY, MS_ALPHA_SOFT } MsAlphaUse;

/* Owns no memory. */
typedef struct {
    MsRole role;        /* never auto */
    const char *reason; /* why that role, translated; static or interned */
    const char *doubt;  /* likewise, a notice that the name and the texels disagree; or NULL */
    MsAlphaUse alpha;
    /* Alpha is opacity: colour under clear texels may be bled over, and counts for less. */
    gboolean alpha_is_opacity;
    /* Of the prepared picture. MS_RED for one-channel data, MS_RG for a normal map whose Z can be rebuilt. */
    MsChannels needed;
    gboolean lacks_z; /* a normal map with nothing in blue, which preparing fills */
    gboolean grey;
    gboolean hdr; /* float colour, or float data that leaves 0 to 1 */
    /* Data with negative floats, or a signed texture. Prepared floats keep their sign, and prepared integers
     * spread -1 to 1 over their range. */
    gboolean is_signed;
    gboolean signed_normals; /* float normals from -1 to 1, which preparing moves to 0 to 1 */
    gboolean fine_height;    /* one channel of height or displacement, in more than 8 bits */
    MsGreen green;           /* of a normal map, by its name, after the recipe's inversion */
    gboolean partial;        /* some rows had not arrived */
    float peak;              /* the largest finite float, without its sign */
    guint64 negative, infinite, not_a_number; /* texels of a float picture that preparing replaces */
} MsAnalysis;

/* Looks at the file's name, which may be NULL, and at the rows of a plain image that are published
 * so far. Honours the recipe's role, swizzle and invert. */
MsAnalysis ms_analyse(const MsImage *plain, const char *name, const MsPreparing *preparing, MsPool *pool);

/* Whether one picture gets one analysis from both. */
gboolean ms_analyses_alike(const MsPreparing *a, const MsPreparing *b);

/* Whether the role's values are light, which is sRGB-encoded in integer samples. */
static inline gboolean ms_role_is_colour(MsRole role)
{
    return role == MS_ROLE_COLOR || role == MS_ROLE_CUTOUT;
}

static inline MsSpace ms_role_space(MsRole role)
{
    return ms_role_is_colour(role) ? MS_SPACE_SRGB : MS_SPACE_LINEAR;
}

static inline gboolean ms_replaces_floats(const MsAnalysis *analysis)
{
    return analysis->negative || analysis->infinite || analysis->not_a_number;
}

/* Whether both lead to the same texture. Their reasons and counts may still differ. */
gboolean ms_analysis_equal(const MsAnalysis *a, const MsAnalysis *b);
