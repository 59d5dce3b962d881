// What lies behind the subject.

float2 Extent;      // Of the target, in pixels.
bool InLinearLight; // The target is tone mapped later.
float Dither;       // 1, or 0 for none.

float3 RayRight; // A pixel looks along RayAhead, plus up to one of each of these.
float3 RayUp;
float3 RayAhead;
float BlurLevel;
TextureCube Surroundings;
SamplerState Smooth { Filter = MIN_MAG_MIP_LINEAR; };

// Rounds to eight bits, with a fine, even pattern that hides the bands of a slow gradient.
float3 Quantise(float3 shown, float2 pixel)
{
    float pattern = frac(dot(floor(pixel), float2(0.7548777, 0.5698403)));
    return floor(255 * shown + lerp(0.5, pattern, Dither)) / 255;
}

float3 StudioLevel(float2 pixel)
{
    float2 place = pixel / Extent - float2(0.5, 0.42);
    return lerp(0.11, 0.26, 1 / (1 + 4 * dot(place, place)));
}

float4 StudioPixel(float4 pixel : SV_Position) : SV_Target
{
    float3 shown = Quantise(StudioLevel(pixel.xy), pixel.xy);
    return float4(InLinearLight ? Decode(shown.rrr) / Gain : shown, 1);
}

float4 SurroundingsPixel(float4 pixel : SV_Position) : SV_Target
{
    float2 place = 2 * pixel.xy / Extent - 1;
    float3 ray = normalize(RayAhead + place.x * RayRight - place.y * RayUp);

    // A ring of looks rounds off the corners of the few texels that are in view.
    float3 light = 0;
    [unroll] for (int i = 0; i < 6; i++) {
        float3 aside = cos(1.0472 * i + 0.3) * normalize(RayRight) + sin(1.0472 * i + 0.3) * normalize(RayUp);
        light += Surroundings.SampleLevel(Smooth, ray + 0.035 * aside, BlurLevel).rgb / 6;
    }
    return float4(InLinearLight ? light : Quantise(Encode(ToneMap(light)), pixel.xy), 1);
}
