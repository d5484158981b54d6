#include "core/texture/plan.h"

#include "core/base/error.h"
#include "core/container/peek.h"
#include "core/target/suit.h"
#include "core/texture/copy.h"

MsPreparing ms_plan_preparing(const MsRecipe *recipe)
{
    MsPreparing preparing = recipe->prepare;
    preparing.no_mips |= recipe->write.container && !recipe->write.container->mips;
    return preparing;
}

static MsShape shape_by(const MsRecipe *recipe, const MsImage *source)
{
    MsPreparing preparing = ms_plan_preparing(recipe);
    return ms_prepared_shape(&preparing, &source->shape, recipe->encode.format);
}

MsTextureFile ms_plan_file(const MsRecipe *recipe, const MsPrepared *prepared)
{
    return (MsTextureFile){recipe->write, shape_by(recipe, prepared->source.image),
                           ms_role_space(prepared->analysis.role),
                           recipe->prepare.premultiply && prepared->analysis.alpha != MS_ALPHA_OPAQUE};
}

/* Moves the recipe to a container that the target loads the file from, and the way up that it needs there. */
static gboolean aim(MsRecipe *recipe, const MsRequest *request, MsTextureFile file, GError **error)
{
    if (!ms_target_fit(request->target, &file, !request->container_is_set, MS_ROLE_AUTO, NULL, error))
        return FALSE;
    recipe->write.container = file.writing.container;
    if (request->target && !request->flip_is_set)
        recipe->prepare.flip_y = ms_target_needs_flip(request->target, recipe->write.container, &file.shape);
    return TRUE;
}

/* Whether the target wants this source's green inverted, given which way it points. */
static gboolean inverts_green(const MsRequest *request, const MsSource *source, MsGreen green)
{
    const MsPreparing *asked = &request->recipe.prepare;
    gboolean in_users_hands = asked->invert & MS_GREEN || (request->invert_is_set && !asked->invert) ||
                              (asked->swizzle[0] && asked->swizzle[1] != 'g');
    /* A texture of ours keeps its source's name, though its green may have been inverted already. */
    return request->target && request->target->green_up && green == MS_GREEN_DOWN && !in_users_hands &&
           (!ms_container_for_path(source->name) || ms_texture_is_foreign(source->name));
}

static MsTextureFile copied_file(const MsRecipe *recipe, const MsImage *source)
{
    MsTextureFile file = ms_texture_file_for(source, &recipe->write);
    file.shape = shape_by(recipe, source);
    file.bottom_up &= !recipe->prepare.flip_y;
    if (recipe->prepare.role != MS_ROLE_AUTO)
        file.space = ms_role_space(recipe->prepare.role);
    return file;
}

/* A mark of premultiplied colour is left out only for someone who asked for such colour. */
gboolean ms_plan_loads_copy(const MsTarget *target, const MsImage *source, const MsRecipe *recipe)
{
    MsTextureFile file = copied_file(recipe, source);
    return !target || (ms_target_fit(target, &file, FALSE, MS_ROLE_AUTO, NULL, NULL) &&
                       (file.premultiplied == source->premultiplied || recipe->prepare.premultiply));
}

gboolean ms_plan_copy(const MsRequest *request, const MsSource *source, MsRecipe *recipe)
{
    const MsFormat *own = source->image->shape.format;
    *recipe = request->recipe;
    if (!recipe->encode.format && recipe->write.container && ms_format_is_compressed(own) &&
        ms_target_loads(request->target, recipe->write.container, own))
        recipe->encode.format = own;
    if (!recipe->encode.format || inverts_green(request, source, ms_name_hint(source->name).green))
        return FALSE;
    return aim(recipe, request, copied_file(recipe, source->image), NULL) &&
           ms_can_copy(source->image, recipe) && ms_plan_loads_copy(request->target, source->image, recipe);
}

static GPtrArray *formats_to_try(const MsRequest *request, const MsAnalysis *analysis, GError **error)
{
    const MsRecipe *recipe = &request->recipe;
    if (!recipe->encode.format)
        return (recipe->choose.pick ? ms_rank_formats : ms_offer_formats)(
            request->target, recipe->write.container, analysis, error);
    GPtrArray *formats = g_ptr_array_new();
    g_ptr_array_add(formats, (gpointer)ms_format_for(recipe->encode.format, analysis));
    return formats;
}

static gboolean is_known(const MsRequest *request, const MsFormat *format)
{
    const MsContainer *container = request->container_is_set ? request->recipe.write.container
                                                             : ms_target_container(request->target, format);
    return request->recipe.encode.format || !request->target ||
           ms_target_loads(request->target, container, format);
}

/* Where the memory is equal, ETC1S is much the smaller download. */
static int by_size(gconstpointer a, gconstpointer b)
{
    const MsFormat *one = ((const MsRecipe *)a)->encode.format, *other = ((const MsRecipe *)b)->encode.format;
    double first = ms_format_bits_per_texel(one), second = ms_format_bits_per_texel(other);
    if (first != second)
        return (first > second) - (first < second);
    return (other->payload == MS_PAYLOAD_ETC1S) - (one->payload == MS_PAYLOAD_ETC1S);
}

GArray *ms_plan_encodings(const MsRequest *request, const MsPrepared *prepared, GArray *notices,
                          GError **error)
{
    const MsAnalysis *analysis = &prepared->analysis;
    g_autoptr(GPtrArray) formats = formats_to_try(request, analysis, error);
    if (!formats)
        return NULL;
    MsRecipe base = request->recipe;
    if (inverts_green(request, &prepared->source, analysis->green))
        base.prepare.invert |= MS_GREEN;
    MsShape shape = shape_by(&base, prepared->source.image);
    if (ms_target_resizes(request->target) && (shape.width | shape.height) % 4 != 0 && !base.prepare.resize)
        base.prepare.resize = MS_FIT_FOUR;
    g_autoptr(GArray) recipes = g_array_new(FALSE, FALSE, sizeof(MsRecipe));
    g_autoptr(GError) refusal = NULL;
    gboolean picks = base.choose.pick, has_plain = FALSE;
    for (guint i = 0; i < formats->len && (recipes->len == 0 || picks || request->min_psnr > 0); i++) {
        const MsRecipe *first = recipes->len > 0 ? &g_array_index(recipes, MsRecipe, 0) : NULL;
        MsRecipe recipe = base;
        const MsFormat *format = recipe.encode.format = formats->pdata[i];
        gboolean plain = !ms_format_is_compressed(format);
        if (!is_known(request, format) || (first && plain && (!picks || has_plain)) ||
            !aim(&recipe, request, ms_plan_file(&recipe, prepared), refusal ? NULL : &refusal) ||
            (first && recipe.write.container != first->write.container))
            continue;
        has_plain |= plain;
        if (refusal && plain && !first)
            ms_tell(notices, MAX(ms_error_kind(refusal), MS_NOTICE_LOSS), _("it is not compressed: %s"),
                    refusal->message);
        recipe.encode.untagged = recipe.write.container && recipe.write.container->untagged;
        g_array_append_val(recipes, recipe);
    }
    if (recipes->len == 0 && refusal)
        g_propagate_error(error, g_steal_pointer(&refusal));
    else if (recipes->len == 0)
        ms_refuse_offers(request->target, base.write.container, analysis, error);
    g_array_sort(recipes, by_size);
    return recipes->len > 0 ? g_steal_pointer(&recipes) : NULL;
}

static void report_portion(double fraction, gpointer data)
{
    const MsPortion *portion = data;
    if (portion->outer->progress)
        portion->outer->progress((portion->index + fraction) / portion->count, portion->outer->user_data);
}

MsContext ms_portion_context(MsPortion *portion)
{
    const MsContext *outer = portion->outer;
    return (MsContext){outer->devices, outer->cancellable, outer->timeline, report_portion, portion};
}
