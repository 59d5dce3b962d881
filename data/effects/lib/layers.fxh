// Layers over, in and under a physically based surface, after glTF's extensions. From the inside out:
//
//     float3 colour = GessoShadeClear(surface, pixel, body); // Or GessoShade, for what is opaque.
//     colour = GessoSheen(colour, surface, pixel, sheenColour, sheenRoughness);
//     colour = GessoCoat(colour, smoothNormal, toCamera, amount, coatRoughness);
//
// Each is lit by every light, and takes from what lies beneath it just the light that it reflects itself.
#ifndef GESSO_LAYERS_FXH
#define GESSO_LAYERS_FXH

#include "../gesso.fxh"
#include "refraction.fxh"

// ---- Detail maps

// A factor for the colour. The map is divided by its own mean, which is its last mip, so any map will do, and
// the surface keeps its colour from afar.
float3 GessoDetailColour(Texture2D map, SamplerState sampling, float2 uv, float strength)
{
    float3 mean = map.SampleLevel(sampling, 0.5, 16).rgb;
    return max(lerp(1, (map.Sample(sampling, uv).rgb + 0.002) / (mean + 0.002), strength), 0);
}

// From a texel of a normal map to a unit vector, with its slope scaled.
float3 GessoUnpackNormal(float3 texel, float strength)
{
    float3 bump = texel * 2 - 1;
    if (texel.z == 0) // BC5 has no blue.
        bump.z = sqrt(saturate(1 - dot(bump.xy, bump.xy)));
    return normalize(float3(bump.xy * strength, max(bump.z, 0.01)));
}

// One texel for GessoBumpNormal, from two. The detail is turned as the base turns the surface, so it is as strong
// on a slope as on the flat: reoriented normal mapping, by Barre-Brisebois and Hill (2012).
float3 GessoBlendNormals(float3 baseTexel, float baseStrength, float3 detailTexel, float detailStrength)
{
    float3 halfway = GessoUnpackNormal(baseTexel, baseStrength) + float3(0, 0, 1);
    float3 detail = GessoUnpackNormal(detailTexel, detailStrength) * float3(-1, -1, 1);
    return (halfway * dot(halfway, detail) / halfway.z - detail) / 2 + 0.5;
}

// ---- Transmission

struct GessoBody
{
    float Transmission; // The share of the paint that is clear.
    float Index;        // Of refraction.
    float Thickness;    // Metres.
    float Roundness;    // 0 for a pane with parallel faces, and 1 for a ball.
    float3 Tint;        // What is left of white light after that thickness.
};

// As GessoShade, but with the scene behind the surface in place of a share of its matt light. Metal stays opaque.
float3 GessoShadeClear(GessoSurface surface, GessoPixel pixel, GessoBody body)
{
    GessoSight ray = GessoCrossPane(pixel, surface.Normal, body.Index, body.Thickness);
    GessoSight curved = GessoCrossBall(pixel, surface.Normal, body.Index, body.Thickness);
    ray.Origin = lerp(ray.Origin, curved.Origin, body.Roundness);
    ray.Direction = normalize(lerp(ray.Direction, curved.Direction, body.Roundness));
    ray.Inside = lerp(ray.Inside, curved.Inside, body.Roundness);

    float3 toCamera = GessoToCamera(pixel);
    float roughness = saturate(surface.Roughness);
    float3 behind = GessoLookAlong(pixel, ray, GessoFindScene(pixel, ray), roughness);
    behind *= GessoAbsorb(body.Tint, body.Thickness > 0 ? ray.Inside / body.Thickness : 1);
    behind *= 1 - GessoReflectance(0.04, roughness, abs(dot(surface.Normal, toCamera)));

    float3 clear = surface.Colour * saturate(body.Transmission) * (1 - saturate(surface.Metallic));
    surface.Colour -= clear;
    return GessoShade(surface, toCamera) + clear * behind * gessoShadeParts.x;
}

// ---- Sheen

// A smoother nap would give back more light than it gets, at the outline.
#define GESSO_LEAST_SHEEN_ROUGHNESS 0.3

// Fibres that stand up from the surface catch light that skims it: the "Charlie" distribution of Estevez and Kulla
// (2017), with Neubelt and Pettineo's shadowing. Multiply it by a light's colour and saturate(dot(normal, toLight)).
float GessoSheenHighlight(float3 normal, float3 toLight, float3 toCamera, float roughness)
{
    float3 halfway = toLight + toCamera;
    float nh = dot(normal, halfway);
    float nl = saturate(dot(normal, toLight));
    float nv = max(dot(normal, toCamera), 0.05);
    float power = 1 / (roughness * roughness);
    float fibres = (2 + power) * pow(max(1 - nh * nh / max(dot(halfway, halfway), 1e-8), 1e-6), power / 2);
    return fibres / (8 * (nl + nv - nl * nv));
}

// The share of even light that white sheen reflects: a fit to the integral of that highlight, good to 0.015.
float GessoSheenReflectance(float roughness, float cosine)
{
    const float3x3 fit = {-1.4714, 0.7244, -0.0579, -0.1533, -1.8753, 0.0372, -0.9682, 1.4035, -0.5776};
    float c = max(cosine, 0.05);
    float3 terms = mul(float3(1, c, c * c * c), fit);
    return saturate(exp2(terms.x + (terms.y + terms.z / roughness) / roughness));
}

// The nap of cloth, over a colour that is shaded already.
float3 GessoSheen(float3 beneath, GessoSurface surface, GessoPixel pixel, float3 colour, float roughness)
{
    float3 normal = surface.Normal;
    float3 toCamera = GessoToCamera(pixel);
    roughness = clamp(roughness, GESSO_LEAST_SHEEN_ROUGHNESS, 1);
    float reflected = GessoSheenReflectance(roughness, abs(dot(normal, toCamera)));
    float3 around = (GessoEnvironmentLight(normal) + GessoReflection(reflect(-toCamera, normal), 1)) / 2;
    float3 sheen = reflected * around * surface.Occlusion;

    GessoLights lights = GessoFindLights(pixel.WorldPosition);
    for (int i = 0; i < lights.Count; i++)
    {
        GessoLight light = GessoNextLight(lights);

        // The tips of the fibres still catch a light that has just set, so the shade has no hard edge.
        float cosine = dot(normal, light.ToLight);
        float dusk = saturate((cosine + 0.2) / 0.7);
        float facing = cosine > 0.5 ? cosine : 0.5 * dusk * dusk;
        sheen += light.Colour * facing * GessoSheenHighlight(normal, light.ToLight, toCamera, roughness);
    }
    float cover = saturate(max(colour.r, max(colour.g, colour.b)));
    return beneath * (1 - cover * reflected) + colour * sheen * gessoShadeParts.y;
}

// ---- Clear coat

// Varnish over a share of the surface. Give it the normal without bumps, which varnish fills.
float3 GessoCoat(float3 beneath, float3 normal, float3 toCamera, float amount, float roughness)
{
    return lerp(beneath, GessoClearCoat(beneath, normal, toCamera, saturate(roughness)), saturate(amount));
}

#endif
