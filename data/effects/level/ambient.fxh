// The light that comes from all round in a level, and how much of it gets into creases.
#ifndef GESSO_LEVEL_AMBIENT_FXH
#define GESSO_LEVEL_AMBIENT_FXH

cbuffer cbGessoAmbient
{
    float3 gessoLevelZenith : GessoLevel;
    float3 gessoLevelHorizon : GessoLevel;
    float3 gessoLevelGround : GessoLevel;
};

// Without the sun's glow.
float3 GessoSky(float3 direction)
{
    float level = 1 - saturate(abs(direction.y));
    float haze = level * level;
    haze *= haze;
    float above = step(0, direction.y);
    return lerp(lerp(gessoLevelGround, gessoLevelZenith, above), gessoLevelHorizon, haze * lerp(haze * haze, 1, above));
}

// The share of ambient light that reaches the pixel being shaded. In other stages it is 1.
float GessoOcclusion()
{
    return 1;
}

// What the sky shows in a mirror, blurred for a roughness from 0 to 1, less what nearby surfaces hide of it.
float3 GessoLevelReflection(float3 direction, float roughness)
{
    return lerp(GessoSky(direction), gessoIrradiance[0].rgb + gessoIrradiance[1].rgb * direction.y, roughness);
}

#endif
