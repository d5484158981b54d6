/* Decides which variants are on view. With no platform chosen they are the role's usual DXT and ETC formats.
 * With one they are its star and the nearest rival, and with several the star of each. */
#include "ui/model/document_private.h"

#include "core/target/suit.h"

int ms_document_find_column(MsDocument *self, MsVariant variant)
{
    for (int column = 0; column < self->column_count; column++)
        if (ms_variant_equal(self->columns[column], variant))
            return column;
    return -1;
}

gboolean ms_document_get_star(MsDocument *self, const MsTarget *target, MsVariant *star)
{
    for (guint i = 0; ms_document_is_prepared(self) && i < self->listing->platforms->len; i++)
        if (ms_listing_platform(self->listing, i)->target == target)
            return ms_platform_star(ms_listing_platform(self->listing, i), star);
    return FALSE;
}

gboolean ms_document_is_starred(MsDocument *self, MsVariant variant)
{
    MsVariant star;
    return ms_document_get_star(self, variant.target, &star) && ms_variant_equal(star, variant);
}

/* The active one if there are several; or -1. */
static int column_for(MsDocument *self, const MsTarget *target)
{
    for (int i = 0; i < self->column_count; i++) {
        int column = (self->active + i) % self->column_count;
        if (self->columns[column].format && self->columns[column].target == target)
            return column;
    }
    return -1;
}

gboolean ms_document_get_shipped(MsDocument *self, const MsTarget *target, MsVariant *shipped)
{
    int column = column_for(self, target);
    if (column < 0 || !self->pinned[column] || !ms_document_is_prepared(self))
        return ms_document_get_star(self, target, shipped);
    *shipped = self->columns[column];
    return TRUE;
}

/* Gives those whose stars the columns follow, and how many they are. */
static int followed_platforms(MsDocument *self, const MsPlatform *platforms[MS_MAX_COLUMNS])
{
    int count = 0;
    for (guint i = 0; (self->targets || self->shows_stars) && i < self->listing->platforms->len; i++)
        if (ms_listing_platform(self->listing, i)->ranking && count < MS_MAX_COLUMNS)
            platforms[count++] = ms_listing_platform(self->listing, i);
    return count;
}

/* The format that a conversion for the platform takes unasked. */
static MsVariant usual_for(MsDocument *self, const MsPlatform *platform)
{
    const MsRequest *request = &platform->ranking->request;
    g_autoptr(GPtrArray) offers =
        ms_offer_formats(platform->target, request->recipe.write.container, &self->base->analysis, NULL);
    for (guint i = 0; offers && i < offers->len; i++) {
        MsVariant usual = {platform->target, offers->pdata[i]};
        if (ms_listing_find(self->listing, usual))
            return usual;
    }
    return (MsVariant){platform->target, ms_ranking_verdict(platform->ranking).contender->shape.format};
}

/* The smaller goes to the left. A star's rival is the usual format or, if it is that, the next row. */
static void show_pair(MsDocument *self, const MsPlatform *platform, MsVariant star)
{
    MsVariant rival = usual_for(self, platform);
    const MsContender *own = ms_listing_find(self->listing, star);
    const GArray *rows = self->listing->rows;
    gboolean is_usual = ms_variant_equal(rival, star);
    for (guint i = 0; is_usual && i < rows->len; i++) {
        MsVariant row = g_array_index(rows, MsVariant, i);
        const MsContender *other = ms_listing_find(self->listing, row);
        if (row.target == star.target && row.halvings == 0 && other != own &&
            (ms_variant_equal(rival, star) || ms_shape_size(&other->shape) < ms_shape_size(&own->shape)))
            rival = row;
    }
    self->column_count = ms_variant_equal(rival, star) ? 1 : 2;
    self->active = ms_shape_size(&ms_listing_find(self->listing, rival)->shape) < ms_shape_size(&own->shape);
    self->columns[!self->active] = rival;
    self->columns[self->active] = self->followed = star;
}

static void start_over(MsDocument *self)
{
    const MsPlatform *platforms[MS_MAX_COLUMNS];
    self->column_count = followed_platforms(self, platforms);
    self->active = 0;
    memset(self->pinned, 0, sizeof self->pinned);
    if (self->column_count == 1) {
        const MsFormat *first = ms_ranking_verdict(platforms[0]->ranking).contender->shape.format;
        show_pair(self, platforms[0], (MsVariant){platforms[0]->target, first});
    } else if (self->column_count > 1) {
        for (int i = 0; i < self->column_count; i++)
            self->columns[i] = usual_for(self, platforms[i]);
    } else {
        for (; self->column_count < 2 && self->usual[self->column_count]; self->column_count++)
            self->columns[self->column_count] = (MsVariant){.format = self->usual[self->column_count]};
    }
}

void ms_document_follow_stars(MsDocument *self)
{
    const MsPlatform *platforms[MS_MAX_COLUMNS];
    int count = followed_platforms(self, platforms);
    gboolean untouched = TRUE;
    for (int column = 0; column < self->column_count; column++)
        untouched &= !self->pinned[column];
    MsVariant star;
    if (count == 1 && untouched && ms_platform_star(platforms[0], &star) &&
        !ms_variant_equal(star, self->followed))
        show_pair(self, platforms[0], star);
    for (int column = 0; count > 1 && column < self->column_count; column++)
        if (!self->pinned[column] && ms_document_get_star(self, self->columns[column].target, &star) &&
            ms_document_find_column(self, star) < 0)
            self->columns[column] = star;
}

static void drop_column(MsDocument *self, int column)
{
    gsize after = (gsize)(--self->column_count - column);
    memmove(self->columns + column, self->columns + column + 1, sizeof *self->columns * after);
    memmove(self->pinned + column, self->pinned + column + 1, sizeof *self->pinned * after);
    self->active = MAX(self->active - (self->active >= column), 0);
}

static void place(MsDocument *self, int column, MsVariant variant)
{
    int before = ms_document_find_column(self, variant);
    if (before >= 0 && column == self->column_count) {
        column = before;
    } else if (before >= 0) {
        self->columns[before] = self->columns[column];
        self->pinned[before] = TRUE;
    }
    self->columns[column] = variant;
    self->pinned[column] = TRUE;
    self->column_count = MAX(self->column_count, column + 1);
    self->active = column;
}

static void show(MsDocument *self, MsVariant variant)
{
    const MsPlatform *platforms[MS_MAX_COLUMNS];
    int column = ms_document_find_column(self, variant);
    if (column < 0 && followed_platforms(self, platforms) > 1)
        column = column_for(self, variant.target);
    /* The compared file keeps its place: the format is meant to be judged against it. */
    if (column < 0 && self->column_count > 0 && !self->columns[self->active].format)
        column = self->column_count == 1 ? 1 : (self->active + 1) % self->column_count;
    place(self, column < 0 ? self->active : column, variant);
}

void ms_document_relist(MsDocument *self)
{
    if (!ms_document_is_prepared(self))
        return;
    g_clear_pointer(&self->listing, ms_listing_free);
    self->listing = ms_listing_new(self->base, &self->recipe, self->targets);

    g_autoptr(GPtrArray) formats = ms_suitable_formats(&self->base->analysis);
    const MsFormat *usual[2] = {0};
    memcpy(usual, formats->pdata, sizeof *usual * MIN(formats->len, 2));
    gboolean role_changed = self->usual[0] && memcmp(usual, self->usual, sizeof usual) != 0;
    memcpy(self->usual, usual, sizeof usual);
    if (self->column_count == 0 || (role_changed && ms_document_find_column(self, MS_COMPARED_FILE) < 0))
        start_over(self);
    for (int column = 0; column < self->column_count; column++) {
        if (self->columns[column].format)
            self->columns[column] = ms_listing_add(self->listing, self->base, self->columns[column]);
        if (ms_document_find_column(self, self->columns[column]) < column)
            drop_column(self, column--);
    }
    if (self->wish.format)
        show(self, ms_listing_add(self->listing, self->base, self->wish));
    self->wish.format = NULL;
}

/* Leaves the next listing to choose the columns. */
static void let_go_of_columns(MsDocument *self)
{
    if (ms_document_find_column(self, MS_COMPARED_FILE) < 0)
        self->column_count = self->active = 0;
    ms_document_relist(self);
    ms_document_schedule(self);
}

void ms_document_set_targets(MsDocument *self, MsTargets targets)
{
    if (targets == self->targets)
        return;
    self->targets = targets;
    let_go_of_columns(self);
}

gboolean ms_document_has_several_targets(MsDocument *self)
{
    return (self->targets & (self->targets - 1)) != 0;
}

void ms_document_show_stars(MsDocument *self)
{
    gboolean follows = self->targets || self->shows_stars;
    self->shows_stars = TRUE;
    for (int column = 0; column < self->column_count; column++)
        follows |= self->pinned[column];
    if (!follows)
        let_go_of_columns(self);
}

void ms_document_restore_columns(MsDocument *self, const MsVariant *columns, const gboolean *pinned,
                                 int count, int active)
{
    g_return_if_fail(count > 0 && count <= MS_MAX_COLUMNS && !self->listing);
    memcpy(self->columns, columns, sizeof *columns * count);
    memcpy(self->pinned, pinned, sizeof *pinned * count);
    self->column_count = count;
    ms_document_set_active(self, active);
}

void ms_document_set_column(MsDocument *self, int column, MsVariant variant)
{
    g_return_if_fail(column <= self->column_count && column < MS_MAX_COLUMNS);
    if (variant.format && ms_document_is_prepared(self))
        variant = ms_listing_add(self->listing, self->base, variant);
    place(self, column, variant);
    ms_document_schedule(self);
}

void ms_document_remove_column(MsDocument *self, int column)
{
    g_return_if_fail(column < self->column_count && self->column_count > 1);
    drop_column(self, column);
    self->pinned[self->active] = TRUE;
    ms_document_schedule(self);
}

void ms_document_set_active(MsDocument *self, int column)
{
    self->active = MAX(MIN(column, self->column_count - 1), 0);
    ms_document_schedule(self);
}

void ms_document_show(MsDocument *self, MsVariant variant)
{
    if (ms_document_is_prepared(self))
        show(self, ms_listing_add(self->listing, self->base, variant));
    else
        self->wish = variant;
    ms_document_schedule(self);
}
