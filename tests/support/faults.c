#include "tests/support/faults.h"

#include "tests/support/hazards.h"

static MsOpenCl real;
static int current, grace_left, struck, launches, compilations, references;
static gboolean looks_discrete, looks_double;
static guint64 apparent_memory;
static _Thread_local cl_mem buffers[KERNEL_PLANES]; /* these two are the arguments of the next kernel */
static _Thread_local Launch launch;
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

void faults_double_devices(gboolean doubled)
{
    looks_double = doubled;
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
    MsDevices *devices = ms_devices_new(&(MsDevicesParams){.eager = TRUE, .any_grid = TRUE}, NULL);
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
static cl_int enqueued(cl_int status, HazardCommand command)
{
    g_atomic_int_add(&references, status == CL_SUCCESS && command.done);
    if (status == CL_SUCCESS)
        hazards_note_command(command);
    return status;
}

static cl_int faulty_GetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                                  cl_device_id *devices, cl_uint *count)
{
    cl_int status = real.GetDeviceIDs(platform, type, room, devices, count);
    if (status == CL_SUCCESS && looks_double && *count < room)
        devices[(*count)++] = devices[0];
    return status;
}

static cl_context faulty_CreateContext(const cl_context_properties *properties, cl_uint count,
                                       const cl_device_id *devices,
                                       void (*notify)(const char *, const void *, size_t, void *), void *data,
                                       cl_int *status)
{
    if (faults_struck() > 0 || !strikes(FAULT_ONE_START))
        return real.CreateContext(properties, count, devices, notify, data, status);
    *status = CL_DEVICE_NOT_AVAILABLE;
    return NULL;
}

static cl_int faulty_GetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value,
                                   size_t *written)
{
    cl_int status = real.GetDeviceInfo(device, what, size, value, written);
    if (what == CL_DEVICE_HOST_UNIFIED_MEMORY && looks_discrete)
        *(cl_bool *)value = CL_FALSE;
    if (what == CL_DEVICE_GLOBAL_MEM_SIZE && apparent_memory)
        *(cl_ulong *)value = apparent_memory;
    return status;
}

static cl_program faulty_CreateProgramWithSource(cl_context context, cl_uint count, const char **sources,
                                                 const size_t *lengths, cl_int *status)
{
    g_atomic_int_inc(&compilations);
    return real.CreateProgramWithSource(context, count, sources, lengths, status);
}

static cl_int faulty_BuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                                  const char *options, void (*notify)(cl_program, void *), void *data)
{
    return strikes(FAULT_BUILD) ? CL_BUILD_PROGRAM_FAILURE
                                : real.BuildProgram(program, count, devices, options, notify, data);
}

static cl_mem faulty_CreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                  cl_int *status)
{
    if (!strikes(FAULT_ALLOCATION)) {
        cl_mem buffer = real.CreateBuffer(context, flags, size, host, status);
        g_atomic_int_add(&references, buffer != NULL);
        hazards_forget(buffer);
        return buffer;
    }
    *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return NULL;
}

static cl_int faulty_SetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    if (index < KERNEL_PLANES)
        buffers[index] = *(const cl_mem *)value;
    if (index == KERNEL_PLANES)
        launch = *(const Launch *)value;
    return real.SetKernelArg(kernel, index, size, value);
}

static cl_int faulty_EnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                          const size_t *offset, const size_t *grid, const size_t *group,
                                          cl_uint count, const cl_event *after, cl_event *done)
{
    g_atomic_int_inc(&launches);
    if (strikes(FAULT_LOST_LAUNCH))
        return CL_OUT_OF_RESOURCES;
    HazardCommand command = {queue, count, after, done};
    memcpy(command.reads, buffers, sizeof command.reads);
    memcpy(command.writes, buffers + KERNEL_INPUTS, sizeof command.writes);
    cl_mem output = buffers[KERNEL_INPUTS];
    size_t size = 0;
    clGetMemObjectInfo(output, CL_MEM_SIZE, sizeof size, &size, NULL);
    if (strikes(FAULT_WRONG))
        return enqueued(clEnqueueFillBuffer(queue, output, "?", 1, 0, size, count, after, done), command);
    cl_int status =
        real.EnqueueNDRangeKernel(queue, kernel, dimensions, offset, grid, group, count, after, done);
    const PlaneShape *in = &launch.shapes[0], *out = &launch.shapes[KERNEL_INPUTS];
    if (in->width % 4 != 0 && in->height % 4 != 0 && launch.bottom == out->height &&
        strikes(FAULT_WRONG_CORNER))
        clEnqueueFillBuffer(queue, output, "\0", 1, size - 4, 4, 0, NULL, NULL);
    return enqueued(status, command);
}

static cl_int faulty_EnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                        size_t offset, size_t size, const void *from, cl_uint count,
                                        const cl_event *after, cl_event *done)
{
    if (strikes(FAULT_LOST_TRANSFER))
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return enqueued(real.EnqueueWriteBuffer(queue, buffer, blocking, offset, size, from, count, after, done),
                    (HazardCommand){queue, count, after, done, blocking, .writes = {buffer}});
}

static cl_int faulty_EnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                                       size_t size, void *to, cl_uint count, const cl_event *after,
                                       cl_event *done)
{
    if (strikes(FAULT_LOST_TRANSFER))
        return CL_OUT_OF_RESOURCES;
    return enqueued(real.EnqueueReadBuffer(queue, buffer, blocking, offset, size, to, count, after, done),
                    (HazardCommand){queue, count, after, done, blocking, {buffer}});
}

static void *faulty_EnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                     cl_map_flags flags, size_t offset, size_t size, cl_uint count,
                                     const cl_event *after, cl_event *done, cl_int *status)
{
    if (!strikes(FAULT_LOST_TRANSFER)) {
        void *data =
            real.EnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, count, after, done, status);
        enqueued(*status, (HazardCommand){queue, count, after, done, blocking});
        return data;
    }
    *status = CL_MAP_FAILURE;
    return NULL;
}

static cl_int faulty_EnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void *data, cl_uint count,
                                           const cl_event *after, cl_event *done)
{
    return enqueued(real.EnqueueUnmapMemObject(queue, buffer, data, count, after, done),
                    (HazardCommand){queue, count, after, done});
}

static cl_int faulty_EnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                                       size_t to_offset, size_t size, cl_uint count, const cl_event *after,
                                       cl_event *done)
{
    if (strikes(FAULT_LOST_TRANSFER))
        return CL_OUT_OF_RESOURCES;
    return enqueued(real.EnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, count, after, done),
                    (HazardCommand){queue, count, after, done, .reads = {from}, .writes = {to}});
}

static cl_int faulty_RetainMemObject(cl_mem buffer)
{
    g_atomic_int_inc(&references);
    return real.RetainMemObject(buffer);
}

static cl_int faulty_ReleaseMemObject(cl_mem buffer)
{
    g_atomic_int_add(&references, -1);
    return real.ReleaseMemObject(buffer);
}

static cl_int faulty_RetainEvent(cl_event event)
{
    g_atomic_int_inc(&references);
    return real.RetainEvent(event);
}

static cl_int faulty_ReleaseEvent(cl_event event)
{
    g_atomic_int_add(&references, -1);
    if (watcher)
        watcher(watched);
    return real.ReleaseEvent(event);
}

static cl_int faulty_WaitForEvents(cl_uint count, const cl_event *events)
{
    cl_int status = real.WaitForEvents(count, events);
    for (cl_uint i = 0; i < count; i++)
        hazards_note_wait(events[i]);
    return strikes(FAULT_LOST_WAIT) ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : status;
}

__attribute__((constructor)) static void stand_between(void)
{
    ms_opencl_load();
    real = ms_opencl;
    clGetDeviceIDs = faulty_GetDeviceIDs;
    clCreateContext = faulty_CreateContext;
    clGetDeviceInfo = faulty_GetDeviceInfo;
    clCreateProgramWithSource = faulty_CreateProgramWithSource;
    clBuildProgram = faulty_BuildProgram;
    clCreateBuffer = faulty_CreateBuffer;
    clSetKernelArg = faulty_SetKernelArg;
    clEnqueueNDRangeKernel = faulty_EnqueueNDRangeKernel;
    clEnqueueWriteBuffer = faulty_EnqueueWriteBuffer;
    clEnqueueReadBuffer = faulty_EnqueueReadBuffer;
    clEnqueueMapBuffer = faulty_EnqueueMapBuffer;
    clEnqueueUnmapMemObject = faulty_EnqueueUnmapMemObject;
    clEnqueueCopyBuffer = faulty_EnqueueCopyBuffer;
    clRetainMemObject = faulty_RetainMemObject;
    clReleaseMemObject = faulty_ReleaseMemObject;
    clRetainEvent = faulty_RetainEvent;
    clReleaseEvent = faulty_ReleaseEvent;
    clWaitForEvents = faulty_WaitForEvents;
}
