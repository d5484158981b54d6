#include "ui/inspect/parcel.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/folder.h"
#include "core/texture/save.h"

MsParcel *ms_parcel_new(MsDocument *document, MsVariant variant, const char *path)
{
    MsParcel *parcel = g_new(MsParcel, 1);
    *parcel = (MsParcel){g_object_ref(document), variant, g_strdup(path), g_filename_display_basename(path)};
    return parcel;
}

static void forget_plan(MsParcel *parcel)
{
    g_clear_pointer(&parcel->source.image, ms_image_unref);
    g_free((char *)g_steal_pointer(&parcel->source.name));
    g_clear_pointer(&parcel->candidate, ms_candidate_free);
    g_clear_pointer(&parcel->export, ms_export_free);
}

void ms_parcel_free(MsParcel *parcel)
{
    forget_plan(parcel);
    g_object_unref(parcel->document);
    g_free(parcel->path);
    g_free(parcel->name);
    g_free(parcel);
}

static gboolean settle(const MsParcel *parcel, MsVariant *variant)
{
    *variant = parcel->asked;
    return ms_document_is_prepared(parcel->document) &&
           (variant->format || !variant->target ||
            ms_document_get_shipped(parcel->document, variant->target, variant));
}

gboolean ms_parcel_can_plan(const MsParcel *parcel)
{
    MsVariant variant;
    return settle(parcel, &variant) || !ms_document_is_busy(parcel->document);
}

static MsOpened *file_of(const MsParcel *parcel)
{
    return parcel->variant.format ? parcel->document->source : parcel->document->rival;
}

/* The compared file is taken as it is stored. */
static gboolean plan_copy(MsParcel *parcel, MsWriting writing, GError **error)
{
    MsShape shape = parcel->source.image->shape;
    shape.levels = 1;
    parcel->request = (MsRequest){MS_RECIPE_DEFAULT};
    parcel->request.recipe.encode.format = shape.format->flags & MS_FORMAT_READ_ONLY ? NULL : shape.format;
    parcel->request.recipe.write = writing;
    parcel->candidate = ms_candidate_of_file(parcel->source.image, &parcel->document->base->analysis);
    return !writing.container || ms_container_check(writing.container, &shape, error);
}

static gboolean plan_for(MsParcel *parcel, MsRecipe recipe, const MsTarget *target, GError **error)
{
    parcel->request = target ? ms_request_for(&recipe, target) : (MsRequest){recipe};
    g_autoptr(MsRanking) ranking = ms_ranking_new(parcel->document->base, &parcel->request,
                                                  parcel->variant.halvings, &(MsContext){0}, error);
    if (!ranking)
        return FALSE;
    parcel->contender = *ms_ranking_at(ranking, ranking->contenders->len - 1);
    parcel->request.recipe.prepare.max_size = parcel->contender.recipe.prepare.max_size;
    parcel->request.recipe.prepare.resize = parcel->contender.recipe.prepare.resize;
    return parcel->contender.halvings == parcel->variant.halvings ||
           ms_fail(error, MS_ERROR_REFUSED, _("it cannot be made at that size any more"));
}

gboolean ms_parcel_plan(MsParcel *parcel, GError **error)
{
    MsDocument *document = parcel->document;
    forget_plan(parcel);
    if (!settle(parcel, &parcel->variant) || !file_of(parcel)) {
        const char *trouble = ms_document_get_trouble(document);
        return ms_fail(error, MS_ERROR_REFUSED, "%s",
                       trouble ? trouble : _("there is no format for that platform"));
    }
    parcel->source = (MsSource){ms_image_ref(file_of(parcel)->image), g_strdup(file_of(parcel)->name)};
    MsRecipe recipe = {document->recipe.prepare, document->recipe.encode, document->recipe.write};
    recipe.encode.format = parcel->variant.format;
    if (!ms_writing_aim(&recipe.write, parcel->path, error))
        return FALSE;
    if (!parcel->variant.format)
        return plan_copy(parcel, recipe.write, error);
    /* A picture is for no platform, and one that was not chosen advises but does not forbid. */
    const MsTarget *target = recipe.write.container ? parcel->variant.target : NULL;
    if (target && !document->targets &&
        !ms_target_loads(target, recipe.write.container, recipe.encode.format))
        target = NULL;
    return plan_for(parcel, recipe, target, error);
}

gboolean ms_parcel_make(MsParcel *parcel, const MsContext *context, GError **error)
{
    MsRequest request = parcel->request;
    if (parcel->variant.format)
        request.recipe = parcel->contender.recipe;
    parcel->export =
        ms_export_candidate(&parcel->source, parcel->candidate, &request, parcel->path, context, error);
    parcel->replaces = !parcel->may_replace && ms_file_exists(parcel->path) &&
                       !(parcel->is_usual && ms_may_write(parcel->path, (char *[]){NULL}, FALSE, NULL));
    return parcel->export != NULL;
}

gboolean ms_parcel_write(MsParcel *parcel, const MsContext *context, GError **error)
{
    return ms_make_folder_for(parcel->path, error) &&
           ms_image_save(parcel->export->image, parcel->path, &parcel->export->options, context, error);
}

char *ms_parcel_command(const MsParcel *parcel)
{
    const MsOpened *file = file_of(parcel);
    const MsTarget *target = parcel->request.target;
    g_autoptr(MsOrigin) origin = file->origin ? ms_origin_ref(file->origin) : ms_origin_new_file(file->name);
    return ms_origin_command(origin, parcel->path, &parcel->request.recipe, target ? target->name : NULL);
}
