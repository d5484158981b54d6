/* What a file's name says about its role. */
#pragma once

#include "core/job/recipe.h"

typedef struct {
    MsRole role;      /* auto if it says nothing */
    const char *word; /* static: the word that says so */
    gboolean weak;    /* the word has other meanings: `n` is also north */
    gboolean thing;   /* it may be what the picture shows, as in `robot_arm` */
    gboolean cutout;  /* some word names a thing that is usually alpha-tested */
} MsNameHint;

/* `name` may be a path, in any encoding, or NULL. */
MsNameHint ms_name_hint(const char *name);
