#include "core/texture/ranking.h"

#include "core/base/error.h"
#include "core/target/suit.h"
#include "core/texture/copy.h"
#include "core/texture/download.h"
#include "core/texture/losses.h"
#include "core/texture/plan.h"

/* One block. */
#define SHORTEST_SIDE 4

void ms_ranking_free(MsRanking *ranking)
{
    g_array_unref(ranking->contenders);
    g_array_unref(ranking->notices);
    g_free(ranking);
}

static MsContender contender_for(const MsRecipe *recipe, int halvings, const MsPrepared *prepared)
{
    return (MsContender){*recipe, halvings, ms_plan_file(recipe, prepared).shape,
                         .terraces = ms_terraces_heights(recipe->encode.format, &prepared->analysis),
                         .score = NAN};
}

static MsContender copy_for(const MsRecipe *recipe, const MsPrepared *prepared)
{
    MsContender copy = {*recipe, .shape = prepared->source.image->shape, .copied = TRUE, .score = INFINITY};
    copy.shape.format = recipe->encode.format;
    copy.shape.levels = ms_kept_levels(&recipe->prepare, copy.shape.levels);
    return copy;
}

/* Payloads that take the same memory still differ much in download. */
static gboolean cost_alike(const MsFormat *a, const MsFormat *b)
{
    return ms_format_bits_per_texel(a) == ms_format_bits_per_texel(b) && a->payload == b->payload;
}

/* Of two that cost alike, the more usual contends. Where the target loads none of the formats that an expert
 * would ship, any blocks are better than none. */
static void give_standings(MsRanking *ranking, const MsAnalysis *analysis)
{
    g_autoptr(GPtrArray) shipped = ms_shipping_formats(analysis);
    gboolean some_shipped = FALSE, some_blocks = FALSE;
    for (guint i = 0; i < ranking->contenders->len; i++) {
        const MsFormat *format = ms_ranking_at(ranking, i)->shape.format;
        some_shipped |= g_ptr_array_find(shipped, format, NULL);
        some_blocks |= ms_format_is_compressed(format);
    }
    const MsFormat *before = NULL;
    for (guint i = 0; i < ranking->contenders->len; i++) {
        MsContender *contender = ms_ranking_at(ranking, i);
        const MsFormat *format = contender->shape.format;
        gboolean blocks = ms_format_is_compressed(format);
        if (some_shipped ? !g_ptr_array_find(shipped, format, NULL) : some_blocks && !blocks) {
            contender->standing = ranking->bar.crisp && !blocks ? MS_LAST_RESORT : MS_LISTED_ONLY;
            contender->objection = ms_objection_to(format, analysis);
        } else if (before && cost_alike(format, before)) {
            contender->standing = MS_LISTED_ONLY;
        } else {
            before = format;
        }
    }
}

/* Encoding blocks again could only lose more, so the others are listed for comparison. */
static void prefer_copy(MsRanking *ranking, const MsPrepared *prepared)
{
    MsRecipe recipe;
    gboolean copies = ms_plan_copy(&ranking->request, &prepared->source, &recipe);
    for (guint i = 0; i < ranking->contenders->len && !copies; i++) {
        recipe = ms_ranking_at(ranking, i)->recipe;
        copies = ms_ranking_at(ranking, i)->standing == MS_CONTENDS &&
                 ms_can_copy(prepared->source.image, &recipe) &&
                 ms_plan_loads_copy(ranking->request.target, prepared->source.image, &recipe);
    }
    if (!copies)
        return;
    MsContender copy = copy_for(&recipe, prepared);
    guint place = 0;
    for (guint i = ranking->contenders->len; i-- > 0;) {
        MsContender *other = ms_ranking_at(ranking, i);
        other->standing = MS_LISTED_ONLY;
        if (other->shape.format == copy.shape.format)
            g_array_remove_index(ranking->contenders, i);
        else
            place +=
                ms_format_bits_per_texel(other->shape.format) < ms_format_bits_per_texel(copy.shape.format);
    }
    g_array_insert_val(ranking->contenders, place, copy);
}

/* Sides that were whole blocks stay so. */
static MsRecipe halved(const MsContender *full, int halvings)
{
    MsRecipe recipe = full->recipe;
    const MsShape *shape = &full->shape;
    int sides = shape->width | shape->height;
    recipe.prepare.max_size = MAX(shape->width, shape->height) >> halvings;
    if (sides % 4 == 0 && sides % (4 << halvings) != 0 && !recipe.prepare.resize && !recipe.prepare.pad)
        recipe.prepare.resize = MS_FIT_FOUR;
    return recipe;
}

static void add_smaller(MsRanking *ranking, guint count, int halvings, const MsPrepared *prepared)
{
    for (guint i = 0; i < count; i++) {
        const MsContender *full = ms_ranking_at(ranking, i);
        MsRecipe recipe = halved(full, halvings);
        MsTextureFile file = ms_plan_file(&recipe, prepared);
        if (recipe.prepare.max_size < SHORTEST_SIDE || full->shape.format->flags & MS_FORMAT_READ_ONLY ||
            !ms_target_fit(ranking->request.target, &file, FALSE, MS_ROLE_AUTO, NULL, NULL))
            continue;
        MsContender smaller = contender_for(&recipe, halvings, prepared);
        smaller.standing = full->standing;
        smaller.objection = full->objection;
        g_array_append_val(ranking->contenders, smaller);
    }
}

MsRanking *ms_ranking_new(MsPrepared *prepared, const MsRequest *request, int halvings,
                          const MsContext *context, GError **error)
{
    if (!ms_prepared_analyse(prepared, context, error))
        return NULL;
    g_autoptr(MsRanking) ranking = g_new(MsRanking, 1);
    *ranking = (MsRanking){*request, ms_bar_for(prepared, &request->recipe.choose),
                           g_array_new(FALSE, FALSE, sizeof(MsContender)), ms_notices_new()};
    ranking->keeps_z = prepared->analysis.role == MS_ROLE_NORMAL && prepared->analysis.needed == MS_RGB;
    if (request->min_psnr > 0)
        ranking->bar.score = request->min_psnr;
    g_autoptr(GArray) recipes = ms_plan_encodings(request, prepared, ranking->notices, error);
    if (!recipes)
        return NULL;
    for (guint i = 0; i < recipes->len; i++) {
        MsContender contender = contender_for(&g_array_index(recipes, MsRecipe, i), 0, prepared);
        g_array_append_val(ranking->contenders, contender);
    }
    if (request->recipe.choose.pick)
        give_standings(ranking, &prepared->analysis);
    prefer_copy(ranking, prepared);
    guint count = ranking->contenders->len;
    for (int times = 1; times <= halvings; times++)
        add_smaller(ranking, count, times, prepared);
    return g_steal_pointer(&ranking);
}

static MsCandidate *make(const MsContender *contender, MsPrepared *prepared, const MsContext *context,
                         GError **error)
{
    if (contender->copied)
        return ms_copy_blocks(prepared, &contender->recipe, context, error);
    g_autoptr(MsDraft) draft = ms_prepared_make(prepared, context, error)
                                   ? ms_draft_new(prepared, &contender->recipe.encode, context, error)
                                   : NULL;
    return draft && ms_draft_score(draft, error) ? ms_draft_finish(draft, error) : NULL;
}

gboolean ms_ranking_measure(MsRanking *ranking, MsPrepared *prepared, gboolean downloads,
                            const MsContext *context, GError **error)
{
    g_autoptr(MsPrepared) last = ms_prepared_ref(prepared);
    MsPortion portion = {context, 0, ranking->contenders->len};
    MsContext within = ms_portion_context(&portion);
    for (; portion.index < portion.count; portion.index++) {
        MsContender *contender = ms_ranking_at(ranking, portion.index), asked = *contender;
        if (!isnan(contender->score) && (contender->download || !downloads))
            continue;
        asked.recipe.prepare.no_mips |= !downloads;
        g_autoptr(MsPrepared) before = last;
        MsPreparing preparing = ms_plan_preparing(&asked.recipe);
        last = ms_prepared_vary(before, &preparing);
        g_autoptr(MsCandidate) candidate = make(&asked, last, &within, error);
        if (!candidate || (downloads && !(contender->download = ms_download_size(
                                              candidate->blocks, &asked.recipe.write, context, error))))
            return FALSE;
        if (!contender->copied)
            contender->score = candidate->metrics.score;
    }
    return TRUE;
}
