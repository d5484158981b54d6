#include "core/prepare/combine.h"

#include "core/base/error.h"
#include "core/prepare/analysis.h"
#include "core/prepare/arrange.h"
#include "core/prepare/resample.h"
#include "core/prepare/scan.h"

#define COMBINE_COST 2
/* A standard deviation under which a channel holds only a lossy codec's noise. */
#define NEARLY_FLAT 0.01

static const char *const channel_labels[4] = {N_("Red"), N_("Green"), N_("Blue"), N_("Alpha")};

gboolean ms_feeds_keep_colour(const MsFeed feeds[4])
{
    for (int c = 0; c < 3; c++)
        if (g_strcmp0(feeds[c].path, feeds[0].path) != 0 ||
            (feeds[c].path && feeds[c].channel != c && feeds[c].channel != MS_ANY_CHANNEL))
            return FALSE;
    return TRUE;
}

static const MsSource *piece_named(const MsSource *pieces, int count, const char *path)
{
    for (int i = 0; i < count && path; i++)
        if (g_str_equal(pieces[i].name, path))
            return &pieces[i];
    return NULL;
}

/* Grey is in red. Otherwise the map is the only channel that varies, as where glTF has roughness in green.
 * A mask may also be the alpha of a flat picture or, for alpha, of a coloured one. */
static int channel_with_map(const MsSource *piece, gboolean for_alpha, MsImage *whole, MsPool *pool)
{
    ArrangeParams as_stored = ms_arrangement("");
    MsTraits sample = ms_sample_traits(piece->image, &as_stored);
    int varying = 0, last = 0;
    for (int c = 0; c < 3; c++) {
        varying += sample.spread[c] > NEARLY_FLAT;
        last = sample.spread[c] > NEARLY_FLAT ? c : last;
    }
    MsScan scan =
        piece->image->channels & MS_ALPHA ? ms_scan(piece->image, &as_stored, FALSE, pool) : (MsScan){0};
    gboolean has_alpha = scan.some_not_opaque && scan.some_visible;
    if (has_alpha &&
        (varying == 0 ? for_alpha || sample.extreme[0] > 0.99 : for_alpha && sample.tinted >= MS_NEARLY_GREY))
        return 3;
    if (has_alpha)
        ms_image_add_problem(whole, _("the alpha of %s was left out"), piece->name);
    if (sample.tinted < MS_NEARLY_GREY || (piece->image->channels & MS_RGB) == MS_RED)
        return 0;
    if (varying != 1)
        ms_image_add_problem(whole, _("%s is not grey, and only its red was taken"), piece->name);
    return varying == 1 ? last : 0;
}

static void tell_feed(MsImage *whole, int c, const MsSource *piece, int from, const MsFeed *feed)
{
    gboolean invert = feed->invert;
    char key[2] = {"rgba"[c]};
    if (!piece) {
        ms_image_add_fact(whole, key, _(channel_labels[c]), "%d", invert ? 1 : 0);
        return;
    }
    g_autofree char *name = g_filename_display_basename(piece->name);
    gboolean grey = from == 0 && feed->channel == MS_ANY_CHANNEL;
    g_autofree char *source =
        grey ? g_strdup(name) : g_strdup_printf("%s (%s)", name, _(channel_labels[from]));
    ms_image_add_fact(whole, key, _(channel_labels[c]), invert ? _("%s, inverted") : "%s", source);
    if (from == 3 && !(piece->image->channels & MS_ALPHA))
        ms_image_add_problem(whole, _("%s has no alpha, so 1 was taken for it"), piece->name);
}

/* The piece at the size of the whole. `is_picture` if its colour stays a colour. */
static MsImage *fitted(MsRun *run, const MsSource *piece, gboolean is_picture, MsImage *whole, GError **error)
{
    const MsShape *own = &piece->image->shape, *wanted = &whole->shape;
    gboolean floats = own->format->sample == MS_SAMPLE_F32,
             resized = own->width != wanted->width || own->height != wanted->height;
    MsRole named = ms_name_hint(piece->name).role;
    gboolean colour = is_picture && (named == MS_ROLE_AUTO || named == MS_ROLE_COLOR);
    ArrangeParams params = ms_arrangement("");
    if (colour && piece->image->associated && piece->image->channels & MS_ALPHA)
        params.steps = ARRANGE_STRAIGHTEN;
    if (floats && (resized || params.steps))
        params.steps |= ARRANGE_REPAIR | ARRANGE_SIGNED;
    if (resized) {
        gboolean stretched = (gint64)own->width * wanted->height != (gint64)own->height * wanted->width;
        ms_tell(whole->findings, stretched ? MS_NOTICE_LOSS : MS_NOTICE_REMARK,
                _("%s was resampled from %dx%d to %dx%d, to match the other maps"), piece->name, own->width,
                own->height, wanted->width, wanted->height);
    }
    g_autoptr(MsImage) top = ms_image_level(piece->image, 0);
    g_autoptr(MsImage) sound = ms_arrange(run, top, &params, error);
    /* A sharp filter would carry a map that has no sign below zero. */
    MsFiltering how = {piece->image->is_signed ? MEANS_SIGNED : colour && !floats ? MEANS_SRGB : 0};
    return sound ? ms_resize(run, sound, wanted->width, wanted->height, &how, error) : NULL;
}

static MsImage *new_whole(const MsSource *pieces, int count, const MsFeed feeds[4], GError **error)
{
    MsShape shape = {0};
    MsSample sample = MS_SAMPLE_U8;
    gboolean lossy = FALSE;
    for (const MsSource *piece = pieces; piece < pieces + count; piece++) {
        const MsShape *own = &piece->image->shape;
        if (ms_shape_slices(own, 0) > 1) {
            ms_fail_as(error, MS_ERROR_REFUSED, MS_NOTICE_SEVERAL_SLICES,
                       _("%s has several faces or layers, and a channel takes one picture"), piece->name);
            return NULL;
        }
        shape.width = MAX(shape.width, own->width);
        shape.height = MAX(shape.height, own->height);
        sample = MAX(sample, own->format->sample);
        lossy |= piece->image->lossy;
    }
    const MsSource *picture = ms_feeds_keep_colour(feeds) ? piece_named(pieces, count, feeds[0].path) : NULL;
    /* Floats would have its sRGB taken for light. */
    if (ms_feeds_keep_colour(feeds) && !(picture && picture->image->shape.format->sample == MS_SAMPLE_F32))
        sample = MIN(sample, MS_SAMPLE_U16);
    shape.format = ms_format_plain(sample);
    MsImage *whole = ms_image_new(shape, error);
    if (!whole)
        return NULL;
    if (picture)
        ms_image_copy_meaning(whole, picture->image);
    whole->associated = FALSE;
    whole->packed |= !ms_feeds_keep_colour(feeds);
    whole->lossy = lossy;
    whole->channels = feeds[3].path || !feeds[3].invert ? MS_RGBA : MS_RGB;
    return whole;
}

MsImage *ms_combine_channels(const MsSource *pieces, int count, const MsFeed feeds[4],
                             const MsContext *context, GError **error)
{
    g_autoptr(MsImage) whole = new_whole(pieces, count, feeds, error);
    if (!whole)
        return NULL;
    gboolean keeps_colour = ms_feeds_keep_colour(feeds);
    g_autoptr(MsRun) run = ms_quiet_run_new(context);
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)ms_image_unref);
    for (const MsSource *piece = pieces; piece < pieces + count; piece++) {
        MsImage *image =
            fitted(run, piece, keeps_colour && g_strcmp0(piece->name, feeds[0].path) == 0, whole, error);
        if (!image)
            return NULL;
        g_ptr_array_add(images, image);
    }
    ArrangeParams params = ms_arrangement("0000");
    MsPass pass = {"combine_channels", .out = {{ms_image_plane(whole, 0, 0)}}, MS_PARAMS(params),
                   .cost = COMBINE_COST};
    for (int c = 0; c < 4; c++) {
        const MsSource *piece = piece_named(pieces, count, feeds[c].path);
        if (piece) {
            pass.in[c].plane = ms_image_plane(images->pdata[piece - pieces], 0, 0);
            params.from[c] = feeds[c].channel != MS_ANY_CHANNEL ? feeds[c].channel
                             : keeps_colour && c < 3
                                 ? c
                                 : channel_with_map(piece, c == 3, whole, ms_devices_pool(context->devices));
        }
        params.invert |= feeds[c].invert ? 1 << c : 0;
        if (whole->channels >> c & 1)
            tell_feed(whole, c, piece, params.from[c], &feeds[c]);
    }
    ms_run_add(run, &pass);
    return ms_run_result(run, g_steal_pointer(&whole), error);
}
