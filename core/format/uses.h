/* Which formats serve which kind of picture. */
#pragma once

#include "core/format/format.h"

typedef enum {
    MS_USE_COLOUR,
    MS_USE_PACKED,
    MS_USE_ALPHA,
    MS_USE_RED,
    MS_USE_RG,
    MS_USE_HEIGHTS,
    MS_USE_LIGHT,
    MS_USE_LIGHT_AND_ALPHA,
    MS_USE_SIGNED_RED,
    MS_USE_SIGNED_RG,
    MS_USE_SIGNED_RGB, /* or past 1 */
    MS_USE_SIGNED_ALPHA,
    MS_USE_SIGNED_HEIGHTS,
} MsUse;

/* Who wants the formats: the devices that a kind of file is taken to be for, or someone comparing them. */
typedef enum {
    MS_FOR_DESKTOPS,
    MS_FOR_PHONES,
    MS_FOR_OLD_PHONES,
    MS_FOR_ASTC,
    MS_FOR_WEB,
    MS_FOR_COMPARING
} MsAudience;

/* An array of const MsFormat, the most usual first. It may be empty. */
GPtrArray *ms_use_formats(MsUse use, MsAudience audience);
/* The first of those, which the caller knows there to be. */
const MsFormat *ms_use_format(MsUse use, MsAudience audience);
/* Those of any family that an expert would consider shipping it in. */
GPtrArray *ms_use_shipping_formats(MsUse use);

/* The format that codes colour alike in less room, by having no alpha; or NULL. */
const MsFormat *ms_format_without_alpha(const MsFormat *format);
