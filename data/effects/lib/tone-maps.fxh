// The tone maps, which the renderer shares with post/tone-map.fx. Each takes linear light, and gives linear light from
// about 0 to 1.
#ifndef GESSO_TONE_MAPS_FXH
#define GESSO_TONE_MAPS_FXH

// Colours whose brightest channel is below this pass through the standard one unchanged.
static const float gessoKnee = 0.8;

float GessoPeak(float3 colour)
{
    return max(colour.r, max(colour.g, colour.b));
}

// Above the knee the brightest channel bends towards 1 and the others keep their ratio to it, so hues stay. Above 1
// the colour also fades to white, as a highlight does on film.
float3 GessoToneMapStandard(float3 light)
{
    float peak = max(GessoPeak(light), gessoKnee);
    float bent = 1 - (1 - gessoKnee) * (1 - gessoKnee) / (peak + 1 - 2 * gessoKnee);
    float excess = max(peak - 1, 0);
    float whiteness = excess * excess / (excess * excess + 36);
    return bent * lerp(light / peak, 1, whiteness);
}

// Khronos PBR Neutral: it takes away the 4% that all paint mirrors, and bends only what is brighter than 0.76.
float3 GessoToneMapNeutral(float3 light)
{
    const float bend = 0.76;
    float least = min(light.r, min(light.g, light.b));
    light -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = max(GessoPeak(light), bend);
    float bent = 1 - (1 - bend) * (1 - bend) / (peak + 1 - 2 * bend);
    return lerp(bent, light * bent / peak, 1 / (0.15 * (peak - bent) + 1));
}

// Stephen Hill's fit to the ACES transforms. It is brightened by 1 / 0.6, as glTF viewers have it.
float3 GessoToneMapAces(float3 light)
{
    const float3x3 inward = {0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777};
    const float3x3 outward = {1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602};
    float3 v = mul(inward, light / 0.6);
    return mul(outward, (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081));
}

// Troy Sobotka's AgX: an S-curve over 16.5 stops, in primaries that are drawn towards white.
float3 GessoToneMapAgx(float3 light)
{
    const float3x3 inward = {0.842479, 0.078434, 0.079224, 0.042328, 0.878469, 0.079166, 0.042376, 0.078434, 0.879143};
    const float3x3 outward = {1.196879, -0.098021, -0.099030, -0.052897, 1.151903, -0.098961,
                              -0.052972, -0.098043, 1.151074};
    const float grey = 10 / 16.5;
    float3 place = saturate(log2(max(mul(inward, light), 1e-10) / 0.18) / 16.5 + grey) - grey;

    // It passes 0.5 at mid grey with a slope of 2, and its toe and shoulder reach 0 and 1.
    float3 power = place < 0 ? 3 : 3.25;
    float3 run = place < 0 ? grey : 1 - grey;
    float3 ease = pow(max(abs(place / run), 1e-9), power) * (pow(4 * run, power) - 1);
    float3 shown = 0.5 + 2 * place / pow(1 + ease, 1 / power);
    return pow(max(mul(outward, shown), 1e-9), 2.2);
}

#endif
