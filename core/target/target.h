/* What each platform and engine loads, judged by the file that is written. */
#pragma once

#include "core/prepare/analysis.h"

/* One kind of file that a target loads. */
typedef struct MsLoadable MsLoadable;

typedef struct {
    const char *name;
    const char *label;   /* translate with gettext */
    const char *summary; /* likewise */
    gboolean green_up;   /* its shaders take normal maps as OpenGL does */

    /*< private >*/
    const MsLoadable *loads; /* the best first; ends with an empty row */
} MsTarget;

/* Ends with a row that has no name. */
extern const MsTarget ms_targets[];

/* A set of targets: bit N stands for ms_targets[N]. */
typedef guint MsTargets;

/* The set of just that target, or the empty one for NULL. */
static inline MsTargets ms_target_bit(const MsTarget *target)
{
    return target ? 1u << (target - ms_targets) : 0;
}

static inline gboolean ms_targets_have(MsTargets targets, const MsTarget *target)
{
    return (targets & ms_target_bit(target)) != 0;
}

static inline gboolean ms_targets_are_several(MsTargets targets)
{
    return (targets & (targets - 1)) != 0;
}

/* The one that follows `after`, or the first if that is NULL; NULL if there is none. */
const MsTarget *ms_targets_next(MsTargets targets, const MsTarget *after);

/* Adds names that commas or spaces part. An unknown one gives MS_ERROR_USAGE, with the choices. */
gboolean ms_targets_parse(const char *names, MsTargets *targets, GError **error);
char *ms_targets_text(MsTargets targets);

/* All that decides a file's header. It can be foreseen before anything is encoded. */
typedef struct {
    MsWriting writing;
    MsShape shape;
    MsSpace space;
    gboolean premultiplied;
    gboolean bottom_up;
    char swizzle[5];
} MsTextureFile;

MsTextureFile ms_texture_file_for(const MsImage *encoded, const MsWriting *writing);

/* In all that follows, a NULL target loads everything, and needs no container. */

/* The recipe that presets and options then change. */
MsRecipe ms_target_recipe(const MsTarget *target);
/* The first of its containers that takes the format, which may be NULL; or else its usual one. */
const MsContainer *ms_target_container(const MsTarget *target, const MsFormat *format);
/* Whether it loads some file of this container and format. A NULL format stands for any. */
gboolean ms_target_loads(const MsTarget *target, const MsContainer *container, const MsFormat *format);
/* The family of blocks that the devices behind such files can be trusted to draw. The target is not NULL. */
MsFamily ms_target_family(const MsTarget *target, const MsContainer *container);
/* Fails if it loads no file of this container. */
gboolean ms_target_check_container(const MsTarget *target, const MsContainer *container, GError **error);
/* Whether it shows the texture upright only if that is stored upside down. */
gboolean ms_target_needs_flip(const MsTarget *target, const MsContainer *container, const MsShape *shape);
/* Whether a picture that is not whole blocks has to be resized for it. */
gboolean ms_target_resizes(const MsTarget *target);

/* Makes the file one that the target loads, with the least change: to its header and marks and then, if
 * `any_container`, to its container. Its texels stay as they are. Fails if no such file would load.
 * Adds what the user should know, but for a change of container, to `notices`, which may be NULL. */
gboolean ms_target_fit(const MsTarget *target, MsTextureFile *file, gboolean any_container, MsRole role,
                       GArray *notices, GError **error);
