/* Each block in turn, in the file's order, takes the endpoint and selector that cost least.
 *
 * Its own endpoint, its neighbours' and its fit are each tried with a few selectors: its own, its match, its
 * neighbours', the flat ones and the best for that endpoint. With the selector settled, an endpoint's error
 * has only four terms, so the 24 around the winner are then tried too. An endpoint's cost includes what it
 * does to the blocks that follow, as they stand. */
#include "core/etc1s/patch.h"

#define NONE G_MAXUINT32
#define MOST_OFFERS 5
/* Moving any of these by a third costs under 0.05 dB at equal size, on three Kodak photographs and seven game
 * textures. The blocks that follow have yet to choose again, so they count for less. */
#define FORESIGHT 0.7f
#define RUN_BITS 0.3f
#define RARE_SELECTOR_BITS 6.f
/* What a selector is taken to cost before there are any, and to add to the error. */
#define UNKNOWN_BITS 10.f
#define UNKNOWN_LOSS 0.3f
#define UNKNOWN_REGRET 40

/* By MsEndpointSource. They are not learned, since runs in flat areas would swamp the count. */
static const float source_bits[] = {1.3f, 1.8f, 3, 1.3f};

typedef struct {
    guint32 endpoint, selector;
    int number; /* the selector's; -1 if it has none */
    float cost;
    float endpoint_bits, least_error;
} Option;

typedef struct {
    const MsEtc1sEndpoints *endpoints;
    const MsEtc1sSelectors *selectors;
    MsEtc1sSweep sweep;
    gboolean grey;
    MsRecent *recent;
    int run; /* of blocks that took its first slot */
    int flats[4];

    /* Of the block. */
    MsEtc1sPatch patch;
    MsEtc1sChoice own;
    guint32 sources[3],
        last;             /* the endpoints that it can have for next to nothing, and that a step is from */
    guint32 right, below; /* NONE unless that block would pay for a step but for this one */
    struct {
        int number;
        float bits;
    } offers[MOST_OFFERS];
    int offer_count;
    Option best;
} Sweep;

static inline float step_bits(const Sweep *sweep, guint32 from, guint32 to)
{
    const MsEtc1sEndpoints *endpoints = sweep->endpoints;
    return source_bits[MS_FROM_STEP] +
           endpoints->step_bits[MS_BASIS_MOST_ENTRIES + endpoints->ranks[to] - endpoints->ranks[from]];
}

static inline float endpoint_bits(const Sweep *sweep, guint32 endpoint)
{
    const MsEtc1sEndpoints *endpoints = sweep->endpoints;
    int rank = endpoints->ranks[endpoint];
    float bits = endpoint == sweep->sources[MS_FROM_LEFT]       ? source_bits[MS_FROM_LEFT]
                 : endpoint == sweep->sources[MS_FROM_ABOVE]    ? source_bits[MS_FROM_ABOVE]
                 : endpoint == sweep->sources[MS_FROM_DIAGONAL] ? source_bits[MS_FROM_DIAGONAL]
                                                                : step_bits(sweep, sweep->last, endpoint);
    float later = 0;
    if (sweep->right != NONE && sweep->right != endpoint)
        later += step_bits(sweep, endpoint, sweep->right) - source_bits[MS_FROM_LEFT];
    if (sweep->below != NONE && sweep->below != endpoint)
        later += endpoints->usual_step_bits;
    return bits + later * FORESIGHT +
           (endpoints->codes[rank] == endpoint ? endpoints->keeps[rank] : endpoints->new_keep);
}

static inline float slot_bits(const Sweep *sweep, int slot)
{
    return slot == 0 && sweep->run >= MS_SHORTEST_RUN - 1 ? RUN_BITS : sweep->selectors->slot_bits[slot];
}

static inline float keep_of(const Sweep *sweep, int number)
{
    return number == sweep->own.selector ? sweep->selectors->costs[number].own_keep
                                         : sweep->selectors->costs[number].keep;
}

static float selector_bits(const Sweep *sweep, int number)
{
    int slot = sweep->recent->places[number];
    return (slot < MS_HISTORY_SIZE ? slot_bits(sweep, slot) : sweep->selectors->costs[number].bits) +
           keep_of(sweep, number);
}

static void offer(Sweep *sweep, int number)
{
    for (int i = 0; i < sweep->offer_count; i++)
        if (sweep->offers[i].number == number)
            return;
    sweep->offers[sweep->offer_count].number = number;
    sweep->offers[sweep->offer_count++].bits = selector_bits(sweep, number);
}

static inline void try_selector(Option *option, guint32 selector, int number, float cost)
{
    if (cost < option->cost) {
        option->selector = selector;
        option->number = number;
        option->cost = cost;
    }
}

static void try_endpoint(Sweep *sweep, guint32 endpoint)
{
    const MsNumbering *numbering = &sweep->selectors->numbering;
    MsEtc1sErrors table, *errors = &table;
    Option option = {endpoint, .cost = sweep->best.cost};
    float bits = option.endpoint_bits =
        sweep->sweep & MS_SWEEP_ENDPOINTS ? endpoint_bits(sweep, endpoint) : 0;
    if (bits >= option.cost)
        return;
    option.least_error = ms_etc1s_errors(&sweep->patch, endpoint, errors);
    float least = bits + option.least_error;
    if (least >= option.cost)
        return;
    for (int i = 0; i < sweep->offer_count; i++) {
        guint32 selector = numbering->words[sweep->offers[i].number];
        if (least + sweep->offers[i].bits < option.cost)
            try_selector(&option, selector, sweep->offers[i].number,
                         bits + sweep->offers[i].bits + ms_etc1s_error_of(errors, selector));
    }
    for (int paint = 0; paint < 4; paint++) {
        const MsFour *rows = errors->rows[paint];
        float cost = bits + ms_four_sum((rows[0] + rows[1]) + (rows[2] + rows[3]));
        if (cost < option.cost)
            try_selector(&option, MS_FLAT_SELECTOR(paint), sweep->flats[paint],
                         cost + selector_bits(sweep, sweep->flats[paint]));
    }
    if (!(sweep->sweep & MS_SWEEP_SELECTORS)) {
        try_selector(&option, 0, -1, least + UNKNOWN_BITS + option.least_error * UNKNOWN_LOSS);
    } else if (least + RARE_SELECTOR_BITS < option.cost) {
        guint32 ideal = ms_etc1s_best_selector(errors);
        int number = ms_numbering_find(numbering, ideal);
        if (number >= 0)
            try_selector(&option, ideal, number, least + selector_bits(sweep, number));
    }
    if (option.cost < sweep->best.cost) {
        sweep->best = option;
    }
}

/* Endpoints for the best option's selector. `cost` leaves out what they all have. */
typedef struct {
    MsEtc1sGroups groups;
    guint32 endpoint;
    float cost;
} Refit;

static inline void try_refit(const Sweep *sweep, Refit *refit, guint32 endpoint, float error)
{
    if (error >= refit->cost || (sweep->grey && !etc1s_is_grey(endpoint)))
        return;
    float cost = error + endpoint_bits(sweep, endpoint);
    refit->endpoint = cost < refit->cost ? endpoint : refit->endpoint;
    refit->cost = MIN(cost, refit->cost);
}

/* With this table, each channel's best level of three and the next best. */
static void try_around(const Sweep *sweep, Refit *refit, guint32 table)
{
    guint32 own = sweep->best.endpoint,
            levels[3][2] = {{etc1s_red(own)}, {etc1s_green(own)}, {etc1s_blue(own)}};
    float errors[3][2];
    for (int c = 0; c < 3; c++) {
        guint32 middle = CLAMP(levels[c][0], 1, ETC1S_LEVELS - 2);
        float below = ms_etc1s_level_error(&refit->groups, c, table, middle - 1);
        float above = ms_etc1s_level_error(&refit->groups, c, table, middle + 1);
        levels[c][0] = middle;
        levels[c][1] = below < above ? middle - 1 : middle + 1;
        errors[c][0] = ms_etc1s_level_error(&refit->groups, c, table, middle) * sweep->patch.channels[c];
        errors[c][1] = MIN(below, above) * sweep->patch.channels[c];
    }
    for (int n = 0; n < 8; n++)
        try_refit(sweep, refit,
                  etc1s_endpoint(levels[0][n & 1], levels[1][n >> 1 & 1], levels[2][n >> 2], table),
                  errors[0][n & 1] + errors[1][n >> 1 & 1] + errors[2][n >> 2]);
}

static void try_nearby(Sweep *sweep)
{
    const float *channels = sweep->patch.channels;
    Option *best = &sweep->best;
    Refit refit = {ms_etc1s_group(&sweep->patch, best->selector), best->endpoint};
    ms_etc1s_take_means(&refit.groups);
    refit.cost = best->endpoint_bits + ms_etc1s_endpoint_error(&refit.groups, channels, best->endpoint);
    int table = etc1s_table(best->endpoint);
    for (int other = MAX(table - 1, 0); other <= MIN(table + 1, ETC1S_TABLES - 1); other++)
        try_around(sweep, &refit, (guint32)other);
    if (refit.endpoint == best->endpoint)
        return;
    sweep->offer_count = 0;
    if (best->number >= 0)
        offer(sweep, best->number);
    try_endpoint(sweep, refit.endpoint);
}

/* `rows` are those above, of and below the block; the outer two may be NULL. */
static void look_around(Sweep *sweep, const MsEtc1sChoice *const *rows, int x, int columns)
{
    const MsEtc1sChoice *above = rows[0], *row = rows[1], *below = rows[2];
    sweep->sources[MS_FROM_LEFT] = x > 0 ? row[x - 1].endpoint : NONE;
    sweep->sources[MS_FROM_ABOVE] = above ? above[x].endpoint : NONE;
    sweep->sources[MS_FROM_DIAGONAL] = above && x > 0 ? above[x - 1].endpoint : NONE;
    sweep->right = x + 1 < columns ? row[x + 1].endpoint : NONE;
    if (above && x + 1 < columns &&
        (sweep->right == above[x + 1].endpoint || sweep->right == above[x].endpoint))
        sweep->right = NONE;
    sweep->below = below ? below[x].endpoint : NONE;
    if (below && x > 0 && (sweep->below == below[x - 1].endpoint || sweep->below == row[x - 1].endpoint))
        sweep->below = NONE;
}

static void try_neighbours(Sweep *sweep, guint32 fit)
{
    const guint32 endpoints[] = {sweep->own.endpoint,
                                 sweep->sources[0],
                                 sweep->sources[1],
                                 sweep->sources[2],
                                 sweep->right,
                                 sweep->below,
                                 fit};
    for (gsize i = 1; i < G_N_ELEMENTS(endpoints); i++) {
        gboolean tried = endpoints[i] == NONE;
        for (gsize earlier = 0; earlier < i; earlier++)
            tried |= endpoints[earlier] == endpoints[i];
        if (!tried)
            try_endpoint(sweep, endpoints[i]);
    }
}

static void remember(Sweep *sweep, guint16 number)
{
    sweep->run = ms_recent_note(sweep->recent, number) == 0 ? sweep->run + 1 : 0;
}

static void choose(Sweep *sweep, const MsEtc1sPart *part, const MsEtc1sChoice *const *rows, int x, int y)
{
    MsEtc1sFit *fit = &ms_etc1s_fits(part, y)[x];
    ms_etc1s_load(part, x, y, &sweep->patch);
    sweep->own = rows[1][x];
    sweep->best.cost = G_MAXFLOAT;
    sweep->offer_count = 0;
    /* A solid block stays solid: any pattern would show there, however little it cost. */
    if (sweep->sweep & MS_SWEEP_SELECTORS && !sweep->patch.solid) {
        offer(sweep, sweep->own.selector);
        offer(sweep, (int)((const guint32 *)ms_plane_row(part->matches, y))[x]);
        offer(sweep, sweep->recent->slots[0]);
        if (x > 0 && sweep->sweep & MS_SWEEP_ENDPOINTS)
            offer(sweep, rows[1][x - 1].selector);
        if (rows[0] && sweep->sweep & MS_SWEEP_ENDPOINTS)
            offer(sweep, rows[0][x].selector);
    }
    if (sweep->sweep & MS_SWEEP_ENDPOINTS)
        look_around(sweep, rows, x, part->fits->width);
    try_endpoint(sweep, sweep->own.endpoint);
    if (sweep->sweep & MS_SWEEP_ENDPOINTS)
        try_neighbours(sweep, fit->endpoint);
    if (sweep->sweep & MS_SWEEP_NEARBY)
        try_nearby(sweep);

    const Option *best = &sweep->best;
    MsEtc1sChoice *choice = &ms_etc1s_choices(part, y)[x];
    choice->endpoint = sweep->last = best->endpoint;
    choice->selector = (guint32)(best->number < 0 ? sweep->flats[1] : best->number);
    float regret = best->number < 0 ? UNKNOWN_REGRET : best->cost - best->endpoint_bits - best->least_error;
    fit->regret = (guint32)CLAMP(regret, 0, MS_ETC1S_MOST_REGRET);
    remember(sweep, choice->selector);
}

void ms_etc1s_sweep(const MsEtc1sSearch *search, const MsEtc1sStrip *strip, MsEtc1sSweep kind)
{
    const MsEtc1sPart *part = strip->part;
    int columns = part->fits->width;
    MsRecent recent;
    ms_recent_start(&recent, search->selectors.numbering.count);
    Sweep sweep = {&search->endpoints, &search->selectors, kind, part->params.of_alpha, &recent};
    for (int paint = 0; paint < 4; paint++)
        sweep.flats[paint] = ms_numbering_find(&search->selectors.numbering, MS_FLAT_SELECTOR(paint));
    for (int x = 0; strip->above && x < columns; x++) {
        remember(&sweep, strip->above[x].selector);
        sweep.last = strip->above[x].endpoint;
    }
    for (int y = strip->top; y < strip->bottom; y++) {
        const MsEtc1sChoice *rows[] = {y > strip->top ? ms_etc1s_choices(part, y - 1) : strip->above,
                                       ms_etc1s_choices(part, y),
                                       y + 1 < strip->bottom ? ms_etc1s_choices(part, y + 1) : strip->below};
        for (int x = 0; x < columns; x++)
            choose(&sweep, part, rows, x, y);
    }
}
