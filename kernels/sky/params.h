/* What the host tells the kernels that make skies. Shared by C and OpenCL C. */
#pragma once

#define FACES 6

/* Initialises x, y and z to a point on a cube that runs from -1 to 1, by the table of faces in OpenGL's
 * specification. `side` is 1 for an even face and -1 for an odd one, in the type of `u` and `v`. */
#define POINT_ON_CUBE(face, side, u, v)      \
    {                                        \
        (face) < 2   ? (side)                \
        : (face) < 4 ? (u)                   \
                     : (u) * (side),         \
            (face) / 2 == 1 ? (side) : -(v), \
            (face) < 2   ? (u) * -(side)     \
            : (face) < 4 ? (v) * (side)      \
                         : (side)            \
    }

typedef struct {
    int face;
    int meaning; /* MEANS_ flags */
    float step;  /* from texel to texel, on a face that runs from -1 to 1 */
} PanoramaParams;

/* A cell stands for a square of a face as four points, each a direction and a flux in four floats: those of
 * red, green and blue, and that of an even light, whose flux is the square's solid angle. A grid of side n
 * has six faces of n rows, and n is a power of two. */
#define CELL_WORDS 16
#define CELL_AREA 15
/* Cells are taken in blocks of this side. */
#define BLOCK_SIDE 4

typedef struct {
    int first_face; /* of the three inputs */
    int meaning;
    int of_alpha; /* alpha stands in for each colour */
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
    int nearby_side;     /* of the grid whose cells give the light around a texel */
    float total_weight;  /* roughly, of the whole sky */
    float fine;          /* a cell of this share of its distance always serves */
    float tolerance;     /* for larger ones */
} PrefilterParams;
