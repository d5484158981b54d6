/* Shared by document.c, which holds the user's choices, and schedule.c, which acts on them. */
#pragma once

#include "ui/model/document.h"

struct _MsDocument {
    GObject parent_instance;
    MsOpened *source, *rival;
    MsDevices *devices;
    MsRecipe recipe;
    gboolean awake;

    GPtrArray *formats;
    const MsFormat *usual[2]; /* the columns that the role last called for */
    const MsFormat *columns[MS_MAX_COLUMNS];
    int column_count, active;

    guint version; /* rises when the files or devices change, which outdates all work */
    guint base_version;
    MsPrepared *base;
    MsOutcome *preparing; /* the recipe, timeline and error of the last preparation */
    GQueue outcomes;
    GPtrArray *attempts;
};

/* Starts and cancels work to suit the choices, and emits "changed". */
void ms_document_schedule(MsDocument *self);
void ms_document_outdate(MsDocument *self);
void ms_document_forget_rival(MsDocument *self);
/* Follows a new analysis. */
void ms_document_suit_formats(MsDocument *self);
