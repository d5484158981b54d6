/* Figures as the window writes them. They are short, so they come by value. */
#pragma once

#include "core/measure/measure.h"
#include "core/recipe/recipe.h"
#include "core/target/target.h"
#include "core/texture/bar.h"

typedef struct {
    char text[192];
} MsText;

/* The controls that mend what notices and errors tell of. */
extern MsWaysOut ms_window_ways_out;

MsText ms_text(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Adds to the text, after a dot if there is some. */
void ms_text_add(MsText *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A dash for NAN, and the sign for infinity. */
MsText ms_text_number(double value, int decimals);
MsText ms_text_percent(double share);
MsText ms_text_psnr(double psnr);
/* The same with no unit, for a table. */
MsText ms_text_score(double score);
/* With a digit more for a few MiB, where a small gain would not show. */
MsText ms_text_bytes(guint64 size);
MsText ms_text_seconds(double seconds);
/* A channel's value of 255, or in real units for floats. */
MsText ms_text_sample(float value, MsSample sample, gboolean with_sign);

/* Their labels, with commas. */
MsText ms_targets_label(MsTargets targets);
const char *ms_quality_label(MsQuality quality);
const char *ms_face_label(int face);
/* A message from the core with its first letter raised, unless it starts with a file's name. */
char *ms_sentence(const char *message);
/* The notices from that weight on, as such sentences with their ways out, a blank line apart. */
char *ms_paragraphs(const GArray *notices, MsNoticeWeight least);
/* The same without ways out, for where buttons are that. */
char *ms_plain_paragraphs(const GArray *notices, MsNoticeWeight least);
/* For a label that takes underscores as mnemonics. */
char *ms_escape_mnemonics(const char *text);
