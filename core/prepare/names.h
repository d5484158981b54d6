/* What a file's name says about its role. */
#pragma once

#include "core/recipe/recipe.h"

/* Which way a normal map's green points: up as in OpenGL, or down as in DirectX. */
typedef enum { MS_GREEN_UNKNOWN, MS_GREEN_UP, MS_GREEN_DOWN } MsGreen;

/* How far a word can be trusted, and so how much the texels must add. */
typedef enum {
    MS_HINT_LETTER, /* `r` is also right, and `n` north */
    MS_HINT_FAINT,  /* it may be what the picture shows, as in `robot_arm` */
    MS_HINT_LIKELY, /* an ordinary word, where a suffix would stand: `stone_rough` */
    MS_HINT_SURE,   /* a term of the trade */
} MsHintWeight;

typedef struct {
    MsRole role;   /* auto if it says nothing */
    char word[24]; /* that says so */
    MsHintWeight weight;
    gboolean packed;     /* each channel has a job of its own */
    gboolean several;    /* another word for data stands before it, as in `metal_roughness` */
    gboolean height;     /* it stands for a height or a displacement */
    MsRole before;       /* colour or normal, if that stands just before the data, as in `albedo_ao` */
    gboolean opacity;    /* the data is opacity */
    gboolean any_slot;   /* it may be used as colour too, as when a mask is the emission */
    gboolean systematic; /* it has a texture's prefix, `T_`, so a last letter is no accident */
    gboolean cutout;     /* some word names a thing that is usually alpha-tested */
    gboolean numbered;   /* it is only a number, as exporters give: `Image_3` */
    gboolean terrain;
    MsGreen green;
} MsNameHint;

/* `name` may be a path, in any encoding, or NULL. */
MsNameHint ms_name_hint(const char *name);
