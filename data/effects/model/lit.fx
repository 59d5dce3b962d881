// A model in its own materials. ALPHA is 0 for opaque, 1 for cut out and 2 for blended.
// LAYERS is 1 for a clear coat and sheen, and 2 for transmission too.
#if LAYERS
#define MORE_PARAMETERS \
    float Coat, CoatRoughness, SheenRoughness, Transmission, Index, Thickness; \
    float3 SheenColour, Absorption;
#include "lib/layers.fxh"
#endif
#include "surface.fxh"
#include "states.fxh"

#if LAYERS
float3 ShadeLayers(GessoSurface surface, GessoPixel pixel, bool front)
{
    float3 toCamera = GessoToCamera(pixel);
#if LAYERS == 2
    float metres = Thickness * length(gessoWorld[0].xyz);
    GessoBody body = {Transmission, Index, metres, Thickness > 0 ? 1.0 : 0.0, exp(-Absorption * metres)};
    float3 colour = GessoShadeClear(surface, pixel, body);
#else
    float3 colour = GessoShade(surface, toCamera);
#endif
    colour = GessoSheen(colour, surface, pixel, SheenColour, SheenRoughness) + ReadEmission(pixel);
    return GessoCoat(colour, front ? GessoNormal(pixel) : -GessoNormal(pixel), toCamera, Coat, CoatRoughness);
}
#endif

float4 Lit(GessoPixel pixel, bool front : SV_IsFrontFace) : SV_Target
{
    float4 base = ReadColour(pixel);
    GessoSurface surface = ReadSurface(pixel, front);
    surface.Colour = base.rgb;
#if LAYERS
    float3 lit = ShadeLayers(surface, pixel, front);
#else
    float3 lit = GessoShadeDeferrable(surface, GessoToCamera(pixel)) + ReadEmission(pixel);
#endif
#if ALPHA == 1
    clip(base.a - Cutoff);
#endif
#if GESSO_IN_LEVEL
    if (Unlit)
        GessoRefuseLamps();
#endif
    return float4(Unlit ? base.rgb : lit, ALPHA == 2 ? saturate(base.a) : 1);
}

#if ALPHA == 2

// Triangles within a chunk are not sorted, so its solid pixels go into the depth buffer first.
float4 Solid(GessoPixel pixel) : SV_Target
{
    clip(ReadColour(pixel).a - 0.99);
    return 0;
}

RasterizerState SolidFronts { CullMode = Back; DepthBias = 4; };
RasterizerState SolidBothSides { CullMode = None; DepthBias = 4; };
DepthStencilState Written { DepthWriteMask = All; };
BlendState NoColour { RenderTargetWriteMask[0] = 0; };

technique10 OneSided
{
    pass Depth { DRAW(GessoVS(), Solid(), SolidFronts) BLEND(NoColour, Written) }
    pass Front { DRAW(GessoVS(), Lit(), Fronts) BLEND(SeeThrough, TestOnly) }
}

technique10 TwoSided
{
    pass Depth { DRAW(GessoVS(), Solid(), SolidBothSides) BLEND(NoColour, Written) }
    pass Back { DRAW(GessoVS(), Lit(), Backs) BLEND(SeeThrough, TestOnly) }
    pass Front { DRAW(GessoVS(), Lit(), Fronts) }
}

#else

technique10 OneSided { pass { DRAW(GessoVS(), Lit(), Fronts) } }
technique10 TwoSided { pass { DRAW(GessoVS(), Lit(), BothSides) } }

#endif
