/* Shared by document.c, which holds the user's choices, and schedule.c, which acts on them. */
#pragma once

#include "ui/model/document.h"

/* Starts and cancels work to suit the choices, and emits "changed". */
void ms_document_schedule(MsDocument *self);
void ms_document_outdate(MsDocument *self);
void ms_document_forget_rival(MsDocument *self);
/* Follows a new analysis. */
void ms_document_suit_formats(MsDocument *self);
