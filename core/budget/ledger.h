/* The figures of a library's options, kept in the user's cache so that a texture is ranked once. Safe from
 * any thread. */
#pragma once

#include "core/base/file.h"
#include "core/budget/option.h"

/* Of one source under one request. Only the source's stamp and the options' `weighed` ever change. */
typedef struct {
    guint64 key;
    MsFingerprint source;
    double bar;      /* before any shift */
    char *outline;   /* the caller's: what it would tell of the texture, whatever its option */
    GArray *options; /* MsOption */
} MsFigures;

MsFigures *ms_figures_new(MsFigures content);

void ms_figures_unref(MsFigures *figures);

typedef struct MsLedger MsLedger;

/* Reads what was kept for the library of that name. What is damaged, or of another version, counts as
 * nothing.
 */
MsLedger *ms_ledger_open(const char *library, const char *version);
MsLedger *ms_ledger_ref(MsLedger *ledger);
void ms_ledger_unref(MsLedger *ledger);
gboolean ms_ledger_is_of(const MsLedger *ledger, const char *library);

/* A new reference, or NULL. */
MsFigures *ms_ledger_find(MsLedger *ledger, guint64 key);
/* Also for figures that it has, once they have changed. */
void ms_ledger_put(MsLedger *ledger, MsFigures *figures);
/* Writes it if it has changed. A failure costs only time, so it is not told. */
void ms_ledger_keep(MsLedger *ledger);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsFigures, ms_figures_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLedger, ms_ledger_unref)
