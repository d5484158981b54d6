/* What a file's name says about its role. */
#pragma once

#include "core/job/recipe.h"

/* Which way a normal map's green points: up as in OpenGL, or down as in DirectX. */
typedef enum { MS_GREEN_UNKNOWN, MS_GREEN_UP, MS_GREEN_DOWN } MsGreen;

typedef struct {
    MsRole role;      /* auto if it says nothing */
    const char *word; /* static: the word that says so */
    gboolean weak;    /* the word has other meanings: `n` is also north */
    gboolean thing;   /* it may be what the picture shows, as in `robot_arm` */
    gboolean cutout;  /* some word names a thing that is usually alpha-tested */
    gboolean height;  /* the word is one for a height or a displacement */
    MsGreen green;
} MsNameHint;

/* `name` may be a path, in any encoding, or NULL. */
MsNameHint ms_name_hint(const char *name);
