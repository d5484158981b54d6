#include "core/base/error.h"
#include "core/base/output.h"
#include "core/basis/basis_lz.h"
#include "core/basis/huffman.h"
#include "core/basis/numbering.h"
#include "core/basis/stream.h"
#include "core/basis/tour.h"

#include <stdlib.h>

typedef struct {
    MsNumbering heads, tails; /* in the end, in the file's order */
    MsHuffmanEncoder levels[3], tables, rows, sources, steps, selectors, runs;
    MsRecent recent;
    GCancellable *cancellable; /* once it fires, rows are passed over and nothing that is made is used */
} Books;

static gboolean goes_on(const Books *books)
{
    return !g_cancellable_is_cancelled(books->cancellable);
}

static gboolean collect(Books *books, const MsImage *blocks)
{
    for (guint i = 0; i < blocks->planes->len; i++) {
        const MsPlane *plane = blocks->planes->pdata[i];
        for (int y = 0; y < plane->height && goes_on(books); y++) {
            const guint32 *words = (const guint32 *)ms_plane_row(plane, y);
            for (gsize n = 0; n < ms_plane_row_words(plane); n += 2)
                if (ms_numbering_add(&books->heads, words[n]) < 0 ||
                    ms_numbering_add(&books->tails, words[n + 1]) < 0)
                    return FALSE;
        }
    }
    for (int i = 0; i < books->heads.count; i++)
        if (ms_etc1s_head(ms_etc1s_endpoint_in(books->heads.words[i])) != books->heads.words[i])
            return FALSE;
    return TRUE;
}

static int by_code(const void *a, const void *b)
{
    return (int)ms_etc1s_endpoint_in(*(const guint32 *)a) - (int)ms_etc1s_endpoint_in(*(const guint32 *)b);
}

static void put_in_order(Books *books)
{
    int heads = books->heads.count, tails = books->tails.count;
    g_autofree guint32 *sorted = g_memdup2(books->heads.words, sizeof books->heads.words);
    qsort(sorted, (gsize)heads, sizeof *sorted, by_code);
    memset(&books->heads, 0, sizeof books->heads);
    for (int i = 0; i < heads; i++)
        ms_numbering_add(&books->heads, sorted[i]);

    g_autofree guint32 *selectors = g_new(guint32, tails);
    g_autofree guint16 *order = g_new(guint16, tails);
    for (int i = 0; i < tails; i++)
        selectors[i] = ms_etc1s_selector_in(books->tails.words[i]);
    ms_tour_selectors(selectors, tails, order);
    memset(&books->tails, 0, sizeof books->tails);
    for (int i = 0; i < tails; i++)
        ms_numbering_add(&books->tails, ms_etc1s_tail(selectors[order[i]]));
}

/* These functions only count their symbols while `bits` is NULL. */
static void put_endpoints(Books *books, int channels, MsBitWriter *bits)
{
    guint32 last_table = 0, last[3] = {MS_FIRST_LEVEL, MS_FIRST_LEVEL, MS_FIRST_LEVEL};
    for (int i = 0; i < books->heads.count; i++) {
        guint32 endpoint = ms_etc1s_endpoint_in(books->heads.words[i]);
        guint32 levels[3] = {etc1s_red(endpoint), etc1s_green(endpoint), etc1s_blue(endpoint)};
        ms_huffman_put(&books->tables, (etc1s_table(endpoint) - last_table) % ETC1S_TABLES, bits);
        for (int c = 0; c < channels; c++)
            ms_huffman_put(&books->levels[ms_level_code(last[c])], (levels[c] - last[c]) % ETC1S_LEVELS,
                           bits);
        last_table = etc1s_table(endpoint);
        memcpy(last, levels, sizeof last);
    }
}

static void write_endpoints(Books *books, MsBitWriter *bits)
{
    int channels = 1;
    for (int i = 0; i < books->heads.count; i++)
        channels = etc1s_is_grey(ms_etc1s_endpoint_in(books->heads.words[i])) ? channels : 3;
    put_endpoints(books, channels, NULL);
    for (int i = 0; i < 3; i++)
        ms_huffman_write(&books->levels[i], ETC1S_LEVELS, bits);
    ms_huffman_write(&books->tables, ETC1S_TABLES, bits);
    ms_bits_put(bits, channels == 1, 1);
    put_endpoints(books, channels, bits);
}

static void put_selector_rows(Books *books, MsBitWriter *bits)
{
    for (int i = 1; i < books->tails.count; i++) {
        guint32 difference =
            ms_etc1s_selector_in(books->tails.words[i]) ^ ms_etc1s_selector_in(books->tails.words[i - 1]);
        for (int row = 0; row < 4; row++)
            ms_huffman_put(&books->rows, difference >> 8 * row & 255, bits);
    }
}

static void write_selectors(Books *books, MsBitWriter *bits)
{
    ms_bits_put(bits, 0, 3); /* two reserved bits, and not raw */
    put_selector_rows(books, NULL);
    ms_huffman_write(&books->rows, 256, bits);
    ms_bits_put(bits, ms_etc1s_selector_in(books->tails.words[0]), 32);
    put_selector_rows(books, bits);
}

/* The colour or the alpha of one slice, as it is written. */
typedef struct {
    Books *books;
    const MsPlane *plane;
    int index;
    MsBitWriter *bits;
    guint8 *sources; /* for each two blocks by two */
    int last_sources, endpoint;
    gsize sources_run, selectors_run; /* what is left of them */
} Part;

/* Its head and its tail. */
static const guint32 *block_at(const Part *part, int x, int y)
{
    const MsPlane *plane = part->plane;
    return (const guint32 *)(ms_plane_row(plane, y) + x * plane->texel_size) + 2 * part->index;
}

/* The first source that serves. Outside the picture it is that of the group before, since runs of one symbol
 * are nearly free. */
static MsEndpointSource source_for(const Part *part, int x, int y, MsEndpointSource before)
{
    if (x >= part->plane->width || y >= part->plane->height)
        return before;
    guint32 head = *block_at(part, x, y);
    gboolean serves[] = {x > 0 && *block_at(part, x - 1, y) == head,
                         y > 0 && *block_at(part, x, y - 1) == head,
                         x > 0 && y > 0 && *block_at(part, x - 1, y - 1) == head, TRUE};
    MsEndpointSource source = MS_FROM_LEFT;
    while (!serves[source])
        source++;
    return source;
}

static gsize groups_across(const Part *part)
{
    return (gsize)(part->plane->width + 1) / 2;
}

static gsize count_groups(const Part *part)
{
    return groups_across(part) * (gsize)((part->plane->height + 1) / 2);
}

static void choose_sources(Part *part)
{
    int sources = 0;
    guint8 *group = part->sources;
    for (int y = 0; y < part->plane->height && goes_on(part->books); y += 2) {
        for (int x = 0; x < part->plane->width; x += 2) {
            int before = sources;
            sources = 0;
            for (int i = 0; i < 4; i++)
                sources |= (int)source_for(part, x + i % 2, y + i / 2, before >> 2 * i & 3) << 2 * i;
            *group++ = (guint8)sources;
        }
    }
}

static void put_sources(Part *part, gsize group)
{
    if (part->sources_run == 0) {
        gsize run = 0, left = count_groups(part) - group;
        while (run < left && part->sources[group + run] == part->last_sources)
            run++;
        part->last_sources = part->sources[group];
        part->sources_run = run < MS_SHORTEST_RUN ? 1 : run;
        ms_huffman_put(&part->books->sources, run < MS_SHORTEST_RUN ? part->sources[group] : MS_SOURCES_RUN,
                       part->bits);
        if (run >= MS_SHORTEST_RUN && part->bits)
            ms_bits_put_pieces(part->bits, (guint32)run - MS_SHORTEST_RUN, MS_SOURCES_RUN_PIECE);
    }
    part->sources_run--;
}

/* How many blocks from this one have its selector. */
static gsize selector_run(const Part *part, int x, int y)
{
    guint32 tail = block_at(part, x, y)[1];
    gsize run = 0;
    for (; y < part->plane->height; y++, x = 0)
        for (; x < part->plane->width; x++, run++)
            if (block_at(part, x, y)[1] != tail)
                return run;
    return run;
}

static void put_selector(Part *part, int x, int y)
{
    Books *books = part->books;
    if (part->selectors_run > 0) {
        part->selectors_run--;
        return;
    }
    guint16 selector = (guint16)ms_numbering_find(&books->tails, block_at(part, x, y)[1]);
    int slot = ms_recent_note(&books->recent, selector);
    gsize run = slot == 0 ? selector_run(part, x, y) : 0;
    if (slot == MS_HISTORY_SIZE) {
        ms_huffman_put(&books->selectors, selector, part->bits);
    } else if (run < MS_SHORTEST_RUN) {
        ms_huffman_put(&books->selectors, (guint32)(books->tails.count + slot), part->bits);
    } else {
        guint32 more = (guint32)run - MS_SHORTEST_RUN;
        ms_huffman_put(&books->selectors, (guint32)books->tails.count + MS_HISTORY_SIZE, part->bits);
        ms_huffman_put(&books->runs, MIN(more, MS_SELECTOR_RUN_SYMBOLS - 1), part->bits);
        if (more >= MS_SELECTOR_RUN_SYMBOLS - 1 && part->bits)
            ms_bits_put_pieces(part->bits, more, MS_SELECTOR_RUN_PIECE);
        part->selectors_run = run - 1;
    }
}

static void put_part(Books *books, const MsPlane *plane, int index, MsBitWriter *bits)
{
    Part part = {books, plane, index, bits};
    ms_recent_start(&books->recent, books->tails.count);
    g_autofree guint8 *sources = part.sources = g_new(guint8, count_groups(&part));
    choose_sources(&part);
    for (int y = 0; y < plane->height && goes_on(books); y++) {
        for (int x = 0; x < plane->width; x++) {
            gsize group = (gsize)(y / 2) * groups_across(&part) + (gsize)x / 2;
            if ((x | y) % 2 == 0)
                put_sources(&part, group);
            int endpoint = ms_numbering_find(&books->heads, *block_at(&part, x, y));
            int step = endpoint - part.endpoint;
            if ((sources[group] >> (y % 2 * 4 + x % 2 * 2) & 3) == MS_FROM_STEP)
                ms_huffman_put(&books->steps, (guint32)(step < 0 ? step + books->heads.count : step), bits);
            part.endpoint = endpoint;
            put_selector(&part, x, y);
        }
    }
}

static void write_tables(Books *books, const MsImage *blocks, MsBitWriter *bits)
{
    for (guint i = 0; i < blocks->planes->len; i++)
        for (int index = 0; index < blocks->shape.format->block_size / 8; index++)
            put_part(books, blocks->planes->pdata[i], index, NULL);
    ms_huffman_write(&books->sources, MS_SOURCES_RUN + 1, bits);
    ms_huffman_write(&books->steps, books->heads.count, bits);
    ms_huffman_write(&books->selectors, books->tails.count + MS_HISTORY_SIZE + 1, bits);
    ms_huffman_write(&books->runs, MS_SELECTOR_RUN_SYMBOLS, bits);
    ms_bits_put(bits, MS_HISTORY_SIZE, MS_HISTORY_SIZE_BITS);
}

/* Fills in an image for each slice. */
static GBytes *write_level(Books *books, const MsImage *blocks, int level, MsBasisImage *images)
{
    MsBitWriter bits = {g_byte_array_new()};
    for (int slice = 0; slice < ms_shape_slices(&blocks->shape, level); slice++) {
        images[slice] = (MsBasisImage){0};
        for (int index = 0; index < blocks->shape.format->block_size / 8; index++) {
            images[slice].parts[index].offset = bits.bytes->len;
            put_part(books, ms_image_plane(blocks, level, slice), index, &bits);
            images[slice].parts[index].size = ms_bits_flush(&bits) - images[slice].parts[index].offset;
        }
    }
    return g_byte_array_free_to_bytes(bits.bytes);
}

GPtrArray *ms_basis_lz_write(const MsImage *blocks, GCancellable *cancellable, GError **error)
{
    g_autofree Books *books = g_new0(Books, 1);
    books->cancellable = cancellable;
    if (!collect(books, blocks)) {
        ms_fail(error, MS_ERROR_REFUSED,
                _("its blocks do not fit ETC1S’s codebooks of %d entries; encode it again"),
                MS_BASIS_MOST_ENTRIES);
        return NULL;
    }
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    put_in_order(books);

    MsBasisHeader header = {(guint16)books->heads.count, (guint16)books->tails.count};
    guint32 start = (guint32)(sizeof header + blocks->planes->len * sizeof(MsBasisImage));
    MsBitWriter bits = {g_byte_array_set_size(g_byte_array_new(), start)};
    write_endpoints(books, &bits);
    header.endpoints_size = ms_bits_flush(&bits) - start;
    write_selectors(books, &bits);
    header.selectors_size = ms_bits_flush(&bits) - start - header.endpoints_size;
    write_tables(books, blocks, &bits);
    header.tables_size = ms_bits_flush(&bits) - start - header.endpoints_size - header.selectors_size;
    memcpy(bits.bytes->data, &header, sizeof header);

    g_autoptr(GPtrArray) parts = ms_chunks_new();
    MsBasisImage *images = (MsBasisImage *)(bits.bytes->data + sizeof header);
    for (int level = 0; level < blocks->shape.levels; images += ms_shape_slices(&blocks->shape, level++))
        g_ptr_array_add(parts, write_level(books, blocks, level, images));
    g_ptr_array_insert(parts, 0, g_byte_array_free_to_bytes(bits.bytes));
    return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&parts);
}
