/* A target is one file that defines the first two functions, and one name in meson.build. */
#pragma once

#include "tests/support/support.h"

/* Gives the bytes to the reader under test. */
void fuzz_read(GBytes *input);
/* Calls fuzz_add_seed() with sound files to start from. */
void fuzz_make_seeds(void);

/* Takes the bytes. */
void fuzz_add_seed(GBytes *seed);
/* Takes what a reader gave: either an image, which must be readable throughout, or a one-line error. */
void fuzz_check_outcome(MsImage *image, GError *error);
