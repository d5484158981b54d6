/* How far each quality level searches. The figures were tuned on photographs and game art together.
 * These only save time:
 *
 *   duo_floor at `fast`     0 gains 0.01 / 0.05 dB, and 160 costs 0.02 / 0.37
 *   duo_floor at `normal`   0 gains 0.00 / 0.01 dB, and 32 costs 0.01 / 0.10
 *   clamp_doubt             0 gains 0.01 / 0.01 dB at `normal` */
#pragma once

#include "kernels/codec.h"

#define ETC_MOST_SHORTLISTED 16
#define ETC_MOST_REFITS 4
#define ETC_MOST_EXPLORED 3
#define ETC_MOST_DUOS 16

/* A scan along the grey line through a half's mean, which rounds to three hues. */
typedef struct {
    int hues;      /* that are tried, the truest first */
    int wide_hues; /* that are tried all along the line; the others are tried beside the winner */
    int reach;     /* in levels, either way */
} EtcScan;

typedef struct {
    /* Halves. */
    EtcScan fine, coarse; /* in 5 bits and in 4 */
    int shortlist;        /* 5-bit choices that are kept for pairing */
    float clamp_doubt;    /* the higher, the fewer halves try paints that clamp */
    int rounds;           /* of starts for those: 0, 1 or 8 */
    int refits;           /* of the best starts in each round */
    int explored;         /* best choices whose neighbours are tried; if any, those of the best duo are too */
    int leads;            /* choices of a half that the other is fitted to, if their best are too far apart */
    /* T and H. */
    float duo_floor; /* they are tried where the mean squared error is above this */
    int tilts, cuts; /* directions and places at which the texels are split in two */
    int duo_kinds;   /* of the three ways to paint a split, how many are tried */
    int duos;        /* of all those, how many are refitted */
    int duo_refits;  /* and how often */
    /* Planar. */
    int plane_levels; /* that are tried at each corner */
} EtcEffort;

/* One-bit alpha has no 4-bit halves to fall back on, so it works harder at pairing and at T and H. */
LANE_FN EtcEffort etc_effort(int quality, int one_bit_alpha)
{
    /* At this level only blocks with clear texels search their halves. */
    if (quality == QUALITY_FAST)
        return (EtcEffort){
            .fine = {1, 1, 1},
            .shortlist = 1,
            .leads = 1,
            .duo_floor = 40,
            .tilts = one_bit_alpha ? 2 : 1,
            .cuts = 1,
            .duo_kinds = 1,
            .duos = 1,
        };
    if (quality == QUALITY_NORMAL)
        return (EtcEffort){
            .fine = {2, 1, 4},
            .coarse = {1, 1, 1},
            .shortlist = 6,
            .clamp_doubt = 0.5f,
            .rounds = 1,
            .refits = 3,
            .leads = one_bit_alpha ? 4 : 1,
            .duo_floor = 8,
            .tilts = 2,
            .cuts = 1,
            .duo_kinds = 3,
            .duos = 2,
            .duo_refits = 2,
            .plane_levels = 2,
        };
    return (EtcEffort){
        .fine = {3, 3, 10},
        .coarse = {3, 3, 5},
        .shortlist = ETC_MOST_SHORTLISTED,
        .clamp_doubt = 0.05f,
        .rounds = 8,
        .refits = ETC_MOST_REFITS,
        .explored = ETC_MOST_EXPLORED,
        .leads = one_bit_alpha ? 12 : 6,
        .tilts = 4,
        .cuts = 7,
        .duo_kinds = 3,
        .duos = ETC_MOST_DUOS,
        .duo_refits = 3,
        .plane_levels = 3,
    };
}
