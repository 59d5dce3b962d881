// The steps of runtime/render/bloom.c.

Texture2D Glow;
float4 GlowExtent; // The texels that are in use, then the size of one in UV.
float GlowScale;   // Its texels for each pixel of the target.
float Spread;
float Threshold; // 0 for none.
float Kept;
SamplerState Bilinear { Filter = MIN_MAG_LINEAR_MIP_POINT; };

static const float Brightest = 64; // Beyond this, a spark would flood the picture.

float3 ReadGlow(float2 texel)
{
    return Glow.SampleLevel(Bilinear, clamp(texel, 0.5, GlowExtent.xy - 0.5) * GlowExtent.zw, 0).rgb;
}

// It sets in gently above the threshold, and keeps the hue. A comparison with NaN is false.
float3 KeepBright(float3 light)
{
    light = light > 0 ? min(light, 65504) : 0;
    float peak = max(Peak(light), 1e-9);
    float excess = clamp(peak - Threshold, 0, Brightest);
    return light * (excess * excess / (peak * (excess + 0.5 * Threshold + 1e-9)));
}

float4 BlurPixel(float4 pixel : SV_Position) : SV_Target
{
    float3 sum = 0;
    [unroll] for (int i = 0; i < 4; i++)
        sum += KeepBright(Gain * ReadGlow(pixel.xy * GlowScale + Spread * float2(i & 1 ? 1 : -1, i & 2 ? 1 : -1)));
    return float4(sum / 4, Kept);
}

BlendState KeepByAlpha
{
    BlendEnable[0] = true;
    SrcBlend = One;
    DestBlend = Src_Alpha;
};
