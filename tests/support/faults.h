/* Makes OpenCL misbehave, by standing between the product and the driver. Link with faults_dep. */
#pragma once

#include "core/device/devices.h"

typedef enum {
    FAULT_NONE,
    FAULT_BUILD,         /* programs do not compile */
    FAULT_ALLOCATION,    /* buffers cannot be made */
    FAULT_LOST_LAUNCH,   /* kernels cannot be enqueued */
    FAULT_LOST_WAIT,     /* commands that were enqueued fail */
    FAULT_LOST_TRANSFER, /* uploads and downloads cannot be enqueued */
    FAULT_WRONG,         /* kernels write nonsense, and report success */
    FAULT_WRONG_CORNER,  /* they write zeros in the last block, and only if it is partial */
    FAULT_ONE_START,     /* one device cannot be opened, and the next can */
} Fault;

/* The fault holds for every such call after `grace` good ones. Also resets the counts. */
void faults_set(Fault fault, int grace);
/* Makes devices that start from now on look discrete, or small. 0 leaves the memory as it is. */
void faults_disguise(gboolean discrete, guint64 memory);
/* Makes each platform list its first device twice. */
void faults_double_devices(gboolean doubled);
/* Has watch(data) called whenever a command is done with, to see states that do not last. NULL stops it. */
void faults_watch(void (*watch)(gpointer data), gpointer data);
int faults_struck(void);
int faults_launches(void);
int faults_compilations(void);
/* To buffers and events, and not yet released. A leak checker puts those down to the driver. */
int faults_references(void);

/* "auto" devices on which OpenCL counts as a GPU, once that has started or failed to. */
MsDevices *faults_start_auto(void);
void faults_wait_idle(MsDevices *devices);
