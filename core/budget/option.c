/* Each smaller option is scored at the full size, so ranking them all would take longer than converting
 * twice. The full size is measured first, and of the smaller ones only those that a budget is likely to take.
 */
#include "core/budget/option.h"

#include <math.h>

#define MOST_HALVINGS 4
/* From here on it is the size that makes the score, so the smallest format stands for all. */
#define HALVINGS_WITH_ONE_FORMAT 3
/* Shrinking further would save next to nothing. */
#define SHORTEST_LONGER_SIDE 32

/* RDO is too slow to try on every option, so it is only guessed at until a budget takes it. */
static const int strengths[] = {20, 50, 100};

static MsWorth guess_with_rdo(MsWorth plain, int rdo)
{
    double strength = (double)rdo / MS_MOST_RDO;
    /* A strength is defined by the squared error that it adds. The saving is a mean over game textures. */
    double error = pow(10, -plain.score / 10) + 16 * strength * strength / (255 * 255);
    return (MsWorth){(guint64)((double)plain.download * (1 - 0.5 * sqrt(strength))),
                     round(-1000 * log10(error)) / 100};
}

MsRequest ms_options_request(const MsRequest *request)
{
    MsRequest ranked = *request;
    ranked.recipe.encode.quality = MS_QUALITY_FAST;
    ranked.recipe.choose.pick = !ranked.recipe.encode.format;
    ranked.recipe.choose.bar = 0;
    return ranked;
}

/* Another format of no more memory looked better at the full size. */
static gboolean format_lost(const MsRanking *ranking, const MsFormat *format)
{
    const MsContender *first = ms_ranking_at(ranking, 0), *end = first + ranking->contenders->len,
                      *own = first;
    while (own < end && own->shape.format != format)
        own++;
    for (const MsContender *other = first; own < end && other < end && other->halvings == 0; other++)
        if (ms_format_bits_per_texel(other->shape.format) <= ms_format_bits_per_texel(format) &&
            (other->score > own->score || (other->score == own->score && other < own)))
            return TRUE;
    return FALSE;
}

/* The ranking has those that come before it. */
static gboolean is_worth_measuring(const MsRanking *ranking, const MsContender *smaller)
{
    const MsContender *last = ms_ranking_at(ranking, ranking->contenders->len - 1);
    guint64 memory = ms_shape_size(&smaller->shape);
    if (ranking->bar.crisp || MAX(smaller->shape.width, smaller->shape.height) < SHORTEST_LONGER_SIDE ||
        (smaller->halvings >= HALVINGS_WITH_ONE_FORMAT && last->halvings == smaller->halvings) ||
        format_lost(ranking, smaller->shape.format))
        return FALSE;
    /* At equal memory, a smaller format at twice the size nearly always looks better. */
    for (const MsContender *other = ms_ranking_at(ranking, 0); other <= last; other++) {
        guint64 others = ms_shape_size(&other->shape);
        if (other->halvings < smaller->halvings ? others <= memory
                                                : smaller->halvings > 1 && memory < 2 * others)
            return FALSE;
    }
    return TRUE;
}

static gboolean measure(MsRanking *ranking, MsPrepared *prepared, gboolean downloads,
                        const MsContext *context, GError **error)
{
    g_autoptr(GArray) all = ranking->contenders;
    ranking->contenders = g_array_new(FALSE, FALSE, sizeof(MsContender));
    for (int smaller = FALSE; smaller <= TRUE; smaller++) {
        for (guint i = 0; i < all->len; i++) {
            MsContender contender = g_array_index(all, MsContender, i);
            contender.recipe.encode.rdo = 0;
            if (contender.standing != MS_LISTED_ONLY && (contender.halvings > 0) == smaller &&
                (!smaller || is_worth_measuring(ranking, &contender)))
                g_array_append_val(ranking->contenders, contender);
        }
        if (!ms_ranking_measure(ranking, prepared, downloads, context, error))
            return FALSE;
    }
    return TRUE;
}

static MsOption option_for(const MsContender *contender)
{
    const MsRecipe *recipe = &contender->recipe;
    guint8 container = 0;
    while (ms_containers[container] != recipe->write.container)
        container++;
    return (MsOption){(guint8)(recipe->encode.format - ms_formats),
                      container,
                      (guint8)contender->halvings,
                      (guint8)recipe->prepare.resize,
                      0,
                      (guint8)recipe->prepare.flip_y,
                      (guint8)contender->shape.levels,
                      contender->standing == MS_LAST_RESORT,
                      (guint16)recipe->prepare.max_size,
                      (guint16)contender->shape.width,
                      (guint16)contender->shape.height,
                      ms_shape_size(&contender->shape),
                      {contender->download, contender->score}};
}

static void add_option(GArray *options, const MsContender *contender, int rdo)
{
    MsOption option = option_for(contender);
    option.rdo = (guint8)rdo;
    if (rdo > 0 && ms_format_takes_rdo(contender->shape.format))
        option.guessed = guess_with_rdo(option.guessed, rdo);
    g_array_append_val(options, option);
}

GArray *ms_options_new(MsPrepared *prepared, const MsRequest *request, const MsOptionsParams *params,
                       double *bar, const MsContext *context, GError **error)
{
    MsRequest ranked = ms_options_request(request);
    g_autoptr(MsRanking) ranking = ms_ranking_new(prepared, &ranked, MOST_HALVINGS, context, error);
    if (!ranking || !measure(ranking, prepared, params->downloads, context, error))
        return NULL;
    *bar = ranking->bar.score;
    GArray *options = g_array_new(FALSE, FALSE, sizeof(MsOption));
    for (guint i = 0; i < ranking->contenders->len; i++) {
        const MsContender *contender = ms_ranking_at(ranking, i);
        add_option(options, contender, request->recipe.encode.rdo);
        for (gsize s = 0; s < G_N_ELEMENTS(strengths); s++)
            if (params->strengths && ms_format_takes_rdo(contender->shape.format))
                add_option(options, contender, strengths[s]);
    }
    return options;
}

MsRequest ms_option_request(const MsOption *option, const MsRequest *request)
{
    MsRequest settled = *request;
    MsRecipe *recipe = &settled.recipe;
    recipe->choose.pick = FALSE;
    recipe->encode.format = &ms_formats[option->format];
    recipe->encode.rdo = option->rdo;
    if (option->halvings > 0) {
        recipe->prepare.max_size = option->max_size;
        recipe->prepare.resize = option->resize;
        /* The output keeps its name, though a smaller one might fit the target's first container. */
        recipe->write.container = ms_containers[option->container];
    }
    return settled;
}
