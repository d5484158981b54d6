/* What the tests of preparing share. Colours are 0xRRGGBBAA. */
#pragma once

#include "core/prepare/prepare.h"
#include "tests/support/support.h"

#define RECIPE(...) (&(MsPreparing){.alpha_cutoff = 0.5, __VA_ARGS__})

MsImage *paint(int width, int height, guint32 (*colour)(int x, int y));
guint32 colour_at(const MsImage *image, int level, int x, int y);
/* A plain image in another sample type. */
MsImage *with_samples(MsImage *plain, MsSample sample);

MsAnalysis analyse(const MsImage *plain, const char *name, const MsPreparing *recipe);
/* Keeps the image, finishes the run and returns the image. */
MsImage *finish(MsRun *run, MsImage *image);
MsImage *prepare(MsImage *plain, const MsPreparing *recipe);

/* Every texel of every level has the first texel's bytes of `like`. */
void assert_flat(const MsImage *image, const MsImage *like);
/* The share of a level's texels that pass the alpha test. */
double coverage_of(const MsImage *image, int level, double cutoff);
