/* Vector clocks: a command knows, for each queue, how many of its commands must have completed before. */
#include "tests/support/hazards.h"

#include "core/base/lock.h"

#define MOST_QUEUES 512

typedef struct {
    int of[MOST_QUEUES];
} Clock;

typedef struct {
    Clock written, used;
} History;

static GMutex lock;
static GHashTable *records; /* by handle */
static GPtrArray *queues;
static Clock host; /* what some thread has waited for */
static int found;

static gpointer record_of(gpointer handle)
{
    if (!records)
        records = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (!g_hash_table_contains(records, handle))
        g_hash_table_insert(records, handle, g_new0(History, 1));
    return g_hash_table_lookup(records, handle);
}

static void merge(Clock *into, const Clock *other)
{
    for (int i = 0; i < MOST_QUEUES; i++)
        into->of[i] = MAX(into->of[i], other->of[i]);
}

static gboolean follows(const Clock *now, const Clock *earlier)
{
    for (int i = 0; i < MOST_QUEUES; i++)
        if (earlier->of[i] > now->of[i])
            return FALSE;
    return TRUE;
}

void hazards_note_command(HazardCommand command)
{
    static Clock latest[MOST_QUEUES];
    MS_HOLD(&lock);
    queues = queues ? queues : g_ptr_array_new();
    guint queue = queues->len;
    if (!g_ptr_array_find(queues, command.queue, &queue))
        g_ptr_array_add(queues, command.queue);
    g_assert_cmpuint(queue, <, MOST_QUEUES);

    Clock *now = &latest[queue];
    merge(now, &host);
    for (cl_uint i = 0; i < command.after_count; i++)
        merge(now, record_of(command.after[i]));
    now->of[queue]++;
    for (gsize i = 0; i < G_N_ELEMENTS(command.reads); i++) {
        History *history = command.reads[i] ? record_of(command.reads[i]) : NULL;
        found += history && !follows(now, &history->written);
        if (history)
            merge(&history->used, now);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(command.writes); i++) {
        History *history = command.writes[i] ? record_of(command.writes[i]) : NULL;
        found += history && !follows(now, &history->used);
        if (history)
            history->written = history->used = *now;
    }
    if (command.done)
        *(Clock *)record_of(*command.done) = *now;
    if (command.blocks)
        merge(&host, now);
}

void hazards_note_wait(cl_event event)
{
    MS_HOLD(&lock);
    merge(&host, record_of(event));
}

void hazards_forget(cl_mem buffer)
{
    MS_HOLD(&lock);
    *(History *)record_of(buffer) = (History){0};
}

int hazards_found(void)
{
    MS_HOLD(&lock);
    return found;
}
