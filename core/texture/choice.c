#include "core/texture/choice.h"

#include "core/base/error.h"
#include "core/target/suit.h"
#include "core/texture/copy.h"
#include "core/texture/losses.h"
#include "core/texture/plan.h"

static gboolean reaches(const MsCandidate *candidate, double min_psnr)
{
    return candidate && candidate->metrics.psnr_needed >= min_psnr && !ms_coarsens_heights(candidate);
}

/* Of two of one size that both do, the one that is preferred stays. */
static gboolean displaces(const MsCandidate *later, const MsCandidate *preferred, double min_psnr)
{
    if (reaches(later, min_psnr) && reaches(preferred, min_psnr))
        return ms_shape_size(&later->shape) < ms_shape_size(&preferred->shape);
    return !preferred || later->metrics.psnr_needed > preferred->metrics.psnr_needed;
}

const MsCandidate *ms_recommend(const GPtrArray *candidates, double min_psnr)
{
    const MsCandidate *best = NULL;
    for (guint i = 0; i < candidates->len; i++) {
        const MsCandidate *candidate = candidates->pdata[i];
        if (candidate->metrics.psnr_needed > 0 &&
            ms_format_keeps(candidate->shape.format, &candidate->analysis) &&
            displaces(candidate, best, min_psnr))
            best = candidate;
    }
    return best;
}

static MsChoice *new_choice(MsPrepared *prepared, const MsRequest *request)
{
    MsChoice *choice = g_new(MsChoice, 1);
    *choice = (MsChoice){*request, ms_prepared_ref(prepared), .notices = ms_notices_new(),
                         .plan_notices = ms_notices_new()};
    return choice;
}

void ms_choice_free(MsChoice *choice)
{
    ms_prepared_unref(choice->prepared);
    g_clear_pointer(&choice->candidate, ms_candidate_free);
    g_clear_pointer(&choice->texture, ms_image_unref);
    g_clear_pointer(&choice->recipes, g_array_unref);
    g_array_unref(choice->notices);
    g_array_unref(choice->plan_notices);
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
    choice->falls_short = candidate->metrics.psnr_needed < request->min_psnr;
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
    ms_tell_all(choice->notices, choice->plan_notices);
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
    if (choice->candidate && choice->recipes)
        choice->candidate->analysis = choice->prepared->analysis;
    return choice->candidate && ship(choice, recipe, error);
}

static gboolean plan(MsChoice *choice, const MsContext *context, GError **error)
{
    MsPrepared *prepared = choice->prepared;
    if (!ms_prepared_analyse(prepared, context, error) ||
        !(choice->recipes = ms_plan_encodings(&choice->request, prepared, choice->plan_notices, error)))
        return FALSE;
    const MsRecipe *smallest = &g_array_index(choice->recipes, MsRecipe, 0), *largest = smallest;
    for (const MsRecipe *recipe = smallest; recipe < smallest + choice->recipes->len; recipe++) {
        if (ms_can_copy(prepared->source.image, recipe))
            return copy(choice, recipe, context, error);
        if (ms_format_bits_per_texel(recipe->encode.format) >
            ms_format_bits_per_texel(largest->encode.format))
            largest = recipe;
    }
    choice->at_most = largest != smallest;
    if (!fit(choice, largest, ms_plan_file(largest, prepared), prepared->analysis.role, error))
        return FALSE;
    ms_tell_all(choice->notices, choice->plan_notices);
    prepare_for(choice, smallest);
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

/* Maps the progress of each format that is tried onto a share of the whole. */
typedef struct {
    const MsContext *outer;
    guint index, count;
} Share;

static void report_share(double fraction, gpointer data)
{
    const Share *share = data;
    if (share->outer->progress)
        share->outer->progress((share->index + fraction) / share->count, share->outer->user_data);
}

gboolean ms_choice_decide(MsChoice *choice, const MsContext *context, GError **error)
{
    if (choice->candidate)
        return TRUE;
    const MsRecipe *recipes = &g_array_index(choice->recipes, MsRecipe, 0), *best = NULL;
    Share share = {context, 0, choice->recipes->len};
    MsContext shared = {context->devices, context->cancellable, context->timeline, report_share, &share};
    do {
        const MsRecipe *recipe = &recipes[share.index];
        prepare_for(choice, recipe);
        if (share.index + 1 < share.count && !ms_prepared_make(choice->prepared, context, error))
            return FALSE;
        g_autoptr(MsDraft) draft = start_draft(choice, recipe, &shared, error);
        g_autoptr(MsCandidate) candidate = draft ? ms_draft_finish(draft, error) : NULL;
        if (!candidate)
            return FALSE;
        if (displaces(candidate, choice->candidate, choice->request.min_psnr)) {
            g_clear_pointer(&choice->candidate, ms_candidate_free);
            choice->candidate = g_steal_pointer(&candidate);
            best = recipe;
        }
    } while (++share.index < share.count && !reaches(choice->candidate, choice->request.min_psnr));
    return ship(choice, best, error);
}

/* The work that the first rows call for, done behind the reader; or NULL. They are no ground for a refusal,
 * and whatever else goes wrong here will again. */
static MsDraft *head_start(MsPrepared *prepared, const MsRequest *request, const MsContext *context)
{
    g_autoptr(MsPrepared) guess = ms_prepared_guess(prepared, context);
    g_autoptr(MsChoice) choice = guess ? ms_choice_new(guess, request, context, NULL) : NULL;
    g_autoptr(MsDraft) draft =
        choice && !choice->candidate ? start_draft(choice, &choice->recipe, context, NULL) : NULL;
    return draft && ms_draft_follow(draft, NULL) ? g_steal_pointer(&draft) : NULL;
}

MsChoice *ms_choose(MsPrepared *prepared, const MsRequest *request, const MsContext *context, GError **error)
{
    g_autoptr(MsDraft) draft = head_start(prepared, request, context);
    g_autoptr(MsChoice) choice = ms_choice_new(prepared, request, context, error);
    if (!choice)
        return NULL;
    if (draft && !choice->candidate && choice->recipes->len == 1 &&
        ms_draft_adopt(draft, choice->prepared, &choice->recipe.encode) &&
        !((choice->candidate = ms_draft_finish(draft, error)) && ship(choice, &choice->recipe, error)))
        return NULL;
    g_clear_pointer(&draft, ms_draft_free);
    return ms_choice_decide(choice, context, error) ? g_steal_pointer(&choice) : NULL;
}
