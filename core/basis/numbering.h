/* Numbers different words from 0, in the order that they come. */
#pragma once

#include "core/basis/block.h"

#define MS_NUMBERING_SLOT_BITS 16

/* Starts as zeros. */
typedef struct {
    int count;
    guint32 words[MS_BASIS_MOST_ENTRIES];
    guint16 slots[1 << MS_NUMBERING_SLOT_BITS]; /* a word's number plus one */
} MsNumbering;

static inline guint16 ms_numbering_slot(const MsNumbering *numbering, guint32 word)
{
    guint16 slot = (guint16)(word * 0x9e3779b1u >> (32 - MS_NUMBERING_SLOT_BITS));
    while (numbering->slots[slot] && numbering->words[numbering->slots[slot] - 1] != word)
        slot++;
    return slot;
}

/* -1 if it has none. */
static inline int ms_numbering_find(const MsNumbering *numbering, guint32 word)
{
    return numbering->slots[ms_numbering_slot(numbering, word)] - 1;
}

/* Its number, which may be new; -1 if there is no room for another. */
static inline int ms_numbering_add(MsNumbering *numbering, guint32 word)
{
    guint16 *slot = &numbering->slots[ms_numbering_slot(numbering, word)];
    if (!*slot && numbering->count < MS_BASIS_MOST_ENTRIES) {
        numbering->words[numbering->count++] = word;
        *slot = (guint16)numbering->count;
    }
    return *slot - 1;
}
