/* Where a batch's memory goes: totals by target and folder, and a picture of them. */
#pragma once

#include "core/report/report.h"

typedef struct {
    double x, y, width, height;
} MsBox;

/* The outputs of one target that come from one folder, at any depth. */
typedef struct MsShare {
    const MsTarget *target; /* or NULL */
    char *folder;           /* within the library, and ending in a slash; empty for all of it */
    const char *name;       /* the end of that, below the share that holds this one */
    int depth;              /* 0 for the whole target */
    MsBudget budget;
    MsTotals totals;

    /*< private >*/
    GPtrArray *folders, *rows;
    guint64 whole; /* the budget for memory, or else the target's memory */
} MsShare;

/* An array of MsShare that borrows the rows. Each target is followed by its folders, the largest first, and
 * each folder by its own. A folder that holds only another is left out. */
GPtrArray *ms_shares_new(const GArray *rows);
/* The target's label, or the folder's name; printable. */
char *ms_share_label(const MsShare *share);
/* How a target stands against its budgets, in one line; NULL if it has none. */
char *ms_share_budget_text(const MsShare *share);

typedef enum {
    MS_SHARE_TEXTURES,
    MS_SHARE_MEMORY,
    MS_SHARE_PART,
    MS_SHARE_DOWNLOAD,
    MS_SHARE_DISK,
    MS_SHARE_SHRUNK,
    MS_SHARE_BELOW_BAR,
    MS_SHARE_CELLS
} MsShareCell;

const char *ms_share_heading(MsShareCell kind);
char *ms_share_cell(const MsShare *share, MsShareCell kind);

typedef struct {
    MsBox box;
    const MsShare *share;
    const MsReportRow *row; /* NULL for the share itself, which its own tiles then cover */
    gboolean headed;        /* there is room for its label above them */
} MsTile;

/* An array of MsTile, each as large as its memory, for these shares and all within them. Tiles that would be
 * too small to see are left out. The area and the height of a label are in pixels. */
GArray *ms_share_tiles(const MsShare *const *shares, guint count, MsBox area, double heading);
/* Its name and its figures, in a few lines. */
char *ms_tile_text(const MsTile *tile);
