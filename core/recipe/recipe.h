/* How to turn a picture into a texture. Options, presets and the window's panel are views of it. */
#pragma once

#include "core/container/container.h"

typedef enum { MS_ROLE_AUTO, MS_ROLE_COLOR, MS_ROLE_CUTOUT, MS_ROLE_NORMAL, MS_ROLE_DATA } MsRole;
typedef enum { MS_WEIGHTS_UNIFORM, MS_WEIGHTS_PERCEPTUAL } MsWeights;
typedef enum { MS_FILTER_BOX, MS_FILTER_KAISER } MsFilter;
typedef enum { MS_EDGES_CLAMP, MS_EDGES_WRAP } MsEdges;
typedef enum { MS_FIT_NONE, MS_FIT_FOUR, MS_FIT_POWER_OF_TWO } MsFit;
typedef enum {
    MS_KIND_AUTO,
    MS_KIND_SURFACE,
    MS_KIND_SMOOTH,
    MS_KIND_LETTERING,
    MS_KIND_PIXEL_ART,
    MS_KIND_LOOKUP,
    MS_KINDS
} MsKind;

/* What decides the prepared picture. */
typedef struct {
    MsRole role;

    gboolean no_mips;
    int levels;         /* the most to keep; 0 for all */
    gboolean new_mips;  /* even for a texture that has its own */
    gboolean prefilter; /* a cubemap's mips are made for image-based light, whatever the filter */
    MsFilter filter;
    MsEdges edges;
    double alpha_cutoff; /* 0 to 1 */

    gboolean flip_y;
    MsChannels invert; /* applied after the swizzle */
    char swizzle[5];   /* four of r g b a 0 1; empty for none */
    gboolean premultiply;
    int max_size; /* of the longer side; 0 for no limit */
    MsFit resize; /* to the nearest such size */
    MsFit pad;    /* up to the next such size, repeating the edge */
} MsPreparing;

#define MS_MOST_RDO 100

/* What decides the blocks, given that picture. */
typedef struct {
    const MsFormat *format; /* NULL for auto */
    MsQuality quality;
    MsWeights weights;
    int rdo;           /* 0 to MS_MOST_RDO; it counts only where ms_format_takes_rdo() */
    gboolean black;    /* alpha is never read; it counts only where ms_format_takes_black() */
    gboolean untagged; /* no setting, but the container's: the blocks will not be known as sRGB */
} MsEncoding;

/* What decides the file, given those blocks. */
typedef struct {
    const MsContainer *container; /* NULL if none is chosen */
    MsContainerOptions options;
} MsWriting;

#define MS_MOST_BAR_SHIFT 20

/* What decides among candidates, given their figures. */
typedef struct {
    gboolean pick; /* the format auto means the ranking's, and not the usual one */
    MsKind kind;
    int bar; /* dB added to the kind's bar, up to MS_MOST_BAR_SHIFT either way */
} MsChoosing;

/* Start from MS_RECIPE_DEFAULT. It owns no memory, so it is copied by assignment. */
typedef struct {
    MsPreparing prepare;
    MsEncoding encode;
    MsWriting write;
    MsChoosing choose;
} MsRecipe;

#define MS_RECIPE_DEFAULT ((MsRecipe){{.alpha_cutoff = 0.5}, {.quality = MS_QUALITY_NORMAL}})

/* One setting, as the command line and presets spell it. */
typedef struct {
    const char *name;       /* "alpha-cutoff" */
    char letter;            /* short option, or 0 */
    const char *value_name; /* NULL for a switch, whose values are "true" and "false" */
    const char *help;       /* translate with gettext */
} MsRecipeKey;

/* NULL past the last. */
const MsRecipeKey *ms_recipe_key(int index);
/* An unknown key or value gives MS_ERROR_USAGE, with the choices. */
gboolean ms_recipe_set(MsRecipe *recipe, const char *key, const char *value, GError **error);
/* The value as ms_recipe_set() takes it, whatever the locale. */
char *ms_recipe_get(const MsRecipe *recipe, const char *key);

gboolean ms_preparing_equal(const MsPreparing *a, const MsPreparing *b);
gboolean ms_encoding_equal(const MsEncoding *a, const MsEncoding *b);
gboolean ms_recipe_equal(const MsRecipe *a, const MsRecipe *b);

/* How many it keeps of so many levels. */
int ms_kept_levels(const MsPreparing *preparing, int levels);
gboolean ms_wants_mips(const MsPreparing *preparing);
/* Whether it asks for a change to the top level, beyond what the role does. */
gboolean ms_preparing_edits(const MsPreparing *preparing);

const char *ms_role_name(MsRole role);
const char *ms_kind_name(MsKind kind);
