#include "core/batch/pick.h"

#include "core/base/error.h"
#include "core/batch/offer.h"
#include "core/container/peek.h"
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

static void aim_job(MsJob *job, const MsItem *item, const MsContainer *container)
{
    job->recipe.container = container;
    MsShape shape = ms_outcome_shape(&job->recipe, &job->source->shape, job->recipe.format);
    if (!item->settings.flip_is_set)
        job->recipe.flip_y = ms_target_needs_flip(item->target, container, &shape);
}

/* Makes the job for a format, in a container that the target loads it from. `file` comes with its marks. */
static gboolean plan_job(MsJob *job, const MsItem *item, const MsFormat *format, MsTextureFile *file,
                         GError **error)
{
    job->recipe.format = format;
    job->recipe.container = file->container = item->settings.recipe.container;
    file->options = job->recipe.file;
    file->shape = ms_outcome_shape(&job->recipe, &job->source->shape, format);
    if (!ms_target_fit(item->target, file, !item->settings.container_is_set, MS_ROLE_AUTO, NULL, error))
        return FALSE;
    aim_job(job, item, file->container);
    return TRUE;
}

static gboolean inverts_green(const MsItem *item, MsGreen green)
{
    const MsFileSettings *settings = &item->settings;
    const char *path = item->input->path;
    /* A texture of ours keeps its source's name, though its green may have been inverted already. */
    return ms_target_inverts_green(item->target, &settings->recipe, green) &&
           !(settings->invert_is_set && !settings->recipe.invert) &&
           (!ms_container_for_path(path) || ms_texture_is_foreign(path));
}

/* A texture that the target loads as it is loses nothing by being copied. */
static gboolean finds_copy(const MsItem *item, MsJob *job)
{
    const MsFormat *own = job->source->shape.format, *asked = job->recipe.format;
    MsTextureFile file = ms_texture_file_for(job->source, &job->recipe);
    if (job->recipe.role != MS_ROLE_AUTO)
        file.space = ms_role_is_colour(job->recipe.role) ? MS_SPACE_SRGB : MS_SPACE_LINEAR;
    return (asked ||
            (ms_format_is_compressed(own) && ms_target_loads(item->target, job->recipe.container, own))) &&
           plan_job(job, item, asked ? asked : own, &file, NULL) && ms_job_is_copy(job);
}

/* Fits the file's header to the target, and describes the outcome. */
static gboolean describe(MsItemStatus *status, const MsItem *item, const MsRecipe *recipe,
                         MsTextureFile *file, GError **error)
{
    const char *engine = item->target ? _(item->target->label) : NULL;
    status->container = recipe->container;
    status->shape = file->shape;
    status->flipped = recipe->flip_y;
    status->green_inverted = recipe->invert != item->settings.recipe.invert;
    g_ptr_array_set_size(status->notices, 0);
    if (status->green_inverted)
        g_ptr_array_add(
            status->notices,
            g_strdup_printf(_("green was inverted, since its name says DirectX and %s takes green as up"),
                            engine));
    if (recipe->flip_y && !item->settings.flip_is_set)
        g_ptr_array_add(status->notices,
                        g_strdup_printf(_("stored upside down, so that %s shows it upright"), engine));
    if (recipe->container != item->settings.recipe.container)
        g_ptr_array_add(status->notices,
                        g_strdup_printf(_("it is a %s file, since %s would not load it from %s"),
                                        recipe->container->label, engine,
                                        item->settings.recipe.container->label));
    MsTextureFile wanted = *file;
    if (!ms_target_fit(item->target, file, FALSE, status->role, status->notices, error))
        return FALSE;
    status->refitted = file->options.dx10 != wanted.options.dx10 || file->space != wanted.space ||
                       file->premultiplied != wanted.premultiplied;
    return TRUE;
}

static gboolean accept(MsItemStatus *status, const MsItem *item, const MsResult *result, MsPicked *picked,
                       GError **error)
{
    MsTextureFile file = ms_texture_file_for(result->encoded, &result->recipe);
    if (!describe(status, item, &result->recipe, &file, error))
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
    *picked = (MsPicked){ms_texture_file_image(&file, result->encoded), file.options};
    return TRUE;
}

static int by_size(gconstpointer a, gconstpointer b)
{
    double first = ms_format_bits_per_texel(((const MsJob *)a)->recipe.format);
    double second = ms_format_bits_per_texel(((const MsJob *)b)->recipe.format);
    return (first > second) - (first < second);
}

static GPtrArray *formats_to_try(const MsItem *item, const MsAnalysis *analysis, GError **error)
{
    const MsRecipe *recipe = &item->settings.recipe;
    if (!recipe->format)
        return ms_offer_formats(item->target, recipe->container, analysis, error);
    const MsFormat *twin = analysis->hdr ? ms_format_hdr_twin(recipe->format) : NULL;
    GPtrArray *formats = g_ptr_array_new();
    g_ptr_array_add(formats, (gpointer)(twin ? twin : recipe->format));
    return formats;
}

static MsTextureFile foresee_file(const MsJob *job, const MsAnalysis *analysis)
{
    const MsRecipe *recipe = &job->recipe;
    return (MsTextureFile){recipe->container, recipe->file,
                           ms_outcome_shape(recipe, &job->source->shape, recipe->format),
                           ms_role_is_colour(analysis->role) ? MS_SPACE_SRGB : MS_SPACE_LINEAR,
                           recipe->premultiply && analysis->alpha != MS_ALPHA_OPAQUE};
}

/* An MsJob for each format that is to be tried, smallest first, with the usual one leading those of its size.
 * `detour` gets why blocks gave way to plain texels, if they did. */
static GArray *plan_jobs(const MsJob *base, const MsItem *item, const MsAnalysis *analysis, char **detour,
                         GError **error)
{
    g_autoptr(GPtrArray) formats = formats_to_try(item, analysis, error);
    if (!formats)
        return NULL;
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(MsJob));
    g_autoptr(GError) refusal = NULL;
    for (guint i = 0; i < formats->len && (jobs->len == 0 || item->settings.min_psnr > 0); i++) {
        const MsFormat *format = formats->pdata[i];
        const MsJob *first = jobs->len > 0 ? &g_array_index(jobs, MsJob, 0) : NULL;
        gboolean known =
            base->recipe.format ||
            ms_target_loads(item->target,
                            item->settings.container_is_set ? base->recipe.container
                                                            : ms_target_container(item->target, format),
                            format);
        if (!known || (first && !ms_format_is_compressed(format)))
            continue;
        MsJob job = *base;
        job.recipe.format = format;
        MsTextureFile file = foresee_file(&job, analysis);
        if (!plan_job(&job, item, format, &file, refusal ? NULL : &refusal) ||
            (first && job.recipe.container != first->recipe.container))
            continue;
        if (refusal && !ms_format_is_compressed(format))
            *detour = g_strdup_printf(_("it is not compressed: %s"), refusal->message);
        g_array_append_val(jobs, job);
    }
    if (jobs->len == 0 && refusal)
        g_propagate_error(error, g_steal_pointer(&refusal));
    else if (jobs->len == 0)
        ms_refuse_offers(item->target, base->recipe.container, analysis, error);
    g_array_sort(jobs, by_size);
    return jobs->len > 0 ? g_steal_pointer(&jobs) : NULL;
}

/* Describes the largest, and of those the first. */
static gboolean foretell(const GArray *jobs, const MsItem *item, const MsAnalysis *analysis,
                         MsItemStatus *status, GError **error)
{
    const MsJob *smallest = &g_array_index(jobs, MsJob, 0), *largest = smallest + jobs->len - 1;
    while (largest > smallest && by_size(largest - 1, largest) == 0)
        largest--;
    status->at_most = largest != smallest;
    MsTextureFile file = foresee_file(largest, analysis);
    return describe(status, item, &largest->recipe, &file, error);
}

static MsResult *try_jobs(MsPicking *picking, const MsItem *item, const GArray *jobs,
                          const MsContext *context, GError **error)
{
    g_autoptr(MsResult) best = NULL;
    for (guint i = 0; i < jobs->len && !(best && best->metrics.psnr_needed >= item->settings.min_psnr); i++) {
        MsJob job = g_array_index(jobs, MsJob, i);
        job.earlier = picking->earlier;
        job.keep_prepared = picking->more || i + 1 < jobs->len;
        MsContext own = {context->devices, context->cancellable, context->timeline, report_share,
                         &(Share){context, i, jobs->len}};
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
                 MsItemStatus *status, MsPicked *picked, GError **error)
{
    MsJob base = {picking->source, item->input->path, item->settings.recipe}, copy = base;
    g_autoptr(MsResult) result = NULL;
    if (!inverts_green(item, ms_name_hint(base.name).green) && finds_copy(item, &copy)) {
        result = ms_job_run(&copy, context, error);
        status->role = copy.recipe.role;
        status->reason = result ? g_strdup(result->analysis.reason) : NULL;
        return result && accept(status, item, result, picked, error);
    }

    MsAnalysis analysis;
    if (!analyse(picking, item, context, &analysis, error))
        return FALSE;
    status->role = analysis.role;
    status->reason = g_strdup(analysis.reason);
    if (inverts_green(item, analysis.green))
        base.recipe.invert |= MS_GREEN;
    g_autofree char *detour = NULL;
    g_autoptr(GArray) jobs = plan_jobs(&base, item, &analysis, &detour, error);
    if (!jobs || !foretell(jobs, item, &analysis, status, error))
        return FALSE;
    status->at_most &= dry;
    if (!dry && (!(result = try_jobs(picking, item, jobs, context, error)) ||
                 !accept(status, item, result, picked, error)))
        return FALSE;
    if (detour)
        g_ptr_array_add(status->notices, g_steal_pointer(&detour));
    return TRUE;
}
