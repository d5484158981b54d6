/* Every texture starts at its cheapest offer. Most of the room that is left then lifts the worst: all are
 * raised to the highest common margin that it pays for. Doing only that would hold small textures down at the
 * level of the largest, to save next to nothing, so the rest goes where a byte takes away the most loss, until
 * no step fits. If steps are so large that much is left over, each of the worst is tried a step higher at the
 * others' expense. Only integers and exactly rounded operations are used. */
#include "core/budget/allot.h"

#include <math.h>

/* Both were tuned on 565 textures of Godot's demo projects, for desktop and for ASTC, so that the mean score
 * and the worst both beat one format under one cap on size. */
#define PERCENT_FOR_THE_WORST 85
#define MARGIN_THAT_HALVES_LOSS 1200

#define WIDEST_MARGIN 20000
#define PERCENT_LEFT_OVER 3
#define MOST_EXCHANGES 12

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
    return ldexp(2 * MARGIN_THAT_HALVES_LOSS - lifted % MARGIN_THAT_HALVES_LOSS, -(lifted / MARGIN_THAT_HALVES_LOSS));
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
        for (texture->taken = texture->lowest; texture->taken + 1 < texture->count && taken(texture)->margin < margin;)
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
        for (guint to = step.from + 1; to < texture->count && offers[to].cost - taken(texture)->cost <= room; to++) {
            double yield = (loss_of(&offers[step.from]) - loss_of(&offers[to])) / (double)(offers[to].cost - offers[step.from].cost);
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

static guint64 fill(Texture *textures, guint count, guint64 budget)
{
    guint64 least = level(textures, count, G_MININT);
    if (least > budget)
        return least;
    guint64 sum = lift_the_worst(textures, count, least + (budget - least) / 100 * PERCENT_FOR_THE_WORST);
    return budget - spend(textures, count, budget - sum);
}

static gboolean looks_better(const Texture *these, const Texture *those, guint count)
{
    double gain = 0;
    int worst[2] = {G_MAXINT, G_MAXINT};
    for (guint i = 0; i < count; i++) {
        gain += loss_of(taken(&those[i])) - loss_of(taken(&these[i]));
        if (these[i].taken != those[i].taken) {
            worst[0] = MIN(worst[0], taken(&these[i])->margin);
            worst[1] = MIN(worst[1], taken(&those[i])->margin);
        }
    }
    return worst[0] > worst[1] || gain > 0;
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
    for (int round = 0; round < MOST_EXCHANGES && sum < budget - budget / 100 * PERCENT_LEFT_OVER; round++) {
        guint worst = next_to_try(textures, count, tried);
        if (worst == count)
            break;
        tried[worst] = TRUE;
        g_autofree Texture *trial = g_memdup2(textures, count * sizeof *textures);
        trial[worst].lowest = trial[worst].taken + 1;
        guint64 other = fill(trial, count, budget);
        if (other <= budget && other > sum && looks_better(trial, textures, count)) {
            memcpy(textures, trial, count * sizeof *textures);
            sum = other;
        }
    }
    return sum;
}

guint64 ms_allot(GPtrArray *menus, guint64 budget)
{
    g_autofree Texture *textures = g_new(Texture, menus->len);
    for (guint i = 0; i < menus->len; i++)
        textures[i] = worthwhile_offers(menus->pdata[i]);
    guint64 sum = exchange(textures, menus->len, budget, fill(textures, menus->len, budget));
    for (guint i = 0; i < menus->len; i++) {
        g_array_index((GArray *)menus->pdata[i], MsOffer, 0) = *taken(&textures[i]);
        g_array_set_size(menus->pdata[i], 1);
    }
    return sum;
}
