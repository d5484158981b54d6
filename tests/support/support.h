/* What many tests need. Every function asserts that it succeeds. */
#pragma once

#include "core/base/error.h"
#include "core/codec/codec.h"
#include "tests/support/system.h"

/* A path under MIPSMITH_SAMPLES, which holds the folders corpus/ and formats/. If that is not set,
 * skips the test and gives NULL. */
char *test_sample_path(const char *relative);
/* The sorted paths of the files in such a folder; empty, with the test skipped, likewise. */
GPtrArray *test_sample_files(const char *relative);

/* A new folder, removed with its content at exit. */
char *test_folder(void);
void test_remove_folders(void);

/* "opencl:0", or what MIPSMITH_TEST_DEVICE names. NULL if that is "none", so that a missing driver is a
 * failure unless it is meant. */
const char *test_opencl_device(void);
/* Whether it skipped the test. */
gboolean test_skip_without_opencl(void);

/* These live until exit. */
const MsContext *test_cpu(void);
/* Ends with NULL: the CPU with each instruction set, alone and on three threads, then any OpenCL. */
const MsContext *const *test_every_device(void);

/* Gives the same numbers for the same name, unless MIPSMITH_TEST_SEED asks for others. */
GRand *test_random(const char *name);
/* Seeded bytes; for a float image, they may be any bits at all. */
MsImage *test_noise(const char *format, int width, int height, guint32 seed);
/* A plain image like real art: gradients, flat patches, hard edges and grain. */
MsImage *test_artwork(MsSample sample, int width, int height, gboolean with_alpha);
/* An RGBA8 image of one colour, given as 0xRRGGBBAA. */
MsImage *test_solid(int width, int height, guint32 rgba);

/* `params` may be NULL for the default. */
MsImage *test_encode(const MsContext *context, MsImage *plain, const char *format, MsQuality quality,
                     const EncodeParams *params);
MsImage *test_decode(const MsContext *context, MsImage *encoded);

/* One sample of a plain image, as stored: up to 255, up to 65535, or a float. */
double test_sample(const MsImage *plain, int level, int x, int y, int channel);
/* Over the first planes of two plain images, by a scalar loop that shares nothing with the product. */
double test_psnr(const MsImage *a, const MsImage *b, MsChannels channels);
/* The largest difference there, on a scale of 255. */
double test_max_difference(const MsImage *a, const MsImage *b, MsChannels channels);
/* SSIM of one channel around a texel of two RGBA8 images: straight from the paper, in doubles. */
double test_ssim_at(const MsImage *a, const MsImage *b, int x, int y, int channel);
/* Equal shapes and bytes in every plane. */
void test_assert_same(const MsImage *a, const MsImage *b);

/* Encodes and decodes on every device, and demands equal bytes. */
void test_assert_devices_agree(MsImage *plain, const char *format, MsQuality quality,
                               const EncodeParams *params);

/* An image's problems are of the kind MS_NOTICE_LOSS, and its remarks of MS_NOTICE_REMARK. */
guint test_count_findings(const MsImage *image, MsNoticeKind kind);
/* The text of the first, or "". */
const char *test_finding(const MsImage *image, MsNoticeKind kind);
