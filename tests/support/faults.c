#include "tests/support/faults.h"

#include <dlfcn.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static int current, grace_left, struck, launches, compilations, references;
static gboolean looks_discrete;
static guint64 apparent_memory;
static _Thread_local cl_mem output;
static _Thread_local void (*watcher)(gpointer data);
static _Thread_local gpointer watched;

void faults_set(Fault fault, int grace)
{
    g_atomic_int_set(&grace_left, grace);
    g_atomic_int_set(&struck, 0);
    g_atomic_int_set(&launches, 0);
    g_atomic_int_set(&compilations, 0);
    g_atomic_int_set(&current, (int)fault);
}

void faults_disguise(gboolean discrete, guint64 memory)
{
    looks_discrete = discrete;
    apparent_memory = memory;
}

void faults_watch(void (*watch)(gpointer data), gpointer data)
{
    watcher = watch;
    watched = data;
}

int faults_struck(void)
{
    return g_atomic_int_get(&struck);
}

int faults_launches(void)
{
    return g_atomic_int_get(&launches);
}

int faults_compilations(void)
{
    return g_atomic_int_get(&compilations);
}

int faults_references(void)
{
    return g_atomic_int_get(&references);
}

void faults_wait_idle(MsDevices *devices)
{
    while (ms_devices_busy(devices))
        g_usleep(1000);
}

MsDevices *faults_start_auto(void)
{
    g_setenv("MIPSMITH_ANY_OPENCL_IS_GPU", "1", FALSE);
    MsDevices *devices = ms_devices_new(&(MsDevicesParams){.eager = TRUE}, NULL);
    faults_wait_idle(devices);
    return devices;
}

static gboolean strikes(Fault fault)
{
    if (g_atomic_int_get(&current) != (int)fault || g_atomic_int_add(&grace_left, -1) > 0)
        return FALSE;
    g_atomic_int_inc(&struck);
    return TRUE;
}

/* Counts the reference to a command's event, if the caller got one. */
static cl_int enqueued(cl_int status, const cl_event *done)
{
    g_atomic_int_add(&references, status == CL_SUCCESS && done);
    return status;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the names vary with the headers' version
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value, size_t *written)
{
    cl_int status = REAL(clGetDeviceInfo)(device, what, size, value, written);
    if (what == CL_DEVICE_HOST_UNIFIED_MEMORY && looks_discrete)
        *(cl_bool *)value = CL_FALSE;
    if (what == CL_DEVICE_GLOBAL_MEM_SIZE && apparent_memory)
        *(cl_ulong *)value = apparent_memory;
    return status;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **sources,
                                     const size_t *lengths, cl_int *status)
{
    g_atomic_int_inc(&compilations);
    return REAL(clCreateProgramWithSource)(context, count, sources, lengths, status);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void (*notify)(cl_program, void *), void *data)
{
    return strikes(FAULT_BUILD) ? CL_BUILD_PROGRAM_FAILURE
                                : REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
    if (!strikes(FAULT_ALLOCATION)) {
        cl_mem buffer = REAL(clCreateBuffer)(context, flags, size, host, status);
        g_atomic_int_add(&references, buffer != NULL);
        return buffer;
    }
    *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return NULL;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    if (index == KERNEL_INPUTS)
        output = *(const cl_mem *)value;
    return REAL(clSetKernelArg)(kernel, index, size, value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *grid, const size_t *group, cl_uint count,
                              const cl_event *after, cl_event *done)
{
    g_atomic_int_inc(&launches);
    if (strikes(FAULT_LOST_LAUNCH))
        return CL_OUT_OF_RESOURCES;
    if (strikes(FAULT_WRONG)) {
        size_t size = 0;
        clGetMemObjectInfo(output, CL_MEM_SIZE, sizeof size, &size, NULL);
        return enqueued(clEnqueueFillBuffer(queue, output, "?", 1, 0, size, count, after, done), done);
    }
    return enqueued(
        REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, grid, group, count, after, done),
        done);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void *from, cl_uint count, const cl_event *after,
                            cl_event *done)
{
    if (strikes(FAULT_LOST_TRANSFER))
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return enqueued(
        REAL(clEnqueueWriteBuffer)(queue, buffer, blocking, offset, size, from, count, after, done), done);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void *to, cl_uint count, const cl_event *after, cl_event *done)
{
    if (strikes(FAULT_LOST_TRANSFER))
        return CL_OUT_OF_RESOURCES;
    return enqueued(REAL(clEnqueueReadBuffer)(queue, buffer, blocking, offset, size, to, count, after, done),
                    done);
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                         size_t offset, size_t size, cl_uint count, const cl_event *after, cl_event *done,
                         cl_int *status)
{
    if (!strikes(FAULT_LOST_TRANSFER)) {
        void *data = REAL(clEnqueueMapBuffer)(queue, buffer, blocking, flags, offset, size, count, after,
                                              done, status);
        enqueued(*status, done);
        return data;
    }
    *status = CL_MAP_FAILURE;
    return NULL;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void *data, cl_uint count,
                               const cl_event *after, cl_event *done)
{
    return enqueued(REAL(clEnqueueUnmapMemObject)(queue, buffer, data, count, after, done), done);
}

cl_int clRetainMemObject(cl_mem buffer)
{
    g_atomic_int_inc(&references);
    return REAL(clRetainMemObject)(buffer);
}

cl_int clReleaseMemObject(cl_mem buffer)
{
    g_atomic_int_add(&references, -1);
    return REAL(clReleaseMemObject)(buffer);
}

cl_int clRetainEvent(cl_event event)
{
    g_atomic_int_inc(&references);
    return REAL(clRetainEvent)(event);
}

cl_int clReleaseEvent(cl_event event)
{
    g_atomic_int_add(&references, -1);
    if (watcher)
        watcher(watched);
    return REAL(clReleaseEvent)(event);
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    cl_int status = REAL(clWaitForEvents)(count, events);
    return strikes(FAULT_LOST_WAIT) ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : status;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
