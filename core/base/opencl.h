/* OpenCL, loaded at run time so that the programs start where it is not installed. */
#pragma once

#include <CL/cl.h>
#include <glib.h>

/* Whether the system has it. The cl functions may be called once this has said so. Thread-safe. */
gboolean ms_opencl_load(void);

// clang-format off
#define MS_OPENCL_FUNCTIONS(X) \
    X(BuildProgram) X(CreateBuffer) X(CreateCommandQueue) X(CreateContext) X(CreateKernel) \
    X(CreateProgramWithBinary) X(CreateProgramWithSource) X(EnqueueCopyBuffer) X(EnqueueMapBuffer) \
    X(EnqueueNDRangeKernel) X(EnqueueReadBuffer) X(EnqueueUnmapMemObject) X(EnqueueWriteBuffer) X(Finish) \
    X(Flush) X(GetCommandQueueInfo) X(GetDeviceIDs) X(GetDeviceInfo) X(GetEventInfo) \
    X(GetEventProfilingInfo) X(GetKernelWorkGroupInfo) X(GetMemObjectInfo) X(GetPlatformIDs) \
    X(GetPlatformInfo) X(GetProgramBuildInfo) X(GetProgramInfo) X(ReleaseCommandQueue) X(ReleaseContext) \
    X(ReleaseEvent) X(ReleaseKernel) X(ReleaseMemObject) X(ReleaseProgram) X(RetainCommandQueue) \
    X(RetainEvent) X(RetainMemObject) X(SetKernelArg) X(WaitForEvents) \
    /* For tests */ X(CreateUserEvent) X(EnqueueFillBuffer) X(SetUserEventStatus)
// clang-format on

#define MS_OPENCL_MEMBER(name) __typeof__(cl##name) *name; // NOLINT(bugprone-macro-parentheses)
typedef struct {
    MS_OPENCL_FUNCTIONS(MS_OPENCL_MEMBER)
} MsOpenCl;
extern MsOpenCl ms_opencl;

#define clBuildProgram ms_opencl.BuildProgram
#define clCreateBuffer ms_opencl.CreateBuffer
#define clCreateCommandQueue ms_opencl.CreateCommandQueue
#define clCreateContext ms_opencl.CreateContext
#define clCreateKernel ms_opencl.CreateKernel
#define clCreateProgramWithBinary ms_opencl.CreateProgramWithBinary
#define clCreateProgramWithSource ms_opencl.CreateProgramWithSource
#define clEnqueueCopyBuffer ms_opencl.EnqueueCopyBuffer
#define clEnqueueMapBuffer ms_opencl.EnqueueMapBuffer
#define clEnqueueNDRangeKernel ms_opencl.EnqueueNDRangeKernel
#define clEnqueueReadBuffer ms_opencl.EnqueueReadBuffer
#define clEnqueueUnmapMemObject ms_opencl.EnqueueUnmapMemObject
#define clEnqueueWriteBuffer ms_opencl.EnqueueWriteBuffer
#define clFinish ms_opencl.Finish
#define clFlush ms_opencl.Flush
#define clGetCommandQueueInfo ms_opencl.GetCommandQueueInfo
#define clGetDeviceIDs ms_opencl.GetDeviceIDs
#define clGetDeviceInfo ms_opencl.GetDeviceInfo
#define clGetEventInfo ms_opencl.GetEventInfo
#define clGetEventProfilingInfo ms_opencl.GetEventProfilingInfo
#define clGetKernelWorkGroupInfo ms_opencl.GetKernelWorkGroupInfo
#define clGetMemObjectInfo ms_opencl.GetMemObjectInfo
#define clGetPlatformIDs ms_opencl.GetPlatformIDs
#define clGetPlatformInfo ms_opencl.GetPlatformInfo
#define clGetProgramBuildInfo ms_opencl.GetProgramBuildInfo
#define clGetProgramInfo ms_opencl.GetProgramInfo
#define clReleaseCommandQueue ms_opencl.ReleaseCommandQueue
#define clReleaseContext ms_opencl.ReleaseContext
#define clReleaseEvent ms_opencl.ReleaseEvent
#define clReleaseKernel ms_opencl.ReleaseKernel
#define clReleaseMemObject ms_opencl.ReleaseMemObject
#define clReleaseProgram ms_opencl.ReleaseProgram
#define clRetainCommandQueue ms_opencl.RetainCommandQueue
#define clRetainEvent ms_opencl.RetainEvent
#define clRetainMemObject ms_opencl.RetainMemObject
#define clSetKernelArg ms_opencl.SetKernelArg
#define clWaitForEvents ms_opencl.WaitForEvents
#define clCreateUserEvent ms_opencl.CreateUserEvent
#define clEnqueueFillBuffer ms_opencl.EnqueueFillBuffer
#define clSetUserEventStatus ms_opencl.SetUserEventStatus
