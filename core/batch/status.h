/* Where one output of a batch stands. A status does not change once it is published. */
#pragma once

#include "core/budget/option.h"
#include "core/texture/choice.h"

typedef enum {
    MS_ITEM_WAITING, /* not looked at yet */
    MS_ITEM_PLANNED,
    MS_ITEM_WRITTEN,
    MS_ITEM_UNCHANGED,
    MS_ITEM_SKIPPED, /* by a rule for this file; it counts among the omissions */
    MS_ITEM_KEPT,    /* a file that is read-only or somebody else's work has the output's name */
    MS_ITEM_CLASH,
    MS_ITEM_FAILED,
    MS_ITEM_STATES,
} MsItemState;

typedef struct {
    MsItemState state;
    char *problem;      /* from MS_ITEM_KEPT on; else NULL */
    MsNoticeKind cause; /* of the problem: MS_NOTICE_WOULD_REPLACE if only a file is in the way */

    MsRole role;                      /* auto if not known */
    char *reason;                     /* for the role; or NULL */
    MsKind kind;                      /* auto if not known */
    const MsContainer *container;     /* NULL if not known */
    MsShape shape;                    /* its format is NULL if not known */
    gboolean at_most;                 /* planned with the largest format; a smaller one may turn out to do */
    gboolean flipped;                 /* by the recipe or the target */
    gboolean green_inverted, resized; /* by the target */
    gboolean refitted;                /* its header is the target's choice, which no recipe gives */
    gboolean falls_short;             /* of the score that was asked for */
    gboolean budgeted;                /* a budget chose `option`; without one, both are all 0 */
    MsOption option, full_size;
    guint64 file_size, download; /* 0 if not known */
    guint64 source_stamp;        /* as the source was when this was found; or 0 */
    double psnr, score, bar;     /* NAN if not known */
    gboolean estimated;          /* the score is from `fast` */
    double seconds;
    GArray *notices; /* MsNotice */
} MsItemStatus;

MsItemStatus *ms_item_status_new(MsItemState state);
/* What the choice comes to, so far. With none, what is known of the picture. */
MsItemStatus *ms_item_status_of(MsItemState state, const MsPrepared *prepared, const MsChoice *choice);
MsItemStatus *ms_item_status_ref(MsItemStatus *status);
void ms_item_status_unref(MsItemStatus *status);
/* Sets the state and its problem. */
void ms_item_status_fail(MsItemStatus *status, MsItemState state, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Of the output that there is or will be; else 0. */
guint64 ms_item_status_memory(const MsItemStatus *status);
/* How far its score is above its bar; NAN if that is not known. */
double ms_item_status_margin(const MsItemStatus *status);

typedef enum { MS_GRADE_UNKNOWN, MS_GRADE_GOOD, MS_GRADE_SHORT, MS_GRADE_POOR, MS_GRADES } MsGrade;

MsGrade ms_item_status_grade(const MsItemStatus *status);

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
