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
/* Cells are taken in blocks of this side, so that is the coarsest grid's. */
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
    float coarseness;    /* the largest cell that serves, as a share of its distance */
    float horizon_cell;  /* the largest that serves where the horizon may cut it */
} PrefilterParams;
