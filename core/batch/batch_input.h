/* What a batch makes textures from, and the one way to read it. Errors name only a part's file. */
#pragma once

#include "core/base/file.h"
#include "core/target/target.h"
#include "core/texture/origin.h"

typedef struct {
    MsOrigin *origin;
    char *path; /* the origin's name, so a pack's may be of no file */
    char *name; /* its path within the library */
    guint64 size;
    gboolean is_link;

    /*< private >*/
    MsFileId id;
    char *real; /* its path, with no link in the folders; NULL if it cannot be found */
    gboolean named;
    char *problem;
    MsTargets unwanted; /* by these; in a batch with no target, by all or by none */
    GPtrArray *parts;   /* if it is gathered, the batch's input for each of the origin's paths; else NULL */
    GPtrArray *kin;     /* likewise for files that an earlier state of it may have been made from */
    MsPreparing preparing; /* that it is gathered for */
} MsBatchInput;

MsBatchInput *ms_batch_input_new(const char *path, const char *name);
/* It borrows the parts, is wanted for no target yet, and lies beside the first. */
MsBatchInput *ms_batch_input_gather(MsOrigin *origin, GPtrArray *parts);
void ms_batch_input_free(MsBatchInput *input);

/* The target may be NULL. */
void ms_batch_input_set_wanted(MsBatchInput *input, const MsTarget *target, gboolean wanted);
gboolean ms_batch_input_is_wanted(const MsBatchInput *input, const MsTarget *target);
/* Whether the file is its own, or one of its parts or kin. */
gboolean ms_batch_input_has_file(const MsBatchInput *input, const char *path);

/* Changes whenever its content may have; 0 if it is gone. */
guint64 ms_batch_input_stamp(const MsBatchInput *input);
/* Its content, as an array of GBytes. */
GPtrArray *ms_batch_input_load(const MsBatchInput *input, MsFingerprint *print, GCancellable *cancellable,
                               GError **error);
/* The memory that a job on the content will take. */
guint64 ms_batch_input_foresee(const GPtrArray *content);
/* With `sketches`, a large picture is fit only to be described: see MsImage. */
MsImage *ms_batch_input_decode(const MsBatchInput *input, const GPtrArray *content, gboolean sketches,
                               const MsContext *context, GError **error);
/* Loads and decodes it. */
MsImage *ms_batch_input_read(const MsBatchInput *input, const MsContext *context, GError **error);
