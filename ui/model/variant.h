/* One version of a texture that can be shown and exported. */
#pragma once

#include "core/target/target.h"

#define MS_MOST_HALVINGS 2

typedef struct {
    const MsTarget *target; /* whose rules it follows; or NULL */
    const MsFormat *format; /* NULL for the compared file */
    int halvings;
} MsVariant;

#define MS_COMPARED_FILE ((MsVariant){0})

static inline gboolean ms_variant_equal(MsVariant a, MsVariant b)
{
    return a.target == b.target && a.format == b.format && a.halvings == b.halvings;
}

/* "BC7 at ½"; interned. It has a format. */
const char *ms_variant_name(MsVariant variant);

/* By names, for actions and settings. A name that is not known gives NULL. */
#define MS_VARIANT_TYPE "(ssi)"
GVariant *ms_variant_pack(MsVariant variant);
MsVariant ms_variant_unpack(GVariant *packed);
