/* What the tests of picture files share. Every function asserts that it succeeds. */
#pragma once

#include "core/picture/read.h"
#include "tests/support/support.h"

/* A string literal, without its final NUL. */
#define LITERAL(text) g_bytes_new_static(text, sizeof(text) - 1)

/* These two take the bytes. */
MsImage *read_picture(GBytes *file);
/* The message must be one line, and contain `words`. */
void assert_refused(GBytes *file, MsError code, const char *words);

GBytes *load_file(const char *path);
/* Gives the path, in a new folder. */
char *store_file(const char *name, GBytes *bytes);
GBytes *join_parts(const GPtrArray *parts);
/* Through our own writer for that extension. */
GBytes *write_picture(const MsImage *image, const char *name);

/* What ImageMagick writes from a file. `options` is a command line, and `type` is as in "png48". */
GBytes *magick_convert(const char *path, const char *options, const char *type);
/* The same, from an image. */
GBytes *magick_write(const MsImage *image, const char *options, const char *type);
/* What ImageMagick reads from a file, upright, as 16-bit RGBA; none of our readers takes part. */
MsImage *magick_read(const char *path, const char *options);

/* `rgba` is 0xRRGGBBAA. */
void assert_texel(const MsImage *image, int x, int y, guint32 rgba);
/* Equal sizes, and samples within `tolerance` on a scale of 255. */
void assert_close(const MsImage *a, const MsImage *b, MsChannels channels, double tolerance);
/* Every shorter start of the file must be refused. */
void assert_truncation_fails(GBytes *file);
/* The value, or NULL. */
const char *fact(const MsImage *image, const char *key);

/* Through OpenEXR's RGBA interface, which our reader and writer do not use for RGB files. */
MsImage *exr_reference_read(const char *path);
/* `channels` and `compression` are that interface's constants. */
GBytes *exr_reference_write(const MsImage *floats, int channels, int compression, gboolean tiled);
