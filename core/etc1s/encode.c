/* The search lowers one figure: the bits of the file, plus each block's squared error times its weight.
 *
 * Each block starts from the endpoint that fits it best. Then come rounds, as in entropy-constrained vector
 * quantisation (Chou, Lookabaugh and Gray, 1989): every block is matched against the selectors there are, and
 * chooses again by what things cost in the last round; every entry is refitted to its blocks; and some blocks
 * that are badly served get a selector of their own. Users share the cost of an entry, so rare ones are left
 * and dropped. Nothing sets the codebooks' sizes but the weights. */
#include "core/etc1s/encode.h"

#include "core/base/error.h"
#include "core/device/step.h"
#include "core/etc1s/search.h"

#include <math.h>

#define STRIP_BLOCKS 4096
#define STRIP_ROWS 8
#define STRIPS_A_REPORT 64
#define MOST_ROUNDS 10
/* Nanoseconds for a block: each of the fit's starts, and a match with each selector. */
#define FIT_START_COST 35
#define MATCH_COST 0.12

/* An error of 1 in each texel and channel, below which a block's fit earns it no more weight. */
#define LEAST_ERROR 48
/* One step of error in one texel outweighs any selector. */
#define EXACT_WEIGHT 1000

typedef struct {
    MsEtc1sSweep sweep;
    int growth; /* the most selectors to add after it */
} Round;

typedef struct {
    int starts; /* of etc1s_fit */
    int kept;   /* how many of the commonest selectors each match tries again; every new one is tried once */
    Round rounds[MOST_ROUNDS];
} Effort;

#define ENDPOINTS MS_SWEEP_ENDPOINTS
#define SELECTORS MS_SWEEP_SELECTORS
#define BOTH (MS_SWEEP_ENDPOINTS | MS_SWEEP_NEARBY | MS_SWEEP_SELECTORS)
#define ALL MS_BASIS_MOST_ENTRIES

/* Endpoints stay put while the selectors are few, or they would shrink to suit those. */
// clang-format off
static const Effort efforts[MS_QUALITY_COUNT] = {
    {5, 256, {{ENDPOINTS, 256}, {SELECTORS, 4096}, {SELECTORS, ALL}}},
    {16, 512, {{ENDPOINTS, 1024}, {SELECTORS, ALL}, {BOTH, ALL}}},
    {ETC1S_MOST_STARTS, 4096, {{ENDPOINTS | MS_SWEEP_NEARBY, 256}, {SELECTORS, 1024}, {SELECTORS, 4096},
                               {SELECTORS, ALL}, {BOTH, ALL}, {BOTH, ALL}, {BOTH, ALL}, {BOTH, 0}, {BOTH, ALL}}},
};
// clang-format on

typedef struct {
    MsEtc1sSearch search;
    const Effort *effort;
    int rdo;
    int round, rounds;
    guint first_strip; /* of those that the pool has */
} Encoder;

static void free_encoder(gpointer data)
{
    Encoder *encoder = data;
    g_array_unref(encoder->search.parts);
    g_array_unref(encoder->search.strips);
    g_free(encoder);
}

static void clear_part(gpointer data)
{
    MsEtc1sPart *part = data;
    g_clear_pointer(&part->fits, ms_plane_unref);
    g_clear_pointer(&part->choices, ms_plane_unref);
    g_clear_pointer(&part->matches, ms_plane_unref);
}

static void clear_strip(gpointer data)
{
    MsEtc1sStrip *strip = data;
    g_free(strip->above);
    g_free(strip->below);
}

static void cut_strips(MsEtc1sSearch *search)
{
    for (guint i = 0; i < search->parts->len; i++) {
        const MsEtc1sPart *part = &g_array_index(search->parts, MsEtc1sPart, i);
        int columns = part->fits->width, height = part->fits->height,
            rows = MAX(STRIP_BLOCKS / columns, STRIP_ROWS);
        for (int top = 0; top < height; top += rows) {
            MsEtc1sStrip strip = {part, top, MIN(top + rows, height),
                                  g_new(MsEtc1sChoice, top > 0 ? columns : 0),
                                  g_new(MsEtc1sChoice, top + rows < height ? columns : 0)};
            g_array_append_val(search->strips, strip);
        }
    }
}

/* The squared error that a bit is worth, over the root of a typical error of the fits. At 0 the codebooks of
 * a photograph are nearly full, and at 50 its file is half the size. */
static float price_for(int rdo)
{
    float strength = (float)rdo / 100;
    return 0.23f + strength * (2 + strength * 10);
}

/* An error shows more where the fit is good, in the block and in the picture as a whole. Following either in
 * full gives no better a mean PSNR, and blurs pictures whose error is mostly in their hue. */
static void weigh_blocks(MsEtc1sSearch *search, int rdo)
{
    double sum = 0, count = 0;
    MS_ETC1S_EACH_ROW(search, part, y)
    {
        for (int x = 0; x < part->fits->width; x++) {
            sum += MAX(ms_etc1s_fits(part, y)[x].error, 0);
            count += ms_etc1s_fits(part, y)[x].error > 0;
        }
    }
    float usual = (float)(sum / MAX(count, 1)) + LEAST_ERROR, price = price_for(rdo);
    MS_ETC1S_EACH_ROW(search, part, y)
    {
        for (int x = 0; x < part->fits->width; x++) {
            MsEtc1sFit ideal = ms_etc1s_fits(part, y)[x];
            float weight = ideal.error < 0 ? EXACT_WEIGHT
                                           : 1 / (price * sqrtf(sqrtf(usual * (ideal.error + LEAST_ERROR))));
            ms_etc1s_choices(part, y)[x] = (MsEtc1sChoice){ideal.endpoint, 0, weight};
        }
    }
}

/* A round's first half is its kernel, which for the first is the fit, and the second its sweep. */
static void report(double fraction, gpointer data)
{
    const Encoder *encoder = data;
    const MsContext *context = encoder->search.context;
    context->progress((encoder->round + fraction / 2) / encoder->rounds, context->user_data);
}

static MsRun *new_run(Encoder *encoder)
{
    const MsContext *context = encoder->search.context;
    return ms_run_new(
        &(MsContext){context->devices, context->cancellable, context->timeline, report, encoder});
}

static gboolean fit(Encoder *encoder, GError **error)
{
    GArray *parts = encoder->search.parts;
    g_autoptr(MsRun) run = new_run(encoder);
    for (guint i = 0; i < parts->len; i++) {
        MsEtc1sPart *part = &g_array_index(parts, MsEtc1sPart, i);
        int columns = part->blocks->width, rows = part->blocks->height;
        part->fits = ms_plane_new(columns, rows, sizeof(MsEtc1sFit));
        part->choices = ms_plane_new(columns, rows, sizeof(MsEtc1sChoice));
        part->matches = ms_plane_new(columns, rows, sizeof(guint32));
        if (!part->choices->data)
            return ms_fail_for_memory(error);
        ms_run_add(run, &(MsPass){"etc1s_fit",
                                  {{part->texels, .span = 4}},
                                  {{part->fits}},
                                  MS_PARAMS(part->params),
                                  .cost = FIT_START_COST * part->params.count});
        ms_run_keep(run, part->fits);
    }
    return ms_run_finish(run, error);
}

static gboolean match(Encoder *encoder, GError **error)
{
    const MsEtc1sSearch *search = &encoder->search;
    g_autoptr(MsRun) run = new_run(encoder);
    g_autoptr(MsPlane) groups = ms_etc1s_selector_groups(&search->selectors);
    for (guint i = 0; i < search->parts->len; i++) {
        const MsEtc1sPart *part = &g_array_index(search->parts, MsEtc1sPart, i);
        const MsPlane *own = part->choices;
        /* A plane's rows may not change, so each round has its own over the same memory. */
        g_autoptr(MsPlane) choices = ms_plane_new_for_data(own->width, own->height, own->texel_size,
                                                           own->pitch, own->data, NULL, NULL);
        Etc1sParams params = part->params;
        params.count = groups->height;
        ms_run_add(run, &(MsPass){"etc1s_match",
                                  {{part->texels, .span = 4}, {choices}, {groups, .whole = TRUE}},
                                  {{part->matches}},
                                  MS_PARAMS(params),
                                  .cost = 30 + MATCH_COST * search->selectors.listed});
        ms_run_keep(run, part->matches);
    }
    return ms_run_finish(run, error);
}

static void sweep_strip(int index, gpointer data)
{
    const Encoder *encoder = data;
    const MsEtc1sSearch *search = &encoder->search;
    if (!ms_etc1s_stopped(search))
        ms_etc1s_sweep(search, &g_array_index(search->strips, MsEtc1sStrip, encoder->first_strip + index),
                       encoder->effort->rounds[encoder->round].sweep);
}

static void sweep(Encoder *encoder)
{
    const GArray *strips = encoder->search.strips;
    for (guint i = 0; i < strips->len; i++) {
        const MsEtc1sStrip *strip = &g_array_index(strips, MsEtc1sStrip, i);
        if (strip->above)
            memcpy(strip->above, ms_etc1s_choices(strip->part, strip->top - 1), strip->part->choices->pitch);
        if (strip->below)
            memcpy(strip->below, ms_etc1s_choices(strip->part, strip->bottom), strip->part->choices->pitch);
    }
    for (guint first = 0; first < strips->len; first += STRIPS_A_REPORT) {
        report(1 + (double)first / strips->len, encoder);
        encoder->first_strip = first;
        ms_pool_for(ms_devices_pool(encoder->search.context->devices),
                    (int)MIN(strips->len - first, STRIPS_A_REPORT), sweep_strip, encoder);
    }
}

static void store_blocks(const MsEtc1sSearch *search)
{
    const MsNumbering *selectors = &search->selectors.numbering;
    g_autofree guint32 *tails = g_new(guint32, selectors->count);
    for (int i = 0; i < selectors->count; i++)
        tails[i] = ms_etc1s_tail(selectors->words[i]);
    MS_ETC1S_EACH_ROW(search, part, y)
    {
        guint32 *block = (guint32 *)ms_plane_row(part->blocks, y) + 2 * part->params.of_alpha;
        const MsEtc1sChoice *row = ms_etc1s_choices(part, y);
        for (int x = 0; x < part->blocks->width; x++, block += part->blocks->texel_size / 4) {
            block[0] = ms_etc1s_head(row[x].endpoint);
            block[1] = tails[row[x].selector];
        }
    }
}

static gboolean encode(gpointer data, const MsContext *context, GError **error)
{
    Encoder *encoder = data;
    MsEtc1sSearch *search = &encoder->search;
    const Effort *effort = encoder->effort;
    search->context = context;
    if (!fit(encoder, error))
        return FALSE;
    cut_strips(search);
    weigh_blocks(search, encoder->rdo);
    ms_etc1s_list_endpoints(search);
    ms_etc1s_list_selectors(search, 0, 0);
    for (; encoder->round < encoder->rounds && !ms_etc1s_stopped(search); encoder->round++) {
        const Round *round = &effort->rounds[encoder->round];
        if (round->sweep & MS_SWEEP_SELECTORS && !match(encoder, error))
            return FALSE;
        sweep(encoder);
        if (round->sweep & MS_SWEEP_ENDPOINTS)
            ms_etc1s_list_endpoints(search);
        if (round->sweep & MS_SWEEP_SELECTORS)
            ms_etc1s_refit_selectors(search);
        if (round->sweep == BOTH) {
            ms_etc1s_refit_endpoints(search);
            ms_etc1s_list_endpoints(search);
        }
        ms_etc1s_list_selectors(search, round->growth,
                                encoder->round + 1 < encoder->rounds ? effort->kept : 0);
    }
    store_blocks(search);
    return !g_cancellable_set_error_if_cancelled(context->cancellable, error);
}

/* Alpha counts as one channel, and colour as three. Clear texels keep a sixteenth of their weight, as in
 * ETC2. */
static Etc1sParams params_for(const EncodeParams *params, gboolean of_alpha, int starts)
{
    if (of_alpha)
        return (Etc1sParams){{1.f / 3, 1.f / 3, 1.f / 3}, .of_alpha = TRUE, .count = starts};
    const int *weights = params->weights;
    float share = 3.f / (float)(weights[0] + weights[1] + weights[2]);
    return (Etc1sParams){{(float)weights[0] * share, (float)weights[1] * share, (float)weights[2] * share},
                         params->alpha_weighted ? 15.f / 16 / 255 : 0,
                         .count = starts};
}

void ms_etc1s_add_encoder(MsRun *run, const MsImage *texels, MsImage *encoded, MsQuality quality,
                          const EncodeParams *params)
{
    Encoder *encoder = g_new0(Encoder, 1);
    MsEtc1sSearch *search = &encoder->search;
    encoder->effort = &efforts[quality];
    encoder->rdo = params->rdo;
    while (encoder->effort->rounds[encoder->rounds].sweep)
        encoder->rounds++;
    search->parts = g_array_new(FALSE, FALSE, sizeof(MsEtc1sPart));
    search->strips = g_array_new(FALSE, FALSE, sizeof(MsEtc1sStrip));
    g_array_set_clear_func(search->parts, clear_part);
    g_array_set_clear_func(search->strips, clear_strip);

    for (guint i = 0; i < texels->planes->len; i++) {
        MsPlane *blocks = encoded->planes->pdata[i];
        for (int of_alpha = 0; of_alpha < blocks->texel_size / 8; of_alpha++) {
            MsEtc1sPart part = {texels->planes->pdata[i], blocks,
                                params_for(params, of_alpha, encoder->effort->starts)};
            g_array_append_val(search->parts, part);
            search->blocks += (gsize)blocks->width * (gsize)blocks->height;
        }
    }
    const MsCodec *codec = &encoded->shape.format->codec;
    double blocks = (double)ms_shape_size(&encoded->shape) / encoded->shape.format->block_size;
    ms_run_add_step(run, &(MsStep){codec->kernels.encode[quality], texels->planes, encoded->planes,
                                   blocks * codec->cost[quality], encode, encoder, free_encoder});
}
