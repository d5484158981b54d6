/* A texture loader as an engine would have it, written from the specifications. It shares no code and no
 * table with the product, and asserts whatever a strict loader would rely on. */
#pragma once

#include <GL/glcorearb.h>
#include <glib.h>

#define LOADER_MOST_LEVELS 16

typedef struct {
    GLenum format; /* internal */
    gboolean srgb;
    GLenum order, type; /* of uncompressed texels; else 0 */
    int row_alignment, word_size;
    int block_width, block_height, block_size;
    int width, height, depth, layers, faces, levels;
    GByteArray *data[LOADER_MOST_LEVELS]; /* each level's layers, faces and slices, in that order */
} Loaded;

Loaded loader_parse(const char *container, const GByteArray *file);
void loader_clear(Loaded *loaded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loaded, loader_clear)

static inline int side_at(int side, int level)
{
    return MAX(side >> level, 1);
}
