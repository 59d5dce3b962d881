/* Splits the reading of an area among the pages or tiles that hold it. Private to this folder. */
#pragma once

#include "runtime/terrain/samples.h"

/* A rectangle of the area, all of whose samples are in one square. */
typedef struct {
    int column, row; /* Of the square. */
    int width, depth;
    const int *xs, *zs;   /* For each of its columns and rows, the sample's place in the square. */
    size_t first, stride; /* Where it starts among the area's samples, and how many of those make a row. */
} GessoPiece;

typedef struct {
    int shift;          /* From the area's samples to the squares', as a power of two. */
    int last_x, last_z; /* The squares' last sample, which stands in for all past it. */
    int side;           /* Of a square. */
} GessoSquares;

void gesso_squares_split(GessoSquares squares, GessoSampleArea area, void (*visit)(const GessoPiece *piece, void *data),
                         void *data);
