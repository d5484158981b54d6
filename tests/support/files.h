/* Files in a test's folder. Every function asserts that it succeeds. */
#pragma once

#include "core/image/image.h"

/* The name's extension picks the type. */
void test_save(MsImage *image, const char *folder, const char *name);
MsImage *test_load(const char *folder, const char *name);
void test_write(const char *folder, const char *name, gconstpointer data, gssize size);
GBytes *test_read(const char *folder, const char *name);
gboolean test_exists(const char *folder, const char *name);
void test_assert_same_file(const char *folder, const char *a, const char *b);
int test_count_entries(const char *folder);
