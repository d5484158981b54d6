/* What is wrong with a texture that has shipped, though its file is sound. */
#pragma once

#include "core/device/run.h"
#include "core/target/target.h"

typedef enum {
    MS_FAULT_SRGB_DATA, /* a normal map or other data that is tagged sRGB */
    MS_FAULT_NO_MIPS,
    MS_FAULT_UNCOMPRESSED,
    MS_FAULT_UNUSED_ALPHA,
    MS_FAULT_SIDES,  /* that a target refuses */
    MS_FAULT_TARGET, /* anything else that a target refuses or misreads */
} MsFaultKind;

typedef struct {
    MsFaultKind kind;
    const MsTarget *target; /* NULL if it holds for any */
    char *text, *cost;      /* translated clauses: what is wrong, and what comes of it */
    guint64 wasted;         /* bytes of GPU memory that mending it frees */
    /* The setting that mends it when the file is converted, for ms_recipe_set(); NULL if none does. */
    const char *key, *value;
} MsFault;

/* An array of MsFault, empty for a picture's file. With no targets, sides are judged for the platform that
 * the file is evidently meant for. The image is whole, or has a sketch. It decodes a bounded part at a time,
 * so call it off the main loop. Errors do not name the file. */
GArray *ms_diagnose(const MsSource *file, MsTargets targets, const MsContext *context, GError **error);

/* "no-mips", as JSON spells it. */
const char *ms_fault_name(MsFaultKind kind);
