// Shatter: a geometry shader lifts each triangle off as a wave passes. Press play.
#include "gesso.fxh"

cbuffer cbMaterial
{
    float3 ShellColour = {0.2, 0.25, 0.4}; // GUI_COLOUR LABEL[Shell] GROUP[Colours] TIP[The metal at rest]
    float3 EmberColour = {4, 1.1, 0.1};    // GUI_COLOUR LABEL[Embers] GROUP[Colours] TIP[Loose shards and the inside]
    float Lift = 0.22;  // GUI_SLIDER MIN[0] MAX[1] GROUP[Wave] TIP[How far shards fly, in metres]
    float Shrink = 0.6; // GUI_SLIDER MIN[0] MAX[1] GROUP[Wave] TIP[How much they dwindle]
    float Speed = 0.15; // GUI_SLIDER MIN[0] MAX[1] GROUP[Wave] TIP[Waves per second]
};

struct Shard
{
    float4 Position : SV_Position;
    float3 WorldPosition : TEXCOORD0;
    float3 Normal : TEXCOORD1;
    float Heat : TEXCOORD2;
};

[maxvertexcount(3)]
void GS(triangle GessoPixel corners[3], inout TriangleStream<Shard> stream)
{
    float3 a = corners[0].WorldPosition;
    float3 b = corners[1].WorldPosition;
    float3 c = corners[2].WorldPosition;
    float3 middle = (a + b + c) / 3;
    float3 normal = normalize(cross(b - a, c - a));

    float random = frac(sin(dot(middle, float3(127.1, 311.7, 74.7))) * 4375.85);
    float phase = dot(middle, float3(0.2, 0.2, -0.1)) - gessoTime * Speed - 0.25;
    float heat = smoothstep(0.3 + 0.3 * random, 1, cos(phase * 2 * GESSO_PI));

    for (int i = 0; i < 3; i++)
    {
        Shard shard;
        shard.WorldPosition = lerp(corners[i].WorldPosition, middle, heat * Shrink);
        shard.WorldPosition += normal * heat * Lift * (0.2 + random);
        shard.Position = GessoProject(shard.WorldPosition);
        shard.Normal = normal;
        shard.Heat = heat * random;
        stream.Append(shard);
    }
}

float4 PS(Shard shard, bool front : SV_IsFrontFace) : SV_Target
{
    GessoSurface metal;
    metal.Colour = ShellColour;
    metal.Normal = normalize(shard.Normal);
    metal.Metallic = 1;
    metal.Roughness = 0.3;
    metal.Occlusion = 1;

    float3 toCamera = normalize(gessoCameraPosition - shard.WorldPosition);
    float3 outside = GessoShade(metal, toCamera) + EmberColour * shard.Heat * shard.Heat;
    return float4(front ? outside : EmberColour * 0.12, 1);
}

RasterizerState BothSides { CullMode = None; };

technique11 Shatter
{
    pass Shards
    {
        SetRasterizerState(BothSides);
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetGeometryShader(CompileShader(gs_5_0, GS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
