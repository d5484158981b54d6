#include "core/base/folder.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

struct MsFolderClaim {
    int fd;
};

gboolean ms_make_folder(const char *folder, GError **error)
{
    return (g_mkdir_with_parents(folder, 0777) == 0 &&
            faccessat(AT_FDCWD, folder, W_OK | X_OK, AT_EACCESS) == 0) ||
           ms_fail_with_errno(error, _("the folder cannot be written: %s; choose another"));
}

MsFolderClaim *ms_folder_claim(const char *folder, void (*alone)(gpointer data), gpointer data)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    if (flock(fd, LOCK_EX | LOCK_NB) == 0)
        alone(data);
    flock(fd, LOCK_SH);
    return g_memdup2(&(MsFolderClaim){fd}, sizeof(MsFolderClaim));
}

void ms_folder_release(MsFolderClaim *claim)
{
    close(claim->fd);
    g_free(claim);
}

void ms_sweep_folder(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        if (name[0] != '.' || !g_pattern_match_simple(".mipsmith-????????????????.tmp", name))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
}
