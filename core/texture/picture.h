/* A file's content as a picture to look at or paint on, with no compression. Private to this folder. */
#pragma once

#include "core/texture/prepared.h"

/* The source's top level, decoded, with its edits. Unless a role is chosen, no texel changes that the edits
 * and the colour profile do not change. */
MsImage *ms_edited_picture(MsPrepared *prepared, const MsContext *context, GError **error);

/* A picture in samples that the path's type of file holds. Adds what that loses to `notices`, and what the
 * colour profile of `origin` did, unless that is NULL. */
MsImage *ms_fit_picture(const MsSource *picture, const MsImage *origin, MsRole role, const char *path,
                        GArray *notices, const MsContext *context, GError **error);
