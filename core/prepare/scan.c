#include "core/prepare/scan.h"

#include "core/base/lock.h"
#include "core/prepare/arrange.h"

#include <math.h>

#define SCAN_TEXELS_A_TASK (1 << 18)
#define SCAN_CHUNK 1024
/* Few enough for sums of squared bytes to fit an int. */
#define SAMPLES 16384
#define UNIT_TOLERANCE 0.1
#define MISBUILT_DEGREES 15
/* How far anti-aliasing, and the colour that editors leave beside it, reach. */
#define EDGE_REACH 3
#define COLOUR_BUCKETS 1024
/* In 8-bit steps: what JPEG leaves of colour in grey, and of ringing on black or white. */
#define GREY_TOLERANCE 8
#define EXTREME_TOLERANCE 5
/* How far apart two texels are compared: past the reach of a codec's noise. */
#define STEP_REACH 4
/* The bits of 1.002: less than that is a baker's rounding, and still 255 in 8 bits. */
#define JUST_ABOVE_ONE 0x3f804189

static int byte_of(guint32 word, int channel)
{
    return (int)(word >> 8 * channel & 255);
}

/* Only an exact 0 or 1 gives 0 or 255. */
static void narrow(const MsPlane *plane, int x, int y, int count, gboolean halve, guint8 *restrict bytes)
{
    gconstpointer texels = ms_plane_row(plane, y) + (gsize)x * (gsize)plane->texel_size;
    const guint16 *shorts = texels;
    const float *floats = texels;
    if (plane->texel_size == 4)
        memcpy(bytes, texels, 4 * (gsize)count);
    for (int i = 0; plane->texel_size == 8 && i < 4 * count; i++)
        bytes[i] = (guint8)((shorts[i] >> 8) + (shorts[i] > 0 && shorts[i] < 0x100) -
                            (shorts[i] >= 0xff00 && shorts[i] < 0xffff));
    for (int i = 0; plane->texel_size == 16 && i < 4 * count; i++) {
        float value = halve && i % 4 < 3 ? floats[i] * 0.5f + 0.5f : floats[i];
        value = value > 0 ? value : 0;
        value = value < 1 ? value : 1;
        bytes[i] = (guint8)((int)(value * 254) + (value > 0));
    }
}

/* Gives texels as words, with red, green, blue and alpha from the low byte up. */
static void read_words(const MsPlane *plane, int x, int y, int count, const ArrangeParams *arrangement,
                       guint32 *words)
{
    narrow(plane, x, y, count, arrangement->steps & ARRANGE_FROM_SIGNED, (guint8 *)words);
    if (ms_keeps_channels(arrangement))
        return;
    for (int i = 0; i < count; i++) {
        guint64 sources = words[i] | (guint64)255 << 8 * FROM_ONE;
        words[i] = 0;
        for (int c = 0; c < 4; c++)
            words[i] |=
                (guint32)((sources >> 8 * arrangement->from[c] & 255) ^ (arrangement->invert >> c & 1) * 255)
                << 8 * c;
    }
}

static guint32 word_at(const MsPlane *plane, int x, int y, const ArrangeParams *arrangement)
{
    guint32 word = 0;
    if (plane->texel_size == 4 && ms_keeps_channels(arrangement))
        return ((const guint32 *)ms_plane_row(plane, y))[x];
    read_words(plane, x, y, 1, arrangement, &word);
    return word;
}

typedef struct {
    const MsImage *image;
    const ArrangeParams *arrangement;
    int rows_a_task, tasks_a_slice;
    GMutex lock;
    MsScan found;
} Scanning;

static void scan_words(const guint32 *words, int count, MsScan *found)
{
    guint32 all = ~0u, any = 0, between = 0, unequal = 0;
    for (int i = 0; i < count; i++) {
        all &= words[i];
        any |= words[i];
        between |= words[i] ^ words[i] << 1;
        unequal |= words[i] ^ words[i] >> 8;
    }
    found->some_not_opaque |= all >> 24 != 255;
    found->some_visible |= any >> 24 != 0;
    found->some_translucent |= between >> 25 != 0;
    found->some_coloured |= (unequal & 0xffff) != 0;
    found->some_blue |= (any & 0xff0000) != 0;
}

static void count_bad_floats(const guint32 *bits, int texels, MsScan *found)
{
    const guint32 infinity = 0x7f800000, sign = 0x80000000;
    guint32 suspect = 0, large = 0;
    gint32 peak = 0;
    for (int i = 0; i < 4 * texels; i++) {
        suspect |= bits[i] | (bits[i] + (sign - infinity));
        large |= bits[i] > JUST_ABOVE_ONE && bits[i] <= infinity;
        gint32 size = (gint32)(bits[i] & ~sign);
        peak = MAX(peak, size & -(size < (gint32)infinity));
    }
    float largest = 0;
    memcpy(&largest, &peak, sizeof largest);
    found->peak = MAX(found->peak, largest);
    found->some_above_one |= large != 0;
    for (int x = 0; x < texels && (suspect & sign); x++, bits += 4) {
        gboolean negative = FALSE, infinite = FALSE, not_a_number = FALSE;
        for (int c = 0; c < 4; c++) {
            negative |= bits[c] > sign && bits[c] < (sign | infinity);
            infinite |= (bits[c] & ~sign) == infinity;
            not_a_number |= (bits[c] & ~sign) > infinity;
        }
        found->negative += (guint64)negative;
        found->infinite += (guint64)infinite;
        found->not_a_number += (guint64)not_a_number;
    }
}

static void scan_row(const Scanning *scanning, const MsPlane *plane, int y, MsScan *found)
{
    guint32 words[SCAN_CHUNK];
    for (int left = 0; left < plane->width; left += SCAN_CHUNK) {
        int count = MIN(SCAN_CHUNK, plane->width - left);
        read_words(plane, left, y, count, scanning->arrangement, words);
        scan_words(words, count, found);
    }
}

static void scan_task(int index, gpointer data)
{
    Scanning *scanning = data;
    MsPlane *plane = ms_image_plane(scanning->image, 0, index / scanning->tasks_a_slice);
    int top = index % scanning->tasks_a_slice * scanning->rows_a_task;
    int bottom = MIN(top + scanning->rows_a_task, ms_plane_rows(plane));
    MsScan found = {0};
    for (int y = top; y < bottom; y++) {
        if (scanning->arrangement)
            scan_row(scanning, plane, y, &found);
        if (scanning->image->shape.format->sample == MS_SAMPLE_F32)
            count_bad_floats((const guint32 *)ms_plane_row(plane, y), plane->width, &found);
    }
    MS_HOLD(&scanning->lock);
    MsScan *all = &scanning->found;
    all->some_not_opaque |= found.some_not_opaque;
    all->some_visible |= found.some_visible;
    all->some_translucent |= found.some_translucent;
    all->some_coloured |= found.some_coloured;
    all->some_blue |= found.some_blue;
    all->some_above_one |= found.some_above_one;
    all->peak = MAX(all->peak, found.peak);
    all->negative += found.negative;
    all->infinite += found.infinite;
    all->not_a_number += found.not_a_number;
}

MsScan ms_scan(const MsImage *plain, const ArrangeParams *arrangement, gboolean colour, MsPool *pool)
{
    MsSample sample = plain->shape.format->sample;
    gboolean alpha = (ms_arranged_channels(plain->channels, arrangement) & MS_ALPHA) != 0;
    plain = plain->sketch ? plain->sketch : plain;
    Scanning scanning = {plain, alpha || colour ? arrangement : NULL,
                         MAX(SCAN_TEXELS_A_TASK / plain->shape.width, 1)};
    scanning.tasks_a_slice = (plain->shape.height + scanning.rows_a_task - 1) / scanning.rows_a_task;
    g_mutex_init(&scanning.lock);
    if (scanning.arrangement || sample == MS_SAMPLE_F32)
        ms_pool_for(pool, scanning.tasks_a_slice * ms_shape_slices(&plain->shape, 0), scan_task, &scanning);
    g_mutex_clear(&scanning.lock);
    return scanning.found;
}

/* Counts the colours of texels that can hardly be seen. */
typedef struct {
    int texels, tinted, commonest, patterned;
    guint16 buckets[COLOUR_BUCKETS];
} Hidden;

/* Holds counts in place of shares until the end. */
typedef struct {
    MsTraits sums;
    int texels;
    Hidden remote, clear, faint; /* remote texels are clear, and far from any that is not */
    int totals[3], squares[3], step_squares[3], step_with_green[3], extremes[3], tinted;
} Tally;

static void tally_vector(MsTraits *sums, guint32 word)
{
    double v[3];
    for (int c = 0; c < 3; c++)
        v[c] = byte_of(word, c) * (2 / 255.0) - 1;
    double flat = v[0] * v[0] + v[1] * v[1], length = sqrt(flat + v[2] * v[2]);
    /* A ground is mid-grey, or black, white or a key colour, which JPEG leaves only nearly pure. */
    if (length < 0.02 || fmin(fabs(v[0]), fmin(fabs(v[1]), fabs(v[2]))) > 0.94)
        return;
    double z = sqrt(MAX(1 - flat, 0));
    double cosine = (flat + z * v[2]) / (length * sqrt(flat + z * z));
    /* The chord is close enough to the angle. */
    double degrees = sqrt(MAX(2 - 2 * cosine, 0)) * (180 / G_PI);
    sums->vectors++;
    for (int c = 0; c < 3; c++)
        sums->mean[c] += v[c];
    sums->unit += fabs(length - 1) < UNIT_TOLERANCE;
    sums->backward += v[2] < -UNIT_TOLERANCE;
    sums->within_disc += flat < 1 + UNIT_TOLERANCE;
    sums->rebuild_error += degrees;
    sums->misbuilt += degrees > MISBUILT_DEGREES;
}

/* Black, white and the commonest other colour are grounds that editors leave; the rest is detail,
 * and so is a pattern drawn in those. */
static void tally_hidden(Hidden *hidden, guint32 word, gboolean patterned)
{
    guint32 colour = word & 0xffffff;
    hidden->texels++;
    hidden->patterned += patterned;
    if ((colour & 0xfcfcfc) == 0 || (colour & 0xfcfcfc) == 0xfcfcfc)
        return;
    hidden->tinted++;
    int count = ++hidden->buckets[(colour * 0x9e3779b1u >> 16) % COLOUR_BUCKETS];
    hidden->commonest = MAX(hidden->commonest, count);
}

static gboolean differs_unseen(guint32 word, guint32 next)
{
    return byte_of(word | next, 3) == 0 && ABS(byte_of(word, 1) - byte_of(next, 1)) > 16;
}

static void tally_alpha(Tally *tally, const MsPlane *plane, int rows, int x, int y,
                        const ArrangeParams *arrangement)
{
    guint32 word = word_at(plane, x, y, arrangement);
    int alpha = byte_of(word, 3), low = alpha, high = alpha;
    for (int i = 0; i < 9; i++) {
        int near_x = CLAMP(x + (i % 3 - 1) * EDGE_REACH, 0, plane->width - 1),
            near_y = CLAMP(y + (i / 3 - 1) * EDGE_REACH, 0, rows - 1);
        int near = byte_of(word_at(plane, near_x, near_y, arrangement), 3);
        low = MIN(low, near);
        high = MAX(high, near);
    }
    gboolean patterned = differs_unseen(word, word_at(plane, MIN(x + 1, plane->width - 1), y, arrangement)) ||
                         differs_unseen(word, word_at(plane, x, MIN(y + 1, rows - 1), arrangement));
    tally->sums.clear += alpha == 0;
    tally->sums.soft += alpha >= 16 && high - low < 160;
    if (high == 0)
        tally_hidden(&tally->remote, word, patterned);
    if (alpha == 0)
        tally_hidden(&tally->clear, word, patterned);
    else if (alpha < 128)
        tally_hidden(&tally->faint, word, FALSE);
}

static void tally_colour(Tally *tally, guint32 word, guint32 near)
{
    MsTraits *sums = &tally->sums;
    int tint = MAX(ABS(byte_of(word, 0) - byte_of(word, 1)), ABS(byte_of(word, 2) - byte_of(word, 1)));
    sums->grey &= tint == 0;
    tally->tinted += tint > GREY_TOLERANCE;
    sums->no_blue &= byte_of(word, 2) == 0;
    int green_step = byte_of(near, 1) - byte_of(word, 1);
    for (int c = 0; c < 3; c++) {
        int value = byte_of(word, c), step = byte_of(near, c) - value;
        tally->totals[c] += value;
        tally->extremes[c] += value <= EXTREME_TOLERANCE || value >= 255 - EXTREME_TOLERANCE;
        tally->squares[c] += value * value;
        tally->step_squares[c] += step * step;
        tally->step_with_green[c] += step * green_step;
    }
}

static void tally_texel(Tally *tally, const MsPlane *plane, int rows, int x, int y,
                        const ArrangeParams *arrangement)
{
    guint32 word = word_at(plane, x, y, arrangement);
    tally->texels++;
    tally_colour(
        tally, word,
        word_at(plane, MIN(x ^ STEP_REACH, plane->width - 1), MIN(y ^ STEP_REACH, rows - 1), arrangement));
    if (plane->texel_size == 16) {
        const float *floats = (const float *)ms_plane_row(plane, y) + (gsize)4 * (gsize)x;
        tally->sums.negative += floats[0] < -0.01f || floats[1] < -0.01f || floats[2] < -0.01f;
        float sum = floats[0] + floats[1] + floats[2];
        tally->sums.below_black += sum < -0.01f && isfinite(sum);
    }
    tally_vector(&tally->sums, word);
    if (byte_of(word, 3) < 240)
        tally_alpha(tally, plane, rows, x, y, arrangement);
}

static double correlation_with_green(const Tally *tally, int c)
{
    double spread = (double)tally->step_squares[c] * tally->step_squares[1];
    return spread > 0 ? tally->step_with_green[c] / sqrt(spread) : 0;
}

static MsTraits shares_of(const Tally *tally)
{
    MsTraits shares = tally->sums;
    double vectors = MAX(shares.vectors, 1), texels = MAX(tally->texels, 1);
    double *of_vectors[] = {&shares.mean[0],  &shares.mean[1],     &shares.mean[2],       &shares.unit,
                            &shares.backward, &shares.within_disc, &shares.rebuild_error, &shares.misbuilt};
    for (gsize i = 0; i < G_N_ELEMENTS(of_vectors); i++)
        *of_vectors[i] /= vectors;
    shares.correlation = fmin(correlation_with_green(tally, 0), correlation_with_green(tally, 2));
    for (int c = 0; c < 3; c++) {
        double mean = tally->totals[c] / texels;
        shares.spread[c] = sqrt(fmax(tally->squares[c] / texels - mean * mean, 0)) / 255;
        shares.extreme[c] = tally->extremes[c] / texels;
    }
    shares.tinted = tally->tinted / texels;
    shares.below_black /= texels;
    shares.red_correlation = correlation_with_green(tally, 0);
    shares.negative /= vectors;
    shares.vectors /= texels;
    shares.soft /= MAX(texels - shares.clear, 1);
    shares.clear /= texels;
    /* Faint texels speak only where there are next to no clear ones to ask. */
    const Hidden *hidden = tally->clear.texels * 50 > tally->faint.texels ? &tally->clear : &tally->faint;
    if (hidden == &tally->clear && tally->remote.texels * 4 > tally->clear.texels)
        hidden = &tally->remote;
    shares.hidden_detail =
        (double)MAX(hidden->tinted - hidden->commonest, hidden->patterned) / MAX(hidden->texels, 1);
    return shares;
}

MsTraits ms_sample_traits(const MsImage *plain, const ArrangeParams *arrangement)
{
    plain = plain->sketch ? plain->sketch : plain;
    const MsShape *shape = &plain->shape;
    guint64 area = (guint64)shape->width * (guint64)shape->height,
            texels = area * (guint64)ms_shape_slices(shape, 0), count = MIN(texels, SAMPLES);
    Tally tally = {.sums = {.grey = TRUE, .no_blue = TRUE}};
    MsPlane *plane = NULL;
    int rows = 0;
    for (guint64 i = 0; i < count; i++) {
        /* One texel from each equal stretch, at a scattered place, so that no pattern lines up with it. */
        guint64 start = i * texels / count, length = (i + 1) * texels / count - start;
        guint64 index = start + ((guint32)(i * 0x9e3779b1u) * length >> 32);
        if (plane != plain->planes->pdata[index / area]) {
            plane = plain->planes->pdata[index / area];
            rows = ms_plane_rows(plane);
        }
        int x = (int)(index % (guint64)shape->width), y = (int)(index % area / (guint64)shape->width);
        if (y < rows)
            tally_texel(&tally, plane, rows, x, y, arrangement);
    }
    return shares_of(&tally);
}
