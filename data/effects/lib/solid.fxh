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

cbuffer cbGessoSolid
{
    float4 gessoMeshBox : GessoFrame; // The middle of the mesh at rest, and half of its longest side.
};

// That place, from -1 to 1 along the mesh's longest side, whatever its size.
float3 GessoPlaceInBox(float3 place)
{
    return gessoMeshBox.w > 0 ? (place - gessoMeshBox.xyz) / gessoMeshBox.w : place;
}

// That place, as if the mesh were from 1 to 4 m long: a pattern in metres is lost on a model in centimetres.
// `when` is 0 for outside levels only, as their walls must keep true sizes; 1 for always; and 2 for never.
float3 GessoFitPlace(float3 place, int when)
{
    bool fits = when < 2 && gessoMeshBox.w > 0;
#if HAS_PARTICLE
    fits = false;
#elif GESSO_IN_LEVEL
    fits = fits && (when == 1 || GessoHasNoLevel());
#endif
    return fits ? place * clamp(gessoMeshBox.w, 0.5, 2) / gessoMeshBox.w : place;
}

#endif
