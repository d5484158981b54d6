#include "core/api/call.h"

#include "core/base/system.h"
#include "core/base/text.h"
#include "core/recipe/value.h"
#include "core/texture/compare.h"

static MsWaysOut ways_out = {
    [MS_NOTICE_MIPS_KEPT] = N_("the setting “new-mips” makes them afresh"),
    [MS_NOTICE_STRAIGHTENED] = N_("the setting “premultiply” keeps it as it was"),
    [MS_NOTICE_LEGACY_HEADER] = N_("the setting “dx10” keeps it"),
    [MS_NOTICE_LACKS_Z] = N_("the role “normal” rebuilds it"),
    [MS_NOTICE_WOULD_REPLACE] = N_("set “overwrite” to replace it"),
    [MS_NOTICE_MIPS_DO_NOT_FIT] = N_("set “no-mips” to drop them, or choose ktx2"),
    [MS_NOTICE_UPSIDE_DOWN] = N_("choose ktx or ktx2, or set “flip-y” to accept that"),
    [MS_NOTICE_CANNOT_COPY] =
        N_("or set “new-mips” to encode it again, or “bc1-black” if its alpha is never read"),
    [MS_NOTICE_SEVERAL_SLICES] = N_("choose one with the settings “face” and “layer”"),
    [MS_NOTICE_UNKNOWN_FORMAT] = N_("formats have names such as “bc7”, “etc2” and “astc6x6”"),
    [MS_NOTICE_UNKNOWN_DEVICE] = N_("open “auto” or “cpu” in its place"),
};

static GPrivate last_message = G_PRIVATE_INIT(g_free);

/* The program that loads us has a text domain of its own, and knows nothing of ours. */
__attribute__((constructor)) static void bind_translations(void)
{
    g_autofree char *library = ms_library_path();
    ms_bind_translations(library);
}

const char *mipsmith_version(void)
{
    return MS_VERSION;
}

const char *mipsmith_error(void)
{
    const char *message = g_private_get(&last_message);
    return message ? message : "";
}

MipsmithStatus mipsmith_open(const char *choice, int threads, MipsmithDevices **devices)
{
    g_auto(ApiCall) call = {0};
    if (!API_REQUIRE(&call, devices))
        return api_call_status(&call, NULL);
    *devices = NULL;
    if (threads < 0 || threads > MS_MOST_THREADS)
        ms_fail(&call.error, MS_ERROR_USAGE, _("there can be 1 to %d threads, or 0 for all cores"),
                MS_MOST_THREADS);
    else
        *devices = (MipsmithDevices *)ms_devices_new(&(MsDevicesParams){choice, threads}, &call.error);
    return api_call_status(&call, NULL);
}

void mipsmith_close(MipsmithDevices **devices)
{
    if (devices && *devices)
        ms_devices_unref((MsDevices *)g_steal_pointer(devices));
}

gboolean api_require(ApiCall *call, gconstpointer argument, const char *name)
{
    return argument || ms_fail(&call->error, MS_ERROR_USAGE, _("the argument “%s” cannot be NULL"), name);
}

gboolean api_check_room(size_t size, guint64 needed, GError **error)
{
    return size >= needed ||
           ms_fail(error, MS_ERROR_USAGE, _("a buffer has %.0f bytes where %.0f are needed"), (double)size,
                   (double)needed);
}

static gboolean set(ApiCall *call, const char *key, const char *value)
{
    if (!value)
        return ms_fail(&call->error, MS_ERROR_USAGE, _("the setting “%s” has no value"), key);
    if (g_strv_contains((const char *const[]){"level", "face", "layer", "part", NULL}, key))
        return ms_part_set(&call->part, key, value, &call->error);
    return g_str_equal(key, "overwrite") ? ms_parse_switch(key, value, &call->overwrite, &call->error)
                                         : ms_recipe_set(&call->recipe, key, value, &call->error);
}

gboolean api_call_read(ApiCall *call, const MipsmithOptions *options)
{
    *call = (ApiCall){.recipe = MS_RECIPE_DEFAULT, .part = MS_PART_ALL};
    if (options)
        call->options = *options;
    for (const char *const *pair = call->options.settings; pair && *pair; pair += 2)
        if (!set(call, pair[0], pair[1]))
            return FALSE;
    return TRUE;
}

static void pass_progress(double fraction, gpointer data)
{
    const ApiCall *call = data;
    GCancellable *cancellable = call->context.cancellable;
    if (!g_cancellable_is_cancelled(cancellable) && call->options.progress(fraction, call->options.user_data))
        g_cancellable_cancel(cancellable);
}

gboolean api_call_begin(ApiCall *call, MipsmithDevices *devices, const MipsmithOptions *options)
{
    if (!api_call_read(call, options) || !API_REQUIRE(call, devices))
        return FALSE;
    call->context.devices = (MsDevices *)devices;
    if (call->options.progress) {
        call->context.cancellable = g_cancellable_new();
        call->context.progress = pass_progress;
        call->context.user_data = call;
    }
    return TRUE;
}

static MipsmithStatus status_of(const GError *error)
{
    static const MipsmithStatus own[] = {
        [MS_ERROR_DAMAGED] = MIPSMITH_DAMAGED,     [MS_ERROR_UNSUPPORTED] = MIPSMITH_UNSUPPORTED,
        [MS_ERROR_TOO_LARGE] = MIPSMITH_TOO_LARGE, [MS_ERROR_USAGE] = MIPSMITH_USAGE,
        [MS_ERROR_REFUSED] = MIPSMITH_REFUSED,     [MS_ERROR_DEVICE] = MIPSMITH_DEVICE,
    };
    if (error->domain == MS_ERROR)
        return own[error->code];
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? MIPSMITH_CANCELLED : MIPSMITH_IO;
}

MipsmithStatus api_call_status(const ApiCall *call, const char *file)
{
    if (!call->error)
        return MIPSMITH_OK;
    g_autofree char *text = ms_with_way_out(call->error->message, ms_error_kind(call->error), ways_out);
    g_autofree char *line = g_strconcat(file ? file : "", file ? ": " : "", text, NULL);
    g_private_replace(&last_message, ms_printable(line));
    return status_of(call->error);
}

void api_call_clear(ApiCall *call)
{
    g_clear_object(&call->context.cancellable);
    g_clear_error(&call->error);
}

static MipsmithFigures figures_of(const MsShape *shape, const MsMetrics *metrics)
{
    return (MipsmithFigures){.width = shape->width,
                             .height = shape->height,
                             .levels = shape->levels,
                             .psnr_db = metrics->psnr,
                             .alpha_psnr_db = metrics->channel_psnr[3],
                             .ssim = metrics->ssim,
                             .max_error = metrics->max_error,
                             .angle_mean = metrics->angle_mean};
}

static void pass_notices(const ApiCall *call, const GArray *notices)
{
    if (!call->options.notice)
        return;
    g_autoptr(GPtrArray) texts = ms_notices_texts(notices, MS_FOR_INFORMATION, ways_out);
    ms_devices_take_notices(call->context.devices, texts);
    for (guint i = 0; i < texts->len; i++)
        call->options.notice(texts->pdata[i], call->options.user_data);
}

void api_report(const ApiCall *call, const MsImage *image, const MsCandidate *candidate,
                const GArray *notices, MipsmithFigures *figures)
{
    pass_notices(call, notices);
    if (figures)
        *figures = figures_of(&image->shape, candidate ? &candidate->metrics : &MS_METRICS_NONE);
    if (figures && candidate) {
        figures->format = candidate->shape.format->name;
        figures->role = ms_role_name(candidate->analysis.role);
        figures->reason = candidate->analysis.reason;
    }
}

void api_compare(ApiCall *call, MsImage *reference, MsImage *other, const char *name,
                 MipsmithFigures *figures)
{
    MsCompareParams params = {.name = name,
                              .role = call->recipe.prepare.role,
                              .part = call->part,
                              .alpha_cutoff = call->recipe.prepare.alpha_cutoff,
                              .map = MS_MAP_COUNT};
    g_autoptr(MsComparison) comparison = ms_compare(reference, other, &params, &call->context, &call->error);
    if (comparison)
        pass_notices(call, comparison->notices);
    if (comparison && figures)
        *figures = figures_of(&other->shape, &comparison->metrics);
}
