// The ripples that clicks, bodies, waders and rain start on a level's water, and a click on the shader preview.
// Gesso simulates them; this only reads them. Anywhere else the surface is flat.
#ifndef GESSO_RIPPLES_FXH
#define GESSO_RIPPLES_FXH

#include "../gesso.fxh"

Texture2D gessoRipples : GessoFrame;

cbuffer cbGessoRipples
{
    // From the world to a column, and to a row; then the texels in use, and the size of one in UV. Or all zero.
    float4 gessoRippleFacts[3] : GessoFrame;
};

SamplerState gessoRippleSampler < GUI_HIDDEN >
{
    Filter = MIN_MAG_LINEAR_MIP_POINT;
};

struct GessoRipple
{
    float3 Slope;    // In the world: the way uphill, as long as the rise in a metre.
    float Height;    // Metres.
    float Curvature; // Above 0 in a trough, and below on a crest.
};

// `blur` is the metres that a pixel spans. Ripples that are finer than that fade, rather than sparkle.
GessoRipple GessoRippleAt(float3 worldPosition, float blur)
{
    float4 place = float4(worldPosition, 1);
    float2 texel = float2(dot(place, gessoRippleFacts[0]), dot(place, gessoRippleFacts[1]));
    texel = max(min(texel, gessoRippleFacts[2].xy - 0.5), 0.5);
    float cellsInMetre = length(gessoRippleFacts[0].xyz);
    float4 stored = gessoRipples.SampleLevel(gessoRippleSampler, texel * gessoRippleFacts[2].zw, 0);
    stored *= sign(cellsInMetre) * saturate(1.3 - 0.15 * blur * cellsInMetre);

    GessoRipple ripple;
    ripple.Slope = (stored.x * gessoRippleFacts[0].xyz + stored.y * gessoRippleFacts[1].xyz) / max(cellsInMetre, 1e-9);
    ripple.Height = stored.z;
    ripple.Curvature = stored.w;
    return ripple;
}

#endif
