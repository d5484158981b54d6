/* For the tests of core/device. Whatever a device does, the bytes are those of the CPU. */
#pragma once

#include "tests/support/faults.h"
#include "tests/support/made.h"
#include "tests/support/support.h"

/* OpenCL counts as a GPU, and the cache of programs starts empty. */
void device_tests_init(int *argc, char ***argv);
/* Ends by checking that no queues raced, and that every buffer and event was released. */
int device_tests_run(void);

MsDevices *start_named(MsTransfer transfer);
/* At least 1 for a step that ran there. */
guint64 bytes_in(MsTimeline *timeline, const char *step, gboolean on_cpu);
/* As `bc1 fast`, of which the GPU does some or all. */
void assert_encodes_on(MsDevices *devices, MsImage *source, gboolean only_on_gpu);

/* The job makes wrapped Kaiser mips of an odd picture, and encodes, decodes and measures them. */
MsImage *job_source(void);
Made *job_try_on(MsImage *source, MsDevices *devices, MsTimeline *timeline, GError **error);
Made *job_try(MsDevices *devices, MsTimeline *timeline, GError **error);
Made *job_assert_right(MsDevices *devices, MsTimeline *timeline);
