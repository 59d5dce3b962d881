// The ground of a terrain: up to sixteen layers, of which a pixel blends the three that have most of it.
#include "level/land.fxh"
#include "level/terrain-rules.fxh"
#include "level/terrain-textures.fxh"

cbuffer cbMaterial
{
    float3 Origin;  // The terrain's position.
    float Tideline; // The ocean's level in the world.
};

// At low quality it is matt, and as much lighter as its highlights would make it.
float3 Shade(GessoSurface surface, GessoGround ground)
{
#if GESSO_IN_LEVEL
    if (GessoHasLowQuality())
    {
        float3 paint = 0.97 * surface.Colour + 0.018;
        float3 light = GessoEnvironmentLight(surface.Normal) * surface.Occlusion
                     + gessoLightColour * saturate(dot(surface.Normal, gessoToLight));
        return paint * light + GessoMattLampsDeferrable(ground.Place, surface.Normal, paint);
    }
#endif
    return GessoShadeDeferrable(surface, ground.ToCamera);
}

float4 PS(GessoLandPixel pixel) : SV_Target
{
    GessoGround ground = GessoReadGround(pixel);
    float3 place = ground.Place - Origin;
    float4 noise = ReadNoise(place);
    int3 layers;
    float3 shares;
    ChooseLayers(place, ground.Normal, ground.Paint, noise.xy, layers, shares);
    Projection projection = Project(place, ground.Normal, dot(gessoCameraPosition - ground.Place, ground.ToCamera));
    Covering covering = Cover(layers, shares, projection);

    // Lighter and darker, warmer and cooler.
    float3 drift = 1.5 * noise.z + noise.w * float3(0.6, 0.2, -0.2);
    float wet = 1 - smoothstep(0.4, 0.9, ground.Place.y - Tideline + 0.6 * noise.x);
    float3 lean = covering.Lean.x * projection.Right + covering.Lean.y * projection.Up;

    GessoSurface surface;
    surface.Colour = saturate(covering.Colour * max(1 + covering.Variation * drift, 0.3)) * (1 - 0.42 * wet);
    surface.Normal = normalize(ground.Normal * (1 - dot(lean, ground.Normal)) + lean * (1 - 0.5 * wet));
    surface.Roughness = lerp(covering.Roughness, min(covering.Roughness, 0.4), wet);
    surface.Roughness = lerp(surface.Roughness, 1, saturate(8 * (Tideline - ground.Place.y))); // Nothing glints under water.
    surface.Metallic = 0;

    // A gully sees less of the sky, and is damper than a ridge. That gives form to slopes in shade.
    surface.Occlusion = clamp(1 - 1.7 * ground.Hollow, 0.6, 1.1);
    surface.Colour *= clamp(1 - 0.7 * ground.Hollow, 0.85, 1.08);
    return float4(Shade(surface, ground), 1);
}

technique10 Terrain
{
    pass
    {
        SetVertexShader(CompileShader(vs_4_0, GessoLandVS()));
        SetPixelShader(CompileShader(ps_4_0, PS()));
    }
}
