#include "ui/common/thumbnail.h"

#include "core/texture/thumbnail.h"

GdkTexture *ms_thumbnail_texture(const MsSource *source, const MsPreparing *preparing, int side,
                                 GCancellable *cancellable)
{
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){"cpu", .threads = 1}, NULL);
    g_autoptr(MsImage) small =
        ms_thumbnail(source, preparing, side, &(MsContext){devices, cancellable}, NULL);
    if (!small)
        return NULL;
    MsPlane *plane = ms_image_plane(small, 0, 0);
    g_autoptr(GBytes) bytes = ms_plane_bytes(plane);
    return gdk_memory_texture_new(plane->width, plane->height, GDK_MEMORY_R8G8B8A8, bytes, plane->pitch);
}
