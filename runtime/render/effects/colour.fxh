// Between linear light and what a screen shows.

#include "../../../data/effects/lib/tone-maps.fxh"

// Colours whose brightest channel is below this pass through ToneMap unchanged. canvas.c has the same number.
static const float Knee = gessoKnee;

float Peak(float3 colour)
{
    return GessoPeak(colour);
}

float3 Decode(float3 shown)
{
    return lerp(pow((shown + 0.055) / 1.055, 2.4), shown / 12.92, step(shown, 0.04045));
}

float3 Encode(float3 light)
{
    return min(12.92 * light, 1.055 * pow(max(light, 0.0031308), 1 / 2.4) - 0.055);
}

float3 ToneMap(float3 light)
{
    return GessoToneMapStandard(light);
}

// For particles. Above the knee each channel also climbs towards the brightest by its own strength, so a flame goes
// from red through orange and yellow to white, where ToneMap would turn it pink.
float3 ToneMapGlowing(float3 light)
{
    float peak = max(Peak(light), Knee);
    float bent = 1 - (1 - Knee) * (1 - Knee) / (peak + 1 - 2 * Knee);
    float3 excess = max(light + 0.14 * (peak - Knee) - Knee, 0);
    return bent * lerp(light / peak, 1, excess * excess / (excess * excess + 3));
}
