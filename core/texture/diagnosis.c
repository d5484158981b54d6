#include "core/texture/diagnosis.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/measure/coverage.h"
#include "core/prepare/prepare.h"
#include "core/target/suit.h"

/* Decoded at a time. */
#define SLAB_TEXELS (1 << 22)
/* Some encoders leave opaque alpha a few steps short. */
#define NEARLY_OPAQUE (250.0 / 255)
/* Up to this many texels, neither mips nor blocks are worth a word. */
#define TINY_TEXELS 64

typedef struct {
    const MsImage *image;
    const MsContainer *container;
    MsShape stored;
    MsAnalysis analysis;
    GArray *faults;
} Patient;

const char *ms_fault_name(MsFaultKind kind)
{
    static const char *const names[] = {"srgb-data",    "no-mips", "uncompressed",
                                        "unused-alpha", "sides",   "target"};
    return names[kind];
}

static void clear_fault(gpointer data)
{
    MsFault *fault = data;
    g_free(fault->text);
    g_free(fault->cost);
}

static void add(const Patient *patient, MsFault fault)
{
    g_array_append_val(patient->faults, fault);
}

static int rows_a_slab(const MsShape *shape)
{
    return MAX(SLAB_TEXELS / shape->width / shape->format->block_height, 1);
}

/* Rows of blocks of one slice of the top level, from `first` on, as a plain picture. */
static MsImage *decode_slab(const MsImage *image, int slice, int first, const MsContext *context,
                            GError **error)
{
    MsPlane *whole = ms_image_plane(image, 0, slice);
    int rows = MIN(rows_a_slab(&image->shape), whole->height - first),
        step = image->shape.format->block_height;
    g_autoptr(MsPlane) part =
        ms_plane_new_for_data(whole->width, rows, whole->texel_size, whole->pitch, ms_plane_row(whole, first),
                              (GDestroyNotify)ms_plane_unref, ms_plane_ref(whole));
    MsShape shape = {image->shape.format, image->shape.width,
                     MIN(rows * step, image->shape.height - first * step)};
    g_autoptr(MsImage) slab = ms_image_share(image, shape, &part);
    return ms_unpack_now(context, slab, error);
}

static gboolean analyse(Patient *patient, const MsSource *file, const MsContext *context, GError **error)
{
    const MsShape *shape = &file->image->shape;
    int middle = MAX(ms_shape_rows(shape, 0) - rows_a_slab(shape), 0) / 2;
    g_autoptr(MsImage) plain = file->image->sketch ? ms_unpack_now(context, file->image, error)
                                                   : decode_slab(file->image, 0, middle, context, error);
    if (plain)
        patient->analysis =
            ms_analyse(plain, file->name, &MS_RECIPE_DEFAULT.prepare, ms_devices_pool(context->devices));
    return plain != NULL;
}

static void check_tag(const Patient *patient)
{
    MsRole role = patient->analysis.role;
    if (patient->image->space != MS_SPACE_SRGB || ms_role_is_colour(role))
        return;
    gboolean normal = role == MS_ROLE_NORMAL;
    add(patient, (MsFault){MS_FAULT_SRGB_DATA,
                           .text = g_strdup_printf(normal ? _("it is a normal map (%s), but is tagged sRGB")
                                                          : _("it is data (%s), but is tagged sRGB"),
                                                   patient->analysis.reason),
                           .cost = g_strdup(normal ? _("flat surfaces are lit as if they leaned by 39°")
                                                   : _("a shader reads 0.5 as 0.21")),
                           .key = "role", .value = ms_role_name(role)});
}

static gboolean some_wants_mips(MsTargets targets)
{
    for (const MsTarget *target = NULL; (target = ms_targets_next(targets, target));)
        if (ms_target_container(target, NULL)->mips && !ms_target_recipe(target).prepare.no_mips)
            return TRUE;
    return !targets;
}

static void check_mips(const Patient *patient)
{
    MsShape chain = patient->stored;
    chain.levels = ms_full_levels(MAX(chain.width, chain.depth), chain.height);
    if (patient->stored.levels > 1)
        return;
    g_autofree char *more = ms_size_text(ms_shape_size(&chain) - ms_shape_size(&patient->stored));
    add(patient,
        (MsFault){
            MS_FAULT_NO_MIPS, .text = g_strdup(_("it has no mips")),
            .cost = g_strdup_printf(
                _("wherever it is drawn smaller, it shimmers and draws slowly; mips would add %s"), more),
            .key = "new-mips", .value = "true"});
}

/* Takes the text. */
static void add_waste(const Patient *patient, MsFaultKind kind, char *text, const MsFormat *better)
{
    MsShape mended = patient->stored;
    mended.format = better;
    guint64 now = ms_shape_size(&patient->stored), then = ms_shape_size(&mended);
    gboolean suits = kind == MS_FAULT_UNCOMPRESSED || ms_role_is_colour(patient->analysis.role);
    g_autofree char *before = ms_size_text(now), *after = ms_size_text(then);
    add(patient, (MsFault){kind, NULL, text,
                           g_strdup_printf(_("it takes %s of GPU memory, where %s would take %s"), before,
                                           better->label, after),
                           now - then, suits ? "format" : NULL, suits ? better->name : NULL});
}

static void check_compression(const Patient *patient, const MsTarget *target)
{
    const MsFormat *own = patient->stored.format;
    const MsContainer *container = ms_target_loads(target, patient->container, NULL)
                                       ? patient->container
                                       : ms_target_container(target, NULL);
    g_autoptr(GPtrArray) formats = ms_rank_formats(target, container, &patient->analysis, NULL);
    for (guint i = 0; formats && i < formats->len && !ms_format_is_compressed(own); i++) {
        const MsFormat *usual = formats->pdata[i];
        if (!ms_target_loads(target, container, usual))
            continue;
        MsShape mended = patient->stored;
        mended.format = usual;
        if (ms_format_is_compressed(usual) && ms_shape_size(&mended) < ms_shape_size(&patient->stored))
            add_waste(patient, MS_FAULT_UNCOMPRESSED,
                      g_strdup_printf(_("it is not compressed (%s)"), own->label), usual);
        return;
    }
}

/* Only every texel can show that alpha is unused, so a sketch cannot. */
static gboolean check_alpha(const Patient *patient, const MsContext *context, GError **error)
{
    const MsImage *image = patient->image;
    const MsFormat *opaque = ms_format_without_alpha(patient->stored.format);
    if (!opaque || image->swizzle[0] || image->sketch)
        return TRUE;
    for (int slice = 0; slice < ms_shape_slices(&image->shape, 0); slice++) {
        for (int row = 0; row < ms_shape_rows(&image->shape, 0); row += rows_a_slab(&image->shape)) {
            g_autoptr(MsImage) slab = decode_slab(image, slice, row, context, error);
            g_autoptr(MsRun) run = ms_quiet_run_new(context);
            double covered = 0;
            if (!slab || !ms_alpha_coverage(run, slab, NEARLY_OPAQUE, (MsRegion){0}, &covered, error))
                return FALSE;
            if (covered < 1)
                return TRUE;
        }
    }
    add_waste(patient, MS_FAULT_UNUSED_ALPHA, g_strdup(_("its alpha is never used: every texel is opaque")),
              opaque);
    return TRUE;
}

static gboolean has_dx10_header(const MsImage *image)
{
    for (guint i = 0; i < image->facts->len; i++) {
        const MsFact *fact = image->facts->pdata[i];
        if (g_str_equal(fact->key, "header") && g_str_equal(fact->value, "DX10"))
            return TRUE;
    }
    return FALSE;
}

/* What the target has against the file, had it that shape, as notices. Gives whether it would load. */
static gboolean hear_target(const Patient *patient, const MsTarget *target, MsShape shape, GArray *complaints)
{
    MsTextureFile file = ms_texture_file_for(
        patient->image, &(MsWriting){patient->container, {.dx10 = has_dx10_header(patient->image)}});
    file.shape = shape;
    MsTextureFile fitted = file;
    g_autoptr(GError) refusal = NULL;
    g_autoptr(GArray) notices = ms_notices_new();
    if (!ms_target_fit(target, &fitted, FALSE, patient->analysis.role, notices, &refusal)) {
        ms_tell(complaints, MS_NOTICE_LOSS, "%s", refusal->message);
        return FALSE;
    }
    if (fitted.writing.options.dx10 != file.writing.options.dx10 || fitted.space != file.space ||
        fitted.premultiplied != file.premultiplied) {
        ms_tell(complaints, MS_NOTICE_LOSS,
                _("%s does not load this file’s header; convert it for that target"), _(target->label));
        return FALSE;
    }
    ms_tell_all(complaints, notices);
    return TRUE;
}

static gboolean has_text(const GArray *notices, const char *text)
{
    for (guint i = 0; i < notices->len; i++)
        if (g_str_equal(g_array_index(notices, MsNotice, i).text, text))
            return TRUE;
    return FALSE;
}

/* A complaint is about the sides if whole blocks would end it. */
static void check_target(const Patient *patient, const MsTarget *target, gboolean chosen)
{
    MsShape whole = patient->stored;
    whole.width = ms_shape_columns(&whole, 0) * whole.format->block_width;
    whole.height = ms_shape_rows(&whole, 0) * whole.format->block_height;
    g_autoptr(GArray) complaints = ms_notices_new(), left = ms_notices_new();
    gboolean loads = hear_target(patient, target, patient->stored, complaints);
    hear_target(patient, target, whole, left);
    for (guint i = 0; i < complaints->len; i++) {
        const char *text = g_array_index(complaints, MsNotice, i).text;
        gboolean sides = !has_text(left, text), fours = whole.format->block_width == 4;
        const char *cost = !loads  ? _("it will not load there")
                           : sides ? _("it will not load everywhere")
                                   : _("it may be drawn wrongly there");
        if (sides || chosen)
            add(patient, (MsFault){sides ? MS_FAULT_SIDES : MS_FAULT_TARGET, target, g_strdup(text),
                                   g_strdup(cost), .key = sides && fours ? "resize" : NULL,
                                   .value = sides && fours ? "multiple-of-4" : NULL});
    }
}

/* The first that loads such files; or NULL. */
static const MsTarget *evident_target(const Patient *patient)
{
    for (const MsTarget *target = ms_targets; target->name; target++)
        if (ms_target_loads(target, patient->container, patient->stored.format))
            return target;
    return NULL;
}

GArray *ms_diagnose(const MsSource *file, MsTargets targets, const MsContext *context, GError **error)
{
    const MsImage *image = file->image;
    g_autoptr(GArray) faults = g_array_new(FALSE, FALSE, sizeof(MsFault));
    g_array_set_clear_func(faults, clear_fault);
    Patient patient = {image, ms_container_of(image), ms_image_stored_shape(image), .faults = faults};
    if (!patient.container)
        return g_steal_pointer(&faults);
    if (!analyse(&patient, file, context, error))
        return NULL;
    check_tag(&patient);
    if ((gint64)image->shape.width * image->shape.height > TINY_TEXELS) {
        if (some_wants_mips(targets))
            check_mips(&patient);
        check_compression(&patient, ms_targets_next(targets, NULL));
    }
    if (!check_alpha(&patient, context, error))
        return NULL;
    MsTargets judges = targets ? targets : ms_target_bit(evident_target(&patient));
    for (const MsTarget *target = NULL; (target = ms_targets_next(judges, target));)
        check_target(&patient, target, targets != 0);
    return g_steal_pointer(&faults);
}
