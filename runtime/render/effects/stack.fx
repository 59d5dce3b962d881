// Between the effects of a post stack: from light to shown colours and back. post/running.c gives these their states.

#include "colour.fxh"
#include "curves.fxh"

Texture2D Source;
Texture2D Layer; // Its alpha is how much of a game's own picture shows.
float Gain;

// A comparison with NaN is false, so NaN becomes black before a blur can spread it.
float3 Fetch(float4 pixel)
{
    float3 stored = Source.Load(int3(pixel.xy, 0)).rgb;
    return stored > 0 ? min(stored * Gain, 65504) : 0;
}

float4 CopyPixel(float4 pixel : SV_Position) : SV_Target
{
    return float4(Fetch(pixel), 1);
}

float4 UnshowPixel(float4 pixel : SV_Position) : SV_Target
{
    return float4(Gain * Decode(Source.Load(int3(pixel.xy, 0)).rgb), 1);
}

float4 ShowAsIsPixel(float4 pixel : SV_Position) : SV_Target
{
    return float4(Encode(saturate(Fetch(pixel))), 1);
}

float4 ShowByCurvePixel(float4 pixel : SV_Position) : SV_Target
{
    return float4(Encode(ToneMapByCurve(Fetch(pixel))), 1);
}

// A game's own picture has been tone mapped already.
float4 ShowPixel(float4 pixel : SV_Position, uniform bool glowing, uniform bool layered) : SV_Target
{
    float3 light = Fetch(pixel);
    float3 mapped = glowing ? ToneMapGlowing(light) : ToneMap(light);
    if (layered)
        mapped = lerp(mapped, saturate(light), saturate(Layer.Load(int3(pixel.xy, 0)).a));
    return float4(Encode(mapped), 1);
}

float4 Cover(float3 position : POSITION) : SV_Position
{
    return float4(position, 1);
}

#define COVER_WITH(pixel) \
    SetVertexShader(CompileShader(vs_4_0, Cover())); \
    SetPixelShader(CompileShader(ps_4_0, pixel));

technique10 Copy { pass { COVER_WITH(CopyPixel()) } }
technique10 Unshow { pass { COVER_WITH(UnshowPixel()) } }
technique10 ShowAsIs { pass { COVER_WITH(ShowAsIsPixel()) } }
technique10 ShowByCurve { pass { COVER_WITH(ShowByCurvePixel()) } }
technique10 Show { pass { COVER_WITH(ShowPixel(false, false)) } }
technique10 ShowGlowing { pass { COVER_WITH(ShowPixel(true, false)) } }
technique10 ShowLayer { pass { COVER_WITH(ShowPixel(false, true)) } }
technique10 ShowLayerGlowing { pass { COVER_WITH(ShowPixel(true, true)) } }
