/* A pass within a run, and how far it has come. Private to the device layer. */
#pragma once

#include "core/device/flight.h"

typedef struct MsStage MsStage;

/* What a run knows about a plane that one of its stages writes. */
typedef struct {
    MsStage *stage;
    int index;       /* among the pass's planes */
    gboolean keep;   /* to be downloaded as it is made */
    int fetched;     /* rows that are in host memory, or on their way there */
    GSList *readers; /* an MsStage for each input that it is */
} MsProduct;

struct MsStage {
    MsPass pass;
    const MsKernel *kernel;            /* NULL for a host pass */
    MsProduct *sources[KERNEL_INPUTS]; /* NULL for a plane from outside the run */
    MsProduct products[KERNEL_OUTPUTS];
    int done;               /* grid rows computed or enqueued */
    double cpu_row_seconds; /* as last measured; 0 before that */
};

/* Rows of the plane that are computed or enqueued. */
int ms_product_rows(const MsProduct *product);
/* Enqueues the download of whichever of those the host lacks. */
gboolean ms_product_fetch(MsProduct *product, MsFlight *flight, GError **error);
/* Brings what the stage's inputs hold so far into host memory. */
gboolean ms_stage_fetch_inputs(MsStage *stage, MsFlight *flight, GError **error);

/* Enqueues a band from stage->done, no further than `limit`, with the transfers that it needs. */
gboolean ms_stage_run_on_gpu(MsStage *stage, int limit, MsFlight *flight, MsGpuKernel *kernel, MsIsa isa,
                             GError **error);
