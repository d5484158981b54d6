/* The words of a file's name, and what each says alone. Private to this folder. */
#pragma once

#include "core/prepare/names.h"
#include "core/prepare/slot.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    char *text;        /* in lower case */
    gboolean capitals; /* it was all capitals, in a name that is not */
    gboolean joined;   /* nothing parts it from the word before */
    int start, end;    /* bytes into the name's last part */
} MsWord;

typedef enum {
    TERM_ANYWHERE = 1, /* others count only at the end of a name: `metal_door` is a picture of one */
    TERM_PACKED = 2,
    TERM_HEIGHT = 4,
    TERM_ALONE = 8, /* it shares a texture with nothing: `color_lut` has no colour beside it */
    TERM_ANY_SLOT = 16,
} MsTermTraits;

typedef struct {
    const char *text; /* NULL if the word says nothing */
    MsRole role;      /* auto if it says nothing of that */
    MsHintWeight weight;
    MsTermTraits traits;
    MsSlot slot;
} MsTerm;

/* MsWord, of a path's last part without its extension. */
GArray *ms_words_of(const char *name);
/* A name's first word is never a letter that stands for something. */
MsTerm ms_look_up_word(const MsWord *word, gboolean first);
gboolean ms_is_filler(const MsWord *word);
/* Where in a run of small letters the first term for the slot starts; or -1. */
int ms_find_slot_word(const char *text, MsSlot slot);
