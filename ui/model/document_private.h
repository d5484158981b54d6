/* Shared by document.c and lineup.c, which hold the user's choices, and results.c and schedule.c, which act
 * on them. */
#pragma once

#include "ui/model/document.h"

/* Starts and cancels work to suit the choices, and emits "changed". */
void ms_document_schedule(MsDocument *self);
void ms_document_outdate(MsDocument *self);
void ms_document_forget_rival(MsDocument *self);

/* Lists anew for the recipe and the targets, if the picture is prepared. */
void ms_document_relist(MsDocument *self);
/* Moves the columns that are not pinned to the stars as they are now. */
void ms_document_follow_stars(MsDocument *self);

/* How `base` has to be prepared. */
MsPreparing ms_document_original(MsDocument *self);
/* The contender's recipe, with only what decides its outcome. */
MsRecipe ms_recipe_of(const MsContender *contender);
/* The same for a variant; FALSE if it is not listed. */
gboolean ms_document_recipe_for(MsDocument *self, MsVariant variant, MsRecipe *recipe);
MsOutcome *ms_document_find_outcome(MsDocument *self, const MsRecipe *recipe);
/* Gives the rankings the scores that are in. */
void ms_document_fill_scores(MsDocument *self);
/* In the whole program; a material keeps several so. */
int ms_count_awake_documents(void);
