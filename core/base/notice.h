/* What the user is told of work that succeeded, and why an error might be mended by a setting. The text gives
 * the cause; a front end adds the way out in its own words. */
#pragma once

#include <glib.h>

typedef enum { MS_FOR_INFORMATION, MS_NEEDS_ATTENTION } MsNoticeWeight;

/* Each has a weight. Batch records store these numbers, so a new kind goes last. */
typedef enum {
    MS_NOTICE_REMARK,
    MS_NOTICE_MIPS_KEPT,
    MS_NOTICE_FIRST_SLICE,
    MS_NOTICE_LOSS, /* or any other fault that no one setting mends */
    MS_NOTICE_STRAIGHTENED,
    MS_NOTICE_LEGACY_HEADER,
    MS_NOTICE_LACKS_Z,
    MS_NOTICE_WOULD_REPLACE,
    MS_NOTICE_MIPS_DO_NOT_FIT,
    MS_NOTICE_UPSIDE_DOWN,
    MS_NOTICE_CANNOT_COPY,
    MS_NOTICE_SEVERAL_SLICES,
    MS_NOTICE_NO_FRAME_HEADER,
    MS_NOTICE_SHORT_RAW_FRAME,
    MS_NOTICE_UNKNOWN_FORMAT,
    MS_NOTICE_UNKNOWN_DEVICE,
    MS_NOTICE_GLOSS_KEPT,
    MS_NOTICE_NO_CUBEMAP,
    MS_NOTICE_PARTIAL_BLOCKS,
    MS_NOTICE_KINDS,
} MsNoticeKind;

typedef struct {
    MsNoticeKind kind;
    char *text;
} MsNotice;

/* A front end's untranslated words for each kind; NULL where it offers no way out. */
typedef const char *const MsWaysOut[MS_NOTICE_KINDS];

/* An empty array of MsNotice. */
GArray *ms_notices_new(void);
/* Adds a notice, unless the array has its text already. */
void ms_tell(GArray *notices, MsNoticeKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
void ms_tell_all(GArray *notices, const GArray *others);

char *ms_with_way_out(const char *text, MsNoticeKind kind, MsWaysOut ways);
/* Those that weigh so much or more, each with its way out: an array of strings. */
GPtrArray *ms_notices_texts(const GArray *notices, MsNoticeWeight least, MsWaysOut ways);
