#include "ui/model/column.h"

#include "core/base/error.h"
#include "ui/common/background.h"
#include "ui/paint/gl_decode.h"

typedef struct {
    MsColumn *column; /* may be gone once the question is cancelled */
    MsTopic topic;
    MsQuestion question;
    MsAnswer *answer;
} Asking;

static void set_image(MsImage **slot, MsImage *image)
{
    if (image)
        ms_image_ref(image);
    g_clear_pointer(slot, ms_image_unref);
    *slot = image;
}

static void forget_gpu(MsColumn *column)
{
    g_cancellable_cancel(column->gpu_decoding);
    g_clear_object(&column->gpu_decoding);
    g_clear_pointer(&column->gpu_trouble, g_free);
    set_image(&column->gpu_blocks, NULL);
    set_image(&column->gpu_picture, NULL);
}

void ms_column_reset(MsColumn *column)
{
    forget_gpu(column);
    ms_column_set_picture(column, NULL, NULL);
    g_clear_pointer(&column->shown, ms_sheet_free);
    g_clear_pointer(&column->coming, ms_sheet_free);
    for (MsTopic topic = 0; topic < MS_TOPIC_COUNT; topic++)
        ms_column_ask(column, topic, (MsQuestion){0}, NULL);
}

void ms_column_set_picture(MsColumn *column, MsImage *picture, MsImage *blocks)
{
    set_image(&column->picture, picture);
    set_image(&column->blocks, blocks);
}

static void on_gpu_decoded(GObject *object, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    MsImage *picture = ms_gl_decode_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    MsColumn *column = data;
    column->gpu_picture = picture;
    column->gpu_trouble = error ? g_strdup(error->message) : NULL;
    column->changed(column->owner);
}

void ms_column_set_outcome(MsColumn *column, const MsOutcome *outcome, gboolean on_gpu)
{
    MsImage *blocks = outcome && outcome->decoded ? ms_outcome_blocks(outcome) : NULL;
    /* Such blocks are shown upright, so they count from the foot. */
    column->upside_down =
        blocks && (outcome->recipe.encode.format ? outcome->recipe.prepare.flip_y != outcome->original.flip_y
                                                 : blocks->bottom_up);
    if (!on_gpu || blocks != column->gpu_blocks)
        forget_gpu(column);
    if (on_gpu && blocks && !column->gpu_blocks) {
        set_image(&column->gpu_blocks, blocks);
        column->gpu_decoding = g_cancellable_new();
        if (outcome->redrawn)
            column->gpu_trouble =
                g_strdup(_("It is stored at another size, or another way up, than it is shown"));
        else if (!outcome->recipe.encode.format &&
                 (blocks->bottom_up || blocks->premultiplied || *blocks->swizzle))
            column->gpu_trouble = g_strdup(_("This file needs more than a sampler to look right"));
        else
            ms_gl_decode_async(blocks, ms_candidate_lacks_z(outcome->candidate), column->gpu_decoding,
                               on_gpu_decoded, column);
    }
    ms_column_set_picture(column,
                          column->gpu_picture ? column->gpu_picture
                          : blocks            ? outcome->decoded
                                              : NULL,
                          blocks);
}

gboolean ms_column_advance(MsColumn *column, MsImage *live, MsPlace place)
{
    if (column->picture && !ms_place_exists(place, &column->picture->shape))
        g_clear_pointer(&column->shown, ms_sheet_free);
    gboolean behind = column->picture && !ms_sheet_shows(column->shown, column->picture, place);
    MsImage *next = behind ? column->picture : live;
    if (!ms_sheet_shows(column->coming, next, place)) {
        g_clear_pointer(&column->coming, ms_sheet_free);
        column->coming = ms_sheet_new(next, place);
    }
    if (!column->coming)
        return FALSE;
    if (ms_sheet_catch_up(column->coming) && behind) {
        g_clear_pointer(&column->shown, ms_sheet_free);
        column->shown = g_steal_pointer(&column->coming);
    }
    return TRUE;
}

static void find_answer(gpointer data, const MsContext *context, GError **error)
{
    Asking *asking = data;
    ms_question_answer(asking->topic, &asking->question, asking->answer, context, error);
}

static void on_answered(gpointer owner, gpointer data, const GError *error)
{
    g_autofree Asking *asking = data;
    ms_question_clear(&asking->question);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        ms_answer_free(asking->answer);
        return;
    }
    MsColumn *column = asking->column;
    asking->answer->error = error ? g_strdup(error->message) : NULL;
    g_clear_object(&column->pending[asking->topic]);
    g_clear_pointer(&column->answers[asking->topic], ms_answer_free);
    column->answers[asking->topic] = asking->answer;
    column->changed(column->owner);
}

void ms_column_ask(MsColumn *column, MsTopic topic, MsQuestion question, MsDevices *devices)
{
    if (ms_question_equal(&question, &column->questions[topic]))
        return;
    g_cancellable_cancel(column->pending[topic]);
    g_clear_object(&column->pending[topic]);
    ms_question_clear(&column->questions[topic]);
    column->questions[topic] = ms_question_copy(&question);
    if (!question.picture) {
        g_clear_pointer(&column->answers[topic], ms_answer_free);
        return;
    }
    column->pending[topic] = g_cancellable_new();
    Asking asking = {column, topic, ms_question_copy(&question), g_new0(MsAnswer, 1)};
    ms_in_background(NULL, (MsContext){devices, column->pending[topic]}, find_answer, on_answered,
                     g_memdup2(&asking, sizeof asking));
}

const MsAnswer *ms_column_answer(const MsColumn *column, MsTopic topic)
{
    const MsAnswer *answer = column->answers[topic];
    return column->picture && answer && !answer->error && !column->pending[topic] ? answer : NULL;
}
