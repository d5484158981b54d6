#include "core/base/error.h"
#include "core/basis/basis_lz.h"
#include "core/basis/huffman.h"
#include "core/basis/stream.h"

/* A block's numbers in the codebooks. */
typedef struct {
    guint16 endpoint, selector;
} Entries;

typedef struct {
    MsBasisHeader header;
    guint32 heads[G_MAXUINT16], tails[G_MAXUINT16];
    union {
        struct {
            MsHuffmanDecoder levels[3], tables;
        };
        MsHuffmanDecoder rows; /* of selectors */
        struct {
            MsHuffmanDecoder sources, steps, selectors, runs;
        };
    };
    int history_size;
    guint16 slots[1 << MS_HISTORY_SIZE_BITS];
} Books;

static gboolean read_endpoints(Books *books, MsBitReader bits)
{
    for (int i = 0; i < 3; i++)
        ms_huffman_read(&books->levels[i], &bits);
    ms_huffman_read(&books->tables, &bits);
    int channels = ms_bits_take(&bits, 1) ? 1 : 3;
    guint32 table = 0, levels[3] = {MS_FIRST_LEVEL, MS_FIRST_LEVEL, MS_FIRST_LEVEL};
    for (int i = 0; i < books->header.endpoints; i++) {
        table = (table + ms_huffman_take(&books->tables, &bits)) % ETC1S_TABLES;
        for (int c = 0; c < channels; c++)
            levels[c] =
                (levels[c] + ms_huffman_take(&books->levels[ms_level_code(levels[c])], &bits)) % ETC1S_LEVELS;
        books->heads[i] =
            ms_etc1s_head(etc1s_endpoint(levels[0], levels[1 % channels], levels[2 % channels], table));
    }
    return ms_bits_sound(&bits);
}

static gboolean read_selectors(Books *books, MsBitReader bits)
{
    bits.wrong = ms_bits_take(&bits, 2) != 0;
    gboolean raw = (gboolean)ms_bits_take(&bits, 1);
    if (!raw)
        ms_huffman_read(&books->rows, &bits);
    guint32 selector = 0;
    for (int i = 0; i < books->header.selectors; i++) {
        if (raw || i == 0)
            selector = ms_bits_take(&bits, 32);
        else
            for (int row = 0; row < 4; row++)
                selector ^= (ms_huffman_take(&books->rows, &bits) & 255) << 8 * row;
        books->tails[i] = ms_etc1s_tail(selector);
    }
    return ms_bits_sound(&bits);
}

static gboolean read_tables(Books *books, MsBitReader bits)
{
    ms_huffman_read(&books->sources, &bits);
    ms_huffman_read(&books->steps, &bits);
    ms_huffman_read(&books->selectors, &bits);
    ms_huffman_read(&books->runs, &bits);
    books->history_size = (int)ms_bits_take(&bits, MS_HISTORY_SIZE_BITS);
    return ms_bits_sound(&bits);
}

static gboolean read_books(Books *books, MsCoded global, guint64 images, GError **error)
{
    MsBasisHeader *header = &books->header;
    if (global.size >= sizeof *header)
        memcpy(header, global.data, sizeof *header);
    guint64 streams = (guint64)header->endpoints_size + header->selectors_size + header->tables_size +
                      header->extended_size;
    guint64 needed = sizeof *header + images * sizeof(MsBasisImage) + streams;
    /* Levels that the size does not allow may have been listed too. */
    if (needed > global.size || (global.size - needed) % sizeof(MsBasisImage) != 0)
        return ms_fail(error, MS_ERROR_DAMAGED, _("its codebooks claim %.0f bytes but have %.0f"),
                       (double)needed, (double)global.size);
    MsBitReader endpoints = {global.data + global.size - streams, header->endpoints_size};
    MsBitReader selectors = {endpoints.data + endpoints.size, header->selectors_size};
    if (header->endpoints == 0 || !read_endpoints(books, endpoints))
        return ms_fail(error, MS_ERROR_DAMAGED,
                       _("its codebook does not hold the %d endpoints that it claims"), header->endpoints);
    if (header->selectors == 0 || !read_selectors(books, selectors))
        return ms_fail(error, MS_ERROR_DAMAGED,
                       _("its codebook does not hold the %d selectors that it claims"), header->selectors);
    return read_tables(books, (MsBitReader){selectors.data + selectors.size, header->tables_size}) ||
           ms_fail(error, MS_ERROR_DAMAGED, _("its Huffman tables are cut short or contradict themselves"));
}

/* The colour or the alpha of one slice, as it is read. */
typedef struct {
    const Books *books;
    MsBitReader bits;
    MsHistory history;
    guint32 sources, endpoint;          /* the last of each */
    guint64 sources_run, selectors_run; /* what is left of them */
} Part;

static guint8 take_sources(Part *part)
{
    if (part->sources_run == 0) {
        guint32 symbol = ms_huffman_take(&part->books->sources, &part->bits);
        part->bits.wrong |= symbol > MS_SOURCES_RUN;
        if (symbol != MS_SOURCES_RUN)
            return (guint8)(part->sources = symbol);
        part->sources_run = (guint64)ms_bits_take_pieces(&part->bits, MS_SOURCES_RUN_PIECE) + MS_SHORTEST_RUN;
    }
    part->sources_run--;
    return (guint8)part->sources;
}

static guint16 take_step(Part *part)
{
    guint32 count = part->books->header.endpoints;
    guint32 endpoint = part->endpoint + ms_huffman_take(&part->books->steps, &part->bits);
    part->bits.wrong |= endpoint >= 2 * count;
    return (guint16)(endpoint % count);
}

static guint16 take_selector(Part *part)
{
    const Books *books = part->books;
    if (part->selectors_run == 0) {
        int symbol = (int)ms_huffman_take(&books->selectors, &part->bits);
        int slot = symbol - books->header.selectors;
        if (slot < 0 && part->history.size > 0)
            ms_history_add(&part->history, (guint16)symbol);
        if (slot < part->history.size)
            return slot < 0 ? (guint16)symbol : ms_history_use(&part->history, slot);
        part->bits.wrong |= slot > part->history.size || part->history.size == 0;
        part->selectors_run = ms_huffman_take(&books->runs, &part->bits);
        if (part->selectors_run == MS_SELECTOR_RUN_SYMBOLS - 1)
            part->selectors_run = ms_bits_take_pieces(&part->bits, MS_SELECTOR_RUN_PIECE);
        part->selectors_run += MS_SHORTEST_RUN;
    }
    part->selectors_run--;
    return part->history.slots[0];
}

/* `above` is NULL for the first row. If `follows`, the row holds the frame before. */
static void read_row(Part *part, Entries *row, const Entries *above, guint8 *sources, int columns, int y,
                     gboolean follows)
{
    for (int x = 0; x < columns; x++) {
        if ((x | y) % 2 == 0)
            sources[x / 2] = take_sources(part);
        MsEndpointSource source = sources[x / 2] >> (y % 2 * 4 + x % 2 * 2) & 3;
        if (source != MS_FROM_DIAGONAL || !follows) {
            const Entries *from = source == MS_FROM_LEFT ? row : above;
            int column = x - (source != MS_FROM_ABOVE);
            if (source != MS_FROM_STEP && (!from || column < 0)) {
                part->bits.wrong = TRUE;
                return;
            }
            row[x].endpoint = source == MS_FROM_STEP ? take_step(part) : from[column].endpoint;
            row[x].selector = take_selector(part);
        }
        part->endpoint = row[x].endpoint;
    }
}

/* The blocks that have been read of one part of a level: two rows, or for video a whole frame. */
typedef struct {
    int columns, rows, kept_rows;
    Entries *entries;
    guint8 *sources;
} Canvas;

static gboolean read_part(Books *books, MsCoded coded, const Canvas *canvas, gboolean follows, MsPlane *plane,
                          int index)
{
    Part part = {books, {coded.data, coded.size}, ms_history_start(books->slots, books->history_size)};
    const Entries *above = NULL;
    for (int y = 0; y < canvas->rows; y++) {
        Entries *row = canvas->entries + (gsize)(y % canvas->kept_rows) * (gsize)canvas->columns;
        read_row(&part, row, above, canvas->sources, canvas->columns, y, follows);
        if (!ms_bits_sound(&part.bits))
            return FALSE;
        for (int x = 0; plane && y < plane->height && x < canvas->columns; x++) {
            guint32 block[2] = {books->heads[row[x].endpoint], books->tails[row[x].selector]};
            memcpy(ms_plane_row(plane, y) + x * plane->texel_size + index * sizeof block, block,
                   sizeof block);
        }
        above = row;
    }
    return TRUE;
}

static MsBasisImage image_at(const guint8 *images, int index)
{
    MsBasisImage image;
    memcpy(&image, images + (gsize)index * sizeof image, sizeof image);
    return image;
}

/* Slices past `planes` are only checked. */
static gboolean read_level(Books *books, const MsShape *shape, int level, const guint8 *images, MsCoded coded,
                           MsPlane *const *planes, int plane_count, GError **error)
{
    int slices = ms_shape_slices(shape, level);
    Canvas canvas = {ms_shape_columns(shape, level), ms_shape_rows(shape, level), 2};
    for (int slice = 1; slice < slices; slice++)
        if (image_at(images, slice).flags & MS_BASIS_P_FRAME)
            canvas.kept_rows = canvas.rows;
    g_autofree Entries *entries = g_try_new(Entries, (gsize)canvas.columns * (gsize)canvas.kept_rows);
    g_autofree guint8 *sources = g_new(guint8, canvas.columns);
    canvas.entries = entries;
    canvas.sources = sources;
    if (!entries)
        return ms_fail_for_memory(error);

    for (int index = 0; index < shape->format->block_size / 8; index++) {
        for (int slice = 0; slice < slices; slice++) {
            MsBasisImage image = image_at(images, slice);
            guint64 offset = image.parts[index].offset, size = image.parts[index].size;
            gboolean follows = (image.flags & MS_BASIS_P_FRAME) != 0;
            if (size == 0 || offset + size > coded.size)
                return ms_fail(error, MS_ERROR_DAMAGED, _("a slice of level %d lies outside it"), level);
            if ((follows && slice == 0) ||
                !read_part(books, (MsCoded){coded.data + offset, size}, &canvas, follows,
                           slice < plane_count ? planes[slice] : NULL, index))
                return ms_fail(error, MS_ERROR_DAMAGED,
                               _("the blocks of level %d are cut short or do not fit its codebooks"), level);
        }
    }
    return TRUE;
}

gboolean ms_basis_lz_read(const MsShape *shape, MsCoded global, const MsCoded *levels, int sketch_rows,
                          GPtrArray *planes, GError **error)
{
    guint64 count = 0;
    for (int level = 0; level < shape->levels; level++)
        count += (guint64)ms_shape_slices(shape, level);
    g_autofree Books *books = g_new0(Books, 1);
    if (!read_books(books, global, count, error))
        return FALSE;

    const guint8 *images = global.data + sizeof(MsBasisHeader);
    for (int level = 0; level < shape->levels; level++) {
        int slices = ms_shape_slices(shape, level), kept = sketch_rows ? level == 0 : slices;
        for (int i = 0; i < kept; i++) {
            MsPlane *plane = ms_plane_new(ms_shape_columns(shape, level),
                                          sketch_rows ? sketch_rows : ms_shape_rows(shape, level),
                                          shape->format->block_size);
            g_ptr_array_add(planes, plane);
            if (!plane->data)
                return ms_fail_for_memory(error);
        }
        if (!read_level(books, shape, level, images, levels[level],
                        (MsPlane **)planes->pdata + planes->len - kept, kept, error))
            return FALSE;
        images += (gsize)slices * sizeof(MsBasisImage);
    }
    return TRUE;
}

void ms_basis_lz_count(MsCoded global, int *endpoints, int *selectors)
{
    MsBasisHeader header;
    memcpy(&header, global.data, sizeof header);
    *endpoints = header.endpoints;
    *selectors = header.selectors;
}
