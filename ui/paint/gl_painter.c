#include "ui/paint/gl_painter.h"

#include "core/measure/heatmap.h"
#include "ui/paint/gl.h"

#define TILE_SIDE 512
#define TILE_BUDGET ((gsize)256 << 20)

/* It reaches one texel into its neighbours, so that filtering shows no seams. */
typedef struct {
    guint64 key;
    GLuint texture;
    int x, y, width, height;
    int rows; /* uploaded so far */
    gsize size;
    GList link;
} Tile;

static struct {
    GLuint program, ramp;
    GHashTable *tiles;
    GQueue by_use; /* the latest first */
    gsize size;
} painter;

#define LOOK_FIELD(name)                    \
    {                                       \
        "look." #name, offsetof(Look, name) \
    }

static const struct {
    const char *name;
    gsize offset;
} look_fields[] = {
    LOOK_FIELD(solo), LOOK_FIELD(backdrop), LOOK_FIELD(cutoff),  LOOK_FIELD(checker), LOOK_FIELD(exposure),
    LOOK_FIELD(lit),  LOOK_FIELD(light_x),  LOOK_FIELD(light_y), LOOK_FIELD(light_z), LOOK_FIELD(heat),
};
G_STATIC_ASSERT(G_N_ELEMENTS(look_fields) * sizeof(float) == sizeof(Look));

gboolean ms_gl_painter_works(void)
{
    if (painter.tiles || !ms_gl_context())
        return painter.program != 0;
    gdk_gl_context_make_current(ms_gl_context());
    painter.tiles = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    painter.program =
        ms_gl_program((const char *const[]){"prelude.frag", "look.h", "shade.h", "patch.frag", NULL});
    painter.ramp = ms_gl_new_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, MS_HEAT_STEPS, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 ms_heat_colors());
    return painter.program != 0;
}

static GLenum layout_of(const MsPlane *plane)
{
    return plane->texel_size == 1 ? GL_RED : GL_RGBA;
}

static GLenum type_of(const MsPlane *plane)
{
    return plane->texel_size == 16 ? GL_FLOAT : GL_UNSIGNED_BYTE;
}

static Tile *new_tile(const MsPlane *plane, guint64 key, int column, int row)
{
    Tile *tile = g_new0(Tile, 1);
    *tile = (Tile){key, ms_gl_new_texture(), MAX(column * TILE_SIDE - 1, 0), MAX(row * TILE_SIDE - 1, 0),
                   .link = {tile}};
    tile->width = MIN((column + 1) * TILE_SIDE + 1, plane->width) - tile->x;
    tile->height = MIN((row + 1) * TILE_SIDE + 1, plane->height) - tile->y;
    tile->size = (gsize)tile->width * tile->height * MIN(plane->texel_size, 8);
    GLint stored = plane->texel_size == 1 ? GL_R8 : plane->texel_size == 16 ? GL_RGBA16F : GL_RGBA8;
    glTexImage2D(GL_TEXTURE_2D, 0, stored, tile->width, tile->height, 0, layout_of(plane), type_of(plane),
                 NULL);
    g_hash_table_insert(painter.tiles, &tile->key, tile);
    painter.size += tile->size;
    return tile;
}

static void upload_new_rows(Tile *tile, const MsPlane *plane, int published)
{
    int count = MIN(published - tile->y, tile->height) - tile->rows;
    if (count <= 0)
        return;
    const guint8 *start = ms_plane_row(plane, tile->y + tile->rows) + (gsize)tile->x * plane->texel_size;
    /* OpenGL ES has no 16-bit textures, and the screen could not show them. */
    g_autofree guint8 *narrowed = plane->texel_size == 8 ? g_malloc((gsize)count * tile->width * 4) : NULL;
    for (int y = 0; narrowed && y < count; y++)
        for (int i = 0; i < tile->width * 4; i++)
            narrowed[y * tile->width * 4 + i] =
                (((const guint16 *)(start + y * plane->pitch))[i] + 128) / 257;
    glPixelStorei(GL_UNPACK_ROW_LENGTH, narrowed ? 0 : (GLint)(plane->pitch / plane->texel_size));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, tile->rows, tile->width, count, layout_of(plane), type_of(plane),
                    narrowed ? narrowed : start);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    tile->rows += count;
}

static Tile *bind_tile(const MsPatch *patch, int column, int row)
{
    const MsPlane *plane = ms_pyramid_plane(patch->pyramid, patch->step);
    guint64 key =
        (guint64)ms_pyramid_serial(patch->pyramid) << 24 | (guint)(patch->step << 16 | row << 8 | column);
    Tile *tile = g_hash_table_lookup(painter.tiles, &key);
    if (tile)
        g_queue_unlink(&painter.by_use, &tile->link);
    else
        tile = new_tile(plane, key, column, row);
    g_queue_push_head_link(&painter.by_use, &tile->link);
    glBindTexture(GL_TEXTURE_2D, tile->texture);
    upload_new_rows(tile, plane, patch->rows);
    ms_gl_set_filter(patch->smooth ? GL_LINEAR : GL_NEAREST);
    return tile;
}

static void drop_old_tiles(void)
{
    while (painter.size > TILE_BUDGET) {
        Tile *tile = g_queue_pop_tail_link(&painter.by_use)->data;
        painter.size -= tile->size;
        glDeleteTextures(1, &tile->texture);
        g_hash_table_remove(painter.tiles, &tile->key);
    }
}

static GLint uniform(const char *name)
{
    return glGetUniformLocation(painter.program, name);
}

static void paint_patch(const MsPatch *patch, int height)
{
    for (guint i = 0; i < G_N_ELEMENTS(look_fields); i++)
        glUniform1f(uniform(look_fields[i].name),
                    G_STRUCT_MEMBER(float, &patch->look, look_fields[i].offset));
    const MsPlane *plane = ms_pyramid_plane(patch->pyramid, patch->step);
    double across = TILE_SIDE * patch->scale_x, down = TILE_SIDE * patch->scale_y;
    for (int row = 0; row * TILE_SIDE < patch->rows; row++) {
        for (int column = 0; column * TILE_SIDE < plane->width; column++) {
            cairo_rectangle_int_t part =
                ms_clip_to(patch->clip, patch->x + column * across, patch->y + row * down,
                           patch->x + (column + 1) * across, patch->y + (row + 1) * down);
            if (part.width == 0 || part.height == 0)
                continue;
            const Tile *tile = bind_tile(patch, column, row);
            glUniform4f(uniform("placement"), (float)(patch->x + tile->x * patch->scale_x),
                        (float)(patch->y + tile->y * patch->scale_y), (float)(tile->width * patch->scale_x),
                        (float)(tile->height * patch->scale_y));
            glScissor(part.x, height - part.y - part.height, part.width, part.height);
            ms_gl_fill();
        }
    }
}

void ms_gl_paint(const MsPatch *patches, int count, int height)
{
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(painter.program);
    glUniform1f(uniform("view_height"), (float)height);
    glUniform1i(uniform("ramp"), 1);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, painter.ramp);
    glActiveTexture(GL_TEXTURE0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < count; i++) {
        if (patches[i].look.heat == 2)
            glEnable(GL_BLEND);
        paint_patch(&patches[i], height);
        glDisable(GL_BLEND);
    }
    glDisable(GL_SCISSOR_TEST);
    drop_old_tiles();
}
