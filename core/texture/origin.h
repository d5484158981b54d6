/* The files that a source is made of, and how: one as it is, or several as a pack, a cubemap or an array.
 * An origin never changes, and any thread may use it. Whoever watches, stamps or guards a source does so for
 * each of its paths. */
#pragma once

#include "core/prepare/combine.h"
#include "core/texture/source.h"

typedef enum { MS_GATHER_NONE, MS_GATHER_PACK, MS_GATHER_CUBEMAP, MS_GATHER_ARRAY } MsGathering;

typedef struct {
    MsGathering gathering;
    GStrv paths; /* at least one; a pack lists each file once */
    /* For MsSource, titles and outputs' names. A path, though that of a pack or of six faces may be of no
     * file: "art/rock_orm.png". */
    char *name;
    MsFeed feeds[4]; /* of a pack */
} MsOrigin;

MsOrigin *ms_origin_new_file(const char *path);
/* Fails if no feed has a file. */
MsOrigin *ms_origin_new_pack(const MsFeed feeds[4], GError **error);
/* Fills the layout from the material: gloss and roughness become each other, and a missing map is neutral.
 * Fails if the material has none of the layout's maps. */
MsOrigin *ms_origin_new_layout(const MsMaterial *material, const MsChannelLayout *layout, GError **error);
/* The same from files, up to a NULL. Fails if two materials among them have a map for one channel. */
MsOrigin *ms_origin_new_by_names(char *const *paths, const MsChannelLayout *layout, GError **error);
/* From the words that the command line takes, up to a NULL. They are paths, except that a pack has three or
 * four feeds: `0`, `1`, or a path that `:r`, `:g`, `:b` or `:a` and then `:invert` may follow. A cubemap
 * takes six faces, or one cross, strip or panorama. */
MsOrigin *ms_origin_parse(MsGathering gathering, char *const *words, GError **error);
/* Words that parse to the same picture, for settings and command lines. */
GStrv ms_origin_words(const MsOrigin *origin);
MsOrigin *ms_origin_ref(MsOrigin *origin);
void ms_origin_unref(MsOrigin *origin);
gboolean ms_origin_equal(const MsOrigin *a, const MsOrigin *b);

/* "pack", as options and settings spell it; NULL for none. */
const char *ms_gathering_name(MsGathering gathering);

/* Whether one picture of this shape is a cross, a strip or a panorama. */
gboolean ms_unfolds_to_cubemap(const MsShape *shape);

/* That part of each file, made into one image; or that face of a cross or panorama. Its facts say how the
 * files were taken. A single file's rows may still be on their way. Errors name the file at fault, unless the
 * gathering is none. `preparing` may be NULL; its max_size can enlarge a panorama's faces, and otherwise it
 * only saves needless notices. */
MsImage *ms_origin_open(const MsOrigin *origin, MsPart part, const MsPreparing *preparing,
                        const MsContext *context, GError **error);
/* The same from images that have been read already, one for each path. */
MsImage *ms_origin_gather(const MsOrigin *origin, MsImage *const *images, const MsPreparing *preparing,
                          const MsContext *context, GError **error);

/* ms_command_for() of its files. */
char *ms_origin_command(const MsOrigin *origin, const char *output, const MsRecipe *recipe,
                        const char *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsOrigin, ms_origin_unref)
