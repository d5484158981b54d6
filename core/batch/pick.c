#include "core/batch/pick.h"

#include "core/base/error.h"
#include "core/job/copy.h"

/* Maps the progress of each format that is tried onto a share of the whole. */
typedef struct {
    const MsContext *outer;
    guint index, count;
} Share;

static void report_share(double fraction, gpointer data)
{
    const Share *share = data;
    share->outer->progress((share->index + fraction) / share->count, share->outer->user_data);
}

static MsJob job_for(const MsPicking *picking, const MsItem *item, const MsFormat *format)
{
    MsJob job = {picking->source, item->input->path, item->settings.recipe, picking->earlier};
    MsShape shape = ms_outcome_shape(&job.recipe, &job.source->shape, format);
    job.recipe.format = format;
    if (!item->settings.flip_is_set)
        job.recipe.flip_y = ms_target_needs_flip(item->target, job.recipe.container, &shape);
    return job;
}

/* A texture that the target loads as it is loses nothing by being copied. */
static gboolean finds_copy(const MsPicking *picking, const MsItem *item, MsJob *job)
{
    const MsFormat *own = picking->source->shape.format, *asked = item->settings.recipe.format;
    *job = job_for(picking, item, asked ? asked : own);
    return (asked ||
            (own->family != MS_FAMILY_PLAIN && ms_target_loads(item->target, job->recipe.container, own))) &&
           ms_job_is_copy(job);
}

static gboolean describe(MsItemStatus *status, const MsItem *item, const MsRecipe *recipe,
                         const MsShape *shape, GError **error)
{
    status->shape = *shape;
    status->flipped = recipe->flip_y;
    g_ptr_array_set_size(status->notices, 0);
    if (recipe->flip_y && !item->settings.flip_is_set)
        g_ptr_array_add(status->notices, g_strdup_printf(_("stored upside down, so that %s shows it upright"),
                                                         _(item->target->label)));
    return ms_target_check(item->target, recipe, shape, status->role, status->notices, error);
}

static gboolean accept(MsItemStatus *status, const MsItem *item, const MsResult *result, MsImage **encoded,
                       GError **error)
{
    if (!describe(status, item, &result->recipe, &result->encoded->shape, error))
        return FALSE;
    for (guint i = 0; i < result->notices->len; i++)
        g_ptr_array_add(status->notices, g_strdup(result->notices->pdata[i]));
    status->psnr = result->metrics.psnr;
    status->psnr_needed = result->metrics.psnr_needed;
    status->falls_short = status->psnr_needed < item->settings.min_psnr;
    if (status->falls_short)
        g_ptr_array_insert(status->notices, 0,
                           g_strdup_printf(item->settings.recipe.format
                                               ? _("it does not reach %g dB as %s")
                                               : _("no format reaches %g dB; %s comes closest"),
                                           item->settings.min_psnr, result->recipe.format->label));
    *encoded = ms_image_ref(result->encoded);
    return TRUE;
}

static int by_size(gconstpointer a, gconstpointer b)
{
    double first = ms_format_bits_per_texel(*(const MsFormat *const *)a);
    double second = ms_format_bits_per_texel(*(const MsFormat *const *)b);
    return (first > second) - (first < second);
}

/* Smallest first. The sort is stable, so the usual format leads those of its size. */
static GPtrArray *formats_to_try(const MsItem *item, const MsAnalysis *analysis, GError **error)
{
    const MsRecipe *recipe = &item->settings.recipe;
    if (recipe->format) {
        const MsFormat *twin = analysis->hdr ? ms_format_hdr_twin(recipe->format) : NULL;
        GPtrArray *formats = g_ptr_array_new();
        g_ptr_array_add(formats, (gpointer)(twin ? twin : recipe->format));
        return formats;
    }
    GPtrArray *formats = ms_target_formats(item->target, recipe->container, analysis, error);
    if (formats && item->settings.min_psnr == 0)
        g_ptr_array_set_size(formats, 1);
    if (formats)
        g_ptr_array_sort(formats, by_size);
    return formats;
}

/* Takes out the formats that the target would refuse at this size, and describes the largest that is left. */
static gboolean keep_loadable(GPtrArray *formats, const MsPicking *picking, const MsItem *item,
                              MsItemStatus *status, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    for (guint i = 0; i < formats->len;) {
        MsJob job = job_for(picking, item, formats->pdata[i]);
        MsShape shape = ms_outcome_shape(&job.recipe, &job.source->shape, job.recipe.format);
        g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
        g_clear_error(&refusal);
        if (!ms_target_check(item->target, &job.recipe, &shape, status->role, notices, &refusal))
            g_ptr_array_remove_index(formats, i);
        else if (i++ == 0 || ms_shape_size(&shape) > ms_shape_size(&status->shape))
            describe(status, item, &job.recipe, &shape, NULL);
    }
    if (formats->len == 0)
        g_propagate_error(error, g_steal_pointer(&refusal));
    return formats->len > 0;
}

static MsResult *try_formats(MsPicking *picking, const MsItem *item, const GPtrArray *formats,
                             const MsContext *context, GError **error)
{
    g_autoptr(MsResult) best = NULL;
    for (guint i = 0; i < formats->len && !(best && best->metrics.psnr_needed >= item->settings.min_psnr);
         i++) {
        MsJob job = job_for(picking, item, formats->pdata[i]);
        job.keep_prepared = picking->more || i + 1 < formats->len;
        MsContext own = {context->devices, context->cancellable, context->timeline, report_share,
                         &(Share){context, i, formats->len}};
        MsResult *result = ms_job_run(&job, &own, error);
        if (!result)
            return NULL;
        if (!best || result->metrics.psnr_needed > best->metrics.psnr_needed) {
            g_clear_pointer(&best, ms_result_unref);
            best = ms_result_ref(result);
        }
        g_clear_pointer(&picking->earlier, ms_result_unref);
        picking->earlier = result;
    }
    return g_steal_pointer(&best);
}

static gboolean analyse(const MsPicking *picking, const MsItem *item, const MsContext *context,
                        MsAnalysis *analysis, GError **error)
{
    g_autoptr(MsImage) top = ms_image_level(picking->source, 0);
    g_autoptr(MsImage) plain = ms_unpack_now(context, top, error);
    if (plain)
        *analysis =
            ms_analyse(plain, item->input->path, &item->settings.recipe, ms_devices_pool(context->devices));
    return plain != NULL;
}

gboolean ms_pick(MsPicking *picking, const MsItem *item, gboolean dry, const MsContext *context,
                 MsItemStatus *status, MsImage **encoded, GError **error)
{
    MsJob copy;
    g_autoptr(MsResult) result = NULL;
    if (finds_copy(picking, item, &copy)) {
        result = ms_job_run(&copy, context, error);
        status->role = copy.recipe.role;
        status->reason = result ? g_strdup(result->analysis.reason) : NULL;
        return result && accept(status, item, result, encoded, error);
    }

    MsAnalysis analysis;
    if (!analyse(picking, item, context, &analysis, error))
        return FALSE;
    status->role = analysis.role;
    status->reason = g_strdup(analysis.reason);
    g_autoptr(GPtrArray) formats = formats_to_try(item, &analysis, error);
    if (!formats || !keep_loadable(formats, picking, item, status, error))
        return FALSE;
    if (dry) {
        status->at_most = by_size(&formats->pdata[0], &formats->pdata[formats->len - 1]) != 0;
        return TRUE;
    }
    result = try_formats(picking, item, formats, context, error);
    return result && accept(status, item, result, encoded, error);
}
