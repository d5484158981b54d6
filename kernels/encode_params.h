/* What every block encoder is told. Shared by C and OpenCL C. */
#pragma once

typedef struct {
    int weights[3];     /* of squared error in red, green and blue: 1 1 1, or 3 6 1 for perceptual */
    int alpha_weighted; /* colour error counts for less under clear texels; never for formats without alpha */
    int alpha_cutoff;   /* one-bit formats: an alpha below this, of 255, becomes clear */

    int rdo;          /* 0 to 100: how much quality is given up for a smaller download */
    int alpha_tested; /* so that must not move alpha across the cutoff */
    int normals;      /* and is to spare the texels where a small error turns a normal far */

    int black; /* BC1 may use the black of its three-colour blocks; never for another format */
} EncodeParams;
