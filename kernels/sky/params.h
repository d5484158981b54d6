/* What the host tells the kernels that make skies. Shared by C and OpenCL C. */
#pragma once

#define FACES 6

typedef struct {
    int face;
    int meaning; /* MEANS_ flags */
    float step;  /* from texel to texel, on a face that runs from -1 to 1 */
} PanoramaParams;

/* A cell stands for a square of a face as one point of light for each of red, green and blue: a direction and
 * a flux, in four floats. Alpha's flux and the solid angle follow. A grid of side n has six faces of n rows,
 * and n is a power of two. */
#define CELL_WORDS 16
#define CELL_ALPHA 12
#define CELL_AREA 13
/* Cells are taken in blocks of this side. */
#define BLOCK_SIDE 4

typedef struct {
    int first_face; /* of the three inputs */
    int meaning;
    float step;
} CellsParams;

typedef struct {
    int side; /* of the new grid */
} CoarsenParams;

typedef struct {
    int face;
    int meaning;
    float step;
    float alpha_squared; /* GGX's */
    int local_side;      /* of the grid whose cells are about as wide as the lobe */
    float total_weight;  /* roughly, of the whole sky */
    float fine;          /* a cell of this share of its distance always serves */
    float tolerance;     /* for larger ones */
} PrefilterParams;
