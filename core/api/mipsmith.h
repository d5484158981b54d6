/* libmipsmith compresses, decodes and compares textures, on the CPU or a GPU with equal bytes.
 * Build with `pkg-config --cflags --libs mipsmith`.
 *
 * Calls block, and may come from any number of threads at once. None keeps a pointer that it was given.
 * In every structure that you fill in, zero is the default. Files and blocks may hold anything at all:
 * bad input gives a status, never a crash. */
#ifndef MIPSMITH_H
#define MIPSMITH_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    MIPSMITH_OK,
    MIPSMITH_CANCELLED,
    MIPSMITH_USAGE,       /* an argument or a setting is wrong */
    MIPSMITH_DAMAGED,     /* the file is truncated or contradicts itself */
    MIPSMITH_UNSUPPORTED, /* the file is of a kind that is not handled */
    MIPSMITH_TOO_LARGE,   /* past 32,768 texels a side, 2^30 in all, or the memory */
    MIPSMITH_REFUSED,     /* doing as asked would lose something */
    MIPSMITH_DEVICE,      /* the device that was named is missing or failed */
    MIPSMITH_IO           /* a file cannot be read or written */
} MipsmithStatus;

/* Why this thread's last failed call failed: one line of UTF-8 for a person, in the locale's language.
 * It lasts until the thread's next failure. */
const char *mipsmith_error(void);

const char *mipsmith_version(void);

/* Threads, GPUs and compiled kernels. Open one, and keep it. */
typedef struct MipsmithDevices MipsmithDevices;

/* `choice` is "auto" or NULL, "cpu", "gpu", an id such as "opencl:0", or part of a device's name. With
 * "auto", work starts on the CPU and moves to a GPU once there is enough. 0 threads means every core. */
MipsmithStatus mipsmith_open(const char *choice, int threads, MipsmithDevices **devices);
/* Call it once no call uses them, and before exit(): it waits for drivers. Leaves NULL, and allows it. */
void mipsmith_close(MipsmithDevices **devices);

/* A NULL pointer to options gives the defaults. Callbacks run on the calling thread. */
typedef struct {
    /* Keys and values in turn, up to a NULL: {"format", "bc7", "no-mips", "true", NULL}. The keys are
     * the long options of mipsmith-cli, and a switch takes "true" or "false". */
    const char *const *settings;
    /* Hears 0 to 1 as the work goes. Anything but 0 cancels it. */
    int (*progress)(double fraction, void *user_data);
    /* Hears what a user should know of work that succeeded, such as alpha that the format dropped. */
    void (*notice)(const char *text, void *user_data);
    void *user_data;
} MipsmithOptions;

/* What a call made and measured; a pointer to it may be NULL. Its strings are never freed. */
typedef struct {
    const char *format; /* "bc7"; NULL for a picture and after a comparison, as the next two are */
    const char *role;   /* "color", "cutout", "normal" or "data"; "auto" if blocks were only copied */
    const char *reason; /* why that role, for a person */
    int width, height, levels;

    /* Of the top level. NAN if not measured, and PSNR is INFINITY for equal pictures. */
    double psnr_db; /* over the colour channels that the format keeps */
    double alpha_psnr_db;
    double ssim;       /* comparisons only */
    double max_error;  /* on a scale of 255 */
    double angle_mean; /* in degrees, for a normal map */
} MipsmithFigures;

/* Does what `mipsmith-cli convert INPUT -o OUTPUT` does with a picture or a texture. The output is
 * replaced in one step, and an existing picture, a read-only file or another program's texture only with the
 * setting "overwrite". */
MipsmithStatus mipsmith_convert_file(MipsmithDevices *devices, const char *input, const char *output,
                                     const MipsmithOptions *options, MipsmithFigures *figures);

/* How far `other` is from `reference`. Reads the settings "role", "level", "face", "layer" and "part". */
MipsmithStatus mipsmith_compare_files(MipsmithDevices *devices, const char *reference, const char *other,
                                      const MipsmithOptions *options, MipsmithFigures *figures);

typedef enum { MIPSMITH_RGBA8, MIPSMITH_RGBA16, MIPSMITH_RGBA32F } MipsmithTexel;

/* Your memory: red, green, blue and straight alpha in native byte order, with the top row first.
 * Colour is sRGB in integers and linear in floats. */
typedef struct {
    void *texels; /* height * pitch bytes, aligned to 4; only mipsmith_decode() writes to it */
    int width, height;
    size_t pitch; /* bytes from row to row, a multiple of 4; 0 for rows with no gap */
    MipsmithTexel type;
} MipsmithPicture;

/* The bytes that mipsmith_encode() writes for a picture of this size. The settings must name a format. */
MipsmithStatus mipsmith_encoded_size(int width, int height, const MipsmithOptions *options, size_t *size);

/* Writes the blocks that a file of this picture would get: every mip level from the largest down, unless
 * "no-mips" is set, each as rows of blocks from the top, with no gaps. A picture with alpha needs
 * "etc1s-alpha" in place of "etc1s". */
MipsmithStatus mipsmith_encode(MipsmithDevices *devices, const MipsmithPicture *picture, void *blocks,
                               size_t size, const MipsmithOptions *options, MipsmithFigures *figures);

/* Fills the picture from the level of its size that starts at `blocks`, which is aligned to 4 bytes.
 * Values come as the blocks hold them, clamped to the picture's type: one channel gives grey, and two
 * leave blue at 0. The format's name may end in "-srgb", as "astc6x6-srgb" does. Give that for blocks
 * that were encoded as "color" or "cutout", since a GPU rounds ASTC otherwise then, by up to 1 of 255. */
MipsmithStatus mipsmith_decode(MipsmithDevices *devices, const char *format, const void *blocks, size_t size,
                               const MipsmithPicture *picture);

/* As mipsmith_compare_files(). */
MipsmithStatus mipsmith_compare(MipsmithDevices *devices, const MipsmithPicture *reference,
                                const MipsmithPicture *other, const MipsmithOptions *options,
                                MipsmithFigures *figures);

#ifdef __cplusplus
}
#endif

#endif
