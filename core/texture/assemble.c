#include "core/texture/assemble.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/texture/cube_sheet.h"

#define FACES 6

static const char *const axes[FACES] = {"+X", "-X", "+Y", "-Y", "+Z", "-Z"};

static gboolean is_hdr(const MsSource *piece)
{
    return piece->image->shape.format->sample == MS_SAMPLE_F32;
}

static gboolean check_match(const MsSource *piece, const MsSource *model, GError **error)
{
    const MsShape *shape = &piece->image->shape, *wanted = &model->image->shape;
    if (shape->depth > 1)
        return ms_fail(error, MS_ERROR_REFUSED, _("%s is a volume; export the slice that you need"),
                       piece->name);
    if (shape->width != wanted->width || shape->height != wanted->height)
        return ms_fail(error, MS_ERROR_REFUSED, _("%s is %dx%d but %s is %dx%d; give them all one size"),
                       piece->name, shape->width, shape->height, model->name, wanted->width, wanted->height);
    if (shape->faces != wanted->faces)
        return ms_fail(error, MS_ERROR_REFUSED, _("only one of %s and %s is a cubemap; give all of one kind"),
                       piece->name, model->name);
    if (is_hdr(piece) != is_hdr(model))
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("only one of %s and %s is HDR; save them all in one kind of file"), piece->name,
                       model->name);
    return TRUE;
}

static MsPlane *widened(const MsPlane *narrow, GError **error)
{
    g_autoptr(MsImage) image =
        ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_U16), narrow->width, narrow->height}, error);
    if (!image)
        return NULL;
    MsPlane *wide = ms_image_plane(image, 0, 0);
    for (int y = 0; y < narrow->height; y++) {
        const guint8 *from = ms_plane_row(narrow, y);
        guint16 *to = (guint16 *)ms_plane_row(wide, y);
        for (int i = 0; i < 4 * narrow->width; i++)
            to[i] = from[i] * 257;
    }
    return ms_plane_ref(wide);
}

static gboolean same_profile(const MsImage *a, const MsImage *b)
{
    return a->profile && b->profile ? g_bytes_equal(a->profile, b->profile) : a->profile == b->profile;
}

static gboolean same_colour_space(const MsImage *a, const MsImage *b)
{
    return a->space == b->space || a->space == MS_SPACE_UNKNOWN || b->space == MS_SPACE_UNKNOWN;
}

/* They are not applied yet, since data is never converted, and the role is not known. */
static void keep_each_profile(MsImage *whole, const MsSource *pieces, int count)
{
    g_clear_pointer(&whole->profile, g_bytes_unref);
    g_clear_pointer(&whole->profiles, g_ptr_array_unref);
    whole->profiles = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (int i = 0; i < count; i++) {
        for (int slice = 0; slice < ms_shape_slices(&pieces[i].image->shape, 0); slice++) {
            GBytes *profile = ms_image_profile(pieces[i].image, slice);
            g_ptr_array_add(whole->profiles, profile ? g_bytes_ref(profile) : NULL);
        }
    }
}

static void merge_meanings(MsImage *whole, const MsSource *pieces, int count)
{
    ms_image_copy_meaning(whole, pieces[0].image);
    gboolean one_profile = !pieces[0].image->profiles;
    for (int i = 1; i < count; i++) {
        const MsImage *image = pieces[i].image;
        one_profile &= !image->profiles && same_profile(image, pieces[0].image);
        whole->associated |= image->associated;
        /* Grey is red alone, so among other colours it stands for all three. */
        if ((whole->channels & MS_RGB) != (image->channels & MS_RGB))
            whole->channels |= MS_RGB;
        whole->channels |= image->channels;
        whole->lossy |= image->lossy;
        if (!same_colour_space(image, pieces[0].image))
            ms_image_add_problem(whole, _("%s has another colour space than %s, whose space is used for all"),
                                 pieces[i].name, pieces[0].name);
    }
    if (!one_profile)
        keep_each_profile(whole, pieces, count);
}

/* Mips are carried over only if all pieces have as many. */
static int common_levels(const MsSource *pieces, int count)
{
    for (int i = 1; i < count; i++)
        if (pieces[i].image->shape.levels != pieces[0].image->shape.levels)
            return 1;
    return pieces[0].image->shape.levels;
}

static void note_unused_mips(MsImage *whole, const MsSource *piece)
{
    if (piece->image->shape.levels > whole->shape.levels)
        ms_image_add_problem(whole, _("only the top level of %s is used"), piece->name);
}

static gboolean add_planes(GPtrArray *planes, const MsImage *image, int level, const MsFormat *format,
                           GError **error)
{
    for (int slice = 0; slice < ms_shape_slices(&image->shape, level); slice++) {
        MsPlane *plane = ms_image_plane(image, level, slice);
        plane = image->shape.format == format ? ms_plane_ref(plane) : widened(plane, error);
        if (!plane)
            return FALSE;
        g_ptr_array_add(planes, plane);
    }
    return TRUE;
}

/* EXR multiplies colour by alpha, and other files of floats do not. */
static gboolean check_alpha(const MsSource *pieces, int count, GError **error)
{
    const char *names[2] = {NULL};
    for (int i = 0; i < count; i++)
        if (pieces[i].image->channels & MS_ALPHA)
            names[pieces[i].image->associated ? 1 : 0] = pieces[i].name;
    return !names[0] || !names[1] ||
           ms_fail(error, MS_ERROR_REFUSED,
                   _("%s and %s store alpha in different ways; save them all in one kind of file"), names[0],
                   names[1]);
}

/* Every slice of every piece, grouped into layers of `faces`. */
static MsImage *stack(const MsSource *pieces, int count, int faces, GError **error)
{
    MsShape shape = {pieces[0].image->shape.format, pieces[0].image->shape.width,
                     pieces[0].image->shape.height, common_levels(pieces, count), faces};
    guint64 slices = 0;
    for (int i = 0; i < count; i++) {
        if (!check_match(&pieces[i], &pieces[0], error))
            return NULL;
        shape.format = ms_format_plain(MAX(shape.format->sample, pieces[i].image->shape.format->sample));
        slices += ms_shape_slices(&pieces[i].image->shape, 0);
    }
    if (!check_alpha(pieces, count, error) || !ms_check_size(shape.width, shape.height, slices, error))
        return NULL;
    shape.layers = (int)slices / faces;

    g_autoptr(GPtrArray) planes = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
    for (int level = 0; level < shape.levels; level++)
        for (int i = 0; i < count; i++)
            if (!add_planes(planes, pieces[i].image, level, shape.format, error))
                return NULL;
    MsImage *whole = ms_image_new_for_planes(shape, (MsPlane *const *)planes->pdata);
    merge_meanings(whole, pieces, count);
    for (int i = 0; i < count; i++)
        note_unused_mips(whole, &pieces[i]);
    return whole;
}

MsImage *ms_assemble_array(const MsSource *pieces, int count, GError **error)
{
    return stack(pieces, count, pieces[0].image->shape.faces, error);
}

// clang-format off
#define POSITIVE(axis) "(p|[+]|pos(itive)?[-_ ]?)" axis "|" axis "([+]|[-_ ]?p(os)?)"
#define NEGATIVE(axis) "(n|-|neg(ative)?[-_ ]?)" axis "|" axis "(-|[-_ ]?n(eg)?)"
// clang-format on
static const char *const axis_words[FACES] = {POSITIVE("x"), NEGATIVE("x"), POSITIVE("y"),
                                              NEGATIVE("y"), POSITIVE("z"), NEGATIVE("z")};
static const char *const side_words[FACES] = {"right", "left", "top|up", "bottom|down", "front", "back"};

/* The first face whose word ends the name, before any extension; or -1. */
static int face_named(const char *name, const char *const words[FACES])
{
    for (int face = 0; face < FACES; face++) {
        g_autofree char *pattern = g_strdup_printf("(%s)(\\.[[:alnum:]]+)?$", words[face]);
        if (g_regex_match_simple(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return face;
    }
    return -1;
}

/* Changes `ordered` only if each name tells a face of its own. */
static gboolean order_by_words(const MsSource *pieces, const char *const words[FACES],
                               MsSource ordered[FACES])
{
    MsSource found[FACES] = {0};
    for (int i = 0; i < FACES; i++) {
        int face = face_named(pieces[i].name, words);
        if (face < 0 || found[face].name)
            return FALSE;
        found[face] = pieces[i];
    }
    memcpy(ordered, found, sizeof found);
    return TRUE;
}

gboolean ms_names_tell_faces(char *const *paths)
{
    if (g_strv_length((char **)paths) != FACES)
        return FALSE;
    MsSource pieces[FACES], ordered[FACES];
    for (int i = 0; i < FACES; i++)
        pieces[i] = (MsSource){NULL, paths[i]};
    return order_by_words(pieces, axis_words, ordered) || order_by_words(pieces, side_words, ordered);
}

char *ms_name_without_face(const char *path)
{
    g_autoptr(GString) pattern = g_string_new("[-_. ]*?(");
    for (int face = 0; face < FACES; face++)
        g_string_append_printf(pattern, "%s%s|%s", face ? "|" : "", axis_words[face], side_words[face]);
    g_string_append(pattern, ")(?=\\.[[:alnum:]]+$)");
    g_autoptr(GRegex) regex = g_regex_new(pattern->str, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autofree char *base = g_path_get_basename(path), *folder = g_path_get_dirname(path);
    g_autofree char *rest = g_regex_replace_literal(regex, base, -1, 0, "", 0, NULL);
    g_autofree char *whole = ms_absolute_path(folder, NULL), *own = g_path_get_basename(whole);
    return g_strdup_printf("%.*s%s%s", (int)(g_strrstr(path, base) - path), path,
                           rest[0] != '.' ? ""
                           : whole[1]     ? own
                                          : "cubemap",
                           rest);
}

static gboolean is_alphabetical(const MsSource *pieces)
{
    for (int i = 1; i < FACES; i++)
        if (g_ascii_strcasecmp(pieces[i - 1].name, pieces[i].name) > 0)
            return FALSE;
    return TRUE;
}

static MsImage *from_faces(const MsSource *pieces, GError **error)
{
    MsSource ordered[FACES];
    memcpy(ordered, pieces, sizeof ordered);
    /* Engines disagree on which side is which, so those words yield to any order that a person chose. */
    if (!order_by_words(pieces, axis_words, ordered) && is_alphabetical(pieces))
        order_by_words(pieces, side_words, ordered);

    const MsShape *shape = &ordered[0].image->shape;
    if (shape->width != shape->height) {
        ms_fail(error, MS_ERROR_REFUSED, _("%s is %dx%d, but a cubemap's faces must be square; resize it"),
                ordered[0].name, shape->width, shape->height);
        return NULL;
    }
    MsImage *cubemap = stack(ordered, FACES, FACES, error);
    for (int face = 0; cubemap && face < FACES; face++) {
        g_autofree char *name = g_filename_display_basename(ordered[face].name);
        ms_image_add_fact(cubemap, axes[face], axes[face], "%s", name);
    }
    return cubemap;
}

static MsImage *from_sheet(const MsSource *piece, GError **error)
{
    const MsShape *shape = &piece->image->shape;
    if (!ms_is_sheet(shape)) {
        ms_fail(error, MS_ERROR_REFUSED,
                _("%s is %dx%d, which is no cross (4:3 or 3:4), strip (6:1 or 1:6) or panorama (2:1); give "
                  "six files"),
                piece->name, shape->width, shape->height);
        return NULL;
    }
    MsImage *cubemap = ms_cut_sheet(piece->image, error);
    if (cubemap)
        note_unused_mips(cubemap, piece);
    return cubemap;
}

MsImage *ms_assemble_cubemap(const MsSource *pieces, int count, GError **error)
{
    for (int i = 0; i < count; i++) {
        if (ms_shape_slices(&pieces[i].image->shape, 0) > 1) {
            ms_fail(error, MS_ERROR_REFUSED,
                    _("%s has several faces or layers already; give single pictures"), pieces[i].name);
            return NULL;
        }
    }
    return (count == FACES ? from_faces : from_sheet)(pieces, error);
}
