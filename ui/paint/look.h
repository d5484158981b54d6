/* How texels become pixels. This file and shade.h are both C and GLSL, so every field is a float. */

struct Look {
    float solo;     /* 0 for all channels, or 1 to 4 for one of them in grey */
    float backdrop; /* 0 ignores alpha; 1 checker, 2 dark, 3 sky */
    float cutoff;   /* of the alpha test; 0 blends instead */
    float checker;  /* pixels a square */
    float exposure; /* multiplies linear light; 0 shows values as stored */
    float lit;      /* 1 lights the texels as normals */
    float light_x;  /* a unit vector toward the light: x right, y up */
    float light_y;
    float light_z;
    float heat; /* 1 takes red as an error level; 2 also lets small errors show what lies under */
};
