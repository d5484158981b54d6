/* The file holds each texture's head, outline and options as they lie in memory, and then a digest of the
 * version and of all that. Only the build that wrote it will read it. */
#include "core/budget/ledger.h"

#include "core/base/digest.h"
#include "core/base/lock.h"
#include "core/base/output.h"

/* Figures that were not asked for are kept too, for other targets and for undoing, up to so many for each
 * that was, and so many more. */
#define SPARES_FOR_EACH 3
#define SPARES 2000

struct MsLedger {
    char *library, *path;
    guint64 version;
    GMutex lock;
    GHashTable *figures; /* by key */
    GHashTable *used;    /* the keys' own addresses, within those */
    gboolean changed;
};

typedef struct {
    guint64 key;
    MsFingerprint source;
    double bar;
    guint64 outline_size, options;
} Head;

MsFigures *ms_figures_new(MsFigures content)
{
    return g_atomic_rc_box_dup(sizeof content, &content);
}

static void figures_clear(gpointer data)
{
    MsFigures *figures = data;
    g_free(figures->outline);
    g_array_unref(figures->options);
}

void ms_figures_unref(MsFigures *figures)
{
    g_atomic_rc_box_release_full(figures, figures_clear);
}

/* Gives how many bytes it took; 0 if they hold no figures. */
static gsize read_figures(MsLedger *ledger, const char *data, gsize size)
{
    Head head;
    if (size < sizeof head)
        return 0;
    memcpy(&head, data, sizeof head);
    gsize left = size - sizeof head;
    if (head.outline_size > left || head.options > (left - head.outline_size) / sizeof(MsOption))
        return 0;
    const char *outline = data + sizeof head;
    GArray *options = g_array_sized_new(FALSE, FALSE, sizeof(MsOption), (guint)head.options);
    g_array_append_vals(options, outline + head.outline_size, (guint)head.options);
    MsFigures *figures = ms_figures_new(
        (MsFigures){head.key, head.source, head.bar, g_strndup(outline, head.outline_size), options});
    g_hash_table_replace(ledger->figures, &figures->key, figures);
    return sizeof head + head.outline_size + head.options * sizeof(MsOption);
}

static void read_file(MsLedger *ledger)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(ledger->path, FALSE, NULL);
    guint64 digest = 0;
    if (!file || g_mapped_file_get_length(file) < sizeof digest)
        return;
    const char *data = g_mapped_file_get_contents(file);
    gsize size = g_mapped_file_get_length(file) - sizeof digest;
    memcpy(&digest, data + size, sizeof digest);
    for (gsize at = 0, taken = digest == ms_digest(ledger->version, data, size); taken > 0; at += taken)
        taken = read_figures(ledger, data + at, size - at);
}

MsLedger *ms_ledger_open(const char *library, const char *version)
{
    MsLedger *ledger = g_atomic_rc_box_new0(MsLedger);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, library, -1);
    ledger->library = g_strdup(library);
    ledger->path = g_build_filename(g_get_user_cache_dir(), "mipsmith", "figures", name, NULL);
    ledger->version = ms_digest(sizeof(MsOption), version, strlen(version));
    ledger->figures =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)ms_figures_unref);
    ledger->used = g_hash_table_new(g_int64_hash, g_int64_equal);
    read_file(ledger);
    return ledger;
}

MsLedger *ms_ledger_ref(MsLedger *ledger)
{
    return g_atomic_rc_box_acquire(ledger);
}

static void ledger_clear(gpointer data)
{
    MsLedger *ledger = data;
    g_free(ledger->library);
    g_free(ledger->path);
    g_hash_table_unref(ledger->used);
    g_hash_table_unref(ledger->figures);
    g_mutex_clear(&ledger->lock);
}

void ms_ledger_unref(MsLedger *ledger)
{
    g_atomic_rc_box_release_full(ledger, ledger_clear);
}

gboolean ms_ledger_is_of(const MsLedger *ledger, const char *library)
{
    return g_str_equal(ledger->library, library);
}

MsFigures *ms_ledger_find(MsLedger *ledger, guint64 key)
{
    MS_HOLD(&ledger->lock);
    MsFigures *figures = g_hash_table_lookup(ledger->figures, &key);
    if (figures)
        g_hash_table_add(ledger->used, &figures->key);
    return figures ? g_atomic_rc_box_acquire(figures) : NULL;
}

void ms_ledger_put(MsLedger *ledger, MsFigures *figures)
{
    MS_HOLD(&ledger->lock);
    g_hash_table_add(ledger->used, &figures->key);
    g_hash_table_replace(ledger->figures, &figures->key, g_atomic_rc_box_acquire(figures));
    ledger->changed = TRUE;
}

static void write_figures(GByteArray *file, const MsFigures *figures)
{
    Head head = {figures->key, figures->source, figures->bar, strlen(figures->outline),
                 figures->options->len};
    g_byte_array_append(file, (const guint8 *)&head, sizeof head);
    g_byte_array_append(file, (const guint8 *)figures->outline, (guint)head.outline_size);
    g_byte_array_append(file, (const guint8 *)figures->options->data,
                        figures->options->len * sizeof(MsOption));
}

void ms_ledger_keep(MsLedger *ledger)
{
    MS_HOLD(&ledger->lock);
    if (!ledger->changed)
        return;
    GByteArray *file = g_byte_array_new();
    guint spares = SPARES + SPARES_FOR_EACH * g_hash_table_size(ledger->used);
    GHashTableIter all;
    g_hash_table_iter_init(&all, ledger->figures);
    for (gpointer key = NULL, figures = NULL; g_hash_table_iter_next(&all, &key, &figures);) {
        gboolean used = g_hash_table_contains(ledger->used, key);
        if (used || spares > 0)
            write_figures(file, figures);
        spares -= !used && spares > 0;
    }
    guint64 digest = ms_digest(ledger->version, file->data, file->len);
    g_autoptr(GPtrArray) chunks = ms_chunks_new();
    g_ptr_array_add(chunks, g_byte_array_free_to_bytes(
                                g_byte_array_append(file, (const guint8 *)&digest, sizeof digest)));
    g_autofree char *folder = g_path_get_dirname(ledger->path);
    ledger->changed =
        g_mkdir_with_parents(folder, 0700) != 0 || !ms_write_file(ledger->path, chunks, NULL, NULL);
}
