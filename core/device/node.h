/* A run's graph: a node for each pass, and a resource for each plane that one of them writes. Private to
 * the device layer, and used only on the run's thread. */
#pragma once

#include "core/device/commands.h"

typedef struct MsNode MsNode;

/* See ms_run_add(). */
typedef enum {
    MS_LIFETIME_TRANSIENT,
    MS_LIFETIME_EXPIRED, /* transient, and the run has begun on it, so it can get no more readers */
    MS_LIFETIME_HELD,
    MS_LIFETIME_KEPT,
} MsLifetime;

typedef struct {
    MsNode *writer;
    int index; /* among the writer's planes */
    MsLifetime lifetime;
    int fetched;     /* rows that are in host memory, or on their way there */
    GSList *readers; /* an MsNode for each input that it is */
} MsResource;

struct MsNode {
    MsPass pass;
    const MsKernel *kernel;            /* NULL for a host pass */
    MsResource *inputs[KERNEL_INPUTS]; /* NULL for a plane from outside the run */
    MsResource outputs[KERNEL_OUTPUTS];
    gboolean stays_on_cpu;  /* settled at its first band */
    int done;               /* grid rows computed or enqueued */
    double cpu_row_seconds; /* as last measured; 0 before that */
    struct {
        gboolean begun;    /* the GPU has had a band */
        gboolean from_top; /* the grid's first row has been compared */
        gboolean varied;   /* some row that was compared held more than one value */
    } verified;
};

/* Rows of the plane that are computed or enqueued. */
int ms_resource_rows(const MsResource *resource);
/* Enqueues the download of whichever of those the host lacks. */
gboolean ms_resource_fetch(MsResource *resource, MsCommands *commands, GError **error);
/* Brings what the node's inputs hold so far into host memory. */
gboolean ms_node_fetch_inputs(MsNode *node, MsCommands *commands, GError **error);
/* Whether they are there already. */
gboolean ms_node_inputs_are_on_host(const MsNode *node);

/* Enqueues a band from node->done, no further than `limit`, with the transfers that it needs. */
gboolean ms_node_run_on_gpu(MsNode *node, int limit, MsCommands *commands, MsGpuKernel *kernel, MsIsa isa,
                            GError **error);
