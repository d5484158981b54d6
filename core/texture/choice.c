#include "core/texture/choice.h"

#include "core/base/error.h"
#include "core/texture/copy.h"
#include "core/texture/losses.h"
#include "core/texture/plan.h"

static MsChoice *new_choice(MsPrepared *prepared, const MsRequest *request)
{
    MsChoice *choice = g_new(MsChoice, 1);
    *choice = (MsChoice){*request, ms_prepared_ref(prepared), .notices = ms_notices_new()};
    return choice;
}

void ms_choice_free(MsChoice *choice)
{
    ms_prepared_unref(choice->prepared);
    g_clear_pointer(&choice->candidate, ms_candidate_free);
    g_clear_pointer(&choice->texture, ms_image_unref);
    g_clear_pointer(&choice->ranking, ms_ranking_free);
    g_array_unref(choice->notices);
    g_free(choice);
}

/* Fits the file's header to the target, and says what the target changed. */
static gboolean fit(MsChoice *choice, const MsRecipe *recipe, MsTextureFile file, MsRole role, GError **error)
{
    const MsRequest *request = &choice->request;
    const MsRecipe *asked = &request->recipe;
    const char *engine = request->target ? _(request->target->label) : NULL;
    choice->recipe = *recipe;
    choice->file = file;
    if (recipe->prepare.invert != asked->prepare.invert)
        ms_tell(choice->notices, MS_NOTICE_REMARK,
                _("green was inverted, since its name says DirectX and %s takes green as up"), engine);
    if (recipe->prepare.flip_y != asked->prepare.flip_y)
        ms_tell(choice->notices, MS_NOTICE_REMARK, _("stored upside down, so that %s shows it upright"),
                engine);
    if (recipe->prepare.resize != asked->prepare.resize && ms_target_resizes(request->target))
        ms_tell(choice->notices, MS_NOTICE_LOSS,
                _("it was resized to %dx%d, since %s takes only multiples of 4"), file.shape.width,
                file.shape.height, engine);
    if (recipe->write.container != asked->write.container)
        ms_tell(choice->notices, MS_NOTICE_LOSS, _("it is a %s file, since %s would not load it from %s"),
                recipe->write.container->label, engine, asked->write.container->label);
    if (!ms_target_fit(request->target, &choice->file, FALSE, role, choice->notices, error))
        return FALSE;
    choice->refitted = choice->file.writing.options.dx10 != file.writing.options.dx10 ||
                       choice->file.space != file.space || choice->file.premultiplied != file.premultiplied;
    return TRUE;
}

/* Makes the choice that of its candidate, which the recipe gave. */
static gboolean ship(MsChoice *choice, const MsRecipe *recipe, GError **error)
{
    const MsCandidate *candidate = choice->candidate;
    const MsRequest *request = &choice->request;
    g_array_set_size(choice->notices, 0);
    choice->at_most = FALSE;
    choice->falls_short = candidate->metrics.score < request->min_psnr;
    if (choice->falls_short)
        ms_tell(choice->notices, MS_NOTICE_LOSS,
                request->recipe.encode.format ? _("it does not reach %g dB as %s")
                                              : _("no format reaches %g dB; %s comes closest"),
                request->min_psnr, candidate->shape.format->label);
    if (!fit(choice, recipe, ms_texture_file_for(candidate->blocks, &recipe->write), candidate->analysis.role,
             error))
        return FALSE;
    choice->texture =
        ms_image_share(candidate->blocks, candidate->blocks->shape, ms_image_planes(candidate->blocks, 0));
    choice->texture->space = choice->file.space;
    choice->texture->premultiplied = choice->file.premultiplied;
    ms_tell_all(choice->notices, candidate->notices);
    if (recipe->write.container)
        ms_tell_file_losses(choice->prepared->source.image, candidate, &recipe->write, choice->notices);
    if (choice->ranking)
        ms_tell_all(choice->notices, choice->ranking->notices);
    return TRUE;
}

static void prepare_for(MsChoice *choice, const MsRecipe *recipe)
{
    g_autoptr(MsPrepared) before = choice->prepared;
    MsPreparing preparing = ms_plan_preparing(recipe);
    choice->prepared = ms_prepared_vary(before, &preparing);
}

static gboolean copy(MsChoice *choice, const MsRecipe *recipe, const MsContext *context, GError **error)
{
    choice->candidate = ms_copy_blocks(choice->prepared, recipe, context, error);
    if (choice->candidate && choice->ranking)
        choice->candidate->analysis = choice->prepared->analysis;
    return choice->candidate && ship(choice, recipe, error);
}

static gboolean plan(MsChoice *choice, const MsContext *context, GError **error)
{
    MsPrepared *prepared = choice->prepared;
    const MsRanking *ranking = choice->ranking =
        ms_ranking_new(prepared, &choice->request, 0, context, error);
    if (!ranking)
        return FALSE;
    const MsContender *first = ms_ranking_verdict(ranking).contender, *largest = first;
    if (first->copied)
        return copy(choice, &first->recipe, context, error);
    for (guint i = 0; i < ranking->contenders->len; i++) {
        const MsContender *contender = ms_ranking_at(ranking, i);
        if (contender->standing != MS_LISTED_ONLY && ms_format_bits_per_texel(contender->shape.format) >
                                                         ms_format_bits_per_texel(largest->shape.format))
            largest = contender;
    }
    choice->at_most = largest != first;
    if (!fit(choice, &largest->recipe, ms_plan_file(&largest->recipe, prepared), prepared->analysis.role,
             error))
        return FALSE;
    ms_tell_all(choice->notices, ranking->notices);
    prepare_for(choice, &first->recipe);
    return TRUE;
}

MsChoice *ms_choice_new(MsPrepared *prepared, const MsRequest *request, const MsContext *context,
                        GError **error)
{
    g_autoptr(MsChoice) choice = new_choice(prepared, request);
    MsRecipe copying;
    gboolean made = ms_plan_copy(request, &prepared->source, &copying)
                        ? copy(choice, &copying, context, error)
                        : plan(choice, context, error);
    return made ? g_steal_pointer(&choice) : NULL;
}

MsChoice *ms_choice_of(MsPrepared *prepared, const MsCandidate *candidate, const MsRequest *request,
                       GError **error)
{
    g_autoptr(MsChoice) choice = new_choice(prepared, request);
    const MsContainer *container = request->recipe.write.container;
    choice->candidate = ms_candidate_dup(candidate);
    if (!container || !container->mips) {
        g_autoptr(MsImage) whole = choice->candidate->blocks;
        choice->candidate->blocks = ms_image_level(whole, 0);
        choice->candidate->shape.levels = 1;
    }
    return ship(choice, &request->recipe, error) ? g_steal_pointer(&choice) : NULL;
}

static MsDraft *start_draft(MsChoice *choice, const MsRecipe *recipe, const MsContext *context,
                            GError **error)
{
    prepare_for(choice, recipe);
    g_autoptr(MsDraft) draft = ms_draft_new(choice->prepared, &recipe->encode, context, error);
    return draft && ms_draft_measure(draft, FALSE, error) ? g_steal_pointer(&draft) : NULL;
}

static guint count_contending(const MsRanking *ranking)
{
    guint count = 0;
    for (guint i = 0; i < ranking->contenders->len; i++)
        count += ms_ranking_at(ranking, i)->standing != MS_LISTED_ONLY;
    return count;
}

typedef struct {
    MsPreparing preparing;
    MsEncoding encoding;
    MsCandidate *candidate;
} Trial;

static void clear_trial(gpointer trial)
{
    ms_candidate_free(((Trial *)trial)->candidate);
}

GArray *ms_trials_new(void)
{
    GArray *trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    g_array_set_clear_func(trials, clear_trial);
    return trials;
}

/* NULL if the recipe has not been tried. */
static const MsCandidate *find_trial(const GArray *trials, const MsRecipe *recipe)
{
    MsPreparing preparing = ms_plan_preparing(recipe);
    for (guint i = 0; i < trials->len; i++) {
        const Trial *trial = &g_array_index(trials, Trial, i);
        if (ms_preparing_equal(&trial->preparing, &preparing) &&
            ms_encoding_equal(&trial->encoding, &recipe->encode))
            return trial->candidate;
    }
    return NULL;
}

static gboolean add_trial(GArray *trials, const MsRecipe *recipe, MsDraft *draft, GError **error)
{
    Trial trial = {ms_plan_preparing(recipe), recipe->encode, ms_draft_finish(draft, error)};
    if (trial.candidate)
        g_array_append_val(trials, trial);
    return trial.candidate != NULL;
}

static gboolean try_recipe(MsChoice *choice, const MsRecipe *recipe, GArray *trials, MsPortion *portion,
                           GError **error)
{
    prepare_for(choice, recipe);
    if (portion->index + 1 < portion->count && !ms_prepared_make(choice->prepared, portion->outer, error))
        return FALSE;
    MsContext within = ms_portion_context(portion);
    g_autoptr(MsDraft) draft = start_draft(choice, recipe, &within, error);
    return draft && add_trial(trials, recipe, draft, error);
}

gboolean ms_choice_decide(MsChoice *choice, GArray *trials, const MsContext *context, GError **error)
{
    if (choice->candidate)
        return TRUE;
    g_autoptr(GArray) tried = trials ? g_array_ref(trials) : ms_trials_new();
    const MsRanking *ranking = choice->ranking;
    MsPortion portion = {context, 0, count_contending(ranking)};
    MsVerdict verdict = ms_ranking_verdict(ranking);
    for (; verdict.kind == MS_VERDICT_PENDING; verdict = ms_ranking_verdict(ranking), portion.index++) {
        const MsRecipe *recipe = &verdict.contender->recipe;
        if (!find_trial(tried, recipe) && !try_recipe(choice, recipe, tried, &portion, error))
            return FALSE;
        verdict.contender->score = find_trial(tried, recipe)->metrics.score;
    }
    choice->candidate = ms_candidate_dup(find_trial(tried, &verdict.contender->recipe));
    return ship(choice, &verdict.contender->recipe, error);
}

static const MsRecipe *first_to_try(const MsChoice *choice)
{
    return &ms_ranking_verdict(choice->ranking).contender->recipe;
}

/* The work that the first rows call for, done behind the reader; or NULL. They are no ground for a refusal,
 * and whatever else goes wrong here will again. */
static MsDraft *head_start(MsPrepared *prepared, const MsRequest *request, const MsContext *context)
{
    g_autoptr(MsPrepared) guess = ms_prepared_guess(prepared, context);
    g_autoptr(MsChoice) choice = guess ? ms_choice_new(guess, request, context, NULL) : NULL;
    g_autoptr(MsDraft) draft =
        choice && !choice->candidate ? start_draft(choice, first_to_try(choice), context, NULL) : NULL;
    return draft && ms_draft_follow(draft, NULL) ? g_steal_pointer(&draft) : NULL;
}

MsChoice *ms_choose(MsPrepared *prepared, const MsRequest *request, const MsContext *context, GError **error)
{
    g_autoptr(MsDraft) draft = head_start(prepared, request, context);
    g_autoptr(MsChoice) choice = ms_choice_new(prepared, request, context, error);
    if (!choice || choice->candidate)
        return g_steal_pointer(&choice);
    g_autoptr(GArray) trials = ms_trials_new();
    if (draft && ms_draft_adopt(draft, choice->prepared, &first_to_try(choice)->encode) &&
        !add_trial(trials, first_to_try(choice), draft, error))
        return NULL;
    g_clear_pointer(&draft, ms_draft_free);
    return ms_choice_decide(choice, trials, context, error) ? g_steal_pointer(&choice) : NULL;
}
