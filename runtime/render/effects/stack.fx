// Between the effects of a post stack: from light to shown colours and back. post/running.c gives these their states.

#include "colour.fxh"
#include "curves.fxh"

Texture2D Source;
Texture2D Layer; // Its alpha is how much of a game's own picture shows.
Texture2D Depth;
Texture2D Mapped; // What a tone map effect made of Source.
float3 Background; // A flat one, in linear light.
bool Glows;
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

// By its bits, as a compiler may take it that there is no NaN.
float4 CopyNumbersPixel(float4 pixel : SV_Position) : SV_Target
{
    float3 stored = Source.Load(int3(pixel.xy, 0)).rgb;
    if (any((asuint(stored) & 0x7fffffff) > 0x7f800000))
        discard;
    return float4(clamp(stored, 0, 65504), 1);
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

float3 MapAnyhow(float3 light)
{
    return Curve > 0 ? ToneMapByCurve(light) : Glows ? ToneMapGlowing(light) : ToneMap(light);
}

// A flat background is not tone mapped. Where something is blended or blurred over it, the tone map comes in by degrees.
float4 ShowOverFlatPixel(float4 pixel : SV_Position, uniform bool byEffect) : SV_Target
{
    int3 at = int3(pixel.xy, 0);
    float3 light = Fetch(pixel);
    float3 mapped = byEffect ? Decode(Mapped.Load(at).rgb) : MapAnyhow(light);
    float bare = Depth.Load(at).r < 1 ? 0 : saturate(1.02 - 4 * Peak(abs(saturate(light) - Background)));
    return float4(Encode(lerp(mapped, saturate(light), bare)), 1);
}

// Over nothing, a shown colour is multiplied by its coverage after it is encoded, or edges would grow.
float4 ShowOverNothingPixel(float4 pixel : SV_Position, uniform bool byEffect) : SV_Target
{
    int3 at = int3(pixel.xy, 0);
    float3 light = Fetch(pixel);
    float coverage = max(max(1 - saturate(Layer.Load(at).a), saturate(Peak(light))), 1e-6);
    float3 mapped = byEffect ? saturate(Decode(Mapped.Load(at).rgb) / coverage) : MapAnyhow(light / coverage);
    return float4(Encode(mapped) * coverage, 1);
}

float4 Cover(float3 position : POSITION) : SV_Position
{
    return float4(position, 1);
}

#define COVER_WITH(pixel) \
    SetVertexShader(CompileShader(vs_4_0, Cover())); \
    SetPixelShader(CompileShader(ps_4_0, pixel));

technique10 Copy { pass { COVER_WITH(CopyPixel()) } }
technique10 CopyNumbers { pass { COVER_WITH(CopyNumbersPixel()) } }
technique10 Unshow { pass { COVER_WITH(UnshowPixel()) } }
technique10 ShowAsIs { pass { COVER_WITH(ShowAsIsPixel()) } }
technique10 ShowByCurve { pass { COVER_WITH(ShowByCurvePixel()) } }
technique10 Show { pass { COVER_WITH(ShowPixel(false, false)) } }
technique10 ShowGlowing { pass { COVER_WITH(ShowPixel(true, false)) } }
technique10 ShowLayer { pass { COVER_WITH(ShowPixel(false, true)) } }
technique10 ShowLayerGlowing { pass { COVER_WITH(ShowPixel(true, true)) } }
technique10 ShowOverFlat { pass { COVER_WITH(ShowOverFlatPixel(false)) } }
technique10 MendOverFlat { pass { COVER_WITH(ShowOverFlatPixel(true)) } }
technique10 ShowOverNothing { pass { COVER_WITH(ShowOverNothingPixel(false)) } }
technique10 MendOverNothing { pass { COVER_WITH(ShowOverNothingPixel(true)) } }
