// The light that particles cast.
#ifndef GESSO_LIGHTS_FXH
#define GESSO_LIGHTS_FXH

cbuffer cbGessoParticleLights
{
    // A row for each of eight lights: two matrices of places with their radii, then two of colours.
    float4x4 gessoParticleLights[4] : ParticleLights;
};

// Each light has a little body, so that it is not infinitely bright, and lights a surface that it lies on.
float3 GessoFourLights(float4x4 places, float4x4 colours, float3 position, float3 normal)
{
    float4x4 parts = transpose(places);
    float4 x = parts[0] - position.x;
    float4 y = parts[1] - position.y;
    float4 z = parts[2] - position.z;
    float4 squared = x * x + y * y + z * z;
    float4 share = squared / max(parts[3] * parts[3], 1e-12);
    float4 reach = saturate(1 - share * share);
    float4 nearness = rsqrt(squared + 0.1);
    float4 facing = saturate((x * normal.x + y * normal.y + z * normal.z + 0.1) * nearness);
    return mul(1.1 * facing * nearness * nearness * reach * reach, colours).rgb;
}

// What white matt paint shows there, lit by particles alone.
float3 GessoParticleLightAt(float3 position, float3 normal)
{
    float3 light = 0;
    if (GessoHasParticleLights())
        light = GessoFourLights(gessoParticleLights[0], gessoParticleLights[2], position, normal);
    if (GessoHasManyLights())
        light += GessoFourLights(gessoParticleLights[1], gessoParticleLights[3], position, normal);
    return light;
}

#endif
