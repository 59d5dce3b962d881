// The ground and its grid: a disc at y = 0 that fades towards its edge.

#include "../../../data/effects/particles/lights.fxh"

float4x4 GroundProjection : ViewProjection;
float3 GroundDisc; // X, Z and the radius.
float GroundOpacity;
float GridOpacity;

static const float3 GroundShade = {0.0088, 0.0091, 0.0100}; // With no particle's light, as linear light.
static const float GroundPaint = 0.2;
static const float3 GridShade = {0.11, 0.115, 0.125};

float4 GroundVertex(float3 position : POSITION, out float2 place : TEXCOORD0) : SV_Position
{
    place = GroundDisc.xy + position.xy * GroundDisc.z;
    return mul(float4(place.x, 0, place.y, 1), GroundProjection);
}

// Lines about a pixel wide at every whole number. They fade before they are close enough to shimmer.
float Lines(float2 place, float2 pixelsEach)
{
    float2 cover = saturate(1.1 - abs(place - round(place)) * pixelsEach) * saturate(pixelsEach / 12 - 0.25);
    return max(cover.x, cover.y);
}

float4 GroundPixel(float2 place : TEXCOORD0, uniform bool inLinearLight) : SV_Target
{
    float2 across = ddx(place);
    float2 down = ddy(place);
    float2 pixelsEach = rsqrt(across * across + down * down + 1e-20);
    float lines = GridOpacity * max(0.3 * Lines(place, pixelsEach), 0.6 * Lines(place / 10, pixelsEach * 10));

    float2 outward = (place - GroundDisc.xy) / GroundDisc.z;
    float inside = saturate(1 - dot(outward, outward));
    clip(inside - 0.02);
    float fade = inside * inside * inside * (4 - 3 * inside);

    float3 cast = GroundPaint * GessoParticleLightAt(float3(place.x, 0, place.y), float3(0, 1, 0));
    float3 ground = inLinearLight ? GroundShade / Gain + cast : Encode(ToneMap(GroundShade + cast));
    float3 grid = inLinearLight ? GridShade / Gain + cast : Encode(ToneMap(GridShade + cast));
    return fade * lerp(GroundOpacity * float4(ground, 1), float4(grid, 1), lines);
}

RasterizerState BothSides { CullMode = None; };

BlendState Premultiplied
{
    BlendEnable[0] = true;
    SrcBlend = One;
    DestBlend = Inv_Src_Alpha;
    DestBlendAlpha = Inv_Src_Alpha;
};
