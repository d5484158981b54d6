/* The commands "devices" and "formats". */
#include "app/cli/commands.h"
#include "core/base/text.h"
#include "core/device/cpu.h"

#include <stdio.h>

static void list_device(CliSession *session, const MsDeviceInfo *info)
{
    if (!session->json) {
        g_autofree char *memory = ms_size_text(info->memory);
        g_autofree char *threads =
            g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%d thread", "%d threads", info->compute_units),
                            info->compute_units);
        printf("%-9s %-4s %s (%s, %s)\n", info->id, info->is_gpu ? "GPU" : "CPU", info->name,
               info->handle ? info->platform : info->driver, info->handle ? memory : threads);
        return;
    }
    JsonBuilder *json = json_builder_begin_object(session->json);
    ms_json_text(json, "id", info->id);
    ms_json_text(json, "name", info->name);
    ms_json_text(json, "kind", info->is_gpu ? "gpu" : "cpu");
    ms_json_text(json, "platform", info->platform);
    ms_json_text(json, "driver", info->driver);
    ms_json_integer(json, "compute_units", info->compute_units);
    if (info->handle)
        ms_json_integer(json, "memory_bytes", (gint64)info->memory);
    json_builder_end_object(json);
}

static CliStatus run_devices(CliSession *session)
{
    if (session->file_count > 0)
        return cli_usage(session, _("this command takes no files"));
    if (session->json)
        json_builder_begin_array(json_builder_set_member_name(session->json, "devices"));
    g_autoptr(MsPool) pool = ms_pool_new(0);
    list_device(session,
                &(MsDeviceInfo){"cpu", _("Native vector code"), "native", ms_isa_name(ms_isa_default()),
                                .compute_units = ms_pool_threads(pool)});
    g_autoptr(GArray) devices = ms_device_list();
    for (guint i = 0; i < devices->len; i++)
        list_device(session, &g_array_index(devices, MsDeviceInfo, i));
    if (session->json)
        json_builder_end_array(session->json);
    return CLI_DONE;
}

const CliCommand cli_devices = {"devices", "", N_("List the devices that can do the work"),
                                .run = run_devices};

static void list_format(CliSession *session, const MsFormat *format)
{
    g_autoptr(GPtrArray) containers = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const MsContainer *const *container = ms_containers; *container; container++)
        if (ms_container_holds(*container, format))
            g_ptr_array_add(containers, (gpointer)(*container)->name);
    g_autofree char *channels = g_strndup("rgba", (gsize)__builtin_popcount(format->channels));
    if (!session->json) {
        g_autofree char *names = g_strjoinv(" ", (char **)containers->pdata);
        printf("%-14s %-6s %-20s %-8s %6.2f  %s\n", format->name, format->alias ? format->alias : "",
               format->label, channels, ms_format_bits_per_texel(format), names);
        return;
    }
    JsonBuilder *json = json_builder_begin_object(session->json);
    ms_json_text(json, "name", format->name);
    ms_json_text(json, "alias", format->alias);
    ms_json_text(json, "label", format->label);
    ms_json_text(json, "channels", channels);
    ms_json_integer(json, "block_width", format->block_width);
    ms_json_integer(json, "block_height", format->block_height);
    ms_json_number(json, "bits_per_texel", ms_format_bits_per_texel(format));
    ms_json_boolean(json, "hdr", format->sample == MS_SAMPLE_F32);
    ms_json_texts(json, "containers", containers);
    json_builder_end_object(json);
}

static CliStatus run_formats(CliSession *session)
{
    if (session->file_count > 0)
        return cli_usage(session, _("this command takes no files"));
    if (session->json)
        json_builder_begin_array(json_builder_set_member_name(session->json, "formats"));
    else
        printf("%-14s %-6s %-20s %-8s %6s  %s\n", _("name"), _("alias"), "", _("channels"), _("bits"),
               _("containers"));
    for (const MsFormat *format = ms_formats; format->name; format++)
        if (!(format->flags & MS_FORMAT_READ_ONLY))
            list_format(session, format);
    if (session->json)
        json_builder_end_array(session->json);
    return CLI_DONE;
}

const CliCommand cli_formats = {"formats", "", N_("List the formats and the containers that hold them"),
                                .run = run_formats};
