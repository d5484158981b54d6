/* Mesa's softpipe as a decoder that we did not write. It needs no display. */
#pragma once

#include "core/image/image.h"
#include "tests/support/system.h"

/* Makes a GL 3.3 context current, once. */
void test_mesa_start(void);

/* The first plane as Mesa decodes it, in the form that ms_decode() gives. */
MsImage *test_mesa_decode(const MsImage *encoded);
