/* Times calls of the shared library on the caller's memory, with a picture repeated to each size. */
#include "core/picture/read.h"

#include <math.h>
#include <mipsmith.h>
#include <stdio.h>
#include <time.h>

#define SECONDS_EACH 0.25

typedef struct {
    MipsmithDevices *devices;
    MipsmithPicture picture, decoded;
    const char *format;
    const MipsmithOptions *options;
    void *blocks;
    size_t size;
} Work;

static void demand(MipsmithStatus status)
{
    if (status != MIPSMITH_OK) {
        fprintf(stderr, "%s\n", mipsmith_error());
        exit(1);
    }
}

static void encode(const Work *work)
{
    demand(mipsmith_encode(work->devices, &work->picture, work->blocks, work->size, work->options, NULL));
}

static void decode(const Work *work)
{
    demand(mipsmith_decode(work->devices, work->format, work->blocks, work->size, &work->decoded));
}

static void compare(const Work *work)
{
    demand(mipsmith_compare(work->devices, &work->picture, &work->decoded, NULL, NULL));
}

/* The best of at least two calls, by the wall clock and by the process's CPU time. */
static void print_time(const char *name, void (*call)(const Work *), const Work *work)
{
    double wall = G_MAXDOUBLE, cpu = G_MAXDOUBLE, first = ms_now();
    for (int calls = 0; calls < 2 || ms_now() - first < SECONDS_EACH; calls++) {
        double start = ms_now();
        clock_t ticks = clock();
        call(work);
        cpu = fmin(cpu, (double)(clock() - ticks) / CLOCKS_PER_SEC);
        wall = fmin(wall, ms_now() - start);
    }
    printf("%5d  %-4s %-18s %9.3f %9.3f\n", work->picture.width, work->format, name, 1e3 * wall, 1e3 * cpu);
}

static void time_format(Work work, const char *format)
{
    work.format = format;
    for (int mips = 0; mips < 2; mips++) {
        const char *settings[] = {"format", format, "quality", "fast", "no-mips", mips ? "false" : "true",
                                  NULL};
        work.options = &(MipsmithOptions){settings};
        demand(mipsmith_encoded_size(work.picture.width, work.picture.height, work.options, &work.size));
        g_autofree void *blocks = g_malloc(work.size);
        work.blocks = blocks;
        print_time(mips ? "encode with mips" : "encode", encode, &work);
        if (mips)
            print_time("decode", decode, &work);
    }
    print_time("compare", compare, &work);
}

static void time_side(MipsmithDevices *devices, const MsPlane *tile, int side)
{
    gsize count = (gsize)side * (gsize)side;
    g_autofree guint32 *texels = g_new(guint32, count), *decoded = g_new(guint32, count);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            texels[y * side + x] = ((const guint32 *)ms_plane_row(tile, y % tile->height))[x % tile->width];
    Work work = {devices, {texels, side, side}, {decoded, side, side}};
    time_format(work, "bc1");
    time_format(work, "bc7");
}

int main(int argc, char **argv)
{
    g_autoptr(MsImage) image = argc > 1 ? ms_image_read(argv[1], NULL, NULL, NULL) : NULL;
    if (!image || image->shape.format != ms_format_plain(MS_SAMPLE_U8)) {
        fprintf(stderr, "usage: %s 8-BIT-PICTURE [DEVICE [THREADS]]\n", argv[0]);
        return 2;
    }
    MipsmithDevices *devices = NULL;
    demand(
        mipsmith_open(argc > 2 ? argv[2] : "cpu", argc > 3 ? (int)strtol(argv[3], NULL, 10) : 1, &devices));
    printf("%5s  %-23s %9s %9s\n", "side", "call", "wall ms", "CPU ms");
    const int sides[] = {64, 1024, 3240};
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
        time_side(devices, ms_image_plane(image, 0, 0), sides[i]);
    mipsmith_close(&devices);
    return 0;
}
