/* A picture or a texture: planes of one format, for each mip level and slice. */
#pragma once

#include "core/base/notice.h"
#include "core/format/format.h"
#include "core/image/plane.h"

#define MS_MAX_SIDE 32768
#define MS_MAX_TEXELS ((guint64)1 << 30)
/* Faces times layers times depth. */
#define MS_MAX_SLICES 16384
/* Bytes of texels past which a file that is only being looked at is sketched. */
#define MS_LARGEST_UNSKETCHED ((guint64)64 << 20)

typedef enum {
    MS_SPACE_UNKNOWN, /* the file cannot say, or does not */
    MS_SPACE_SRGB,
    MS_SPACE_LINEAR,
} MsSpace;

typedef struct {
    const MsFormat *format;
    int width, height; /* in texels */
    int levels;        /* these four count from 1; a new image takes 0 as 1 */
    int faces;         /* 1, or 6 in the order +X -X +Y -Y +Z -Z */
    int layers;
    int depth; /* above 1 for a volume, whose depth halves with each level */
} MsShape;

/* One line of what `info` and the window tell about a file. */
typedef struct {
    char *key;   /* stable, for JSON: "header" */
    char *label; /* translated: "Header" */
    char *value;
} MsFact;

typedef struct MsImage {
    MsShape shape;
    MsSpace space;
    GBytes *profile;     /* embedded ICC profile, not yet applied; or NULL */
    GPtrArray *profiles; /* in its place, if slices came from files that differ in it: one or NULL for each */
    MsChannels channels; /* what the file stores; grey is MS_RED alone, repeated in green and blue */
    gboolean bottom_up;  /* the first stored row is the picture's lowest */
    gboolean premultiplied;
    gboolean associated; /* as in EXR: premultiplied if it is colour, and as stored if it is data */
    gboolean is_signed;  /* of a signed format; integer samples spread -1 to 1 over their range */
    gboolean lossy;
    gboolean packed;        /* its channels were separate maps */
    gboolean alpha_unread;  /* so says its author, and BC1's black texels are therefore no holes */
    char swizzle[5];        /* how decoded channels become the picture's, as "ag01"; empty for "rgba" */
    gboolean xy_normal;     /* the swizzle gives a normal's X and Y, and Z has to be rebuilt */
    const MsFormat *stored; /* what reading expanded to the shape's format; or NULL */
    const char *type;       /* "PNG", "DDS"; NULL if no file is behind it */
    const char *part;       /* interned: the part or layer of the file that was asked for; or NULL */
    struct MsImage *sketch; /* if set, the planes hold nothing, and this holds some of the top level's rows */
    GPtrArray *facts;       /* MsFact */
    GArray *findings;       /* MsNotice: its problems and remarks, as they were found */
    GPtrArray *planes;      /* use ms_image_plane() */
} MsImage;

/* Borrows both. */
typedef struct {
    MsImage *image;   /* any file's; it may still be loading */
    const char *name; /* the file's, which hints at the role; or NULL */
} MsSource;

/* Refuses a size past the limits; call it before allocating anything for a file. */
gboolean ms_check_size(guint64 width, guint64 height, guint64 slices, GError **error);

/* Planes are uninitialised. Fails past the limits, or when memory runs out. */
MsImage *ms_image_new(MsShape shape, GError **error);
/* Adds a reference to each plane. They are listed level by level and slice by slice. */
MsImage *ms_image_new_for_planes(MsShape shape, MsPlane *const *planes);
/* The same for some of an image's planes, with ms_image_copy_origin(). */
MsImage *ms_image_share(const MsImage *image, MsShape shape, MsPlane *const *planes);
/* An image to describe and to guess a role for, but not to convert. Takes the sketch. */
MsImage *ms_image_new_for_sketch(MsShape shape, MsImage *sketch);
MsImage *ms_image_ref(MsImage *image);
void ms_image_unref(MsImage *image);

/* Copies what the texels mean: the fields from `space` to `alpha_unread`. */
void ms_image_copy_meaning(MsImage *to, const MsImage *from);
/* The same, and those from `swizzle` to `sketch`, for an image that shares planes with `from`. */
void ms_image_copy_origin(MsImage *to, const MsImage *from);

void ms_image_add_fact(MsImage *image, const char *key, const char *label, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* What is wrong with the file, though it opened. */
#define ms_image_add_problem(image, ...) ms_tell((image)->findings, MS_NOTICE_LOSS, __VA_ARGS__)
/* What reading did to a sound file, such as turning it upright. */
#define ms_image_add_remark(image, ...) ms_tell((image)->findings, MS_NOTICE_REMARK, __VA_ARGS__)
/* What whoever converts the image is told, as MsNotice: its problems, then its remarks. */
GArray *ms_image_notices(const MsImage *image);

/* Its shape in the file's own format, for telling its name and size. */
MsShape ms_image_stored_shape(const MsImage *image);

/* The ICC profile of one slice, or NULL. */
GBytes *ms_image_profile(const MsImage *image, int slice);

/* A slice is (layer * faces + face) * depth + z. */
MsPlane *ms_image_plane(const MsImage *image, int level, int slice);
/* All of a level's, followed by those of the smaller levels. */
MsPlane **ms_image_planes(const MsImage *image, int level);
/* One level of one slice as an image of its own, sharing the plane. */
MsImage *ms_image_view(const MsImage *image, int level, int slice);
/* One level with all its slices, likewise. */
MsImage *ms_image_level(const MsImage *image, int level);
/* Blocks until every plane is whole. */
gboolean ms_image_wait(const MsImage *image, GCancellable *cancellable, GError **error);

static inline int ms_level_side(int side, int level)
{
    return MAX(side >> level, 1);
}

/* A level's size in blocks. */
static inline int ms_shape_columns(const MsShape *shape, int level)
{
    return (ms_level_side(shape->width, level) - 1) / shape->format->block_width + 1;
}

static inline int ms_shape_rows(const MsShape *shape, int level)
{
    return (ms_level_side(shape->height, level) - 1) / shape->format->block_height + 1;
}

/* How many levels reach down to 1x1. */
int ms_full_levels(int width, int height);
int ms_shape_slices(const MsShape *shape, int level);
/* Bytes of one slice of a level. */
guint64 ms_shape_plane_size(const MsShape *shape, int level);
/* Bytes of all levels and slices: what the texture takes on a GPU. */
guint64 ms_shape_size(const MsShape *shape);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsImage, ms_image_unref)
