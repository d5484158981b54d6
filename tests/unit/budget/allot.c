/* Sharing out a budget, on seeded libraries of offers. */
#include "core/budget/allot.h"
#include "tests/support/support.h"

#define MOST_OFFERS 12

typedef struct {
    MsOffer offers[MOST_OFFERS];
    guint count;
    const MsOffer *taken;
} Texture;

/* Sides from 32 to 2048, and scores that rise with the cost but for some noise. */
static Texture *new_textures(GRand *random, guint count)
{
    Texture *textures = g_new0(Texture, count);
    for (Texture *texture = textures; texture < textures + count; texture++) {
        guint64 cost = (guint64)1 << 2 * g_rand_int_range(random, 5, 12);
        int margin = g_rand_int_range(random, -500, 2500);
        texture->count = (guint)g_rand_int_range(random, 1, MOST_OFFERS + 1);
        for (guint i = 0; i < texture->count; i++) {
            texture->offers[i] = (MsOffer){cost, margin, &texture->offers[i]};
            cost = cost * (guint64)g_rand_int_range(random, 45, 75) / 100;
            margin -= g_rand_int_range(random, -50, 500);
        }
    }
    return textures;
}

static guint64 allot(Texture *textures, guint count, guint64 budget, gboolean backwards)
{
    g_autoptr(GPtrArray) menus = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint t = 0; t < count; t++) {
        g_ptr_array_add(menus, g_array_new(FALSE, FALSE, sizeof(MsOffer)));
        for (guint i = 0; i < textures[t].count; i++)
            g_array_append_val(menus->pdata[t],
                               textures[t].offers[backwards ? textures[t].count - 1 - i : i]);
    }
    guint64 told = ms_allot(menus, budget), sum = 0;
    for (guint t = 0; t < count; t++) {
        textures[t].taken = g_array_index((GArray *)menus->pdata[t], MsOffer, 0).option;
        sum += textures[t].taken->cost;
    }
    g_assert_cmpuint(told, ==, sum);
    return sum;
}

/* What it takes to bring each to that margin, or as near as it can come. */
static guint64 cost_of_floor(const Texture *textures, guint count, int margin)
{
    guint64 sum = 0;
    for (const Texture *texture = textures; texture < textures + count; texture++) {
        const MsOffer *needed = texture->offers;
        for (const MsOffer *offer = needed; offer < texture->offers + texture->count; offer++)
            if (offer->margin >= MIN(margin, needed->margin))
                needed = offer;
        sum += needed->cost;
    }
    return sum;
}

static void check_library(Texture *textures, guint count, GRand *random)
{
    guint64 least = cost_of_floor(textures, count, G_MININT), most = cost_of_floor(textures, count, G_MAXINT);
    g_assert_cmpuint(allot(textures, count, least - 1, FALSE), ==, least);
    g_assert_cmpuint(allot(textures, count, least, FALSE), ==, least);
    g_assert_cmpuint(allot(textures, count, 2 * most, FALSE), ==, most);

    guint64 budget = least + (guint64)((double)(most - least) * g_rand_double(random));
    guint64 other = allot(textures, count, budget, TRUE), sum = allot(textures, count, budget, FALSE);
    g_assert_cmpuint(sum, ==, other);
    g_assert_cmpuint(sum, <=, budget);
    if (count >= 100)
        g_assert_cmpuint(sum, >=, budget - budget * 3 / 100);
    for (const Texture *texture = textures; texture < textures + count; texture++) {
        for (const MsOffer *offer = texture->offers; offer < texture->offers + texture->count; offer++) {
            if (offer->margin <= texture->taken->margin)
                continue;
            g_assert_cmpuint(sum - texture->taken->cost + offer->cost, >, budget);
            /* The worst come first: nobody stays below a level that half of the room would give to all. */
            if (count >= 100)
                g_assert_cmpuint(cost_of_floor(textures, count, texture->taken->margin + 1), >,
                                 least + (budget - least) / 6 * 3);
        }
    }
}

static void test_properties(void)
{
    g_autoptr(GRand) random = test_random("allot");
    for (int round = 0; round < 200; round++) {
        guint count =
            (guint)(round % 10 ? g_rand_int_range(random, 1, 20) : g_rand_int_range(random, 100, 300));
        g_autofree Texture *textures = new_textures(random, count);
        check_library(textures, count, random);
    }
}

static void test_the_worst_is_lifted_first(void)
{
    Texture textures[] = {{{{100, -1000}, {400, -600}}, 2}, {{{100, 200}, {400, 650}}, 2}};
    for (int i = 0; i < 4; i++)
        textures[i / 2].offers[i % 2].option = &textures[i / 2].offers[i % 2];
    g_assert_cmpuint(allot(textures, 2, 600, FALSE), ==, 500);
    g_assert_cmpint(textures[0].taken->margin, ==, -600);
}

/* The small one's step is the better bargain, but would leave most of the budget unused. */
static void test_a_large_step_is_made_room_for(void)
{
    Texture textures[] = {{{{1000, -1000}, {4000, -400}}, 2}, {{{10, 0}, {40, 900}}, 2}};
    for (int i = 0; i < 4; i++)
        textures[i / 2].offers[i % 2].option = &textures[i / 2].offers[i % 2];
    g_assert_cmpuint(allot(textures, 2, 4020, FALSE), ==, 4010);
}

typedef struct {
    guint64 cost;
    int worst, sum;
} Plan;

static Plan with(Plan plan, const MsOffer *offer)
{
    return (Plan){plan.cost + offer->cost, MIN(plan.worst, offer->margin), plan.sum + offer->margin};
}

/* Tries every plan for one that uses more of the budget, leaves the worst no worse, and has a higher mean. */
static gboolean more_would_help(const Texture *textures, guint count, guint64 budget, Plan so_far,
                                const Plan *own)
{
    if (so_far.cost > budget || so_far.worst < own->worst)
        return FALSE;
    for (guint i = 0; count > 0 && i < textures->count; i++)
        if (more_would_help(textures + 1, count - 1, budget, with(so_far, &textures->offers[i]), own))
            return TRUE;
    return count == 0 && so_far.cost > own->cost && so_far.sum > own->sum;
}

/* A few pictures of one size, each as BC7 or BC1, or BC1 at half or a quarter of its size. */
static void test_like_pictures_leave_only_what_cannot_help(void)
{
    g_autoptr(GRand) random = test_random("like pictures");
    int coarse = 0, helped = 0;
    for (int round = 0; round < 2000; round++) {
        Texture textures[9] = {0};
        guint count = (guint)g_rand_int_range(random, 2, G_N_ELEMENTS(textures) + 1);
        for (Texture *texture = textures; texture < textures + count; texture++) {
            static const guint64 costs[] = {32000, 16000, 4000, 1000};
            texture->count = G_N_ELEMENTS(costs);
            for (int i = 0, margin = g_rand_int_range(random, 200, 1000); i < (int)texture->count;
                 i++, margin -= g_rand_int_range(random, 300, 900))
                texture->offers[i] = (MsOffer){costs[i], margin, &texture->offers[i]};
        }
        guint64 budget = count * (guint64)g_rand_int_range(random, 1000, 32000);
        if (allot(textures, count, budget, FALSE) >= budget - budget * 3 / 100)
            continue;
        Plan own = {.worst = G_MAXINT};
        for (guint i = 0; i < count; i++)
            own = with(own, textures[i].taken);
        coarse++;
        helped += more_would_help(textures, count, budget, (Plan){.worst = G_MAXINT}, &own);
        own.sum += 100 * (int)count;
        g_assert_false(more_would_help(textures, count, budget, (Plan){.worst = G_MAXINT}, &own));
    }
    /* The search is not exhaustive, but what it misses is rare, and never worth a dB. */
    g_assert_cmpint(100 * helped, <, coarse);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/allot/properties", test_properties);
    g_test_add_func("/allot/the-worst-is-lifted-first", test_the_worst_is_lifted_first);
    g_test_add_func("/allot/a-large-step-is-made-room-for", test_a_large_step_is_made_room_for);
    g_test_add_func("/allot/like-pictures-leave-only-what-cannot-help",
                    test_like_pictures_leave_only_what_cannot_help);
    return g_test_run();
}
