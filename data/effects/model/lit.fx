// A model in its own materials. ALPHA is 0 for opaque, 1 for cut out and 2 for blended.
#include "surface.fxh"
#include "states.fxh"

float4 Lit(GessoPixel pixel, bool front : SV_IsFrontFace) : SV_Target
{
    float4 base = ReadColour(pixel);
    GessoSurface surface = ReadSurface(pixel, front);
    surface.Colour = base.rgb;
    float3 lit = GessoShadeDeferrable(surface, GessoToCamera(pixel)) + ReadEmission(pixel);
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
