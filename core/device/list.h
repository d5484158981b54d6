/* The OpenCL devices of every platform. Every call is thread-safe. */
#pragma once

#include "core/base/opencl.h"

typedef struct {
    const char *id; /* "opencl:0"; interned, as the other strings are */
    const char *name;
    const char *platform;
    const char *driver;
    gboolean is_gpu;  /* MIPSMITH_ANY_OPENCL_IS_GPU makes every device count as one, for tests */
    gboolean unified; /* shares the host's memory */
    guint64 memory, max_buffer;
    int compute_units;
    cl_device_id handle;
} MsDeviceInfo;

/* An array of MsDeviceInfo; empty without a driver. Loads the drivers, which can take half a second. */
GArray *ms_device_list(void);

/* Describes a device from elsewhere; it gets the id "opencl". */
MsDeviceInfo ms_device_describe(cl_device_id handle);

/* Turns a failed OpenCL call into an error. `action` names the call. */
gboolean ms_cl_ok(cl_int status, const char *action, GError **error);
