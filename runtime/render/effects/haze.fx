// Lays a level's haze over all that has depth. Its triangle lies where the haze begins to show.
#undef GESSO_IN_LEVEL
#define GESSO_IN_LEVEL 1
#include "../../../data/effects/gesso.fxh"
#include "../../../data/effects/level/atmosphere.fxh"
#include "../../../data/effects/model/states.fxh"

Texture2D Depth;
float Start;

// What a pixel shows at a depth is Near + depth * Step, from the eye and before the division by w.
struct Sight
{
    float4 Position : SV_Position;
    float4 Near : TEXCOORD0;
};

Sight VS(float3 corner : POSITION)
{
    Sight sight = {float4(corner.xy, Start, 1), mul(float4(corner.xy, 0, 1), gessoLevelUnproject)};
    return sight;
}

float4 PS(Sight sight) : SV_Target
{
    float depth = Depth.Load(int3(sight.Position.xy, 0)).r;
    float4 haze = {0, 0, 0, 1};
    [branch] if (depth < 1)
    {
        float4 offset = sight.Near + depth * gessoLevelUnproject[2];
        haze = GessoHazeTo(gessoCameraPosition + offset.xyz / offset.w);
    }
    return haze;
}

BlendState Veil
{
    BlendEnable[0] = true;
    SrcBlend = One;
    DestBlend = Src_Alpha;
    SrcBlendAlpha = Zero;
    DestBlendAlpha = One;
};

technique10 Haze { pass { DRAW(VS(), PS(), BothSides) BLEND(Veil, TestOnly) } }
