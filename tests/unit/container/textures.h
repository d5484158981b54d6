/* Textures and their files in memory, for the tests of containers. */
#pragma once

#include "core/container/container.h"
#include "tests/support/support.h"

/* Seeded blocks in every plane. They are those of the format alone: BC1 is opaque, ASTC is valid and HDR
 * only in an HDR format, and floats are finite. */
MsImage *test_texture(MsShape shape);
/* Two dimensions with every level, a cubemap, an array, an array of cubemaps and a volume, at odd sizes.
 * Gives FALSE after the last. */
gboolean test_shape(int index, const MsFormat *format, const MsContainer *container, MsShape *shape);

/* `options` may be NULL. */
GByteArray *test_serialize(const char *container, const MsImage *image, const MsContainerOptions *options);
/* Reads a copy of exactly `size` bytes, so that a sanitiser sees any read past them. */
MsImage *test_try_parse(const char *container, const guint8 *data, gsize size, GError **error);
MsImage *test_parse(const GByteArray *file);
/* Demands a one-line error with these words in it. */
void test_assert_unreadable(const GByteArray *file, MsError code, const char *words);
void test_assert_says(const GError *error, MsError code, const char *words);

/* Little-endian words in a file. */
guint32 test_word(const GByteArray *file, gsize offset);
void test_set_word(GByteArray *file, gsize offset, guint32 value);

/* NULL if the image has no such fact. */
const char *test_fact(const MsImage *image, const char *key);
/* Demands just one problem, with these words in it; or none, if `words` is NULL. */
void test_assert_problem(const MsImage *image, const char *words);
