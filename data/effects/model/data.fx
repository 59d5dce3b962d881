// The debug views of a model. They are one shader, so that a change of view compiles nothing.
// What it returns is shown as it is.
#ifndef MAPS
#define MAPS 2
#endif
#define MORE_PARAMETERS \
    int Show; \
    float2 MapSize; \
    float3 BoneColours[256];

#include "surface.fxh"
#include "states.fxh"

// As GessoShown in runtime/models/views.h.
#define CLAY 0
#define UNKNOWN 1
#define NORMALS 2
#define MAPPED_NORMALS 3
#define TANGENTS 4
#define CHECKER 5
#define DENSITY 6
#define COLOUR 7
#define OPACITY 8
#define METALLIC 9
#define ROUGHNESS 10
#define OCCLUSION 11
#define EMISSION 12
#define NORMAL_MAP 13
#define VERTEX_COLOURS 14
#define BACK_FACES 15
#define ALL_BONES 16
#define ONE_BONE 17
#define U_DIRECTION 18

GessoPixel VS(GessoVertex vertex)
{
    GessoPixel pixel = GessoVS(vertex);
    float3 weighted = 0;
#if HAS_SKIN
    int4 joints = min((int4)vertex.Joints, 255);
    [unroll] for (int i = 0; i < 4; i++)
        weighted += BoneColours[joints[i]] * vertex.Weights[i];
#endif
    pixel.Custom.rgb = weighted;
    return pixel;
}

float3 Encode(float3 light)
{
    light = saturate(light);
    return min(12.92 * light, 1.055 * pow(max(light, 0.0031308), 1 / 2.4) - 0.055);
}

// Blue, cyan, green, yellow and red, at 0 to 4.
float3 Heat(float step)
{
    return saturate(float3(step - 2, min(step, 4 - step), 2 - step));
}

// Texels of the colour map to a metre, from the areas that a pixel covers of each.
float Density(GessoPixel pixel)
{
    float2 texel = MapPlace(pixel, 0) * MapSize;
    float2 across = ddx(texel);
    float2 down = ddy(texel);
    float texels = abs(across.x * down.y - across.y * down.x);
    float metres = length(cross(ddx(pixel.WorldPosition), ddy(pixel.WorldPosition)));
    return sqrt(texels / max(metres, 1e-30));
}

float3 FindUDirection(GessoPixel pixel)
{
    float2 across = ddx(pixel.UV);
    float2 down = ddy(pixel.UV);
    float3 growth = ddx(pixel.WorldPosition) * down.y - ddy(pixel.WorldPosition) * across.y;
    return sign(across.x * down.y - across.y * down.x) * growth * rsqrt(max(dot(growth, growth), 1e-36));
}

float4 PS(GessoPixel pixel, bool front : SV_IsFrontFace) : SV_Target
{
    float4 base = ReadColour(pixel);
    GessoSurface surface = ReadSurface(pixel, front);
    float3 normal = GessoNormal(pixel);
    float relief = 0.55 + 0.45 * abs(dot(normal, GessoToCamera(pixel)));
    float stripe = step(0.5, frac((pixel.Position.x + pixel.Position.y) / 12));
    float density = log2(max(Density(pixel), 1e-9) / 64) / 2;

    float3 shown = BaseColour.rgb * relief;
    shown = Show == UNKNOWN ? (0.3 + 0.15 * stripe) * relief : shown;
    shown = Show == NORMALS ? 0.5 + 0.5 * normal : shown;
    shown = Show == MAPPED_NORMALS ? 0.5 + 0.5 * surface.Normal : shown;
    shown = Show == TANGENTS ? 0.5 + 0.5 * normalize(pixel.Tangent.xyz) : shown;
    shown = Show == CHECKER ? Encode(ColourMap.Sample(ColourSampling, MapPlace(pixel, 0)).rgb) * relief : shown;
    shown = Show == DENSITY ? Heat(clamp(density, 0, 4)) * relief : shown;
    shown = Show == COLOUR ? Encode(base.rgb) : shown;
    shown = Show == OPACITY ? base.a : shown;
    shown = Show == METALLIC ? surface.Metallic : shown;
    shown = Show == ROUGHNESS ? surface.Roughness : shown;
    shown = Show == OCCLUSION ? surface.Occlusion : shown;
    shown = Show == EMISSION ? Encode(ReadEmission(pixel)) : shown;
    shown = Show == NORMAL_MAP ? ReadNormalTexel(pixel) : shown;
    shown = Show == VERTEX_COLOURS ? Encode(pixel.Colour.rgb) : shown;
    shown = Show == BACK_FACES ? (front ? float3(0.3, 0.45, 0.9) : float3(1, 0.15, 0.1)) * relief : shown;
    shown = Show == ALL_BONES ? pixel.Custom.rgb * relief : shown;
    shown = Show == ONE_BONE ? Heat(4 * pixel.Custom.r) * relief : shown;
    shown = Show == U_DIRECTION ? 0.5 + 0.5 * FindUDirection(pixel) : shown;
    clip(base.a - Cutoff);
    return float4(shown, 1);
}

technique10 OneSided { pass { DRAW(VS(), PS(), Fronts) } }
technique10 TwoSided { pass { DRAW(VS(), PS(), BothSides) } }
