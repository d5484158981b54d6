/* The endpoints that the blocks have between them, and what it costs to name each. */
#include "core/etc1s/patch.h"

/* What an endpoint takes in the codebook. */
#define ENTRY_BITS 6.f
#define NEVER 1e30f
#define GREYS (ETC1S_LEVELS * ETC1S_TABLES)
/* Of every fourth level. */
#define COARSE_CODES (ETC1S_ENDPOINT_CODES / 64)
#define STEP_KINDS 128

static int count_users(const MsEtc1sSearch *search, guint32 *users)
{
    int count = 0;
    memset(users, 0, ETC1S_ENDPOINT_CODES * sizeof *users);
    MS_ETC1S_EACH_ROW(search, part, y)
    {
        const MsEtc1sChoice *row = ms_etc1s_choices(part, y);
        for (int x = 0; x < part->fits->width; x++)
            count += users[row[x].endpoint]++ == 0;
    }
    return count;
}

/* The fewest users that an endpoint must have for no more than `most` to be left. */
static guint32 least_users(const guint32 *users, int most)
{
    for (guint32 least = 2;; least += least / 4 + 1) {
        int left = 0;
        for (int code = 0; code < ETC1S_ENDPOINT_CODES; code++)
            left += users[code] >= least;
        if (left <= most)
            return least;
    }
}

/* Rare endpoints go to a coarse lattice, which always fits. Later sweeps find their blocks better ones. */
static void coarsen(MsEtc1sSearch *search, const guint32 *users)
{
    guint32 least = least_users(users, MS_BASIS_MOST_ENTRIES - COARSE_CODES - GREYS);
    MS_ETC1S_EACH_ROW(search, part, y)
    {
        MsEtc1sChoice *row = ms_etc1s_choices(part, y);
        for (int x = 0; x < part->fits->width; x++) {
            guint32 code = row[x].endpoint;
            if (users[code] < least && !etc1s_is_grey(code))
                row[x].endpoint = etc1s_endpoint((etc1s_red(code) & 28) | 2, (etc1s_green(code) & 28) | 2,
                                                 (etc1s_blue(code) & 28) | 2, etc1s_table(code));
        }
    }
}

/* Steps change whenever the list does, so long ones are counted together, four kinds to each doubling. */
static int kind_of_step(int step)
{
    int size = ABS(step), shift = size < 8 ? 0 : (int)g_bit_storage((gulong)size) - 3;
    return 2 * (4 * shift + (size >> shift)) + (step < 0);
}

static void learn_steps(MsEtc1sSearch *search)
{
    MsEtc1sEndpoints *endpoints = &search->endpoints;
    guint32 counts[STEP_KINDS] = {0}, widths[STEP_KINDS] = {0}, total = STEP_KINDS;
    MS_ETC1S_EACH_ROW(search, part, y)
    {
        const MsEtc1sChoice *row = ms_etc1s_choices(part, y), *above = ms_etc1s_choices(part, MAX(y - 1, 0));
        for (int x = 1; x < part->fits->width; x++) {
            guint32 code = row[x].endpoint, last = row[x - 1].endpoint;
            guint32 steps =
                code != last && (y == 0 || (code != above[x].endpoint && code != above[x - 1].endpoint));
            counts[kind_of_step(endpoints->ranks[code] - endpoints->ranks[last])] += steps;
            total += steps;
        }
    }
    for (int step = -endpoints->count; step <= endpoints->count; step++)
        widths[kind_of_step(step)]++;
    endpoints->usual_step_bits = 0;
    for (int step = -endpoints->count; step <= endpoints->count; step++) {
        float count = (float)(counts[kind_of_step(step)] + 1) / (float)widths[kind_of_step(step)];
        float bits = endpoints->step_bits[MS_BASIS_MOST_ENTRIES + step] = ms_etc1s_bits(count, (float)total);
        endpoints->usual_step_bits += bits * count / (float)total;
    }
    /* A new endpoint has the rank of the next, but is not that one. */
    endpoints->step_bits[MS_BASIS_MOST_ENTRIES] = endpoints->step_bits[MS_BASIS_MOST_ENTRIES + 1];
}

void ms_etc1s_list_endpoints(MsEtc1sSearch *search)
{
    MsEtc1sEndpoints *endpoints = &search->endpoints;
    g_autofree guint32 *users = g_new(guint32, ETC1S_ENDPOINT_CODES);
    if (count_users(search, users) > MS_BASIS_MOST_ENTRIES) {
        coarsen(search, users);
        count_users(search, users);
    }
    if (ms_etc1s_stopped(search))
        return;
    endpoints->count = 0;
    for (guint32 code = 0; code < ETC1S_ENDPOINT_CODES; code++) {
        endpoints->ranks[code] = (guint16)endpoints->count;
        if (users[code] == 0)
            continue;
        endpoints->keeps[endpoints->count] = ENTRY_BITS / (float)users[code];
        endpoints->codes[endpoints->count++] = code;
    }
    endpoints->codes[endpoints->count] = ETC1S_ENDPOINT_CODES;
    endpoints->new_keep = endpoints->count < MS_BASIS_MOST_ENTRIES / 2 ? ENTRY_BITS : NEVER;
    learn_steps(search);
}

typedef struct {
    double sums[4][4]; /* an MsEtc1sGroups, of any number of blocks */
    gboolean grey;
} Users;

typedef struct {
    const MsEtc1sSearch *search;
    int tasks;
    Users *users;
    guint32 *moved;
} Refit;

/* Alpha counts for one channel, and colour for three. */
static void add_user(Users *users, const MsEtc1sSearch *search, const MsEtc1sPart *part, int x, int y)
{
    MsEtc1sPatch patch;
    ms_etc1s_load(part, x, y, &patch);
    MsEtc1sGroups groups =
        ms_etc1s_group(&patch, search->selectors.numbering.words[ms_etc1s_choices(part, y)[x].selector]);
    double share = patch.channels[0] + patch.channels[1] + patch.channels[2];
    for (int paint = 0; paint < 4; paint++) {
        users->sums[3][paint] += groups.weights[paint] * share;
        for (int c = 0; c < 3; c++)
            users->sums[c][paint] += groups.colors[c][paint] * share;
    }
    users->grey |= part->params.of_alpha;
}

/* Channels are apart once the table is chosen. Only a gain moves it. */
static guint32 best_for(const Users *users, const float *channels, guint32 code)
{
    MsEtc1sGroups groups;
    for (int paint = 0; paint < 4; paint++) {
        groups.weights[paint] = (float)users->sums[3][paint];
        for (int c = 0; c < 3; c++)
            groups.colors[c][paint] = (float)(users->sums[c][paint] / (users->sums[3][paint] + 1e-20));
    }
    const int own[3] = {etc1s_red(code), etc1s_green(code), etc1s_blue(code)}, own_table = etc1s_table(code);
    float least = ms_etc1s_endpoint_error(&groups, channels, code) - ENTRY_BITS;
    for (int table = MAX(own_table - 1, 0); table <= MIN(own_table + 1, ETC1S_TABLES - 1); table++) {
        int levels[3] = {0};
        for (int c = 0; c < 3; c++) {
            float least_here = G_MAXFLOAT;
            for (int level = MAX(own[c] - 2, 0); level <= MIN(own[c] + 2, ETC1S_LEVELS - 1); level++) {
                float error = ms_etc1s_level_error(&groups, users->grey ? 1 : c, table, level);
                levels[c] = error < least_here ? level : levels[c];
                least_here = MIN(error, least_here);
            }
        }
        guint32 other = etc1s_endpoint(levels[0], levels[1], levels[2], table);
        float error = ms_etc1s_endpoint_error(&groups, channels, other);
        code = error < least ? other : code;
        least = MIN(error, least);
    }
    return code;
}

/* A task has some of the entries, so each sum is taken in the order of the blocks. */
static void refit_some(int task, gpointer data)
{
    const Refit *refit = data;
    const MsEtc1sSearch *search = refit->search;
    const MsEtc1sEndpoints *endpoints = &search->endpoints;
    MS_ETC1S_EACH_ROW(search, part, y)
    {
        const MsEtc1sChoice *row = ms_etc1s_choices(part, y);
        for (int x = 0; x < part->fits->width; x++) {
            int rank = endpoints->ranks[row[x].endpoint];
            if ((rank & (refit->tasks - 1)) == task)
                add_user(&refit->users[rank], search, part, x, y);
        }
    }
    for (int rank = task; rank < endpoints->count; rank += refit->tasks)
        refit->moved[rank] =
            best_for(&refit->users[rank], g_array_index(search->parts, MsEtc1sPart, 0).params.channels,
                     endpoints->codes[rank]);
}

void ms_etc1s_refit_endpoints(MsEtc1sSearch *search)
{
    MsPool *pool = ms_devices_pool(search->context->devices);
    g_autofree Users *users = g_new0(Users, search->endpoints.count);
    g_autofree guint32 *moved = g_new(guint32, search->endpoints.count);
    Refit refit = {search, ms_etc1s_shares(pool), users, moved};
    ms_pool_for(pool, refit.tasks, refit_some, &refit);
    MS_ETC1S_EACH_ROW(search, part, y)
    {
        MsEtc1sChoice *row = ms_etc1s_choices(part, y);
        for (int x = 0; x < part->fits->width; x++)
            row[x].endpoint = moved[search->endpoints.ranks[row[x].endpoint]];
    }
}
