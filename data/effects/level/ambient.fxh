// The light that comes from all round in a level, and how much of it gets into creases.
#ifndef GESSO_LEVEL_AMBIENT_FXH
#define GESSO_LEVEL_AMBIENT_FXH

Texture2D gessoOcclusion : GessoFrame; // Smaller than the picture: the share of light, a depth, and its slopes.

// ---- The sky

// The picture that takes the sky's place, blurred for a roughness from 0 to 1.
float3 GessoLevelEnvironment(float3 direction, float roughness)
{
    float2 turn = gessoEnvironmentSetting.xy;
    direction.xz = turn.x * direction.xz + turn.y * float2(-direction.z, direction.x);
    float mip = roughness * (gessoEnvironmentMips - 1);
    return gessoEnvironmentSetting.z * gessoEnvironment.SampleLevel(gessoEnvironmentSampler, direction, mip).rgb;
}

// Without the sun's glow.
float3 GessoSky(float3 direction)
{
    if (GessoHasLevelEnvironment())
        return GessoLevelEnvironment(direction, 0);
    float level = 1 - saturate(abs(direction.y));
    float haze = level * level;
    haze *= haze;
    float above = step(0, direction.y);
    return lerp(lerp(gessoLevelGround, gessoLevelZenith, above), gessoLevelHorizon, haze * lerp(haze * haze, 1, above));
}

// ---- Occlusion

// The four nearest texels are blended, but one whose plane misses this pixel is of another surface and barely counts.
float GessoReadOcclusion(float3 pixel)
{
    float2 place = pixel.xy * gessoOcclusionLayout[0].xy + gessoOcclusionLayout[1].xy;
    float2 first = floor(place);
    float strictness = 3 / max(gessoOcclusionLayout[1].z + gessoOcclusionLayout[1].w * pixel.z, 1e-9);
    float2 sum = 1e-30;
    [unroll] for (int i = 0; i < 4; i++)
    {
        float2 texel = first + float2(i & 1, i >> 1);
        float2 nearness = 1.01 - abs(place - texel);
        texel = min(max(texel, 0), gessoOcclusionLayout[0].zw);
        float4 found = gessoOcclusion.Load(int3(texel, 0));
        float miss = (found.y + dot(found.zw, place - texel) - pixel.z) * strictness;
        sum += float2(found.x, 1) * (nearness.x * nearness.y / (1 + miss * miss));
    }
    return sum.x / sum.y;
}

static bool gessoKnowsOcclusion = false;
static float gessoKnownOcclusion = 1;

// The share of ambient light that reaches the pixel being shaded. It is 1 in other stages, and for what blends.
float GessoOcclusion()
{
    if (GessoHasOcclusion() && !gessoKnowsOcclusion)
        gessoKnownOcclusion = gessoPixelPosition.w > 0 ? GessoReadOcclusion(gessoPixelPosition.xyz) : 1;
    gessoKnowsOcclusion = true;
    return gessoKnownOcclusion;
}

// The same for a reflection, by the formula of Lagarde and de Rousiers (2014). A rough surface loses as much as a matt
// one; a smooth one loses less head on, and more at a glance. `cosine` is between the normal and the way to the camera.
float GessoSpecularOcclusion(float occlusion, float cosine, float roughness)
{
    return saturate(pow(max(cosine + occlusion, 1e-4), exp2(-16 * roughness * roughness - 1)) - 1 + occlusion);
}

// What the sky shows in a mirror, blurred for a roughness from 0 to 1, less what nearby surfaces hide of it.
float3 GessoLevelReflection(float3 direction, float roughness)
{
    float3 light;
    if (GessoHasLevelEnvironment())
        light = GessoLevelEnvironment(direction, roughness);
    else
        light = lerp(GessoSky(direction), gessoIrradiance[0].rgb + gessoIrradiance[1].rgb * direction.y, roughness);
    if (!GessoHasOcclusion())
        return light;

    // A mirror's normal lies halfway between the reflected ray and the way to the camera.
    float between = dot(normalize(direction), normalize(gessoCameraPosition - GessoPlace()));
    float cosine = gessoPixelPosition.w > 0 ? sqrt(saturate(0.5 + 0.5 * between)) : 1;
    return light * GessoSpecularOcclusion(GessoOcclusion(), cosine, roughness);
}

#endif
