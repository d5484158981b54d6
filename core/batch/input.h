/* What a batch makes textures from, and the one way to read it. Errors do not name the file. */
#pragma once

#include "core/base/file.h"
#include "core/device/run.h"

typedef struct {
    char *path;
    char *name; /* its path within the library */
    guint64 size;
    gboolean is_link;

    /*< private >*/
    MsFileId id;
    char *real; /* its path, with no link in the folders; NULL if it cannot be found */
    gboolean named;
    char *problem;
} MsBatchInput;

void ms_batch_input_free(MsBatchInput *input);

/* Changes whenever its content may have; 0 if it is gone. */
guint64 ms_batch_input_stamp(const MsBatchInput *input);
/* Its content, as an array of GBytes. */
GPtrArray *ms_batch_input_load(const MsBatchInput *input, MsFingerprint *print, GCancellable *cancellable,
                               GError **error);
/* The bytes that the content's texels will take. */
guint64 ms_batch_input_foresee(const GPtrArray *content);
/* With `sketches`, a large picture is fit only to be described: see MsImage. */
MsImage *ms_batch_input_decode(const MsBatchInput *input, const GPtrArray *content, gboolean sketches,
                               const MsContext *context, GError **error);
/* Loads and decodes it. */
MsImage *ms_batch_input_read(const MsBatchInput *input, const MsContext *context, GError **error);
