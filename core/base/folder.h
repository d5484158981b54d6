/* A folder that several processes write into. Errors do not name it. */
#pragma once

#include <gio/gio.h>

typedef struct MsFolderClaim MsFolderClaim;

/* Makes the folder and those above it, and fails unless files can be put there. */
gboolean ms_make_folder(const char *folder, GError **error);
/* Makes the folder that a file is to be in, and those above it. */
gboolean ms_make_folder_for(const char *path, GError **error);

/* Every writer holds a claim while it works. `alone` is called if a sweep could harm no write of
 * another's, and before any such can begin. NULL if the folder cannot be opened. */
MsFolderClaim *ms_folder_claim(const char *folder, void (*alone)(gpointer data), gpointer data);
void ms_folder_release(MsFolderClaim *claim);

/* Deletes what ms_write_file() left there when its process was killed. Only for a writer that is alone. */
void ms_sweep_folder(const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsFolderClaim, ms_folder_release)
