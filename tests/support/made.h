/* A source taken through the core to a texture, with each stage kept to look at. */
#pragma once

#include "core/texture/choice.h"

typedef struct {
    MsImage *prepared; /* only from test_inspect() */
    MsImage *encoded;
    MsImage *decoded; /* not from test_convert() */
    MsAnalysis analysis;
    MsMetrics metrics;
    gboolean copied;
    GPtrArray *notices; /* strings */
} Made;

/* As a file is converted. */
Made *test_convert(const MsContext *context, MsSource source, MsRecipe recipe, GError **error);
/* In the recipe's format, decoded in the same run. */
Made *test_round_trip(const MsContext *context, MsSource source, MsRecipe recipe, GError **error);
/* The same as the window does it: from a prepared picture that is made first, and with SSIM. */
Made *test_inspect(const MsContext *context, MsSource source, MsRecipe recipe, GError **error);
void made_free(Made *made);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Made, made_free)
