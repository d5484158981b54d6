#include "core/device/list.h"

#include "core/base/error.h"
#include "core/base/lock.h"

#define MOST_LISTED 32

gboolean ms_cl_ok(cl_int status, const char *action, GError **error)
{
    return status == CL_SUCCESS ||
           ms_fail(error, MS_ERROR_DEVICE, _("%s failed with OpenCL error %d"), action, status);
}

static const char *interned(char *text)
{
    g_autofree char *valid = g_utf8_make_valid(g_strstrip(text), -1);
    return g_intern_string(valid);
}

static const char *device_text(cl_device_id handle, cl_device_info what)
{
    char text[512] = "";
    clGetDeviceInfo(handle, what, sizeof text - 1, text, NULL);
    return interned(text);
}

MsDeviceInfo ms_device_describe(cl_device_id handle)
{
    cl_device_type type = 0;
    cl_bool unified = CL_FALSE;
    cl_ulong memory = 0, max_buffer = 0;
    cl_uint units = 0;
    cl_platform_id platform = NULL;
    char platform_name[512] = "";
    clGetDeviceInfo(handle, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof unified, &unified, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof max_buffer, &max_buffer, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name - 1, platform_name, NULL);
    return (MsDeviceInfo){
        .id = "opencl",
        .name = device_text(handle, CL_DEVICE_NAME),
        .platform = interned(platform_name),
        .driver = device_text(handle, CL_DRIVER_VERSION),
        .is_gpu = (type & CL_DEVICE_TYPE_GPU) || g_getenv("MIPSMITH_ANY_OPENCL_IS_GPU"),
        .unified = unified != CL_FALSE,
        .memory = memory,
        .max_buffer = max_buffer,
        .compute_units = (int)units,
        .handle = handle,
    };
}

GArray *ms_device_list(void)
{
    /* Some drivers crash when two threads initialise them at once. */
    static GMutex lock;
    MS_HOLD(&lock);

    GArray *list = g_array_new(FALSE, FALSE, sizeof(MsDeviceInfo));
    cl_platform_id platforms[MOST_LISTED];
    cl_uint platform_count = 0;
    if (!ms_opencl_load() || clGetPlatformIDs(MOST_LISTED, platforms, &platform_count) != CL_SUCCESS)
        return list;
    for (cl_uint p = 0; p < MIN(platform_count, MOST_LISTED); p++) {
        cl_device_id handles[MOST_LISTED];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MOST_LISTED, handles, &count) != CL_SUCCESS)
            continue;
        for (cl_uint d = 0; d < MIN(count, MOST_LISTED); d++) {
            MsDeviceInfo info = ms_device_describe(handles[d]);
            g_autofree char *id = g_strdup_printf("opencl:%u", list->len);
            info.id = g_intern_string(id);
            g_array_append_val(list, info);
        }
    }
    return list;
}
