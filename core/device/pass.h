/* One kernel applied to a grid of items. */
#pragma once

#include "core/image/plane.h"
#include "kernels/launch.h"

/* Says which rows of a plane a grid row reads, so that work can go in bands. Zero means that the
 * grid and the plane correspond proportionally. */
typedef struct {
    MsPlane *plane;
    int span;       /* if set, grid row y reads exactly rows y * span onward: 4 for an encoder */
    int margin;     /* rows read above and below those */
    gboolean wrap;  /* the margin continues at the opposite edge */
    gboolean flip;  /* rows count from the bottom */
    gboolean whole; /* any row may be read: a table */
} MsInput;

typedef struct {
    MsPlane *plane;
    int span; /* rows that a grid row writes; 0 means 1 */
    /* One of many transient planes, so its memory goes as soon as it is read, however small. */
    gboolean scratch;
} MsOutput;

typedef struct MsPass MsPass;

/* Computes the items from tile->left to tile->right, and top to bottom. Called on many threads at once. */
typedef gboolean (*MsHostFunc)(const MsPass *pass, const Launch *tile, GError **error);

struct MsPass {
    const char *kernel; /* a static or interned string; with `host`, only the timeline's label */
    MsInput in[KERNEL_INPUTS];
    MsOutput out[KERNEL_OUTPUTS]; /* a plane is written by one pass, which does not also read it */
    int columns, rows;            /* the grid; 0 means the size of out[0] */
    gconstpointer params;         /* copied; NULL for NoParams */
    gsize params_size;
    double cost; /* rough nanoseconds an item on one core, for progress and planning; 0 means 2 */

    /* In place of a kernel, for work that only the CPU can do. */
    MsHostFunc host;
    gpointer host_data;
    GDestroyNotify free_host_data;

    /* A later pass runs the same kernel on the same grid, and is compared with the CPU. */
    gboolean vouched_for;
};

/* Fills .params and .params_size from a struct variable. */
#define MS_PARAMS(value) .params = &(value), .params_size = sizeof(value)

/* Rows `first` up to `end`. In a wrapped input, `first` may be negative and `end` past the height. */
typedef struct {
    int first, end;
} MsRows;

/* `index` counts inputs and then outputs; NULL for an unused one. */
MsPlane *ms_pass_plane(const MsPass *pass, int index);
/* The rows of that plane which the grid rows `band` read or write. */
MsRows ms_pass_rows(const MsPass *pass, int index, MsRows band);
/* How many rows from the top must exist for that. */
int ms_pass_reach(const MsPass *pass, int index, MsRows band);
/* Rough nanoseconds on one core for so many grid rows. */
double ms_pass_cost(const MsPass *pass, int rows);
/* Bytes that the band reads and writes. */
guint64 ms_pass_bytes(const MsPass *pass, MsRows band);
/* The launch for a band, with every plane whole in memory. */
Launch ms_pass_launch(const MsPass *pass, MsRows band);
