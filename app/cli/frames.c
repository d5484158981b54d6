#include "app/cli/frames.h"

#include "app/cli/origin.h"
#include "app/cli/print.h"
#include "core/base/file.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/codec/codec.h"
#include "core/picture/write.h"
#include "core/recipe/value.h"
#include "core/texture/export.h"
#include "core/texture/save.h"
#include "core/video/frame_reader.h"
#include "core/video/stream.h"
#include "core/video/stream_bench.h"

#define BENCH_SIZE "3840x2160"
/* Where a frame's number goes in a name. It is never handed to printf. */
#define NUMBER_PATTERN "%(0?[1-9])?d"

static char *raw, *size, *matrix, *range;
static gboolean bottom_up;

const GOptionEntry cli_frame_options[] = {
    {"raw", 0, 0, G_OPTION_ARG_STRING, &raw,
     N_("Frames with no header: rgb, rgba, yuv444, uyvy, yuv444p, yuv422p or yuv420p"), N_("LAYOUT")},
    {"size", 0, 0, G_OPTION_ARG_STRING, &size, N_("The size of raw frames"), N_("WxH")},
    {"bottom-up", 0, 0, G_OPTION_ARG_NONE, &bottom_up, N_("Frames start with their lowest row")},
    {"matrix", 0, 0, G_OPTION_ARG_STRING, &matrix, N_("Of YUV frames: bt709 (default) or bt601"),
     N_("MATRIX")},
    {"range", 0, 0, G_OPTION_ARG_STRING, &range, N_("Of YUV frames: limited (default) or full"), N_("RANGE")},
    {0},
};

typedef struct {
    CliSession *session;
    const char *input, *output;
    gboolean overwrite;
    GRegex *number;        /* NULL if the output has no place for one */
    GOutputStream *blocks; /* NULL unless the output is "-" */
    MsRecipe recipe;
    MsFrameReader *source;

    GPtrArray *notices; /* of the first frame */
    MsImage *held;      /* the only frame so far, for an output with no number */
    MsShape shape;
    guint64 frames;
    char *culprit; /* the output that an error is about; NULL for the input */
} Conversion;

static gboolean is_dash(const char *path)
{
    return g_strcmp0(path, "-") == 0;
}

static gboolean is_y4m(const char *path)
{
    /* A pipe cannot be looked into without using it up. */
    if (!ms_is_ordinary_file(path))
        return g_str_has_suffix(path, ".y4m");
    g_autoptr(GBytes) magic = g_bytes_new_static(MS_Y4M_MAGIC, strlen(MS_Y4M_MAGIC));
    g_autoptr(GBytes) start = ms_load_start(path, g_bytes_get_size(magic));
    return start && g_bytes_equal(start, magic);
}

gboolean cli_has_frame_options(void)
{
    return raw || size || matrix || range || bottom_up;
}

gboolean cli_wants_frames(const CliSession *session, const char *output)
{
    return cli_has_frame_options() || is_dash(output) || is_dash(session->files[0]) ||
           (session->files[0] && is_y4m(session->files[0]));
}

/* Leaves *second alone if the option was not given. */
static gboolean parse_either(const char *option, const char *value, const char *one, const char *other,
                             gboolean *second, GError **error)
{
    if (!value)
        return TRUE;
    *second = g_ascii_strcasecmp(value, other) == 0;
    g_autofree char *both = g_strjoin(", ", one, other, NULL);
    return *second || g_ascii_strcasecmp(value, one) == 0 || ms_refuse_value(option, value, both, error);
}

static gboolean parse_meaning(MsFrameSpec *spec, GError **error)
{
    spec->bottom_up = bottom_up;
    return parse_either("--matrix", matrix, "bt709", "bt601", &spec->bt601, error) &&
           parse_either("--range", range, "limited", "full", &spec->full_range, error);
}

static gboolean parse_raw(const char *sides, MsFrameSpec *spec, GError **error)
{
    if (!raw || !sides)
        return ms_fail(error, MS_ERROR_USAGE, _("raw frames need both --raw LAYOUT and --size WxH"));
    g_auto(GStrv) parts = g_strsplit_set(sides, "xX", -1);
    guint64 width = 0, height = 0;
    if (g_strv_length(parts) != 2 || !g_ascii_string_to_unsigned(parts[0], 10, 1, G_MAXINT, &width, NULL) ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT, &height, NULL))
        return ms_fail(error, MS_ERROR_USAGE, _("--size cannot be “%s”; write it as 1920x1080"), sides);
    spec->width = (int)width;
    spec->height = (int)height;
    spec->layout = ms_frame_layout_find(raw, error);
    return spec->layout && ms_check_size(width, height, 1, error);
}

static gboolean read_frame(gpointer data, MsFrame *frame, GCancellable *cancellable, GError **error)
{
    return ms_frame_reader_read(((Conversion *)data)->source, frame, cancellable, error);
}

static MsImage *convert_frame(gpointer data, MsFrame *frame, const MsContext *context, GError **error)
{
    Conversion *conversion = data;
    if (conversion->blocks)
        return ms_frame_blocks(frame, &conversion->recipe, context, error);
    g_autoptr(MsImage) picture = ms_frame_picture(frame, context, error);
    if (!picture)
        return NULL;
    g_autoptr(MsExport) export = ms_export_new(&(MsSource){picture}, &(MsRequest){conversion->recipe},
                                               conversion->output, context, error);
    if (export && frame->number == 0)
        conversion->notices = ms_notices_texts(export->notices, MS_FOR_INFORMATION, cli_ways_out);
    return export ? ms_image_ref(export->image) : NULL;
}

static gboolean put_number(const GMatchInfo *match, GString *name, gpointer number)
{
    g_autofree char *digits = g_match_info_fetch(match, 1);
    int least = digits ? (int)g_ascii_strtoll(digits, NULL, 10) : 0;
    g_string_append_printf(name, "%0*" G_GUINT64_FORMAT, least, *(guint64 *)number);
    return FALSE;
}

static gboolean save(Conversion *conversion, MsImage *image, guint64 number, GError **error)
{
    const CliSession *session = conversion->session;
    g_autofree char *path = conversion->number ? g_regex_replace_eval(conversion->number, conversion->output,
                                                                      -1, 0, 0, put_number, &number, NULL)
                                               : g_strdup(conversion->output);
    MsContext context = {session->context.devices, session->context.cancellable, session->context.timeline};
    if (ms_may_write(path, session->files, conversion->overwrite, error) &&
        ms_image_save(image, path, &conversion->recipe.write.options, &context, error))
        return TRUE;
    conversion->culprit = g_steal_pointer(&path);
    return FALSE;
}

static gboolean write_blocks(Conversion *conversion, const MsPlane *plane, GError **error)
{
    gsize row_size = (gsize)plane->width * (gsize)plane->texel_size;
    int rows = row_size == plane->pitch ? plane->height : 1;
    for (int y = 0; y < plane->height; y += rows) {
        if (!g_output_stream_write_all(conversion->blocks, ms_plane_row(plane, y), rows * row_size, NULL,
                                       conversion->session->context.cancellable, error)) {
            conversion->culprit = g_strdup(_("standard output"));
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean deliver_frame(gpointer data, MsImage *image, guint64 number, GError **error)
{
    Conversion *conversion = data;
    if (conversion->blocks || conversion->number) {
        if (conversion->blocks ? !write_blocks(conversion, ms_image_plane(image, 0, 0), error)
                               : !save(conversion, image, number + 1, error))
            return FALSE;
    } else if (number == 0) {
        /* Its memory is used again only if another frame follows, and then it is not saved. */
        conversion->held = ms_image_ref(image);
    } else {
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("holds several frames; put a number in the output’s name, as in frame%%04d.dds"));
    }
    conversion->shape = image->shape;
    conversion->frames++;
    return TRUE;
}

static gboolean choose_output(Conversion *conversion, GError **error)
{
    const char *output = conversion->output;
    if (is_dash(output)) {
        conversion->blocks = ms_stdout_new();
        if (conversion->session->json)
            return ms_fail(error, MS_ERROR_USAGE, _("--json and -o - both need standard output; drop one"));
        if (!conversion->recipe.encode.format)
            return ms_fail(error, MS_ERROR_USAGE, _("raw blocks do not say their format; name it with -f"));
        return !ms_is_terminal(stdout) ||
               ms_fail(error, MS_ERROR_USAGE,
                       _("standard output is a terminal; send the blocks to a file or a pipe"));
    }

    conversion->number = g_regex_new(NUMBER_PATTERN, G_REGEX_RAW, 0, NULL);
    if (!g_regex_match(conversion->number, output, 0, NULL))
        g_clear_pointer(&conversion->number, g_regex_unref);
    if (!ms_container_for_path(output) && !ms_picture_type_for_path(output))
        return ms_fail(error, MS_ERROR_USAGE,
                       _("%s: frames go to files such as frame%%04d.dds, or to - as raw blocks"), output);
    return ms_writing_aim(&conversion->recipe.write, output, error);
}

static gboolean convert(Conversion *conversion, const MsFrameSpec *raw_spec, GError **error)
{
    const MsContext *context = &conversion->session->context;
    const char *path = conversion->session->files[0];
    g_autoptr(GInputStream) input = ms_stream_open(path, error);
    conversion->source = input ? ms_frame_reader_new(input, raw_spec, context->cancellable, error) : NULL;
    if (!conversion->source || !parse_meaning(&conversion->source->spec, error))
        return FALSE;
    MsStream stream = {conversion->source->spec, read_frame, convert_frame, deliver_frame, conversion};
    gboolean compresses = conversion->recipe.write.container || conversion->recipe.encode.format;
    return (!compresses || ms_frame_settle(&stream.spec, &conversion->recipe, error)) &&
           ms_stream_run(&stream, context, error) &&
           (!conversion->held || save(conversion, conversion->held, 1, error));
}

static void print_outcome(const Conversion *conversion)
{
    CliSession *session = conversion->session;
    MsShape shape = conversion->shape;
    if (conversion->recipe.encode.format)
        shape.format = conversion->recipe.encode.format;
    if (session->json) {
        ms_json_text(session->json, "input", session->files[0]);
        ms_json_text(session->json, "output", conversion->output);
        ms_json_shape(session->json, &shape);
        ms_json_integer(session->json, "frames", (gint64)conversion->frames);
    } else if (!conversion->blocks) {
        g_autofree char *from = ms_printable(conversion->input);
        g_autofree char *to = ms_printable(conversion->output);
        g_autofree char *sides = cli_shape_text(&shape);
        printf(g_dngettext(GETTEXT_PACKAGE, "%s → %s: %s, %s, %.0f frame\n", "%s → %s: %s, %s, %.0f frames\n",
                           conversion->frames),
               from, to, shape.format->label, sides, (double)conversion->frames);
        fflush(stdout);
    } else if (session->timings) {
        cli_print_timeline(stderr, session->context.timeline);
        session->timings = FALSE;
    }
    if (conversion->notices)
        cli_print_notices(conversion->input, conversion->notices);
}

static void clear_conversion(Conversion *conversion)
{
    g_clear_pointer(&conversion->number, g_regex_unref);
    g_clear_object(&conversion->blocks);
    g_clear_pointer(&conversion->source, ms_frame_reader_free);
    g_clear_pointer(&conversion->notices, g_ptr_array_unref);
    g_clear_pointer(&conversion->held, ms_image_unref);
    g_free(conversion->culprit);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Conversion, clear_conversion)

/* A timeline grows with every frame, and a stream may never end. */
static void drop_unwanted_timeline(CliSession *session)
{
    if (!session->timings)
        g_clear_pointer(&session->context.timeline, ms_timeline_unref);
}

CliStatus cli_convert_frames(CliSession *session, const char *output, gboolean overwrite)
{
    if (session->file_count > 1)
        return cli_usage(session, _("frames come from one input at a time"));
    if (cli_gathers() || session->part_is_set)
        return cli_usage(session, _("frames have no levels, faces or layers, and cannot be packed or made "
                                    "into a cubemap or an array"));
    if (session->recipe.choose.pick)
        return cli_usage(session, _("frames all take one format, so name it in place of --pick"));
    g_autoptr(GError) error = NULL;
    g_auto(Conversion) conversion = {session,
                                     is_dash(session->files[0]) ? _("standard input") : session->files[0],
                                     output, overwrite, .recipe = session->recipe};
    MsFrameSpec spec = {0};
    if (((raw || size) && !parse_raw(size, &spec, &error)) || !parse_meaning(&spec, &error) ||
        !choose_output(&conversion, &error))
        return cli_report(session, NULL, error);
    if (!cli_start_devices(session))
        return CLI_FAILED;
    drop_unwanted_timeline(session);
    if (!convert(&conversion, raw ? &spec : NULL, &error))
        return cli_report(session, conversion.culprit ? conversion.culprit : conversion.input, error);
    print_outcome(&conversion);
    return CLI_DONE;
}

static MsImage *in_8_bits(MsImage *picture, const MsContext *context, GError **error)
{
    g_autoptr(MsRun) run = ms_run_new(context);
    return ms_run_result(run, ms_convert_samples(run, picture, MS_SAMPLE_U8, error), error);
}

CliStatus cli_bench_frames(CliSession *session, MsImage *picture)
{
    g_autoptr(GError) error = NULL;
    drop_unwanted_timeline(session);
    g_autoptr(MsImage) bytes = picture ? in_8_bits(picture, &session->context, &error) : NULL;
    MsFrameSpec spec = {0};
    MsRecipe recipe = session->recipe;
    double speed = 0;
    if (error || !parse_raw(size ? size : BENCH_SIZE, &spec, &error) || !parse_meaning(&spec, &error) ||
        !ms_frame_settle(&spec, &recipe, &error) ||
        !ms_bench_stream(&spec, bytes, &recipe, &session->context, &speed, &error))
        return cli_report(session, NULL, error);

    double frames = speed * 1e6 / spec.width / spec.height;
    if (!session->json) {
        printf(_("%s %s from %dx%d %s on %s, host to host: %.5g Mpix/s, %.1f frames/s\n"),
               recipe.encode.format->name, ms_quality_name(recipe.encode.quality), spec.width, spec.height,
               spec.layout->name, session->device, speed, frames);
        return CLI_DONE;
    }
    ms_json_text(session->json, "format", recipe.encode.format->name);
    ms_json_text(session->json, "quality", ms_quality_name(recipe.encode.quality));
    ms_json_text(session->json, "device", session->device);
    ms_json_text(session->json, "layout", spec.layout->name);
    ms_json_number(session->json, "mpix_per_s", speed);
    ms_json_number(session->json, "frames_per_s", frames);
    return CLI_DONE;
}
