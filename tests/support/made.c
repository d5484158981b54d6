#include "tests/support/made.h"

static Made *made_of(const MsCandidate *candidate, const GArray *notices)
{
    Made *made = g_new(Made, 1);
    *made = (Made){.encoded = ms_image_ref(candidate->blocks),
                   .analysis = candidate->analysis,
                   .metrics = candidate->metrics,
                   .copied = candidate->copied,
                   .notices = ms_notices_texts(notices, MS_FOR_INFORMATION, (MsWaysOut){0})};
    return made;
}

Made *test_convert(const MsContext *context, MsSource source, MsRecipe recipe, GError **error)
{
    g_autoptr(MsPrepared) prepared = ms_prepared_new(&source, &recipe.prepare);
    g_autoptr(MsChoice) choice = ms_choose(prepared, &(MsRequest){recipe}, context, error);
    return choice ? made_of(choice->candidate, choice->notices) : NULL;
}

static Made *decode_too(const MsContext *context, MsPrepared *prepared, const MsEncoding *encoding,
                        GError **error)
{
    g_autoptr(MsDraft) draft = ms_draft_new(prepared, encoding, context, error);
    g_autoptr(MsImage) decoded = draft ? ms_draft_decode(draft, error) : NULL;
    g_autoptr(MsCandidate) candidate = decoded && ms_draft_measure(draft, prepared->picture != NULL, error)
                                           ? ms_draft_finish(draft, error)
                                           : NULL;
    if (!candidate)
        return NULL;
    Made *made = made_of(candidate, candidate->notices);
    made->prepared = prepared->picture ? ms_image_ref(prepared->picture) : NULL;
    made->decoded = g_steal_pointer(&decoded);
    return made;
}

Made *test_round_trip(const MsContext *context, MsSource source, MsRecipe recipe, GError **error)
{
    g_autoptr(MsPrepared) prepared = ms_prepared_new(&source, &recipe.prepare);
    return decode_too(context, prepared, &recipe.encode, error);
}

Made *test_inspect(const MsContext *context, MsSource source, MsRecipe recipe, GError **error)
{
    g_autoptr(MsPrepared) prepared = ms_prepared_new(&source, &recipe.prepare);
    return ms_prepared_make(prepared, context, error) ? decode_too(context, prepared, &recipe.encode, error)
                                                      : NULL;
}

void made_free(Made *made)
{
    g_clear_pointer(&made->prepared, ms_image_unref);
    g_clear_pointer(&made->decoded, ms_image_unref);
    ms_image_unref(made->encoded);
    g_ptr_array_unref(made->notices);
    g_free(made);
}
