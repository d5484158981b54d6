#include "ui/model/siblings.h"

#include "core/picture/read.h"
#include "ui/common/background.h"

typedef struct {
    char *path;
    MsSiblingsFunc found;
    MsMaterial *material;
} Search;

static void look(gpointer data, const MsContext *context, GError **error)
{
    Search *search = data;
    search->material = ms_material_around(search->path, ms_has_image_suffix);
}

static void on_looked(gpointer owner, gpointer data, const GError *error)
{
    g_autofree Search *search = data;
    search->found(owner, search->material);
    ms_material_free(search->material);
    g_free(search->path);
}

void ms_find_siblings(const char *path, MsSiblingsFunc found, gpointer owner)
{
    ms_in_background(owner, (MsContext){0}, look, on_looked,
                     g_memdup2(&(Search){g_strdup(path), found}, sizeof(Search)));
}
