/* Where one output of a batch stands. A status does not change once it is published. */
#pragma once

#include "core/recipe/recipe.h"

typedef enum {
    MS_ITEM_WAITING, /* not looked at yet */
    MS_ITEM_PLANNED,
    MS_ITEM_WRITTEN,
    MS_ITEM_UNCHANGED,
    MS_ITEM_KEPT, /* a file that is read-only or somebody else's work has the output's name */
    MS_ITEM_CLASH,
    MS_ITEM_FAILED,
    MS_ITEM_STATES,
} MsItemState;

typedef struct {
    MsItemState state;
    char *problem;                /* from MS_ITEM_KEPT on; else NULL */
    MsNoticeKind cause;           /* of the problem */
    gboolean overwritable;        /* only an existing file is in the way */
    MsRole role;                  /* auto if not known */
    char *reason;                 /* for the role; or NULL */
    const MsContainer *container; /* NULL if not known */
    MsShape shape;                /* its format is NULL if not known */
    gboolean at_most;             /* planned with the largest format; a smaller one may turn out to do */
    gboolean flipped;             /* by the recipe or the target */
    gboolean green_inverted;      /* by the target */
    gboolean refitted;            /* its header is the target's choice, which no recipe gives */
    gboolean falls_short;         /* of the PSNR that was asked for */
    guint64 file_size;
    double psnr, psnr_needed; /* as in MsMetrics; NAN if not measured */
    double seconds;
    GArray *notices; /* MsNotice */
} MsItemStatus;

MsItemStatus *ms_item_status_new(MsItemState state);
MsItemStatus *ms_item_status_ref(MsItemStatus *status);
void ms_item_status_unref(MsItemStatus *status);
/* Sets the state and its problem. */
void ms_item_status_fail(MsItemStatus *status, MsItemState state, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* A written output's figures as one line of fields with tabs between them, whatever the locale. */
char *ms_item_status_text(const MsItemStatus *status);
/* The reverse, as MS_ITEM_UNCHANGED with no container. The text may be anything; NULL if it is not such a
 * line. */
MsItemStatus *ms_item_status_parse(const char *text);

/* "written", as JSON spells it. */
const char *ms_item_state_name(MsItemState state);
/* Translated. */
const char *ms_item_state_label(MsItemState state);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsItemStatus, ms_item_status_unref)
