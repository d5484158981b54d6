/* The picture as the game should see it. It starts as a source and a way to prepare it, and is worked out
 * only as far as somebody asks. Once it has its picture it never changes, and any thread may use it. */
#pragma once

#include "core/prepare/kind.h"
#include "core/prepare/prepare.h"
#include "core/texture/source.h"

typedef struct {
    MsSource source; /* which it holds */
    MsPreparing preparing;
    MsAnalysis analysis; /* its role is auto until ms_prepared_analyse() */
    MsKindGuess kind;    /* likewise */
    MsImage *picture;    /* NULL until ms_prepared_make() */

    /*< private >*/
    MsImage *plain;     /* the levels of the source that preparing reads */
    MsImage *full_size; /* for ms_prepared_queue_full_size() */
} MsPrepared;

MsPrepared *ms_prepared_new(const MsSource *source, const MsPreparing *preparing);
/* For whoever shows no kind and no bar. Unless the recipe picks, they decide nothing and are not guessed,
 * which would take most of a small picture's time. */
MsPrepared *ms_prepared_for_file(const MsSource *source, const MsRecipe *recipe);
/* The same source prepared another way, with what still holds of the work so far. */
MsPrepared *ms_prepared_vary(MsPrepared *prepared, const MsPreparing *preparing);
/* A stand-in whose analysis is of the first rows, for a source that is still loading. NULL if the source is
 * whole by then, or has failed. */
MsPrepared *ms_prepared_guess(MsPrepared *prepared, const MsContext *context);
MsPrepared *ms_prepared_ref(MsPrepared *prepared);
void ms_prepared_unref(MsPrepared *prepared);

/* These wait for the whole source, and do nothing the second time. Errors do not name the file. */
gboolean ms_prepared_analyse(MsPrepared *prepared, const MsContext *context, GError **error);
gboolean ms_prepared_make(MsPrepared *prepared, const MsContext *context, GError **error);

/* Its picture, if it has one. Otherwise the passes are queued, and the rows serve this run alone. */
MsImage *ms_prepared_queue(MsRun *run, MsPrepared *prepared, GError **error);

/* Whether the picture is smaller than its source, by the recipe's longest side. */
gboolean ms_prepared_is_shrunk(const MsPrepared *prepared);
/* Likewise for one that is: its top level had it been neither shrunk nor padded, which is what it is scored
 * against. */
MsImage *ms_prepared_queue_full_size(MsRun *run, MsPrepared *prepared, GError **error);
/* The picture's top level without its padding. */
MsShape ms_prepared_content(const MsPrepared *prepared);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPrepared, ms_prepared_unref)
