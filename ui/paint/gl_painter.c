#include "ui/paint/gl_painter.h"

#include "ui/paint/gl.h"

#define TILE_SIDE 512
#define CELL_SIDE 256
#define TILE_BUDGET ((gsize)256 << 20)

/* It reaches one texel into its neighbours, so that filtering shows no seams. A cube is one tile, whose cells
 * are uploaded as they come into view. */
typedef struct {
    guint64 key;
    GLuint texture;
    int x, y, width, height;
    int rows;      /* uploaded so far */
    guint8 *cells; /* of a cube, 1 for each that has been */
    gsize size;
    GList link;
} Tile;

static struct {
    GLuint flat, inside;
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
        return painter.flat != 0;
    gdk_gl_context_make_current(ms_gl_context());
    painter.tiles = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    painter.flat = MS_GL_SHADING("fill.vert", "patch.frag");
    return painter.flat != 0;
}

static GLenum layout_of(const MsPlane *plane)
{
    return plane->texel_size == 1 ? GL_RED : GL_RGBA;
}

static GLenum type_of(const MsPlane *plane)
{
    return plane->texel_size == 16 ? GL_FLOAT : GL_UNSIGNED_BYTE;
}

static void allocate(GLenum target, const MsPlane *plane, Tile *tile)
{
    GLint stored = plane->texel_size == 1 ? GL_R8 : plane->texel_size == 16 ? GL_RGBA16F : GL_RGBA8;
    gsize size = (gsize)tile->width * tile->height * MIN(plane->texel_size, 8);
    glTexImage2D(target, 0, stored, tile->width, tile->height, 0, layout_of(plane), type_of(plane), NULL);
    tile->size += size;
    painter.size += size;
}

/* A new one has no size. */
static Tile *bind_tile(GLenum target, const MsPatch *patch, int column, int row)
{
    guint64 key = (guint64)ms_pyramid_serial(patch->pyramid) << 24 |
                  (guint)((target != GL_TEXTURE_2D) << 23 | patch->step << 16 | row << 8 | column);
    Tile *tile = g_hash_table_lookup(painter.tiles, &key);
    if (tile) {
        g_queue_unlink(&painter.by_use, &tile->link);
    } else {
        tile = g_new(Tile, 1);
        *tile = (Tile){key, .link = {tile}};
        glGenTextures(1, &tile->texture);
        g_hash_table_insert(painter.tiles, &tile->key, tile);
    }
    g_queue_push_head_link(&painter.by_use, &tile->link);
    glBindTexture(target, tile->texture);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    ms_gl_set_filter(target, patch->smooth ? GL_LINEAR : GL_NEAREST);
    return tile;
}

static void upload(GLenum target, const MsPlane *plane, cairo_rectangle_int_t part, int to_x, int to_y)
{
    const guint8 *start = ms_plane_row(plane, part.y) + (gsize)part.x * plane->texel_size;
    /* OpenGL ES has no 16-bit textures, and the screen could not show them. */
    g_autofree guint8 *narrowed =
        plane->texel_size == 8 ? g_malloc((gsize)part.height * part.width * 4) : NULL;
    for (int y = 0; narrowed && y < part.height; y++)
        for (int i = 0; i < part.width * 4; i++)
            narrowed[y * part.width * 4 + i] = (((const guint16 *)(start + y * plane->pitch))[i] + 128) / 257;
    glPixelStorei(GL_UNPACK_ROW_LENGTH, narrowed ? 0 : (GLint)(plane->pitch / plane->texel_size));
    glTexSubImage2D(target, 0, to_x, to_y, part.width, part.height, layout_of(plane), type_of(plane),
                    narrowed ? narrowed : start);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static const Tile *bind_square(const MsPatch *patch, int column, int row)
{
    const MsPlane *plane = ms_pyramid_plane(patch->pyramid, patch->step);
    Tile *tile = bind_tile(GL_TEXTURE_2D, patch, column, row);
    if (!tile->size) {
        tile->x = MAX(column * TILE_SIDE - 1, 0);
        tile->y = MAX(row * TILE_SIDE - 1, 0);
        tile->width = MIN((column + 1) * TILE_SIDE + 1, plane->width) - tile->x;
        tile->height = MIN((row + 1) * TILE_SIDE + 1, plane->height) - tile->y;
        allocate(GL_TEXTURE_2D, plane, tile);
    }
    int count = MIN(patch->rows - tile->y, tile->height) - tile->rows;
    if (count > 0) {
        upload(GL_TEXTURE_2D, plane,
               (cairo_rectangle_int_t){tile->x, tile->y + tile->rows, tile->width, count}, 0, tile->rows);
        tile->rows += count;
    }
    return tile;
}

/* Errs toward yes. */
static gboolean sees_cell(const MsPatch *patch, int face, cairo_rectangle_int_t cell, double side)
{
    MsCubePoint middle = {face, (cell.x + cell.width / 2.0) / side, (cell.y + cell.height / 2.0) / side};
    MsBasis basis = ms_basis_of(patch->heading);
    double x, y, margin = G_SQRT2 * (CELL_SIDE + 2) / side;
    gboolean ahead = ms_cube_project(&basis, middle, &x, &y);
    return (ahead ? atan(hypot(x, y)) : G_PI_2) < atan(hypot(patch->x, patch->y) / patch->focal) + margin;
}

/* A heatmap of oblong blocks has oblong planes, and a cube's faces are square. */
static void upload_cell(int face, const MsPlane *plane, cairo_rectangle_int_t cell)
{
    int count = plane->width == plane->height ? cell.height : 1;
    for (int y = cell.y; y < cell.y + cell.height; y += count)
        upload(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, plane,
               (cairo_rectangle_int_t){cell.x, y * plane->height / plane->width, cell.width, count}, cell.x,
               y);
}

static void bind_cube(const MsPatch *faces)
{
    Tile *tile = bind_tile(GL_TEXTURE_CUBE_MAP, faces, 0, 0);
    const MsPlane *first = ms_pyramid_plane(faces->pyramid, faces->step);
    int side = first->width, across = (side - 1) / CELL_SIDE + 1;
    if (!tile->size) {
        tile->width = tile->height = side;
        tile->cells = g_malloc0((gsize)6 * across * across);
        for (int face = 0; face < 6; face++)
            allocate(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, first, tile);
    }
    for (int i = 0; i < 6 * across * across; i++) {
        int face = i / across / across, x = i % across * CELL_SIDE, y = i / across % across * CELL_SIDE;
        cairo_rectangle_int_t cell = {x, y, MIN(CELL_SIDE, side - x), MIN(CELL_SIDE, side - y)};
        if (!tile->cells[i] && (tile->cells[i] = (guint8)sees_cell(faces, face, cell, side)))
            upload_cell(face, ms_pyramid_plane(faces[face].pyramid, faces->step), cell);
    }
}

static void drop_old_tiles(void)
{
    while (painter.size > TILE_BUDGET) {
        Tile *tile = g_queue_pop_tail_link(&painter.by_use)->data;
        painter.size -= tile->size;
        glDeleteTextures(1, &tile->texture);
        g_free(tile->cells);
        g_hash_table_remove(painter.tiles, &tile->key);
    }
}

static void use_program(GLuint program, const MsPatch *patch, int height)
{
    glUseProgram(program);
    ms_gl_bind_ramp();
    glUniform1f(ms_gl_uniform("view_height"), (float)height);
    for (guint i = 0; i < G_N_ELEMENTS(look_fields); i++)
        glUniform1f(ms_gl_uniform(look_fields[i].name),
                    G_STRUCT_MEMBER(float, &patch->look, look_fields[i].offset));
}

static void fill(cairo_rectangle_int_t part, int height)
{
    glScissor(part.x, height - part.y - part.height, part.width, part.height);
    ms_gl_fill();
}

static void paint_inside(const MsPatch *faces, int height)
{
    if (!painter.inside)
        painter.inside = MS_GL_SHADING("fill.vert", "inside.frag");
    MsBasis basis = ms_basis_of(faces->heading);
    use_program(painter.inside, faces, height);
    bind_cube(faces);
    glUniformMatrix3fv(ms_gl_uniform("view"), 1, GL_FALSE, (const float *)&basis);
    glUniform3f(ms_gl_uniform("lens"), (float)faces->x, (float)faces->y, (float)faces->focal);
    fill(faces->clip, height);
}

static void paint_flat(const MsPatch *patch, int height)
{
    use_program(painter.flat, patch, height);
    const MsPlane *plane = ms_pyramid_plane(patch->pyramid, patch->step);
    double across = TILE_SIDE * patch->scale_x, down = TILE_SIDE * patch->scale_y;
    for (int row = 0; row * TILE_SIDE < patch->rows; row++) {
        for (int column = 0; column * TILE_SIDE < plane->width; column++) {
            cairo_rectangle_int_t part =
                ms_clip_to(patch->clip, patch->x + column * across, patch->y + row * down,
                           patch->x + (column + 1) * across, patch->y + (row + 1) * down);
            if (part.width == 0 || part.height == 0)
                continue;
            const Tile *tile = bind_square(patch, column, row);
            glUniform4f(ms_gl_uniform("placement"), (float)(patch->x + tile->x * patch->scale_x),
                        (float)(patch->y + tile->y * patch->scale_y), (float)(tile->width * patch->scale_x),
                        (float)(tile->height * patch->scale_y));
            fill(part, height);
        }
    }
}

void ms_gl_paint(const MsPatch *patches, int count, int height)
{
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < count; i += ms_patch_span(&patches[i])) {
        if (patches[i].look.heat == 2)
            glEnable(GL_BLEND);
        (patches[i].focal > 0 ? paint_inside : paint_flat)(&patches[i], height);
        glDisable(GL_BLEND);
    }
    glDisable(GL_SCISSOR_TEST);
    drop_old_tiles();
}
