/* The buttons that mend what a notice tells of, by a change to the recipe. */
#pragma once

#include "core/base/notice.h"

typedef struct {
    MsNoticeKind kind;
    const char *label, *effect; /* translate with gettext */
    const char *key, *value;    /* for ms_recipe_set() */
    gboolean resamples;
} MsMend;

/* Ends with a row that has no label. */
extern const MsMend ms_mends[];

gboolean ms_mend_applies(const MsMend *mend, const GArray *notices);
