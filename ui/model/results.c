/* Finds a document's outcomes for its variants. */
#include "ui/model/document_private.h"

#include "core/texture/beside.h"
#include "core/texture/plan.h"

#define CURVE_STEP 25

MsPreparing ms_document_original(MsDocument *self)
{
    return ms_original_preparing(&self->recipe.prepare, &self->source->image->shape);
}

MsRecipe ms_recipe_of(const MsContender *contender)
{
    MsRecipe recipe = {ms_plan_preparing(&contender->recipe), contender->recipe.encode};
    if (!ms_format_takes_rdo(recipe.encode.format))
        recipe.encode.rdo = 0;
    /* Only a file that compresses itself has a download size of its own. */
    if (contender->recipe.write.options.zstd)
        recipe.write = contender->recipe.write;
    return recipe;
}

gboolean ms_document_recipe_for(MsDocument *self, MsVariant variant, MsRecipe *recipe)
{
    const MsContender *contender =
        variant.format && self->listing ? ms_listing_find(self->listing, variant) : NULL;
    *recipe = contender ? ms_recipe_of(contender) : (MsRecipe){ms_document_original(self)};
    return contender || !variant.format;
}

MsOutcome *ms_document_find_outcome(MsDocument *self, const MsRecipe *recipe)
{
    MsPreparing original = ms_document_original(self);
    return ms_outcomes_find(&self->outcomes, recipe, &original);
}

const MsOutcome *ms_document_get_outcome(MsDocument *self, MsVariant variant)
{
    MsRecipe recipe;
    if (!ms_document_recipe_for(self, variant, &recipe))
        return NULL;
    MsPreparing original = ms_document_original(self);
    const MsOutcome *outcome = ms_outcomes_find(&self->outcomes, &recipe, &original);
    MsRecipe fast = recipe;
    fast.encode.quality = MS_QUALITY_FAST;
    if (!outcome && variant.format)
        outcome = ms_outcomes_find(&self->outcomes, &fast, &original);
    return outcome || !variant.format ? outcome : ms_outcomes_find_like(&self->outcomes, &recipe, &original);
}

gboolean ms_document_is_stand_in(MsDocument *self, MsVariant variant, const MsOutcome *outcome)
{
    MsRecipe recipe;
    return ms_document_recipe_for(self, variant, &recipe) &&
           !ms_encoding_equal(&recipe.encode, &outcome->recipe.encode);
}

void ms_document_fill_scores(MsDocument *self)
{
    for (guint i = 0; i < self->listing->platforms->len; i++) {
        const MsRanking *ranking = ms_listing_platform(self->listing, i)->ranking;
        for (guint j = 0; ranking && j < ranking->contenders->len; j++) {
            MsContender *contender = ms_ranking_at(ranking, j);
            MsRecipe recipe = ms_recipe_of(contender);
            const MsOutcome *outcome = contender->halvings == 0 && isnan(contender->score)
                                           ? ms_document_find_outcome(self, &recipe)
                                           : NULL;
            if (outcome)
                contender->score = fmax(ms_outcome_score(outcome), 0); /* a failure has none */
        }
    }
    ms_listing_advise(self->listing, self->base);
}

static void add_point(MsDocument *self, GArray *points, MsVariant variant, int rdo)
{
    MsRecipe recipe;
    if (!ms_document_recipe_for(self, variant, &recipe))
        return;
    recipe.encode.rdo = ms_format_takes_rdo(variant.format) ? rdo : 0;
    for (guint i = 0; i < points->len; i++)
        if (ms_variant_equal(g_array_index(points, MsPoint, i).variant, variant) &&
            g_array_index(points, MsPoint, i).rdo == recipe.encode.rdo)
            return;
    MsPoint point = {variant, recipe.encode.rdo,
                     rdo == self->recipe.encode.rdo ? ms_document_get_outcome(self, variant)
                                                    : ms_document_find_outcome(self, &recipe)};
    g_array_append_val(points, point);
}

GArray *ms_document_get_points(MsDocument *self)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(MsPoint));
    int rdo = self->recipe.encode.rdo;
    for (guint i = 0; self->listing && i < self->listing->rows->len; i++)
        add_point(self, points, g_array_index(self->listing->rows, MsVariant, i), rdo);
    if (!ms_document_is_prepared(self) || !self->plotted)
        return points;
    MsVariant active = self->columns[self->active];
    for (int strength = 0; active.format && rdo > 0 && strength <= MS_MOST_RDO; strength += CURVE_STEP)
        add_point(self, points, active, strength);
    gboolean may_shrink = rdo == 0 && !ms_bar_for(self->base, &self->recipe.choose).crisp;
    for (int column = 0; column < self->column_count; column++) {
        MsVariant size = self->columns[column];
        for (size.halvings = 0; size.format && size.halvings <= MS_MOST_HALVINGS * may_shrink;
             size.halvings++)
            add_point(self, points, size, rdo);
    }
    return points;
}
