#include "ui/model/listing.h"

#include "core/base/error.h"
#include "core/target/suit.h"
#include "core/texture/choice.h"

/* The source has been analysed, so planning needs no device. */
static const MsContext planning;

static MsContender *find_in(const MsRanking *ranking, MsVariant variant)
{
    for (guint i = 0; ranking && ranking->request.target == variant.target && i < ranking->contenders->len;
         i++) {
        MsContender *contender = ms_ranking_at(ranking, i);
        if (contender->shape.format == variant.format && contender->halvings == variant.halvings)
            return contender;
    }
    return NULL;
}

MsContender *ms_listing_find(const MsListing *listing, MsVariant variant)
{
    MsContender *found = NULL;
    for (guint i = 0; !found && i < listing->platforms->len; i++)
        found = find_in(ms_listing_platform(listing, i)->ranking, variant);
    for (guint i = 0; !found && i < listing->named->len; i++)
        found = find_in(listing->named->pdata[i], variant);
    return found;
}

static gboolean can_make(MsListing *listing, MsPrepared *base, const MsTarget *target, const MsFormat *format)
{
    if (ms_listing_find(listing, (MsVariant){target, format}))
        return TRUE;
    MsRecipe recipe = listing->recipe;
    recipe.encode.format = format;
    MsRequest request = target ? ms_request_for(&recipe, target) : (MsRequest){recipe};
    MsRanking *ranking = ms_ranking_new(base, &request, MS_MOST_HALVINGS, &planning, NULL);
    if (ranking)
        g_ptr_array_add(listing->named, ranking);
    return find_in(ranking, (MsVariant){target, format}) != NULL;
}

static gboolean ranks_family(const MsPlatform *platform, MsFamily family)
{
    for (guint i = 0; platform->ranking && i < platform->ranking->contenders->len; i++)
        if (ms_ranking_at(platform->ranking, i)->shape.format->family == family)
            return TRUE;
    return FALSE;
}

static const MsTarget *home_of(MsListing *listing, MsPrepared *base, MsVariant variant)
{
    for (int round = 0; round < 2; round++) {
        for (guint i = 0; i < listing->platforms->len; i++) {
            const MsPlatform *platform = ms_listing_platform(listing, i);
            if ((round == 0 ? platform->target == variant.target
                            : ranks_family(platform, variant.format->family)) &&
                can_make(listing, base, platform->target, variant.format))
                return platform->target;
        }
    }
    can_make(listing, base, NULL, variant.format);
    return NULL;
}

/* Platforms come in the order of the table of targets. */
static gboolean may_precede(MsVariant a, MsVariant b)
{
    return !b.target || (a.target && a.target <= b.target);
}

/* Last in its group, but a smaller size follows its format. */
static void add_row(GArray *rows, MsVariant variant)
{
    guint place = 0, after_format = 0;
    for (guint i = 0; i < rows->len; i++) {
        MsVariant row = g_array_index(rows, MsVariant, i);
        if (ms_variant_equal(row, variant))
            return;
        if (may_precede(row, variant))
            place = i + 1;
        if (row.target == variant.target && row.format == variant.format && row.halvings < variant.halvings)
            after_format = i + 1;
    }
    g_array_insert_val(rows, after_format ? after_format : place, variant);
}

MsVariant ms_listing_add(MsListing *listing, MsPrepared *base, MsVariant wanted)
{
    wanted.format = ms_format_for(wanted.format, &base->analysis);
    wanted.target = home_of(listing, base, wanted);
    while (wanted.halvings > 0 && !ms_listing_find(listing, wanted))
        wanted.halvings--;
    if (ms_listing_find(listing, wanted))
        add_row(listing->rows, wanted);
    return wanted;
}

static void add_platform(MsListing *listing, MsPrepared *base, const MsTarget *target)
{
    g_autoptr(GError) refusal = NULL;
    MsRequest request = ms_request_to_pick(&listing->recipe, target);
    MsPlatform platform = {target, ms_ranking_new(base, &request, MS_MOST_HALVINGS, &planning, &refusal),
                           ms_notices_new()};
    g_array_append_val(listing->platforms, platform);
    if (refusal)
        ms_tell(platform.notices, MAX(ms_error_kind(refusal), MS_NOTICE_LOSS), "%s", refusal->message);
    for (guint i = 0; platform.ranking && i < platform.ranking->contenders->len; i++) {
        const MsContender *contender = ms_ranking_at(platform.ranking, i);
        /* The original is on view already, so plain texels need no row unless they might ship. */
        if (contender->halvings == 0 &&
            (contender->standing != MS_LISTED_ONLY || ms_format_is_compressed(contender->shape.format)))
            add_row(listing->rows, (MsVariant){target, contender->shape.format});
    }
}

static void clear_platform(gpointer data)
{
    MsPlatform *platform = data;
    g_clear_pointer(&platform->ranking, ms_ranking_free);
    g_array_unref(platform->notices);
}

MsListing *ms_listing_new(MsPrepared *base, const MsRecipe *recipe, MsTargets chosen)
{
    MsListing *listing = g_new(MsListing, 1);
    *listing = (MsListing){*recipe, g_array_new(FALSE, FALSE, sizeof(MsPlatform)),
                           g_array_new(FALSE, FALSE, sizeof(MsVariant)),
                           g_ptr_array_new_with_free_func((GDestroyNotify)ms_ranking_free)};
    g_array_set_clear_func(listing->platforms, clear_platform);
    for (const MsTarget *target = NULL; (target = ms_targets_next(ms_targets_to_rank(chosen), target));)
        add_platform(listing, base, target);
    g_autoptr(GPtrArray) others = ms_suitable_formats(&base->analysis);
    for (guint i = 0; !chosen && i < others->len; i++)
        ms_listing_add(listing, base, (MsVariant){.format = others->pdata[i]});
    return listing;
}

void ms_listing_free(MsListing *listing)
{
    g_array_unref(listing->platforms);
    g_array_unref(listing->rows);
    g_ptr_array_unref(listing->named);
    g_free(listing);
}

MsRequest ms_listing_request(const MsListing *listing, MsVariant variant)
{
    const MsContender *contender = ms_listing_find(listing, variant);
    MsRecipe recipe = listing->recipe;
    recipe.prepare.max_size = contender->recipe.prepare.max_size;
    recipe.prepare.resize = contender->recipe.prepare.resize;
    recipe.encode.format = variant.format->flags & MS_FORMAT_READ_ONLY ? NULL : variant.format;
    recipe.write.container =
        variant.target ? contender->recipe.write.container : ms_usual_container(&contender->shape);
    return ms_request_for(&recipe, variant.target);
}

gboolean ms_platform_star(const MsPlatform *platform, MsVariant *star)
{
    MsVerdict verdict = platform->ranking ? ms_ranking_verdict(platform->ranking) : (MsVerdict){0};
    if (verdict.kind != MS_VERDICT_PENDING)
        *star = (MsVariant){platform->target, verdict.contender->shape.format};
    return verdict.kind != MS_VERDICT_PENDING;
}

void ms_listing_advise(MsListing *listing, MsPrepared *base)
{
    for (guint i = 0; i < listing->platforms->len; i++) {
        MsPlatform *platform = ms_listing_platform(listing, i);
        MsVariant star;
        if (!ms_platform_star(platform, &star) || platform->advised == ms_listing_find(listing, star))
            continue;
        platform->advised = ms_listing_find(listing, star);
        g_array_set_size(platform->notices, 0);
        ms_tell_all(platform->notices, platform->ranking->notices);
        MsRequest request = ms_listing_request(listing, star);
        /* What is wrong with a file's own blocks is the File page's matter. */
        g_autoptr(MsChoice) choice =
            platform->advised->copied ? NULL : ms_choice_new(base, &request, &planning, NULL);
        if (choice)
            ms_tell_all(platform->notices, choice->notices);
    }
}
