/* Cells of 8x8 texels are sampled, and the flat ones passed over, so that canvas changes nothing. Each of the
 * rest may be
 *
 *   blocky   a few colours in runs, which meet with no blend between them: pixel art
 *   inked    a flat ground, and one far colour blended into it: a glyph, or an icon's outline
 *   gentle   small steps with no grain to hide them: a gradient
 *
 * and the kind goes by their shares. The limits were set on 800 textures from four engines' examples. It is
 * all integers, so every machine agrees. */
#include "core/prepare/kind.h"

#include "core/base/error.h"
#include "core/prepare/words.h"

#define SIDE 8
/* Cells overlap, or art that was enlarged eight times would seem flat. */
#define PITCH (SIDE - 1)
#define TEXELS (SIDE * SIDE)
#define PAIRS (2 * SIDE * (SIDE - 1))
#define MOST_CELLS 2048
/* Enough cells of detail to judge by. */
#define ENOUGH_CELLS 384
#define PALETTE_SLOTS 1024
#define FEW_COLOURS 64
#define LARGEST_SPRITE 384
/* In 8-bit steps. */
#define SMALL_STEP 2
#define INK_CONTRAST 40
#define GROUND_NOISE 4
#define OFF_LINE 14

typedef struct {
    int detail, blocky, inked, gentle;
    int clean;       /* any of those three */
    int edged;       /* with the contrast of ink */
    int translucent; /* in part */
    int colours;
    guint32 palette[PALETTE_SLOTS];
} Census;

static int channel(guint32 texel, int c)
{
    return (int)(texel >> 8 * c & 255);
}

static int distance(guint32 a, guint32 b)
{
    int most = 0;
    for (int c = 0; c < 4; c++)
        most = MAX(most, ABS(channel(a, c) - channel(b, c)));
    return most;
}

/* As it shows over black, with its alpha. */
static guint32 shown_at(const MsPlane *plane, int x, int y, gboolean opacity)
{
    const guint8 *bytes =
        ms_plane_row(plane, MIN(y, plane->height - 1)) + MIN(x, plane->width - 1) * plane->texel_size;
    guint32 samples[4], texel = 0;
    for (int c = 0; c < 4; c++)
        samples[c] = plane->texel_size == 4 ? bytes[c] : ((const guint16 *)(gconstpointer)bytes)[c] >> 8;
    for (int c = 0; c < 4; c++)
        texel |= (c < 3 && opacity ? (samples[c] * samples[3] + 127) / 255 : samples[c]) << 8 * c;
    return texel;
}

/* It stops counting at half its slots. */
static void note_colour(Census *census, guint32 texel)
{
    guint slot = texel * 0x9e3779b1u >> 22;
    while (census->palette[slot] && census->palette[slot] != texel)
        slot = (slot + 1) % PALETTE_SLOTS;
    if (texel && !census->palette[slot] && census->colours < PALETTE_SLOTS / 2) {
        census->palette[slot] = texel;
        census->colours++;
    }
}

/* Whether all but a few texels lie between the ground and the colour furthest from it. Counts the cell as
 * edged if that colour is far. */
static gboolean is_inked(Census *census, const guint32 *texels, guint32 ground)
{
    guint32 ink = ground;
    int contrast = 0, on_ground = 0, strays = 0, length = 0;
    for (int i = 0; i < TEXELS; i++) {
        int apart = distance(texels[i], ground);
        on_ground += apart <= GROUND_NOISE;
        ink = apart > contrast ? texels[i] : ink;
        contrast = MAX(contrast, apart);
    }
    census->edged += contrast >= INK_CONTRAST;
    if (contrast < INK_CONTRAST || on_ground < TEXELS / 4)
        return FALSE;
    for (int c = 0; c < 4; c++)
        length += (channel(ink, c) - channel(ground, c)) * (channel(ink, c) - channel(ground, c));
    for (int i = 0; i < TEXELS; i++) {
        gint64 along = 0, square = 0;
        for (int c = 0; c < 4; c++) {
            gint64 step = channel(texels[i], c) - channel(ground, c);
            along += step * (channel(ink, c) - channel(ground, c));
            square += step * step;
        }
        strays += (square - OFF_LINE * OFF_LINE) * length > along * along;
    }
    return strays <= TEXELS / 16;
}

/* Whether it slopes evenly, however steeply. */
static gboolean is_ramp(const guint32 *texels)
{
    int bends = 0;
    for (int i = 0; i < 2 * SIDE * (SIDE - 2) && bends <= PAIRS / 16; i++) {
        int line = i / 2 % SIDE, along = i / 2 / SIDE + 1, step = i % 2 ? SIDE : 1;
        const guint32 *at = texels + along * step + line * (SIDE / step);
        gboolean bent = FALSE;
        for (int c = 0; c < 4; c++)
            bent |= ABS(channel(at[-step], c) - 2 * channel(at[0], c) + channel(at[step], c)) > SMALL_STEP;
        bends += bent;
    }
    return bends <= PAIRS / 16;
}

static void count_cell(Census *census, const guint32 *texels)
{
    int equal = 0, small = 0, soft = 0, colours = 0, most = 0, counts[TEXELS];
    guint32 seen[TEXELS], ground = 0;
    for (int i = 0; i < 2 * TEXELS; i++) {
        int at = i / 2, next = at + (i % 2 ? SIDE : 1);
        if (next >= TEXELS || (i % 2 == 0 && next % SIDE == 0))
            continue;
        int step = texels[at] == texels[next] ? 0 : distance(texels[at], texels[next]);
        equal += step == 0;
        small += step > 0 && step <= SMALL_STEP;
    }
    if (equal == PAIRS)
        return;
    for (int i = 0; i < TEXELS; i++) {
        int n = 0;
        while (n < colours && seen[n] != texels[i])
            n++;
        if (n == colours) {
            seen[colours] = texels[i];
            counts[colours++] = 0;
            note_colour(census, texels[i]);
            soft |= channel(texels[i], 3) % 255 != 0;
        }
        ground = ++counts[n] > most ? texels[i] : ground;
        most = MAX(most, counts[n]);
    }
    int hard = PAIRS - equal - small;
    gboolean blocky = colours <= 8 && equal >= PAIRS / 4 && small <= hard / 8;
    gboolean inked = is_inked(census, texels, ground);
    gboolean gentle = !blocky && (hard <= PAIRS / 16 || is_ramp(texels));
    census->detail++;
    census->translucent += soft;
    census->blocky += blocky;
    census->inked += inked;
    census->gentle += gentle;
    census->clean += blocky || inked || gentle;
}

/* In an order that spreads any first few over the whole picture. */
static void take_census(Census *census, const MsImage *plain, gboolean opacity)
{
    guint64 columns = (guint64)(plain->shape.width + PITCH - 1) / PITCH,
            rows = (guint64)(plain->shape.height + PITCH - 1) / PITCH;
    guint64 cells = columns * rows * (guint64)ms_shape_slices(&plain->shape, 0);
    const guint64 prime = 2654435761u;
    for (guint64 n = 0; n < MIN(cells, MOST_CELLS) && census->detail < ENOUGH_CELLS; n++) {
        guint64 cell = n * prime % cells;
        const MsPlane *plane = ms_image_plane(plain, 0, (int)(cell / (columns * rows)));
        int left = (int)(cell % columns) * PITCH, top = (int)(cell / columns % rows) * PITCH;
        guint32 texels[TEXELS];
        for (int i = 0; i < TEXELS; i++)
            texels[i] = shown_at(plane, left + i % SIDE, top + i / SIDE, opacity);
        count_cell(census, texels);
    }
}

static gboolean has_share(int part, int whole, int percent)
{
    return part > 0 && 100 * part >= percent * whole;
}

/* A painted atlas that was saved with a palette is blocky too, but has more colours. */
static gboolean is_pixel_art(const Census *census)
{
    if (has_share(census->translucent, census->detail, 25))
        return FALSE;
    return census->colours <= FEW_COLOURS
               ? has_share(census->blocky, census->detail, 40)
               : census->colours <= 2 * FEW_COLOURS && has_share(census->blocky, census->detail, 85);
}

/* Panel lines and wood grain pass for ink in places, so it takes more to convince in anything but a sprite.
 */
static gboolean is_lettering(const Census *census, gboolean is_sprite)
{
    if (has_share(census->blocky, census->detail, 85))
        return TRUE;
    return has_share(census->edged, census->detail, 12) &&
           has_share(census->inked, census->edged, is_sprite ? 40 : 50) &&
           has_share(census->clean, census->detail, is_sprite ? 30 : 55);
}

static MsKindGuess guess_from_name(const char *name, MsRole role, gboolean of_material)
{
    const struct {
        MsKind kind;
        gboolean in_data; /* it holds for a mask or other data too */
        const char *const *words;
    } vocabulary[] = {
        {MS_KIND_LOOKUP, TRUE, WORDS("lut", "luts", "palette")},
        {MS_KIND_PIXEL_ART, FALSE, WORDS("pixelart")},
        {MS_KIND_LETTERING, TRUE, WORDS("font", "fonts", "glyph", "glyphs", "msdf")},
        {MS_KIND_LETTERING, FALSE,
         WORDS("ui", "gui", "hud", "icon", "icons", "button", "buttons", "btn", "text", "label", "logo",
               "cursor", "crosshair")},
    };
    g_autoptr(GArray) list = name ? ms_words_of(name) : NULL;
    for (gsize row = 0; list && role != MS_ROLE_NORMAL && row < G_N_ELEMENTS(vocabulary); row++) {
        if (!vocabulary[row].in_data && (of_material || role == MS_ROLE_DATA))
            continue;
        const MsWord *words = (const MsWord *)list->data;
        for (guint i = 0; i < list->len; i++) {
            gboolean two = i + 1 < list->len && g_str_equal(words[i].text, "pixel");
            g_autofree char *word = g_strconcat(words[i].text, two ? words[i + 1].text : "", NULL);
            if (!g_strv_contains(vocabulary[row].words, word))
                continue;
            g_autofree char *reason = g_strdup_printf(_("the name has “%s”"), word);
            return (MsKindGuess){vocabulary[row].kind, g_intern_string(reason)};
        }
    }
    return (MsKindGuess){MS_KIND_AUTO};
}

/* `button_albedo` is a thing in the world, where `button_color` need not be. */
static gboolean is_of_material(const char *name)
{
    MsNameHint hint = ms_name_hint(name);
    if (hint.role != MS_ROLE_COLOR || hint.weight != MS_HINT_SURE)
        return FALSE;
    g_autofree char *file = g_path_get_basename(name), *lower = g_ascii_strdown(file, -1);
    return !g_str_has_prefix(hint.word, "colo") || strstr(lower, "base");
}

MsKindGuess ms_guess_kind(const MsImage *plain, const char *name, const MsAnalysis *analysis)
{
    gboolean of_material = is_of_material(name);
    MsKindGuess named = guess_from_name(name, analysis->role, of_material);
    if (named.kind != MS_KIND_AUTO)
        return named;
    if (!ms_role_is_colour(analysis->role) || plain->shape.format->sample == MS_SAMPLE_F32)
        return (MsKindGuess){MS_KIND_SURFACE, _("nothing suggests another kind")};

    Census census = {0};
    take_census(&census, plain->sketch ? plain->sketch : plain, analysis->alpha_is_opacity);
    gboolean small = MAX(plain->shape.width, plain->shape.height) <= LARGEST_SPRITE;
    if ((small || !of_material) && is_pixel_art(&census))
        return (MsKindGuess){MS_KIND_PIXEL_ART, _("it has few colours, which meet with no blend")};
    if (!of_material && is_lettering(&census, small && analysis->alpha_is_opacity))
        return (MsKindGuess){MS_KIND_LETTERING, _("its detail is sharp outlines on flat ground")};
    if (has_share(census.gentle, census.detail, 60))
        return (MsKindGuess){MS_KIND_SMOOTH, _("it is mostly gradients, with no grain to hide banding")};
    return (MsKindGuess){MS_KIND_SURFACE, _("nothing suggests another kind")};
}
