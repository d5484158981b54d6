/* A stencil alphabet of straight strokes, so that the sample is the same whatever fonts a machine has. */
#pragma once

/* The distance in texels from a point to the strokes of `text`, which is centred on the origin. */
float lettering_distance(const char *text, float height, float x, float y);
