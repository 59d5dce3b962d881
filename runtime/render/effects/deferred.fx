// Adds a level's lamps to the surfaces in the G-buffer, each pixel from its own cell's list; or the sum that a pass for
// each lamp has made.
#undef GESSO_IN_LEVEL
#define GESSO_IN_LEVEL 1
#include "../../../data/effects/gesso.fxh"

Texture2D gessoPaints : GessoFrame;
Texture2D gessoShapes : GessoFrame;
Texture2D gessoLampSum : GessoFrame;

// What a pixel shows at a depth is Start + depth * Step, through any lens.
struct Sight
{
    float4 Position : SV_Position;
    float3 Start : TEXCOORD0; // From the eye.
    float3 Step : TEXCOORD1;
};

float3 Unproject(float2 place, float depth)
{
    float4 offset = mul(float4(place, depth, 1), gessoLevelUnproject);
    return offset.xyz / offset.w;
}

Sight VS(float3 corner : POSITION)
{
    float3 ahead = -float3(gessoView._13, gessoView._23, gessoView._33);
    float3 near = Unproject(corner.xy, 0);
    float3 step = Unproject(corner.xy, 0.5) - near;
    step /= dot(step, ahead);
    Sight sight = {float4(corner.xy, 0, 1), near - step * dot(near, ahead), step};
    return sight;
}

float4 PS(Sight sight) : SV_Target
{
    float4 paint = gessoPaints.Load(int3(sight.Position.xy, 0));
    float4 shape = gessoShapes.Load(int3(sight.Position.xy, 0));
    float3 offset = sight.Start + shape.w * sight.Step;
    GessoSurface surface = {paint.rgb, GessoUnfoldNormal(shape.xy), paint.a, shape.z, 1};
    GessoFinish finish = GessoGetFinish(surface, -normalize(offset));
    finish.Diffuse = paint.a < 0 ? paint.rgb : finish.Diffuse;
    finish.Shine = paint.a < 0 ? 0 : finish.Shine;
    return float4(GessoGlossyLamps(gessoCameraPosition + offset, finish), 0);
}

float4 SumPS(Sight sight) : SV_Target
{
    return gessoLampSum.Load(int3(sight.Position.xy, 0));
}

RasterizerState BothSides { CullMode = None; };
DepthStencilState NoDepth { DepthEnable = false; };

technique10 Lights
{
    pass
    {
        SetVertexShader(CompileShader(vs_4_0, VS()));
        SetPixelShader(CompileShader(ps_4_0, PS()));
        SetRasterizerState(BothSides);
        SetDepthStencilState(NoDepth, 0);
    }
}

technique10 Sum
{
    pass
    {
        SetVertexShader(CompileShader(vs_4_0, VS()));
        SetPixelShader(CompileShader(ps_4_0, SumPS()));
        SetRasterizerState(BothSides);
        SetDepthStencilState(NoDepth, 0);
    }
}
