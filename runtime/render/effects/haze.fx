// Lays a level's haze over all that has depth. The first pass marks that in the stencil. The second lies where the haze
// begins to show. So neither the sky nor what is near is shaded.
#undef GESSO_IN_LEVEL
#define GESSO_IN_LEVEL 1
#include "../../../data/effects/gesso.fxh"
#include "../../../data/effects/level/atmosphere.fxh"
#include "../../../data/effects/model/states.fxh"

Texture2D Depth;
float Start;

struct Sight
{
    float4 Position : SV_Position;
    float4 Near : TEXCOORD0; // From the eye to the near plane, before the division by w.
};

float4 Furthest(float3 corner : POSITION) : SV_Position
{
    return float4(corner.xy, 1, 1);
}

Sight VS(float3 corner : POSITION)
{
    Sight sight = {float4(corner.xy, Start, 1), mul(float4(corner.xy, 0, 1), gessoLevelUnproject)};
    return sight;
}

float4 PS(Sight sight) : SV_Target
{
    float4 offset = sight.Near + Depth.Load(int3(sight.Position.xy, 0)).r * gessoLevelUnproject[2];
    return GessoHazeTo(gessoCameraPosition + offset.xyz / offset.w);
}

BlendState Veil
{
    BlendEnable[0] = true;
    SrcBlend = One;
    DestBlend = Src_Alpha;
    SrcBlendAlpha = Zero;
    DestBlendAlpha = One;
};

#define STENCIL(compare, passes) \
    DepthWriteMask = Zero; StencilEnable = true; StencilReadMask = 128; StencilWriteMask = 128; \
    FrontFaceStencilFunc = compare; FrontFaceStencilPass = passes; FrontFaceStencilDepthFail = Zero; \
    BackFaceStencilFunc = compare; BackFaceStencilPass = passes; BackFaceStencilDepthFail = Zero;

DepthStencilState Marking { DepthFunc = Greater; STENCIL(Always, Replace) };
DepthStencilState Marked { DepthFunc = Less; STENCIL(Equal, Zero) };

technique10 Haze
{
    pass
    {
        SetVertexShader(CompileShader(vs_4_0, Furthest()));
        SetPixelShader(NULL);
        SetRasterizerState(BothSides);
        SetDepthStencilState(Marking, 128);
    }
    pass
    {
        DRAW(VS(), PS(), BothSides)
        SetBlendState(Veil, float4(0, 0, 0, 0), 0xffffffff);
        SetDepthStencilState(Marked, 128);
    }
}
