// Seeing the scene through a surface: for glass, water and haze.
//
// An effect that calls any of these is drawn after all that is opaque, is given a copy of the picture so far, and
// casts no shadow. It needs no blend state: it returns what lies behind it, bent and tinted, as its own colour.
// The copy holds only what the camera sees. Where a ray goes far outside it, the environment stands in.
#ifndef GESSO_REFRACTION_FXH
#define GESSO_REFRACTION_FXH

#include "../gesso.fxh"

Texture2D gessoSceneColour : GessoFrame;
Texture2D gessoSceneDepth : GessoFrame;
Texture2D gessoSceneBlurs : GessoFrame; // Six copies under each other, each half the size of the last.

cbuffer cbGessoScene
{
    float4 gessoSceneFacts[4] : GessoFrame; // All zero where there is no copy.
};

#define gessoSceneExtent gessoSceneFacts[0]   // Pixels, then the size of one in UV.
#define gessoSceneLens gessoSceneFacts[1]     // The terms of the projection that give depth.
#define gessoSceneScales gessoSceneFacts[2]   // A texel of the blurs in UV; pixels for a metre, a metre away.
#define gessoSceneBackdrop gessoSceneFacts[3] // What the copy's alpha lets through; w is 1 if that is nothing.

SamplerState gessoSceneSampler < GUI_HIDDEN >
{
    Filter = MIN_MAG_LINEAR_MIP_POINT;
};

// ---- Reading the copy. A spot is like SV_Position: pixels from the top left, and a depth from 0 to 1.

float3 GessoSpotOfClip(float4 projected)
{
    float3 spot = projected.xyz / max(projected.w, 1e-6);
    return float3((spot.xy * float2(0.5, -0.5) + 0.5) * gessoSceneExtent.xy, spot.z);
}

float3 GessoSpotOf(float3 worldPosition)
{
    return GessoSpotOfClip(GessoProject(worldPosition));
}

// Of the opaque scene.
float GessoSceneDepthAt(float2 spot)
{
    return gessoSceneDepth.Load(int3(max(min(spot, gessoSceneExtent.xy - 0.5), 0), 0)).r;
}

// From a depth to metres in front of the camera.
float GessoMetresAhead(float depth)
{
    float below = depth * gessoSceneLens.y - gessoSceneLens.x;
    return (depth * gessoSceneLens.w - gessoSceneLens.z) / (abs(below) > 1e-12 ? below : -1e-12);
}

// The unit vector along which the camera looks at this pixel; also right for an orthographic camera.
float3 GessoSightLine(GessoPixel pixel)
{
    return gessoSceneLens.w > 0 ? -transpose(gessoView)[2].xyz : normalize(pixel.WorldPosition - gessoCameraPosition);
}

// Metres along the line of sight, from this pixel to as far off as the opaque surface at that spot.
float GessoSceneGapAt(GessoPixel pixel, float2 spot)
{
    float gap = GessoMetresAhead(GessoSceneDepthAt(spot)) - GessoMetresAhead(pixel.Position.z);
    return clamp(gap / max(-mul(GessoSightLine(pixel), (float3x3)gessoView).z, 0.01), 0, 1e5);
}

float GessoSceneGap(GessoPixel pixel)
{
    return GessoSceneGapAt(pixel, pixel.Position.xy);
}

// How many pixels a metre at this pixel spans.
float GessoPixelsInMetre(GessoPixel pixel)
{
    return gessoSceneScales.z / (gessoSceneLens.w > 0 ? 1 : max(GessoMetresAhead(pixel.Position.z), 1e-4));
}

// `spot` itself if the scene there is behind this pixel. What stands in front must not be seen through the surface
// too, so there the pixel looks straight on. Beyond its edges the picture is mirrored.
float2 GessoKeepBehind(GessoPixel pixel, float2 spot)
{
    spot = gessoSceneExtent.xy - abs(gessoSceneExtent.xy - abs(spot));
    float nearest = min(min(GessoSceneDepthAt(spot - 0.5), GessoSceneDepthAt(spot + 0.5)),
                        min(GessoSceneDepthAt(spot + float2(0.5, -0.5)), GessoSceneDepthAt(spot + float2(-0.5, 0.5))));
    return nearest >= pixel.Position.z ? spot : pixel.Position.xy;
}

// Light, premultiplied by how much is there: less than 1 only over the transparent backdrop.
float4 GessoFillScene(float4 texel)
{
    texel = texel > 0 ? min(texel, 65504) : 0;
    float through = saturate(texel.a);
    return float4(texel.rgb + through * gessoSceneBackdrop.rgb, 1 - through * gessoSceneBackdrop.w) * sign(gessoSceneExtent.x);
}

float2 GessoSceneUV(float2 spot)
{
    return max(min(spot, gessoSceneExtent.xy - 0.5), 0.5) * gessoSceneExtent.zw;
}

float4 GessoSceneAt(float2 spot)
{
    return GessoFillScene(gessoSceneColour.SampleLevel(gessoSceneSampler, GessoSceneUV(spot), 0));
}

// The same without a backdrop that is only laid beneath afterwards, for an effect that blends.
float4 GessoDrawnAt(float2 spot)
{
    float4 texel = gessoSceneColour.SampleLevel(gessoSceneSampler, GessoSceneUV(spot), 0);
    texel = texel > 0 ? min(texel, 65504) : 0;
    return float4(texel.rgb, any(gessoSceneBackdrop > 0) ? 1 - saturate(texel.a) : 1) * sign(gessoSceneExtent.x);
}

float4 GessoSceneBlurLevel(float2 spot, float level)
{
    float share = exp2(-level);
    float top = gessoSceneExtent.y - floor(2 * share * gessoSceneExtent.y + 0.001) + 2 * (level - 1);
    float2 texel = max(min(spot * share, ceil(gessoSceneExtent.xy * share - 0.001) - 0.5), 0.5) + float2(0, top);
    return gessoSceneBlurs.SampleLevel(gessoSceneSampler, texel * gessoSceneScales.xy, 0);
}

// The scene, blurred over about so many pixels, up to 128.
float4 GessoBlurredSceneAt(float2 spot, float pixels)
{
    float level = min(log2(max(pixels / 2, 1)), 5.999);
    float finer = floor(level);
    float4 sharper = finer < 1 ? GessoSceneAt(spot) : GessoFillScene(GessoSceneBlurLevel(spot, max(finer, 1)));
    return lerp(sharper, GessoFillScene(GessoSceneBlurLevel(spot, finer + 1)), level - finer);
}

// ---- Following light through a body

// The line of sight, as it leaves the body on the far side.
struct GessoSight
{
    float3 Origin;
    float3 Direction;
    float Inside; // Metres that it went through the body.
};

// Snell's law. `index` is that of the body over that of the air: 1.33 for water and 1.5 for glass.
float3 GessoBend(float3 sight, float3 normal, float index)
{
    return refract(sight, faceforward(normal, sight, normal), 1 / max(index, 1));
}

// Through a pane with parallel sides: the ray comes out as it went in, but shifted aside.
GessoSight GessoCrossPane(GessoPixel pixel, float3 normal, float index, float thickness)
{
    GessoSight ray;
    ray.Direction = GessoSightLine(pixel);
    float3 bent = GessoBend(ray.Direction, normal, index);
    ray.Inside = thickness / max(abs(dot(bent, normal)), 0.05);
    ray.Origin = pixel.WorldPosition + bent * ray.Inside;
    return ray;
}

// Through a ball of that diameter, which touches the surface here: the ray turns twice, as in a lens.
GessoSight GessoCrossBall(GessoPixel pixel, float3 normal, float index, float diameter)
{
    GessoSight ray;
    float3 sight = GessoSightLine(pixel);
    float3 bent = GessoBend(sight, normal, index);
    ray.Inside = diameter * abs(dot(bent, normal));
    ray.Origin = pixel.WorldPosition + bent * ray.Inside;
    ray.Direction = 2 * dot(sight, bent) * bent - sight; // A chord meets its ball at equal angles.
    return ray;
}

// Metres along the ray to the scene. It steps across the screen, where the depth of a ray and of a flat surface both
// change evenly, so where they cross follows from the steps on either side. The first steps are the shortest.
float GessoFindSceneInSteps(GessoPixel pixel, GessoSight ray, int steps)
{
    float4 from = GessoProject(ray.Origin);
    float4 along = mul(float4(ray.Direction, 0), gessoViewProjection);
    float reach = gessoSceneLens.w > 0 ? 3 * GessoSceneGap(pixel) : 100 * abs(from.w);
    reach = min(reach, 0.5 * abs(from.w) / max(-along.w, 1e-9)); // It may be coming back.
    float4 to = from + reach * along;
    float3 first = GessoSpotOfClip(from);
    float3 last = GessoSpotOfClip(to);

    float2 before = float2(0, min(first.z - GessoSceneDepthAt(first.xy), 0)); // A share of the way; how far beyond.
    float2 after = float2(1, 0);
    bool found = false;
    for (int i = 1; i <= steps && !found; i++) {
        float share = i * i / float(steps * steps);
        float3 spot = lerp(first, last, share);
        float depth = GessoSceneDepthAt(spot.xy);
        found = spot.z > depth && depth >= pixel.Position.z && depth < 1;
        after = found ? float2(share, spot.z - depth) : after;
        before = spot.z > depth ? before : float2(share, spot.z - depth);
    }
    float share = found ? lerp(before.x, after.x, -before.y / max(after.y - before.y, 1e-12)) : 1;
    return reach * share * from.w / max(lerp(to.w, from.w, share), 1e-9);
}

float GessoFindScene(GessoPixel pixel, GessoSight ray)
{
    return GessoFindSceneInSteps(pixel, ray, GessoHasLowQuality() ? 3 : 8);
}

// The light that comes back along the ray from so far away, through a surface of a roughness from 0 to 1.
float3 GessoLookAlong(GessoPixel pixel, GessoSight ray, float metres, float roughness)
{
    float2 spot = GessoSpotOf(ray.Origin + metres * ray.Direction).xy;
    float2 outside = abs(spot / max(gessoSceneExtent.xy, 1) - 0.5) - 0.5;

    // The mirrored picture serves for as far as it reaches: a lamp in the environment would hide a whole flat face.
    float known = 1 - smoothstep(0.7, 1, length(max(outside, 0)));

    // Rays spread from a rough surface, so what is close behind it stays sharper.
    float beyond = ray.Inside + metres;
    float ahead = GessoMetresAhead(pixel.Position.z);
    float blur = 0.6 * roughness * roughness * beyond * ahead / max(ahead + beyond, 1e-6) * GessoPixelsInMetre(pixel);
    float4 seen = known * GessoBlurredSceneAt(GessoKeepBehind(pixel, spot), blur);
    return seen.rgb + (1 - seen.a) * GessoReflection(ray.Direction, roughness);
}

// All of that in one call: the light from behind a pane so many metres thick.
float3 GessoRefract(GessoPixel pixel, float3 normal, float index, float thickness, float roughness)
{
    GessoSight ray = GessoCrossPane(pixel, normal, index, thickness);
    return GessoLookAlong(pixel, ray, max(GessoSceneGap(pixel) - ray.Inside, 0), roughness);
}

// What a calm surface mirrors: the scene where the camera sees that too, and else the environment. `level` is the
// surface's normal without its waves, beneath which nothing is looked for.
float3 GessoMirrorScene(GessoPixel pixel, float3 level, float3 normal)
{
    GessoSight ray = {pixel.WorldPosition, reflect(GessoSightLine(pixel), normal), 0};
    ray.Direction = normalize(ray.Direction + level * max(0.02 - dot(ray.Direction, level), 0));
    float3 around = GessoReflection(ray.Direction, 0.03);
    if (GessoHasLowQuality())
        return around;
    float metres = GessoFindSceneInSteps(pixel, ray, 6);
    float3 spot = GessoSpotOf(ray.Origin + metres * ray.Direction);
    float2 edge = min(spot.xy, gessoSceneExtent.xy - spot.xy) / max(gessoSceneExtent.y, 1);

    // The ray may only have passed behind something, far from it.
    float miss = abs(GessoMetresAhead(spot.z) - GessoMetresAhead(GessoSceneDepthAt(spot.xy)));
    float4 seen = GessoSceneAt(spot.xy) * saturate(12 * min(edge.x, edge.y)) * saturate(2 - miss / (0.15 + 0.1 * metres));
    return seen.rgb + (1 - seen.a) * around;
}

// ---- What a clear body does to light

// Fresnel's equations: the share that is mirrored, where light from the air meets it at an angle of this cosine.
float GessoMirrored(float cosine, float index)
{
    index = max(index, 1);
    cosine = clamp(abs(cosine), 1e-3, 1);
    float inside = sqrt(max(1 - (1 - cosine * cosine) / (index * index), 1e-6));
    float2 parts = float2(cosine - index * inside, index * cosine - inside)
                 / float2(cosine + index * inside, index * cosine + inside);
    return dot(parts, parts) / 2;
}

// The highlights of every light.
float3 GessoGlints(GessoPixel pixel, float3 normal, float index, float roughness)
{
    float3 toCamera = GessoToCamera(pixel);
    float3 headOn = GessoMirrored(1, index);
    float3 sum = 0;
    GessoLights lights = GessoFindLights(pixel.WorldPosition);
    for (int i = 0; i < lights.Count; i++) {
        GessoLight light = GessoNextLight(lights);
        sum += light.Colour * saturate(dot(normal, light.ToLight)) * GessoGGX(normal, light.ToLight, toCamera, headOn, roughness);
    }
    return sum;
}

// Beer and Lambert's law: what is left of white light, where `tint` is left after one unit of `distance`.
float3 GessoAbsorb(float3 tint, float distance)
{
    return pow(clamp(tint, 1e-4, 1), max(distance, 0));
}

#endif
