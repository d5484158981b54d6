#include "core/base/opencl.h"

#include "core/base/os.h"

MsOpenCl ms_opencl;

static gpointer load(gpointer unused)
{
    gpointer library = ms_os_open_opencl();
    gboolean whole = library != NULL;
#define FIND(name) whole = whole && (ms_opencl.name = ms_os_symbol(library, "cl" #name));
    MS_OPENCL_FUNCTIONS(FIND)
    return GINT_TO_POINTER(whole);
}

gboolean ms_opencl_load(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, load, NULL) != NULL;
}
