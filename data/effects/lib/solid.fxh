// For patterns that run through an object, as if it were carved from a block.
#ifndef GESSO_SOLID_FXH
#define GESSO_SOLID_FXH

#include "gesso.fxh"

// GessoVS, and the vertex's place in the mesh before bones or the world have moved it: a pattern
// of that place stays put. The pixel shader takes it as `float3 place : REST_POSITION`.
GessoPixel GessoSolidVS(GessoVertex vertex, out float3 place : REST_POSITION)
{
    place = vertex.Position;
    return GessoVS(vertex);
}

#endif
