/* The files that hold textures: DDS, KTX, KTX2, PKM and .astc. */
#pragma once

#include "core/format/uses.h"
#include "core/image/image.h"

typedef struct MsReader MsReader;

typedef struct {
    gboolean dx10; /* DDS: the DX10 header even where a legacy one would do */
    gboolean zstd; /* KTX2: supercompress */
} MsContainerOptions;

/* What a file can say about the meaning of its texels. */
typedef enum { MS_MARK_SRGB = 1, MS_MARK_PREMULTIPLIED = 2, MS_MARK_SWIZZLE = 4 } MsContainerMarks;

typedef struct {
    const char *name;    /* also its extension: "dds" */
    const char *label;   /* "DDS" */
    MsAudience audience; /* that decides its usual formats */
    gboolean mips;
    gboolean slices;      /* cubemaps, arrays and volumes */
    gboolean untagged;    /* cannot say that ASTC is sRGB, so it decodes as linear ASTC does */
    gboolean orientation; /* can say that rows go bottom-up */
    gboolean zstd;        /* heeds that option */

    /*< private >*/
    gboolean volume_arrays;
    const char *signature; /* the bytes that its files start with */
    gboolean (*holds)(const MsFormat *format);
    MsContainerMarks (*marks)(const MsImage *image,
                              const MsContainerOptions *options); /* NULL if it has none */
    gboolean (*is_ours)(const guint8 *start, gsize size);         /* NULL if it has no place for its writer */
    gboolean (*read)(MsReader *reader, GError **error);
    gboolean (*write)(const MsImage *image, const MsContainerOptions *options, GPtrArray *chunks,
                      GCancellable *cancellable, GError **error);
} MsContainer;

/* Ends with NULL. DDS is the first. */
extern const MsContainer *const ms_containers[];

/* These give NULL if there is none. Names and extensions may be in any letter case. */
const MsContainer *ms_container_find(const char *name);
const MsContainer *ms_container_for_path(const char *path);
/* That the image was read from, so none for a picture. */
const MsContainer *ms_container_of(const MsImage *image);
/* From a file's first 16 bytes or more. */
const MsContainer *ms_container_recognise(const guint8 *start, gsize size);

gboolean ms_container_holds(const MsContainer *container, const MsFormat *format);
/* Those that a file of this image would have room for. */
MsContainerMarks ms_container_marks(const MsContainer *container, const MsImage *image,
                                    const MsContainerOptions *options);
/* Refuses a format, levels or slices that the container cannot hold, naming those that can. */
gboolean ms_container_check(const MsContainer *container, const MsShape *shape, GError **error);

/* Blocks stay as stored; uncompressed layouts become plain RGBA. The bytes may be anything at all;
 * the image may share them, so they must not change while it lives. With `may_sketch`, a texture that would
 * expand to much more than its file may come as a sketch. */
MsImage *ms_container_read(const MsContainer *container, GBytes *bytes, gboolean may_sketch, GError **error);
/* Chunks for ms_write_file(); they may share the image's planes. Refuses as ms_container_check() does,
 * and also an orientation or a swizzle that the container cannot mark. `options` may be NULL. */
GPtrArray *ms_container_serialize(const MsContainer *container, const MsImage *image,
                                  const MsContainerOptions *options, GCancellable *cancellable,
                                  GError **error);
