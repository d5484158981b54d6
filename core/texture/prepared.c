#include "core/texture/prepared.h"

/* Enough of a loading picture to guess from. A wrong guess costs only what ran during the reading. */
#define FIRST_ROWS 64

MsPrepared *ms_prepared_new(const MsSource *source, const MsPreparing *preparing)
{
    MsPrepared *prepared = g_atomic_rc_box_new0(MsPrepared);
    prepared->source = (MsSource){ms_image_ref(source->image), g_strdup(source->name)};
    prepared->preparing = *preparing;
    return prepared;
}

MsPrepared *ms_prepared_for_file(const MsSource *source, const MsRecipe *recipe)
{
    MsPrepared *prepared = ms_prepared_new(source, &recipe->prepare);
    if (!recipe->choose.pick)
        prepared->kind.kind = MS_KIND_SURFACE;
    return prepared;
}

static gboolean reads_mips(const MsPrepared *prepared)
{
    return ms_keeps_mips(&prepared->preparing, &prepared->source.image->shape);
}

static MsPreparing at_full_size(MsPreparing preparing)
{
    preparing.max_size = preparing.levels = 0;
    preparing.pad = MS_FIT_NONE;
    preparing.no_mips = TRUE;
    /* With a longest side, a fit is there for the smaller size. */
    preparing.resize = MS_FIT_NONE;
    return preparing;
}

MsPrepared *ms_prepared_vary(MsPrepared *prepared, const MsPreparing *preparing)
{
    if (ms_preparing_equal(&prepared->preparing, preparing))
        return ms_prepared_ref(prepared);
    MsPrepared *other = ms_prepared_new(&prepared->source, preparing);
    if (ms_analyses_alike(&prepared->preparing, preparing)) {
        other->analysis = prepared->analysis;
        other->kind = prepared->kind;
    }
    MsPreparing own = at_full_size(prepared->preparing), wanted = at_full_size(*preparing);
    if (prepared->full_size && ms_preparing_equal(&own, &wanted))
        other->full_size = ms_image_ref(prepared->full_size);
    if (prepared->plain && reads_mips(prepared) >= reads_mips(other))
        other->plain = ms_image_ref(prepared->plain);
    return other;
}

MsPrepared *ms_prepared_ref(MsPrepared *prepared)
{
    return g_atomic_rc_box_acquire(prepared);
}

static void clear(gpointer data)
{
    MsPrepared *prepared = data;
    ms_image_unref(prepared->source.image);
    g_free((char *)prepared->source.name);
    g_clear_pointer(&prepared->picture, ms_image_unref);
    g_clear_pointer(&prepared->plain, ms_image_unref);
    g_clear_pointer(&prepared->full_size, ms_image_unref);
}

void ms_prepared_unref(MsPrepared *prepared)
{
    g_atomic_rc_box_release_full(prepared, clear);
}

static gboolean unpack(MsPrepared *prepared, const MsContext *context, GError **error)
{
    if (prepared->plain)
        return TRUE;
    MsImage *source = prepared->source.image;
    g_autoptr(MsImage) needed = reads_mips(prepared) ? ms_image_ref(source) : ms_image_level(source, 0);
    prepared->plain = ms_unpack_for(context, needed, needed, error);
    return prepared->plain != NULL;
}

static void analyse_rows_so_far(MsPrepared *prepared, const MsContext *context)
{
    MsPlane *top = ms_image_plane(prepared->plain, 0, 0);
    double start = ms_now();
    prepared->analysis = ms_analyse(prepared->plain, prepared->source.name, &prepared->preparing,
                                    ms_devices_pool(context->devices));
    ms_timeline_add_since(context->timeline, "analyse", start, (guint64)ms_plane_rows(top) * top->pitch);
}

MsPrepared *ms_prepared_guess(MsPrepared *prepared, const MsContext *context)
{
    MsPlane *top = ms_image_plane(prepared->source.image, 0, 0);
    if (!ms_plane_wait(top, FIRST_ROWS, context->cancellable, NULL) || ms_plane_rows(top) == top->height ||
        !unpack(prepared, context, NULL))
        return NULL;
    MsPrepared *guess = ms_prepared_new(&prepared->source, &prepared->preparing);
    guess->plain = ms_image_ref(prepared->plain);
    analyse_rows_so_far(guess, context);
    guess->kind.kind = MS_KIND_SURFACE;
    return guess;
}

gboolean ms_prepared_analyse(MsPrepared *prepared, const MsContext *context, GError **error)
{
    if (!ms_check_preparing(&prepared->preparing, &prepared->source.image->shape, error))
        return FALSE;
    if (prepared->analysis.role != MS_ROLE_AUTO)
        return TRUE;
    if (!unpack(prepared, context, error) || !ms_image_wait(prepared->plain, context->cancellable, error))
        return FALSE;
    analyse_rows_so_far(prepared, context);
    if (prepared->kind.kind == MS_KIND_AUTO)
        prepared->kind = ms_guess_kind(prepared->plain, prepared->source.name, &prepared->analysis);
    return TRUE;
}

MsImage *ms_prepared_queue(MsRun *run, MsPrepared *prepared, GError **error)
{
    if (prepared->picture)
        return ms_image_ref(prepared->picture);
    const MsContext *context = ms_run_context(run);
    return ms_prepared_analyse(prepared, context, error) && unpack(prepared, context, error)
               ? ms_prepare(run, prepared->plain, &prepared->preparing, &prepared->analysis, error)
               : NULL;
}

static MsShape content_of(MsPreparing preparing, const MsShape *source)
{
    MsShape padded = ms_prepared_shape(&preparing, source, source->format);
    if (!preparing.pad)
        return padded;
    preparing.pad = MS_FIT_NONE;
    preparing.max_size = MAX(padded.width, padded.height);
    return ms_prepared_shape(&preparing, source, source->format);
}

MsShape ms_prepared_content(const MsPrepared *prepared)
{
    return content_of(prepared->preparing, &prepared->source.image->shape);
}

gboolean ms_prepared_is_shrunk(const MsPrepared *prepared)
{
    MsPreparing unlimited = prepared->preparing;
    unlimited.max_size = 0;
    MsShape own = ms_prepared_content(prepared), full = content_of(unlimited, &prepared->source.image->shape);
    return own.width < full.width || own.height < full.height;
}

MsImage *ms_prepared_queue_full_size(MsRun *run, MsPrepared *prepared, GError **error)
{
    if (prepared->full_size)
        return ms_image_ref(prepared->full_size);
    const MsContext *context = ms_run_context(run);
    MsPreparing preparing = at_full_size(prepared->preparing);
    return ms_prepared_analyse(prepared, context, error) && unpack(prepared, context, error)
               ? ms_prepare(run, prepared->plain, &preparing, &prepared->analysis, error)
               : NULL;
}

gboolean ms_prepared_make(MsPrepared *prepared, const MsContext *context, GError **error)
{
    if (prepared->picture)
        return TRUE;
    g_autoptr(MsRun) run = ms_quiet_run_new(context);
    if (ms_prepared_is_shrunk(prepared) && !prepared->full_size &&
        !(prepared->full_size = ms_run_result(run, ms_prepared_queue_full_size(run, prepared, error), error)))
        return FALSE;
    prepared->picture = ms_run_result(run, ms_prepared_queue(run, prepared, error), error);
    g_clear_pointer(&prepared->plain, ms_image_unref);
    return prepared->picture != NULL;
}
