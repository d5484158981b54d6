/* What each platform and engine loads, and what it would refuse. */
#pragma once

#include "core/prepare/analysis.h"

typedef enum {
    MS_LOADS_CUBEMAPS = 1 << 0,
    MS_LOADS_ARRAYS = 1 << 1,
    MS_LOADS_VOLUMES = 1 << 2,
    MS_NEEDS_WHOLE_BLOCKS = 1 << 3,
    MS_LIKES_WHOLE_BLOCKS = 1 << 4,
    MS_NEEDS_FULL_CHAIN = 1 << 5,
    MS_NEEDS_LEGACY_DDS = 1 << 6,
    MS_MISCOUNTS_MIPS = 1 << 7,
    MS_MISCOUNTED_ODD_MIPS = 1 << 8,
    MS_IGNORES_SRGB_TAG = 1 << 9,
    MS_NEEDS_FLIP = 1 << 10,
    MS_NEEDS_BC7_FLIP = 1 << 11,
} MsLoadRules;

/* A target's way with one container. */
typedef struct {
    const char *container;
    const char *formats; /* names with spaces around each; NULL for all that the container holds */
    MsLoadRules rules;
} MsLoading;

typedef struct {
    const char *name;
    const char *label;   /* translate with gettext */
    const char *summary; /* likewise */
    MsLoading loads[5];  /* the usual container first; ends with an empty row */
} MsTarget;

/* Ends with a row that has no name. */
extern const MsTarget ms_targets[];

/* A set of targets: bit N stands for ms_targets[N]. */
typedef guint MsTargets;

/* Adds names that commas or spaces part. An unknown one gives MS_ERROR_USAGE, with the choices. */
gboolean ms_targets_parse(const char *names, MsTargets *targets, GError **error);
char *ms_targets_text(MsTargets targets);

/* In all that follows, a NULL target loads everything. */

/* The recipe that presets and options then change. */
MsRecipe ms_target_recipe(const MsTarget *target);
/* The first of its containers that takes the format, which may be NULL; or else its usual one. */
const MsContainer *ms_target_container(const MsTarget *target, const MsFormat *format);
gboolean ms_target_loads(const MsTarget *target, const MsContainer *container, const MsFormat *format);
/* Whether it shows the texture upright only if that is stored upside down. */
gboolean ms_target_needs_flip(const MsTarget *target, const MsContainer *container, const MsShape *shape);

/* The formats that may hold such a picture, as an array of const MsFormat with the usual one first. */
GPtrArray *ms_target_formats(const MsTarget *target, const MsContainer *container, const MsAnalysis *analysis,
                             GError **error);

/* Fails if the target would not load the texture, and adds what else its user should know to `notices`. */
gboolean ms_target_check(const MsTarget *target, const MsRecipe *recipe, const MsShape *shape, MsRole role,
                         GPtrArray *notices, GError **error);
