/* What the tests of the Inspect page share. */
#pragma once

#include "tests/gui/harness.h"
#include "tests/support/made.h"

#define SIDE 64

const MsScene *scene(void);

/* Saves the image under this name in a new folder, and gives the path. */
char *save_picture(MsImage *image, const char *name);
/* The same for opaque artwork of SIDE texels a side. */
char *artwork_path(const char *name);
char *path_beside(const char *path, const char *name);
/* Opens the file and waits until all work on it is done. */
void open_file(const char *path);
/* Whether nothing is left to encode, measure or draw. */
gboolean is_settled(void);
void wait_until_settled(void);

void show_format(const char *name);
/* Of the current texture's recipe. */
void set_key(const char *key, const char *value);

/* What the core makes of the file on its own, with the picture decoded. */
Made *convert(const char *path, const char *format, MsQuality quality);

/* Where the middle of a top-level texel is in a pane. */
graphene_point_t pixel_of(double x, double y);
guint32 drawn(const char *pane, int x, int y);
guint32 texel(const MsImage *plain, int level, int x, int y);
/* Whether the pane shows exactly this level, judged at texels spread over it. */
gboolean shows(const char *pane, const MsImage *plain, int level);
