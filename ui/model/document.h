/* An open texture: its recipe, the variants on view, and what they made of it. While awake, it works
 * through whatever is missing in the background, with what is on view first. */
#pragma once

#include "ui/model/listing.h"
#include "ui/model/opened.h"
#include "ui/model/outcome.h"

#define MS_MAX_COLUMNS 3

#define MS_TYPE_DOCUMENT (ms_document_get_type())
G_DECLARE_FINAL_TYPE(MsDocument, ms_document, MS, DOCUMENT, GObject)

/* Anyone may read it, and only its functions change it. It emits "changed" for anything but progress. */
struct _MsDocument {
    GObject parent_instance;
    MsOpened *source;
    MsOpened *rival; /* the compared file, or NULL; a texture that was opened directly is its own */
    MsDevices *devices;
    MsRecipe recipe;
    MsTargets targets;    /* the chosen ones */
    MsPrepared *base;     /* the latest original and its analysis; NULL at first */
    MsOutcome *preparing; /* the recipe, timeline and error of the last preparation; likewise */
    MsListing *listing;   /* of the last recipe that was prepared; likewise */
    MsVariant columns[MS_MAX_COLUMNS];
    gboolean pinned[MS_MAX_COLUMNS]; /* the user chose it, so it does not follow its platform's star */
    int column_count, active;

    /*< private >*/
    int wakers;
    gboolean plotted;
    gboolean shows_stars;
    const MsFormat *usual[2]; /* the first formats that the role last called for */
    MsVariant wish;           /* to show once it is prepared, if it has a format */
    MsVariant followed;       /* the star that was last made active */
    guint version;            /* rises when the files or devices change, which outdates all work */
    guint base_version;
    GQueue outcomes;
    GPtrArray *attempts;
};

MsDocument *ms_document_new(MsOpened *source, MsDevices *devices);
void ms_document_set_devices(MsDocument *self, MsDevices *devices);
/* Asleep, it does no work of its own and holds little memory. It sleeps once all who woke it have let it. */
void ms_document_set_awake(MsDocument *self, gboolean awake);

/* A texture on its own becomes the compared file; any other stays the original. */
gboolean ms_document_compare_with(MsDocument *self, MsOpened *other, GError **error);
/* Whether a texture is shown as stored, with nothing to compare it with. */
gboolean ms_document_is_alone(MsDocument *self);

/* It names no format or container, since those are a variant's. */
void ms_document_set_recipe(MsDocument *self, const MsRecipe *recipe);
/* The columns start over, on these platforms' likeliest formats. */
void ms_document_set_targets(MsDocument *self, MsTargets targets);

gboolean ms_document_has_several_targets(MsDocument *self);

/* Whether `base` and `listing` follow from the files and the recipe as they are now. */
gboolean ms_document_is_prepared(MsDocument *self);
/* What the user has to know about the files or their preparation, or NULL. */
const char *ms_document_get_trouble(MsDocument *self);

/* The columns: lineup.c. */

/* -1 if it is not on view. */
int ms_document_find_column(MsDocument *self, MsVariant variant);
/* The column past the last is added. Either way it becomes the active one. It gets the nearest variant that
 * can be made, so a target may be left out. */
void ms_document_set_column(MsDocument *self, int column, MsVariant variant);
void ms_document_remove_column(MsDocument *self, int column);
void ms_document_set_active(MsDocument *self, int column);
/* Makes its column active, or else puts it into its platform's or the active one; if need be, once the
 * picture is prepared. */
void ms_document_show(MsDocument *self, MsVariant variant);
/* Puts back the columns of an earlier day, before the picture is prepared. */
void ms_document_restore_columns(MsDocument *self, const MsVariant *columns, const gboolean *pinned,
                                 int count, int active);
/* Has the columns follow the stars even while no platform is chosen. */
void ms_document_show_stars(MsDocument *self);

/* These are FALSE until that is decided, and for a platform that is not ranked or loads nothing. */
gboolean ms_document_get_star(MsDocument *self, const MsTarget *target, MsVariant *star);
gboolean ms_document_is_starred(MsDocument *self, MsVariant variant);
/* What the user has put on view for the platform, or else its star. */
gboolean ms_document_get_shipped(MsDocument *self, const MsTarget *target, MsVariant *shipped);

/* The results: results.c and schedule.c. */

/* For the recipe if that is done, else at the fast quality or another strength, else NULL. */
const MsOutcome *ms_document_get_outcome(MsDocument *self, MsVariant variant);
/* Whether the outcome only stands in for the variant's own. */
gboolean ms_document_is_stand_in(MsDocument *self, MsVariant variant, const MsOutcome *outcome);
/* 0 to 1 while the variant is being encoded, otherwise negative. */
double ms_document_get_progress(MsDocument *self, MsVariant variant);
/* Its picture in the making, or NULL. */
MsImage *ms_document_get_live(MsDocument *self, MsVariant variant);
gboolean ms_document_is_busy(MsDocument *self);

typedef struct {
    MsVariant variant;
    int rdo;
    const MsOutcome *outcome; /* NULL until it is encoded */
} MsPoint;

/* Has it work on the points that only the plot shows too, when all else is done. */
void ms_document_set_plotted(MsDocument *self, gboolean plotted);
/* An array of MsPoint: the list's rows, and the smaller sizes of what is on view or, while the download is
 * shrunk, the active column's other strengths. */
GArray *ms_document_get_points(MsDocument *self);

/* The contender's blocks, finishing them first if need be. The document is prepared. */
void ms_document_encode_async(MsDocument *self, const MsContender *contender, GAsyncReadyCallback callback,
                              gpointer user_data);
MsCandidate *ms_document_encode_finish(MsDocument *self, GAsyncResult *result, GError **error);
