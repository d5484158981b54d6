/* The selectors that the blocks have between them, and what it costs to name each. */
#include "core/etc1s/patch.h"

#include <stdlib.h>

/* What a selector takes in the codebook. One who joins is charged half a share, or two selectors with a user
 * each would never become one. */
#define ENTRY_BITS 20.f
#define JOINING_SHARE 0.5f
/* A block whose regret is past the second would gain by a selector of its own even if no other used it.
 * Between them its chance of one grows with the square. Both are broad optima on Kodak and the game textures.
 */
#define LEAST_REGRET 19
#define SURE_REGRET 36

typedef struct {
    guint32 selector;
    int number;            /* in the census */
    guint32 users, direct; /* how many have it, and how many of those cannot take it from the history */
    float bits;
    gboolean listed;
} Entry;

typedef struct {
    MsNumbering numbering;
    Entry entries[MS_BASIS_MOST_ENTRIES];
    guint32 slots[MS_HISTORY_SIZE + 1], symbols;
} Census;

static gboolean is_flat(guint32 selector)
{
    return selector == MS_FLAT_SELECTOR(selector & 3);
}

/* Follows the history as the file's writer will. */
static void take_census(const MsEtc1sSearch *search, Census *census, Entry *before)
{
    MsRecent recent;
    ms_recent_start(&recent, MS_BASIS_MOST_ENTRIES);
    int run = 0;
    MS_ETC1S_EACH_ROW(search, part, y)
    {
        const MsEtc1sChoice *row = ms_etc1s_choices(part, y);
        for (int x = 0; x < part->fits->width; x++) {
            int slot = ms_recent_note(&recent, row[x].selector);
            before[row[x].selector].users++;
            run = slot == 0 ? run + 1 : 0;
            census->symbols += run < MS_SHORTEST_RUN;
            census->slots[slot] += run < MS_SHORTEST_RUN;
            before[row[x].selector].direct += slot == MS_HISTORY_SIZE;
        }
    }
}

/* The chance of a new selector for each regret, lowered until about `most` blocks get one. */
static void set_chances(const MsEtc1sSearch *search, int most, int least_regret, double *chances)
{
    guint32 counts[MS_ETC1S_MOST_REGRET + 1] = {0};
    MS_ETC1S_EACH_ROW(search, part, y)
    {
        for (int x = 0; x < part->fits->width; x++)
            counts[ms_etc1s_fits(part, y)[x].regret]++;
    }
    double share = 1, expected = 0;
    do {
        share *= expected > 0 ? MIN(most / expected, 0.98) : 1;
        expected = 0;
        for (int regret = 0; regret <= MS_ETC1S_MOST_REGRET; regret++) {
            double wish = (double)(regret - LEAST_REGRET) / (SURE_REGRET - LEAST_REGRET);
            chances[regret] = regret < least_regret ? 0 : MIN(wish * wish * share, 1);
            expected += chances[regret] * counts[regret];
        }
    } while (expected > most);
}

/* Whenever the chances add up to 1, the block at hand gets the selector that is best for it. */
static void grow(MsEtc1sSearch *search, Census *census, int most, int least_regret)
{
    double chances[MS_ETC1S_MOST_REGRET + 1], sum = 0.5;
    set_chances(search, most, least_regret, chances);
    MS_ETC1S_EACH_ROW(search, part, y)
    {
        MsEtc1sChoice *row = ms_etc1s_choices(part, y);
        for (int x = 0; x < part->fits->width; x++) {
            sum += chances[ms_etc1s_fits(part, y)[x].regret];
            if (sum < 1)
                continue;
            sum -= 1;
            MsEtc1sPatch patch;
            MsEtc1sErrors errors;
            ms_etc1s_load(part, x, y, &patch);
            ms_etc1s_errors(&patch, row[x].endpoint, &errors);
            guint32 selector = ms_etc1s_best_selector(&errors);
            int count = census->numbering.count, number = ms_numbering_add(&census->numbering, selector);
            if (number == count)
                census->entries[number] = (Entry){selector, number, .listed = TRUE};
            if (number >= 0)
                row[x].selector = (guint32)number;
        }
    }
}

static void renumber(MsEtc1sSearch *search, const guint16 *numbers)
{
    MS_ETC1S_EACH_ROW(search, part, y)
    {
        MsEtc1sChoice *row = ms_etc1s_choices(part, y);
        for (int x = 0; x < part->fits->width; x++)
            row[x].selector = numbers[row[x].selector];
    }
}

static int by_bits(const void *a, const void *b)
{
    const Entry *first = a, *second = b;
    return first->bits != second->bits ? (first->bits > second->bits) - (first->bits < second->bits)
                                       : first->number - second->number;
}

/* New ones have no users yet, and the flat ones are taken to be there anyway. */
static float keep_among(const Entry *entry, guint32 users)
{
    return entry->users == 0 || is_flat(entry->selector) ? 0 : ENTRY_BITS / (float)users;
}

static void learn_bits(MsEtc1sSelectors *selectors, Census *census, gsize blocks)
{
    /* As if some more blocks had been seen, half of which used the history evenly. */
    float unseen = (float)blocks / 32, total = (float)census->symbols + unseen;
    for (int slot = 0; slot < MS_HISTORY_SIZE; slot++)
        selectors->slot_bits[slot] =
            MAX(ms_etc1s_bits((float)census->slots[slot] + unseen / (2 * MS_HISTORY_SIZE), total), 1);
    for (Entry *entry = census->entries; entry < census->entries + census->numbering.count; entry++)
        entry->bits = entry->listed ? ms_etc1s_bits(1, (float)census->numbering.count)
                                    : ms_etc1s_bits((float)entry->direct + 1, total + 1) +
                                          JOINING_SHARE * keep_among(entry, entry->users + 1);
}

/* Numbers them by their cost, the listed ones first. */
static void put_in_order(MsEtc1sSelectors *selectors, Census *census, int kept, guint16 *numbers)
{
    const Entry *end = census->entries + census->numbering.count;
    qsort(census->entries, (gsize)census->numbering.count, sizeof(Entry), by_bits);
    for (Entry *entry = census->entries; entry < end && kept > 0; entry++) {
        kept -= !entry->listed;
        entry->listed = TRUE;
    }
    memset(&selectors->numbering, 0, sizeof selectors->numbering);
    for (int listed = TRUE; listed >= FALSE; listed--) {
        selectors->listed = selectors->numbering.count;
        for (const Entry *entry = census->entries; entry < end; entry++) {
            if (entry->listed != listed)
                continue;
            int number = ms_numbering_add(&selectors->numbering, entry->selector);
            numbers[entry->number] = (guint16)number;
            selectors->costs[number].keep = JOINING_SHARE * keep_among(entry, entry->users + 1);
            selectors->costs[number].own_keep = keep_among(entry, entry->users);
            selectors->costs[number].bits = entry->bits - selectors->costs[number].keep;
        }
    }
}

void ms_etc1s_list_selectors(MsEtc1sSearch *search, int most, int kept)
{
    MsEtc1sSelectors *selectors = &search->selectors;
    g_autofree Census *census = g_new0(Census, 1);
    g_autofree Entry *before = g_new0(Entry, selectors->numbering.count + 1);
    guint16 numbers[MS_BASIS_MOST_ENTRIES] = {0};
    take_census(search, census, before);
    for (int paint = 0; paint < 4; paint++)
        census->entries[ms_numbering_add(&census->numbering, MS_FLAT_SELECTOR(paint))] =
            (Entry){MS_FLAT_SELECTOR(paint), paint};
    for (int i = 0; i < selectors->numbering.count; i++) {
        if (before[i].users == 0)
            continue;
        guint32 selector = selectors->numbering.words[i];
        int number = numbers[i] = (guint16)ms_numbering_add(&census->numbering, selector);
        Entry *entry = &census->entries[number];
        *entry = (Entry){selector, number, entry->users + before[i].users, entry->direct + before[i].direct};
    }
    renumber(search, numbers);
    most = MIN(most, MS_BASIS_MOST_ENTRIES - census->numbering.count);
    if (most > 0)
        grow(search, census, most, kept > 0 ? LEAST_REGRET : SURE_REGRET);
    learn_bits(selectors, census, search->blocks);
    put_in_order(selectors, census, kept, numbers);
    renumber(search, numbers);
}

typedef struct {
    MsEtc1sSearch *search;
    int tasks;
    MsEtc1sErrors *sums;
} Refit;

/* A task has some of the entries, so each sum is taken in the order of the blocks. */
static void add_some(int task, gpointer data)
{
    const Refit *refit = data;
    const guint32 *selectors = refit->search->selectors.numbering.words;
    MS_ETC1S_EACH_ROW(refit->search, part, y)
    {
        const MsEtc1sChoice *choices = ms_etc1s_choices(part, y);
        for (int x = 0; x < part->fits->width; x++) {
            int number = choices[x].selector;
            if ((number & (refit->tasks - 1)) != task || is_flat(selectors[number]))
                continue;
            MsEtc1sPatch patch;
            MsEtc1sErrors errors;
            ms_etc1s_load(part, x, y, &patch);
            ms_etc1s_errors(&patch, choices[x].endpoint, &errors);
            for (int i = 0; i < 16; i++)
                refit->sums[number].rows[i / 4][i % 4] += errors.rows[i / 4][i % 4];
        }
    }
}

void ms_etc1s_refit_selectors(MsEtc1sSearch *search)
{
    MsNumbering *numbering = &search->selectors.numbering;
    MsPool *pool = ms_devices_pool(search->context->devices);
    g_autofree MsEtc1sErrors *sums = g_new0(MsEtc1sErrors, numbering->count);
    Refit refit = {search, ms_etc1s_shares(pool), sums};
    ms_pool_for(pool, refit.tasks, add_some, &refit);
    for (int number = 0; number < numbering->count; number++)
        if (!is_flat(numbering->words[number]))
            numbering->words[number] = ms_etc1s_best_selector(&sums[number]);
}

MsPlane *ms_etc1s_selector_groups(const MsEtc1sSelectors *selectors)
{
    static const int moves[4] = {-ETC1S_LARGE_MOVE, -ETC1S_SMALL_MOVE, ETC1S_SMALL_MOVE, ETC1S_LARGE_MOVE};
    int count = (selectors->listed + ETC1S_GROUP - 1) / ETC1S_GROUP;
    Etc1sGroup *groups = g_new0(Etc1sGroup, count);
    for (int place = 0; place < count * ETC1S_GROUP; place++) {
        Etc1sGroup *group = &groups[place / ETC1S_GROUP];
        int number = MIN(place, selectors->listed - 1), offset = 0;
        float bits = selectors->costs[number].bits, keep = selectors->costs[number].keep;
        if (place % ETC1S_GROUP == ETC1S_GROUP / 2) {
            group->bits = MAX(bits + keep, group > groups ? group[-1].bits : 0);
            group->own_bits = group->bits + MAX(selectors->costs[number].own_keep - keep, 0);
        }
        for (int i = 0; i < 16; i++) {
            int move = moves[selectors->numbering.words[number] >> 2 * i & 3];
            group->selectors[place % ETC1S_GROUP].rows[i / 4] |= (unsigned)(-move & 255) << 8 * (i % 4);
            offset += move * (move * ETC1S_STEPS_A_MOVE / 2 + ETC1S_MIDDLE);
        }
        group->selectors[place % ETC1S_GROUP].offset = offset * ETC1S_GROUP + number % ETC1S_GROUP;
    }
    return ms_plane_new_for_data(sizeof *groups / 4, count, 4, sizeof *groups, groups, g_free, groups);
}
