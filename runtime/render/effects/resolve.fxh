// From the linear target to eight bits.

Texture2D Drawn;
float3 Beneath;     // What a layer is laid over, in linear light.
bool KeepsCoverage; // A layer is laid over nothing.

// A comparison with NaN is false, so NaN shows as black; infinity shows as the brightest light that can be stored.
float4 Fetch(float4 pixel)
{
    float4 drawn = Drawn.Load(int3(pixel.xy, 0));
    drawn = drawn > 0 ? min(drawn, 65504) : 0;
    return float4(drawn.rgb * Gain, saturate(drawn.a));
}

float4 ResolvePixel(float4 pixel : SV_Position) : SV_Target
{
    return float4(Encode(ToneMap(Fetch(pixel).rgb)), 1);
}

// A layer has premultiplied colour, and in alpha how much shows through it. Light that was only added covers as much
// as it is bright.
float4 ResolveLayerPixel(float4 pixel : SV_Position) : SV_Target
{
    float4 drawn = Fetch(pixel);
    float coverage = max(1 - drawn.a, saturate(Peak(drawn.rgb)));
    float3 colour = ToneMap(drawn.rgb / max(coverage, 1e-6));
    if (KeepsCoverage)
        return float4(Encode(colour) * coverage, 1 - coverage);
    return float4(Encode(lerp(Beneath, colour, coverage)), 1);
}
