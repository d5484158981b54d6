/* Quality and speed of every format and level, beside the peers, in one run. */
#include "core/device/cpu.h"
#include "core/picture/read.h"
#include "tests/bench/peers.h"

#include <stdio.h>

static char *format_names, *level_names, *device_name;
static char **peer_folders, **paths;
static int sample = 1, threads = 1;
static gboolean rivals_only, tsv;

static const GOptionEntry options[] = {
    {"format", 'f', 0, G_OPTION_ARG_STRING, &format_names, "Formats, with commas (default: all that suit)",
     "LIST"},
    {"quality", 'q', 0, G_OPTION_ARG_STRING, &level_names, "Levels, with commas (default: all)", "LIST"},
    {"device", 0, 0, G_OPTION_ARG_STRING, &device_name, "cpu (default), gpu, an id or a name", "DEVICE"},
    {"threads", 0, 0, G_OPTION_ARG_INT, &threads, "For ours; peers always get one (default: 1)", "N"},
    {"peers", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &peer_folders, "A folder of peers; see peer.h", "FOLDER"},
    {"rivals", 0, 0, G_OPTION_ARG_NONE, &rivals_only, "Leave out peers that no level is measured against"},
    {"sample", 0, 0, G_OPTION_ARG_INT, &sample, "Take every Nth row of blocks", "N"},
    {"tsv", 0, 0, G_OPTION_ARG_NONE, &tsv, "Separate the columns with tabs"},
    {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, "IMAGE..."},
    {0},
};

static void check(const char *what, const GError *error)
{
    if (!error)
        return;
    g_printerr("%s: %s\n", what, error->message);
    exit(1);
}

static gboolean listed(const char *list, const char *name)
{
    g_auto(GStrv) names = g_strsplit(list ? list : name, ",", -1);
    return g_strv_contains((const char *const *)names, name);
}

static MsImage *read_sampled(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsImage) whole = ms_image_read(path, NULL, NULL, &error);
    check(path, error);
    int strips = whole->shape.height / 4 / MAX(sample, 1);
    if (sample <= 1 || strips == 0)
        return g_steal_pointer(&whole);
    MsImage *part = ms_image_new((MsShape){whole->shape.format, whole->shape.width, 4 * strips}, NULL);
    ms_image_copy_meaning(part, whole);
    const MsPlane *from = ms_image_plane(whole, 0, 0), *to = ms_image_plane(part, 0, 0);
    for (int y = 0; y < to->height; y++)
        memcpy(ms_plane_row(to, y), ms_plane_row(from, 4 * (y / 4 * sample + sample / 2) + y % 4), to->pitch);
    return part;
}

static void print_row(const MsFormat *format, const char *encoder, const MsBenchResult *result,
                      const char *note)
{
    gboolean hdr = format->sample == MS_SAMPLE_F32;
    printf(tsv ? "%s\t%s\t%.3f\t%.4f\t%.4g\t%s\n" : "%-8s %-34s %7.3f %8.4f %10.4g  %s\n", format->name,
           encoder, result->psnr, hdr ? result->log_rmse : result->psnr_with_alpha, result->mpix_per_s, note);
    fflush(stdout);
}

static gboolean equals_cpu(MsDevices *devices, MsDevices *cpu, MsImage *image, const MsFormat *format,
                           MsQuality quality)
{
    GBytes *bytes[2];
    MsDevices *both[2] = {devices, cpu};
    for (int i = 0; i < 2; i++) {
        g_autoptr(MsRun) run = ms_run_new(&(MsContext){both[i]});
        g_autoptr(MsImage) blocks = ms_encode(run, image, format, quality, &MS_ENCODE_PARAMS_DEFAULT, NULL);
        ms_run_keep_image(run, blocks);
        ms_run_finish(run, NULL);
        bytes[i] = ms_plane_bytes(ms_image_plane(blocks, 0, 0));
    }
    gboolean equal = g_bytes_equal(bytes[0], bytes[1]);
    g_bytes_unref(bytes[0]);
    g_bytes_unref(bytes[1]);
    return equal;
}

static void bench_level(const MsFormat *format, MsQuality quality, const GPtrArray *images,
                        const GArray *peers, MsDevices *devices, MsDevices *cpu)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) note = g_string_new(NULL);
    MsBenchResult ours;
    ms_bench_encoding(devices, images, format, quality, &MS_ENCODE_PARAMS_DEFAULT, &ours, &error);
    check(format->name, error);
    if (ms_devices_forced(devices)) {
        gboolean equal = TRUE;
        for (guint i = 0; i < images->len && equal; i += 8)
            equal = equals_cpu(devices, cpu, images->pdata[i], format, quality);
        g_string_printf(note, "%.4g Gpix/s, compiled in %.1f s, bytes %s the CPU's", ours.mpix_per_s / 1000,
                        ours.compile_seconds, equal ? "equal" : "DIFFER FROM");
    }
    for (guint i = 0; i < peers->len; i++) {
        const LoadedPeer *loaded = &g_array_index(peers, LoadedPeer, i);
        if (!g_str_equal(loaded->peer->format, format->name) ||
            g_strcmp0(loaded->peer->rival, ms_quality_name(quality)) != 0)
            continue;
        MsBenchResult theirs = peer_bench(loaded, images, cpu);
        print_row(format, loaded->peer->name, &theirs, "");
        g_string_append_printf(note, "%s%.2fx %s at %+.2f dB", note->len ? "; " : "",
                               ours.mpix_per_s / theirs.mpix_per_s, loaded->peer->name,
                               ours.psnr_with_alpha - theirs.psnr_with_alpha);
    }
    g_autofree char *name = g_strconcat("Mipsmith ", ms_quality_name(quality), NULL);
    print_row(format, name, &ours, note->str);
}

static gboolean is_wanted(const MsFormat *format, const MsImage *first)
{
    if (format_names)
        return listed(format_names, format->name);
    gboolean hdr = first->shape.format->sample == MS_SAMPLE_F32;
    return ((ms_format_is_compressed(format) && format->family != MS_FAMILY_ASTC) ||
            g_str_equal(format->name, "astc4x4")) &&
           !(format->flags & MS_FORMAT_READ_ONLY) && hdr == (format->sample == MS_SAMPLE_F32);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, options, NULL);
    if (g_option_context_parse(context, &argc, &argv, &error) && !paths)
        g_set_error(&error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "name some images");
    check("mipsmith-bench", error);

    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)ms_image_unref);
    for (char **path = paths; *path; path++)
        g_ptr_array_add(images, read_sampled(*path));
    g_autoptr(MsDevices) cpu = ms_devices_new(&(MsDevicesParams){"cpu"}, NULL);
    g_autoptr(MsDevices) devices =
        ms_devices_new(&(MsDevicesParams){device_name ? device_name : "cpu", threads}, &error);
    check("mipsmith-bench", error);
    g_autoptr(GArray) peers = peers_load(peer_folders);

    printf(tsv ? "%s\t%s\t%s\t%s\t%s\t%s\n" : "%-8s %-34s %7s %8s %10s  %s\n", "format", "encoder", "dB",
           "RGBA/log", "Mpix/s",
           ms_devices_forced(devices) ? device_name : ms_isa_name(ms_devices_isa(devices)));
    for (const MsFormat *format = ms_formats; format->name; format++) {
        if (!is_wanted(format, images->pdata[0]))
            continue;
        for (guint i = 0; i < peers->len && !rivals_only && !level_names; i++) {
            const LoadedPeer *loaded = &g_array_index(peers, LoadedPeer, i);
            if (!g_str_equal(loaded->peer->format, format->name) || loaded->peer->rival)
                continue;
            MsBenchResult theirs = peer_bench(loaded, images, cpu);
            print_row(format, loaded->peer->name, &theirs, "");
        }
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++)
            if (listed(level_names, ms_quality_name(quality)))
                bench_level(format, quality, images, peers, devices, cpu);
    }
    return 0;
}
