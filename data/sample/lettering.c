#include "data/sample/lettering.h"

#include <math.h>
#include <string.h>

#define ROWS 6
#define ADVANCE 6
#define FAR 1e6f

/* Each glyph is lines through points, written as column and row digits; a space lifts the pen. */
static const char *const glyphs[128] = {
    ['0'] = "103041453616050110 1432",
    ['4'] = "0004 0444 3236",
    ['7'] = "00404126",
    ['A'] = "060110304146 0444",
    ['B'] = "06003041423303 3344453606",
    ['C'] = "4130100105163645",
    ['D'] = "00304145360600",
    ['E'] = "40000646 0333",
    ['H'] = "0006 4046 0343",
    ['I'] = "1030 2026 1636",
    ['K'] = "0006 401346 0313",
    ['L'] = "000646",
    ['M'] = "0600234046",
    ['N'] = "06004640",
    ['O'] = "103041453616050110",
    ['P'] = "06003041423303",
    ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605",
    ['T'] = "0040 2026",
    ['W'] = "0006234640",
    ['X'] = "0046 4006",
    ['Y'] = "002340 2326",
};

static float stroke_distance(const char *ends, float x, float y)
{
    float px = x - (ends[0] - '0'), py = y - (ends[1] - '0');
    float dx = ends[2] - ends[0], dy = ends[3] - ends[1];
    float along = fminf(fmaxf((px * dx + py * dy) / (dx * dx + dy * dy), 0), 1);
    return hypotf(px - along * dx, py - along * dy);
}

float lettering_distance(const char *text, float height, float x, float y)
{
    float unit = height / ROWS, length = (float)strlen(text);
    x = x / unit + length * ADVANCE / 2;
    y = y / unit + ROWS / 2.0f;
    if (x < 0 || x >= length * ADVANCE || y < -2 || y > ROWS + 2)
        return FAR;
    int place = (int)(x / ADVANCE);
    float nearest = FAR;
    for (const char *pen = glyphs[(unsigned char)text[place]]; pen && pen[2];) {
        if (pen[2] == ' ') {
            pen += 3;
            continue;
        }
        nearest = fminf(nearest, stroke_distance(pen, x - place * ADVANCE - 1, y));
        pen += 2;
    }
    return nearest * unit;
}
