#include "ui/model/outcome.h"

/* Dragging a slider makes a recipe for every stop. */
#define MOST_OUTCOMES 256

void ms_outcome_free(MsOutcome *outcome)
{
    g_free(outcome->error);
    g_clear_pointer(&outcome->timeline, ms_timeline_unref);
    g_clear_pointer(&outcome->candidate, ms_candidate_free);
    g_clear_pointer(&outcome->decoded, ms_image_unref);
    g_free(outcome);
}

const MsMetrics *ms_outcome_metrics(const MsOutcome *outcome)
{
    static const MsMetrics none = MS_METRICS_NONE;
    return outcome && outcome->candidate ? &outcome->candidate->metrics : &none;
}

double ms_outcome_score(const MsOutcome *outcome)
{
    gboolean kept =
        outcome && outcome->recipe.encode.format && outcome->candidate && outcome->candidate->copied;
    return kept ? INFINITY : ms_outcome_metrics(outcome)->score;
}

gboolean ms_outcome_is_of(const MsOutcome *outcome, const MsRecipe *recipe, const MsPreparing *original)
{
    const MsEncoding *own = &outcome->recipe.encode;
    return own->format == recipe->encode.format && own->untagged == recipe->encode.untagged &&
           ms_recipe_equal(&outcome->recipe, recipe) && ms_preparing_equal(&outcome->original, original);
}

MsOutcome *ms_outcomes_find(GQueue *cache, const MsRecipe *recipe, const MsPreparing *original)
{
    for (GList *link = cache->head; link; link = link->next)
        if (ms_outcome_is_of(link->data, recipe, original))
            return link->data;
    return NULL;
}

MsOutcome *ms_outcomes_find_like(GQueue *cache, const MsRecipe *recipe, const MsPreparing *original)
{
    for (GList *link = cache->head; link; link = link->next) {
        MsOutcome *outcome = link->data;
        MsRecipe like = *recipe;
        like.encode.rdo = outcome->recipe.encode.rdo;
        if (outcome->recipe.encode.quality == MS_QUALITY_FAST)
            like.encode.quality = MS_QUALITY_FAST;
        if (!outcome->error && ms_outcome_is_of(outcome, &like, original))
            return outcome;
    }
    return NULL;
}

void ms_outcomes_remove(GQueue *cache, MsOutcome *outcome)
{
    if (g_queue_remove(cache, outcome))
        ms_outcome_free(outcome);
}

void ms_outcomes_add(GQueue *cache, MsOutcome *outcome)
{
    ms_outcomes_remove(cache, ms_outcomes_find(cache, &outcome->recipe, &outcome->original));
    g_queue_push_head(cache, outcome);
    if (cache->length > MOST_OUTCOMES)
        ms_outcome_free(g_queue_pop_tail(cache));
}

void ms_outcomes_touch(GQueue *cache, MsOutcome *outcome)
{
    g_queue_remove(cache, outcome);
    g_queue_push_head(cache, outcome);
}

static void keep_if_it_fits(MsImage **image, guint64 *room)
{
    guint64 size = *image ? ms_shape_size(&(*image)->shape) : 0;
    if (size > *room)
        g_clear_pointer(image, ms_image_unref);
    else
        *room -= size;
}

void ms_outcomes_trim(GQueue *cache, guint spared, guint64 budget)
{
    for (GList *link = g_queue_peek_nth_link(cache, spared); link; link = link->next)
        if (ms_outcome_blocks(link->data))
            keep_if_it_fits(&((MsOutcome *)link->data)->candidate->blocks, &budget);
    for (GList *link = g_queue_peek_nth_link(cache, spared); link; link = link->next) {
        MsOutcome *outcome = link->data;
        keep_if_it_fits(&outcome->decoded, ms_outcome_blocks(outcome) ? &budget : &(guint64){0});
    }
}
