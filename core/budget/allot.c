/* Every texture starts at its cheapest offer. The room that is left first lifts the worst: all are raised to
 * the highest common margin that it pays for. Doing only that would hold small textures down at the level of
 * the largest, to save next to nothing. So up to half of the room is held back, as little as keeps the mean
 * near the best that it could be, and goes where a byte takes away the most loss, until no step fits.
 *
 * If steps are so large that much is left over, the worst are each tried a step higher at the others'
 * expense, and then pairs trade steps. Only integers and exactly rounded operations are used. */
#include "core/budget/allot.h"

#include <math.h>

/* These were tuned on 562 textures of Godot's demo projects, for desktop and for ASTC, so that the mean score
 * and the worst both beat one format under one cap on size. */
#define LEAST_SIXTHS_FOR_THE_WORST 3
#define MEAN_MARGIN_TO_GIVE_UP 75
#define MARGIN_THAT_HALVES_LOSS 1200

/* Nobody sees a gain past this, so it does not count in the mean. */
#define AMPLE_MARGIN 2000
#define WIDEST_MARGIN 20000
#define PERCENT_LEFT_OVER 3
#define MOST_EXCHANGES 12
/* How far a trade may lower the worst, if no other fills the budget. */
#define MOST_MARGIN_TO_TRADE 200

typedef struct {
    const MsOffer *offers; /* each costs more than the last, and looks better */
    guint count;
    guint lowest, taken;
} Texture;

typedef struct {
    double yield; /* loss taken away by a byte */
    guint texture, from, to;
} Step;

/* Halves at even steps of the margin, and runs straight between them. */
static double loss_of(const MsOffer *offer)
{
    int lifted = CLAMP(offer->margin, -WIDEST_MARGIN, WIDEST_MARGIN) + WIDEST_MARGIN;
    return ldexp(2 * MARGIN_THAT_HALVES_LOSS - lifted % MARGIN_THAT_HALVES_LOSS,
                 -(lifted / MARGIN_THAT_HALVES_LOSS));
}

static int cheapest_first(gconstpointer first, gconstpointer second)
{
    const MsOffer *a = first, *b = second;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost) : b->margin - a->margin;
}

static Texture worthwhile_offers(GArray *menu)
{
    g_array_sort(menu, cheapest_first);
    MsOffer *offers = &g_array_index(menu, MsOffer, 0);
    guint count = 1;
    for (guint i = 1; i < menu->len; i++)
        if (offers[i].margin > offers[count - 1].margin)
            offers[count++] = offers[i];
    return (Texture){offers, count};
}

static const MsOffer *taken(const Texture *texture)
{
    return &texture->offers[texture->taken];
}

/* Each takes its cheapest offer with that margin, or else its best. Gives the sum. */
static guint64 level(Texture *textures, guint count, int margin)
{
    guint64 sum = 0;
    for (Texture *texture = textures; texture < textures + count; texture++) {
        for (texture->taken = texture->lowest;
             texture->taken + 1 < texture->count && taken(texture)->margin < margin;)
            texture->taken++;
        sum += taken(texture)->cost;
    }
    return sum;
}

static guint64 lift_the_worst(Texture *textures, guint count, guint64 most)
{
    int reached = -WIDEST_MARGIN, beyond = WIDEST_MARGIN;
    while (beyond - reached > 1) {
        int middle = reached + (beyond - reached) / 2;
        *(level(textures, count, middle) <= most ? &reached : &beyond) = middle;
    }
    return level(textures, count, reached);
}

/* Adds the steps along the lower hull of the texture's loss, as far as the room allows. */
static void add_steps(GArray *steps, const Texture *texture, guint index, guint64 room)
{
    const MsOffer *offers = texture->offers;
    for (Step step = {.texture = index, .to = texture->taken};;) {
        step = (Step){-1, index, step.to, step.to};
        for (guint to = step.from + 1; to < texture->count && offers[to].cost - taken(texture)->cost <= room;
             to++) {
            double yield = (loss_of(&offers[step.from]) - loss_of(&offers[to])) /
                           (double)(offers[to].cost - offers[step.from].cost);
            if (yield > step.yield)
                step = (Step){yield, index, step.from, to};
        }
        if (step.to == step.from)
            return;
        g_array_append_val(steps, step);
    }
}

static int richest_first(gconstpointer first, gconstpointer second)
{
    const Step *a = first, *b = second;
    return (a->yield < b->yield) - (a->yield > b->yield);
}

/* Gives the room that is left. */
static guint64 spend(Texture *textures, guint count, guint64 room)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    do {
        g_array_set_size(steps, 0);
        for (guint i = 0; i < count; i++)
            add_steps(steps, &textures[i], i, room);
        g_array_sort(steps, richest_first);
        for (guint i = 0; i < steps->len; i++) {
            const Step *step = &g_array_index(steps, Step, i);
            Texture *texture = &textures[step->texture];
            guint64 cost = texture->offers[step->to].cost - texture->offers[step->from].cost;
            if (texture->taken == step->from && cost <= room) {
                texture->taken = step->to;
                room -= cost;
            }
        }
    } while (steps->len > 0);
    return room;
}

static guint64 sum_of_costs(const Texture *textures, guint count)
{
    guint64 sum = 0;
    for (guint i = 0; i < count; i++)
        sum += taken(&textures[i])->cost;
    return sum;
}

/* Of the textures in which they differ. */
static gboolean worst_is_better(const Texture *these, const Texture *those, guint count)
{
    int worst[2] = {G_MAXINT, G_MAXINT};
    for (guint i = 0; i < count; i++) {
        if (these[i].taken != those[i].taken) {
            worst[0] = MIN(worst[0], taken(&these[i])->margin);
            worst[1] = MIN(worst[1], taken(&those[i])->margin);
        }
    }
    return worst[0] > worst[1];
}

/* Gives the sum of the margins. */
static gint64 split(Texture *textures, guint count, guint64 least, guint64 budget, int sixths)
{
    spend(textures, count,
          budget - lift_the_worst(textures, count, least + (budget - least) / 6 * (guint)sixths));
    gint64 sum = 0;
    for (guint i = 0; i < count; i++)
        sum += MIN(taken(&textures[i])->margin, AMPLE_MARGIN);
    return sum;
}

/* Gives the sum of the costs. */
static guint64 fill(Texture *textures, guint count, guint64 budget)
{
    guint64 least = level(textures, count, G_MININT);
    if (least > budget)
        return least;

    gint64 enough = split(textures, count, least, budget, 0) - (gint64)count * MEAN_MARGIN_TO_GIVE_UP;
    for (int sixths = 6;
         split(textures, count, least, budget, sixths) < enough && sixths > LEAST_SIXTHS_FOR_THE_WORST;)
        sixths--;
    return sum_of_costs(textures, count);
}

static gboolean leaves_much(guint64 sum, guint64 budget)
{
    return sum < budget - budget / 100 * PERCENT_LEFT_OVER;
}

/* The worst that has a better offer and has not been tried; or `count`. */
static guint next_to_try(const Texture *textures, guint count, const gboolean *tried)
{
    guint worst = count;
    for (guint i = 0; i < count; i++)
        if (!tried[i] && textures[i].taken + 1 < textures[i].count &&
            (worst == count || taken(&textures[i])->margin < taken(&textures[worst])->margin))
            worst = i;
    return worst;
}

static guint64 exchange(Texture *textures, guint count, guint64 budget, guint64 sum)
{
    g_autofree gboolean *tried = g_new0(gboolean, count);
    for (int round = 0; round < MOST_EXCHANGES && leaves_much(sum, budget); round++) {
        guint worst = next_to_try(textures, count, tried);
        if (worst == count)
            break;
        tried[worst] = TRUE;
        g_autofree Texture *trial = g_memdup2(textures, count * sizeof *textures);
        trial[worst].lowest = trial[worst].taken + 1;
        guint64 other = fill(trial, count, budget);
        if (other <= budget && other > sum && worst_is_better(trial, textures, count)) {
            memcpy(textures, trial, count * sizeof *textures);
            sum = other;
        }
    }
    return sum;
}

typedef struct {
    Texture *up, *down;
    guint up_to, down_to;
    int gain;
} Trade;

/* Keeps the better of `best` and any trade that pays for this step up, uses more of the room and takes no
 * texture below the lowest margin. */
static void find_trade(Trade *best, Trade step, Texture *textures, guint count, guint64 room, int lowest)
{
    const MsOffer *higher = &step.up->offers[step.up_to];
    guint64 cost = higher->cost - taken(step.up)->cost;
    for (Texture *down = textures; down < textures + count; down++) {
        for (guint to = down->taken; down != step.up && to-- > 0 && down->offers[to].margin >= lowest;) {
            guint64 freed = taken(down)->cost - down->offers[to].cost;
            int gain =
                higher->margin - taken(step.up)->margin - (taken(down)->margin - down->offers[to].margin);
            if (freed < cost && cost - freed <= room && gain > best->gain)
                *best = (Trade){step.up, down, step.up_to, to, gain};
        }
    }
}

static guint64 trade(Texture *textures, guint count, guint64 budget, guint64 sum)
{
    int lowest = G_MAXINT;
    for (guint i = 0; i < count; i++)
        lowest = MIN(lowest, taken(&textures[i])->margin);
    for (int round = 0; round < MOST_EXCHANGES && leaves_much(sum, budget); round++) {
        Trade best = {0};
        for (int slack = 0; slack <= MOST_MARGIN_TO_TRADE && !best.up; slack += MOST_MARGIN_TO_TRADE / 4)
            for (Texture *up = textures; up < textures + count; up++)
                for (guint to = up->taken + 1; to < up->count; to++)
                    find_trade(&best, (Trade){up, .up_to = to}, textures, count, budget - sum,
                               lowest - slack);
        if (!best.up)
            break;
        best.up->taken = best.up_to;
        best.down->taken = best.down_to;
        sum = budget - spend(textures, count, budget - sum_of_costs(textures, count));
    }
    return sum;
}

guint64 ms_allot(GPtrArray *menus, guint64 budget)
{
    g_autofree Texture *textures = g_new(Texture, menus->len);
    for (guint i = 0; i < menus->len; i++)
        textures[i] = worthwhile_offers(menus->pdata[i]);
    guint64 sum = exchange(textures, menus->len, budget, fill(textures, menus->len, budget));
    sum = trade(textures, menus->len, budget, sum);
    for (guint i = 0; i < menus->len; i++) {
        g_array_index((GArray *)menus->pdata[i], MsOffer, 0) = *taken(&textures[i]);
        g_array_set_size(menus->pdata[i], 1);
    }
    return sum;
}
