// What most effects need: the scene's values, a vertex shader and lighting.
// An effect that includes this file works in linear light and is tone mapped.
// Every name here begins with "Gesso" or "gesso", so none will clash with yours.
#ifndef GESSO_FXH
#define GESSO_FXH

#include "particles/lights.fxh"
#include "particles/sprite.fxh"

#define GESSO_PI 3.14159265
#define GESSO_MAX_BONES 256

// ---- Values that the runtime supplies. Places and directions are in world space.

cbuffer cbGessoFrame
{
    float4x4 gessoWorld : World;
    float4x4 gessoWorldInverseTranspose : WorldInverseTranspose;
    float4x4 gessoView : View;
    float4x4 gessoViewProjection : ViewProjection;
    float4x4 gessoViewProjectionInverse : ViewProjectionInverse;
    float4 gessoViewportSize : ViewportSize; // Pixels, then their reciprocals.
    float3 gessoCameraPosition : CameraPosition;
    float gessoTime : Time; // Seconds.
    float3 gessoToLight : ToLight;
    float3 gessoLightColour : LightColour; // What white paint facing it shows.
    float gessoEnvironmentMips : EnvironmentMips;
    float4 gessoIrradiance[9] : EnvironmentIrradiance;
    float2 gessoShadeParts : ShadeParts; // 1 to keep diffuse light, and 1 to keep specular.
};

#if HAS_SKIN
cbuffer cbGessoSkin
{
    float4x3 gessoBones[GESSO_MAX_BONES] : Bones;
};
#endif

TextureCube gessoEnvironment : Environment;

SamplerState gessoEnvironmentSampler < GUI_HIDDEN >
{
    Filter = MIN_MAG_MIP_LINEAR;
};

#if GESSO_IN_LEVEL
#include "level/light.fxh"
#endif

// ---- Vertices

// A level draws many copies of a mesh at once, unless the effect itself reads gessoWorld.
#define GESSO_TAKES_INSTANCES (GESSO_IN_LEVEL && !HAS_SKIN)

#if GESSO_TAKES_INSTANCES
cbuffer cbGessoPlace
{
    float4x4 gessoOwnWorld : World;
    float4x4 gessoOwnWorldInverseTranspose : WorldInverseTranspose;
};

// The rows of this copy's matrix. The compiler feeds them to a vertex shader that has room for three more inputs.
static float4 gessoPlacement[3] = {(float4)0, (float4)0, (float4)0};
#endif

// Holds what the mesh has, and the values of a particle.
struct GessoVertex
{
    float3 Position : POSITION;
#if HAS_NORMAL
    float3 Normal : NORMAL;
#endif
#if HAS_TANGENT
    float4 Tangent : TANGENT;
#endif
#if HAS_UV
    float2 UV : TEXCOORD0;
#endif
#if HAS_UV2
    float2 UV2 : TEXCOORD1;
#endif
#if HAS_COLOUR
    float4 Colour : COLOR;
#endif
#if HAS_SKIN
    float4 Joints : BLENDINDICES;
    float4 Weights : BLENDWEIGHT;
#endif
    float Life : PARTICLE_LIFE;
    float Random : PARTICLE_RANDOM;
    float Size : PARTICLE_SIZE;
    float3 Centre : PARTICLE_CENTRE;
    float3 Velocity : PARTICLE_VELOCITY;
    float4 Custom : PARTICLE_CUSTOM;
    float2 NextUV : PARTICLE_NEXT_UV;
    float FrameBlend : PARTICLE_FRAME_BLEND;
    float2 WholeUV : PARTICLE_WHOLE_UV;
};

// The same for every mesh: what a mesh lacks has a harmless value.
struct GessoPixel
{
    float4 Position : SV_Position;
    float3 WorldPosition : TEXCOORD0;
    float3 Normal : TEXCOORD1;  // Read it with GessoNormal.
    float4 Tangent : TEXCOORD2; // Along U; w is -1 where the UVs are mirrored.
    float2 UV : TEXCOORD3;
    float2 UV2 : TEXCOORD4; // UV again, if the mesh has one set.
    float4 Colour : COLOR;  // White, if the mesh has none.

    // A mesh is like a particle at rest, in the middle of its life.
    float Life : PARTICLE_LIFE;     // From 0 to 1.
    float Random : PARTICLE_RANDOM; // From 0 to 1, and the same all its life.
    float Size : PARTICLE_SIZE;     // Metres.
    float3 Centre : PARTICLE_CENTRE;
    float3 Velocity : PARTICLE_VELOCITY;
    float4 Custom : PARTICLE_CUSTOM;
    float2 NextUV : PARTICLE_NEXT_UV;        // In the flipbook's next frame,
    float FrameBlend : PARTICLE_FRAME_BLEND; // and how much of that to mix in.
    float2 WholeUV : PARTICLE_WHOLE_UV;      // Across the particle, whatever its frame.
};

float4 GessoProject(float3 worldPosition)
{
    return mul(float4(worldPosition, 1), gessoViewProjection);
}

// A position (w = 1) or a direction (w = 0), moved by the vertex's bones.
float3 GessoSkin(GessoVertex vertex, float4 value)
{
#if HAS_SKIN
    int4 joints = min((int4)vertex.Joints, GESSO_MAX_BONES - 1);
    return mul(value, gessoBones[joints.x]) * vertex.Weights.x
         + mul(value, gessoBones[joints.y]) * vertex.Weights.y
         + mul(value, gessoBones[joints.z]) * vertex.Weights.z
         + mul(value, gessoBones[joints.w]) * vertex.Weights.w;
#else
    return value.xyz;
#endif
}

// From the mesh to the world: for places, and for normals, whose length it does not keep.
void GessoGetWorld(out float4x3 world, out float3x3 forNormals)
{
#if GESSO_TAKES_INSTANCES
    world = (float4x3)gessoOwnWorld;
    forNormals = (float3x3)gessoOwnWorldInverseTranspose;
    if (GessoHasInstances()) {
        world = transpose(float3x4(gessoPlacement[0], gessoPlacement[1], gessoPlacement[2]));
        forNormals = float3x3(cross(world[1], world[2]), cross(world[2], world[0]), cross(world[0], world[1]));
        forNormals *= dot(world[0], forNormals[0]) < 0 ? -1 : 1;
    }
#else
    world = (float4x3)gessoWorld;
    forNormals = (float3x3)gessoWorldInverseTranspose;
#endif
}

// To move vertices, call this from a vertex shader of your own, change
// WorldPosition, and set Position with GessoProject.
GessoPixel GessoVS(GessoVertex vertex)
{
    GessoPixel pixel = (GessoPixel)0;
    float4x3 world;
    float3x3 forNormals;
    GessoGetWorld(world, forNormals);
    float3 position = GessoSkin(vertex, float4(vertex.Position, 1));
    pixel.WorldPosition = mul(float4(position, 1), world);
    pixel.Position = GessoProject(pixel.WorldPosition);
#if HAS_NORMAL
    float3 normal = GessoSkin(vertex, float4(vertex.Normal, 0));
    pixel.Normal = normalize(mul(normal, forNormals));
#endif
#if HAS_TANGENT
    float3 tangent = GessoSkin(vertex, float4(vertex.Tangent.xyz, 0));
    pixel.Tangent.xyz = normalize(mul(tangent, (float3x3)world));
    pixel.Tangent.w = vertex.Tangent.w;
#endif
#if HAS_NORMAL && HAS_TANGENT
    // A negative scale mirrors the UVs once more.
    float3 across = GessoSkin(vertex, float4(cross(vertex.Normal, vertex.Tangent.xyz), 0));
    if (dot(mul(across, (float3x3)world), cross(pixel.Normal, pixel.Tangent.xyz)) < 0)
        pixel.Tangent.w = -pixel.Tangent.w;
#endif
#if HAS_UV
    pixel.UV = vertex.UV;
#endif
#if HAS_UV2
    pixel.UV2 = vertex.UV2;
#else
    pixel.UV2 = pixel.UV;
#endif
#if HAS_COLOUR
    pixel.Colour = vertex.Colour;
#else
    pixel.Colour = 1;
#endif
    pixel.Life = vertex.Life;
    pixel.Random = vertex.Random;
    pixel.Size = vertex.Size;
    pixel.Centre = vertex.Centre;
    pixel.Velocity = vertex.Velocity;
    pixel.Custom = vertex.Custom;
    pixel.NextUV = vertex.NextUV;
    pixel.FrameBlend = vertex.FrameBlend;
    pixel.WholeUV = vertex.WholeUV;
    return pixel;
}

// ---- Directions, for pixel shaders. All have unit length.

float3 GessoToCamera(GessoPixel pixel)
{
#if GESSO_IN_LEVEL
    gessoKnownPlace = float4(pixel.WorldPosition, 1);
#endif
    return normalize(gessoCameraPosition - pixel.WorldPosition);
}

// A mesh without normals is shaded flat.
float3 GessoNormal(GessoPixel pixel)
{
#if HAS_NORMAL
    return normalize(pixel.Normal);
#else
    return normalize(cross(ddy(pixel.WorldPosition), ddx(pixel.WorldPosition)));
#endif
}

// The normal, bent by a texel of a normal map whose green points up, as in glTF.
float3 GessoBumpNormal(GessoPixel pixel, float3 texel, float strength)
{
    float3 normal = GessoNormal(pixel);
#if HAS_TANGENT
    float3 right = pixel.Tangent.xyz;
    float3 up = cross(normal, right) * pixel.Tangent.w;
#else
    // The ways that U and V grow follow from how they change across the screen.
    float2 uvX = ddx(pixel.UV);
    float2 uvY = ddy(pixel.UV);
    float3 stepX = ddx(pixel.WorldPosition);
    float3 stepY = ddy(pixel.WorldPosition);
    float turn = sign(uvX.x * uvY.y - uvY.x * uvX.y);
    float3 right = (stepX * uvY.y - stepY * uvX.y) * turn;
    float3 up = (stepX * uvY.x - stepY * uvX.x) * turn;
    right *= rsqrt(max(dot(right, right), 1e-30));
    up *= rsqrt(max(dot(up, up), 1e-30));
#endif
    float3 bump = texel * 2 - 1;
    if (texel.z == 0) // BC5 has no blue.
        bump.z = sqrt(saturate(1 - dot(bump.xy, bump.xy)));
    float3 lean = (right * bump.x + up * bump.y) * strength;
    return normalize(lean + normal * max(bump.z, 0.01));
}

// 0 where the surface faces the camera, rising to 1 at its outline.
float GessoRim(float3 normal, float3 toCamera, float power)
{
    return pow(max(1 - abs(dot(normal, toCamera)), 1e-5), power);
}

// ---- Particles, for pixel shaders

// The flipbook's frame, mixed with the next where the emitter blends them.
float4 GessoFlipbook(Texture2D map, SamplerState sampling, GessoPixel pixel)
{
    return GessoSampleFrames(map, sampling, pixel.UV, pixel.NextUV, pixel.FrameBlend);
}

// The same for the effect's first colour texture, with a soft dot while that is empty.
float4 GessoSprite(Texture2D map, SamplerState sampling, GessoPixel pixel)
{
    return GessoSpriteTexel(map, sampling, pixel.UV, pixel.NextUV, pixel.FrameBlend,
                            pixel.WholeUV);
}

// 0 where a blended particle meets something opaque, and 1 from that far in front of it.
float GessoSoftFade(float metres)
{
#if HAS_PARTICLE
    return saturate(GessoGapBehind(gessoOpaqueDepth) / max(metres, 1e-6));
#else
    return 1;
#endif
}

// What white matt paint shows at this pixel, lit by particles and a level's lamps alone.
float3 GessoParticleLight(float3 normal)
{
#if GESSO_IN_LEVEL
    if (!GessoHasNoLevel())
        return gessoPixelPosition.w > 0 ? GessoLampLight(GessoPlace(), normal) : 0;
#endif
    float2 place = 2 * gessoPixelPosition.xy * gessoViewportSize.zw - 1;
    float4 projected = float4(place.x, -place.y, gessoPixelPosition.z, 1);
    float4 position = mul(projected, gessoViewProjectionInverse);
    float3 light = GessoParticleLightAt(position.xyz / position.w, normal);
    return gessoPixelPosition.w > 0 ? light : 0;
}

// ---- Every light, one at a time, for an effect that does its own shading:
//
//     GessoLights lights = GessoFindLights(pixel.WorldPosition);
//     for (int i = 0; i < lights.Count; i++)
//     {
//         GessoLight light = GessoNextLight(lights);
//         colour += paint * light.Colour * saturate(dot(normal, light.ToLight));
//     }
//
// The scene's own light comes first, and then a level's lamps or the lights of particles. Add GessoEnvironmentLight
// for the rest; GessoAmbient would count them twice. Within the loop, read textures with SampleLevel.

struct GessoLight
{
    float3 ToLight;    // A unit vector.
    float3 Colour;     // What white paint facing it shows here, after distance, cone and shadow.
    float3 Unshadowed; // The same without the shadow,
    float Shadow;      // which is 0 in shadow, and 1 in the light.
};

struct GessoLights
{
    int Count;
    int Taken;
    int Entry;
    float3 Position;
    GessoLight First;
};

GessoLights GessoFindLights(float3 position)
{
    GessoLights lights = (GessoLights)0;
    lights.Position = position;
    lights.Count = GessoHasManyLights() ? 9 : GessoHasParticleLights() ? 5 : 1;
    lights.First.ToLight = gessoToLight;
    lights.First.Shadow = 1;
#if GESSO_IN_LEVEL
    lights.First.Unshadowed = GessoFullSunlight();
    if (!GessoHasNoLevel())
    {
        int2 list = 0;
        if (GessoHasLamps())
            list = GessoFindLamps(position);
        lights.Entry = list.x;
        lights.Count = 1 + list.y;
        lights.First.Shadow = gessoPixelPosition.w > 0 ? GessoSunReaches(position) : 1;
    }
#else
    lights.First.Unshadowed = gessoLightColour;
#endif
    lights.First.Colour = lights.First.Unshadowed * lights.First.Shadow;
    return lights;
}

GessoLight GessoGetParticleLight(int index, float3 position)
{
    float4 place = gessoParticleLights[index >> 2][index & 3];
    float3 toLight = place.xyz - position;
    float squared = dot(toLight, toLight);
    float share = squared / max(place.w * place.w, 1e-12);
    float reach = saturate(1 - share * share);
    float3 colour = gessoParticleLights[2 + (index >> 2)][index & 3].rgb * (1.1 * reach * reach / (squared + 0.1));
    GessoLight light = {toLight * rsqrt(squared + 1e-6), colour, colour, 1};
    return light;
}

GessoLight GessoNextLight(inout GessoLights lights)
{
    GessoLight light = lights.First;
    if (GessoHasParticleLights() && lights.Taken > 0)
        light = GessoGetParticleLight(min(lights.Taken - 1, 7), lights.Position);
#if GESSO_IN_LEVEL
    if (GessoHasLamps() && lights.Taken > 0)
    {
        GessoRay ray = GessoTakeRay(lights.Entry, lights.Position, true);
        light.ToLight = ray.ToLamp * ray.Shrink;
        light.Unshadowed = ray.Colour * ray.Strength;
        light.Shadow = ray.Shadow;
        light.Colour = light.Unshadowed * ray.Shadow;
    }
#endif
    lights.Taken++;
    return light;
}

// ---- The environment

// What white matt paint shows, lit by the environment alone.
float3 GessoEnvironmentLight(float3 n)
{
    float3 light = gessoIrradiance[0].rgb
                 + gessoIrradiance[1].rgb * n.y
                 + gessoIrradiance[2].rgb * n.z
                 + gessoIrradiance[3].rgb * n.x
                 + gessoIrradiance[4].rgb * (n.x * n.y)
                 + gessoIrradiance[5].rgb * (n.y * n.z)
                 + gessoIrradiance[6].rgb * (3 * n.z * n.z - 1)
                 + gessoIrradiance[7].rgb * (n.x * n.z)
                 + gessoIrradiance[8].rgb * (n.x * n.x - n.y * n.y);
#if GESSO_IN_LEVEL
    light *= GessoOcclusion();
#endif
    return max(light, 0);
}

// The same with the light of particles: all but the scene's own light.
float3 GessoAmbient(float3 normal)
{
    return GessoEnvironmentLight(normal) + GessoParticleLight(normal);
}

// The environment in one direction, blurred for a roughness from 0 to 1.
float3 GessoReflection(float3 direction, float roughness)
{
#if GESSO_IN_LEVEL
    if (!GessoHasNoLevel())
        return GessoLevelReflection(direction, roughness);
#endif
    float mip = roughness * (gessoEnvironmentMips - 1);
    return gessoEnvironment.SampleLevel(gessoEnvironmentSampler, direction, mip).rgb;
}

// ---- Highlights. Multiply each by gessoLightColour and saturate(dot(normal, toLight)).

// Schlick's formula. `headOn` is the share reflected straight back: 0.04 for paint.
float3 GessoFresnel(float3 headOn, float cosine)
{
    float away = saturate(1 - cosine);
    float squared = away * away;
    return lerp(headOn, 1, squared * squared * away);
}

// Normalised: as the highlight shrinks it brightens, and reflects the same in all.
float GessoBlinnPhong(float3 normal, float3 toLight, float3 toCamera, float power)
{
    float cosine = max(dot(normal, normalize(toLight + toCamera)), 1e-5);
    float scale = (power + 2) * (power + 4) / (8 * (exp2(-power / 2) + power));
    return scale * pow(cosine, power);
}

// The sum of those highlights for a level's lamps, with their colours: there is nothing to multiply.
float3 GessoBlinnPhongOfLamps(float3 normal, float3 toCamera, float power)
{
    float3 sum = 0;
#if GESSO_IN_LEVEL
    float3 position = GessoPlace();
    GESSO_ADD_LAMPS(sum, position,
                    GessoMattLight(ray, normal) * GessoBlinnPhong(normal, ray.ToLamp * ray.Shrink, toCamera, power))
#endif
    return sum;
}

// GGX with Smith's height-correlated shadowing, as glTF specifies.
float3 GessoGGX(float3 normal, float3 toLight, float3 toCamera, float3 headOn,
                float roughness)
{
    float3 halfway = normalize(toLight + toCamera);
    float nh = saturate(dot(normal, halfway));
    float nl = saturate(dot(normal, toLight));
    float nv = max(dot(normal, toCamera), 1e-4);
    float alpha = max(roughness * roughness, 0.004);
    float a2 = alpha * alpha;
    float spread = nh * nh * (a2 - 1) + 1;
    float shadowing = nl * sqrt(lerp(nv * nv, 1, a2)) + nv * sqrt(lerp(nl * nl, 1, a2));
    float strength = 0.5 * a2 / max(spread * spread * shadowing, 1e-12);
    return GessoFresnel(headOn, dot(halfway, toCamera)) * strength;
}

// ---- Physically based shading

// The share of the environment that a surface mirrors: Karis's fit to GGX, plus
// the light that bounces more than once, without which rough metal looks dirty.
float3 GessoReflectance(float3 headOn, float roughness, float cosine)
{
    float gloss = 1 - roughness;
    float grazing = min(gloss * gloss, exp2(-9.28 * cosine)) * gloss
                  + 0.0425 - 0.0275 * roughness;
    float edge = max(1.04 * grazing + 0.022 * roughness - 0.04, 0);
    float once = 1 - 0.55 * roughness;
    return saturate(lerp(edge, once, headOn) * lerp(1, 1 / once, headOn));
}

struct GessoSurface
{
    float3 Colour;
    float3 Normal;
    float Metallic;
    float Roughness;
    float Occlusion; // 1 in the open, 0 where the environment cannot reach.
};

// GGX counts one bounce between a rough surface's facets, and at roughness 1 loses two thirds of the light. This is
// what to add, as a share of what it keeps: a fit to its integral, good to 0.03.
float GessoLostBounces(float roughness, float cosine)
{
    const float3x3 fit = {3.4013, -8.1585, 4.8834, -10.1089, 31.1864, -18.8051, 7.2304, -25.4881, 18.0488};
    float3 terms = mul(float3(1, cosine, cosine * cosine), fit);
    return roughness * roughness * max(terms.x + roughness * (terms.y + roughness * terms.z), 0);
}

// The shares of light that a surface scatters and mirrors, which for white add up to 1, and `headOn` for its highlights.
// Part metal is a mixture of paint and metal.
void GessoShareLight(GessoSurface surface, float3 toCamera, out float3 diffuse, out float3 mirrored, out float3 headOn)
{
    float metallic = saturate(surface.Metallic);
    float roughness = saturate(surface.Roughness);
    float cosine = abs(dot(surface.Normal, toCamera));
    float3 ofPaint = GessoReflectance(0.04, roughness, cosine);
    diffuse = surface.Colour * (1 - metallic) * (1 - ofPaint) * gessoShadeParts.x;
    mirrored = lerp(ofPaint, GessoReflectance(surface.Colour, roughness, cosine), metallic) * gessoShadeParts.y;
    headOn = lerp(0.04, surface.Colour * (1 + saturate(surface.Colour) * GessoLostBounces(roughness, cosine)), metallic);
}

// Lit by all but a level's lamps.
float3 GessoShadeWithoutLamps(GessoSurface surface, float3 toCamera)
{
    float3 normal = surface.Normal;
    float roughness = saturate(surface.Roughness);
    float3 diffuse, mirrored, headOn;
    GessoShareLight(surface, toCamera, diffuse, mirrored, headOn);

    float3 light = gessoLightColour * saturate(dot(normal, gessoToLight));
    float3 highlight = GessoGGX(normal, gessoToLight, toCamera, headOn, roughness);
    highlight *= gessoShadeParts.y;

    // A rough surface gathers its reflection from nearer its normal.
    float3 ray = lerp(reflect(-toCamera, normal), normal, 0.6 * roughness * roughness);
    float3 around = diffuse * GessoEnvironmentLight(normal)
                  + mirrored * GessoReflection(ray, roughness);
    float3 colour = (diffuse + highlight) * light + around * surface.Occlusion;
#if GESSO_IN_LEVEL
    if (!GessoHasNoLevel())
        return colour;
#endif
    return colour + (diffuse + mirrored) * GessoParticleLight(normal);
}

#if GESSO_IN_LEVEL
GessoFinish GessoGetFinish(GessoSurface surface, float3 toCamera)
{
    GessoFinish finish;
    float3 mirrored;
    GessoShareLight(surface, toCamera, finish.Diffuse, mirrored, finish.HeadOn);
    finish.Normal = surface.Normal;
    finish.ToCamera = toCamera;
    finish.Roughness = saturate(surface.Roughness);
    finish.Shine = gessoShadeParts.y;
    return finish;
}
#endif

// glTF's metal-rough model, lit by the scene's light, the environment, particles and a level's lamps.
float3 GessoShade(GessoSurface surface, float3 toCamera)
{
    float3 colour = GessoShadeWithoutLamps(surface, toCamera);
#if GESSO_IN_LEVEL
    colour += GessoGlossyLamps(GessoPlace(), GessoGetFinish(surface, toCamera));
#endif
    return colour;
}

// The same, for a pixel shader that calls it once and only adds to the result, as with an emission. A level can then
// add its lamps afterwards, from a G-buffer or in a pass for each. The G-buffer keeps neither the normal's length nor
// `toCamera`, so under every way the lamps get a unit normal and the true way to the camera.
float3 GessoShadeDeferrable(GessoSurface surface, float3 toCamera)
{
    float3 colour = GessoShadeWithoutLamps(surface, toCamera);
#if GESSO_IN_LEVEL
    float3 position = GessoPlace();
    float squared = dot(surface.Normal, surface.Normal);
    surface.Normal = squared > 1e-20 ? surface.Normal * rsqrt(squared) : float3(0, 0, 1);
    GessoFinish finish = GessoGetFinish(surface, normalize(gessoCameraPosition - position));
    if (GessoAddsOneLamp())
        gessoLampAlone = float4(GessoGlossyLight(GessoCastOneRay(position), finish), 1);
    else if (GessoDefersLamps())
        GessoKeepSurface(position, surface.Normal, float4(surface.Colour, saturate(surface.Metallic)), finish.Roughness);
    else
        colour += GessoGlossyLamps(position, finish);
#endif
    return colour;
}

// A film of clear varnish over a colour that is shaded already.
float3 GessoClearCoat(float3 beneath, float3 normal, float3 toCamera, float roughness)
{
    float3 mirrored = GessoReflectance(0.04, roughness, abs(dot(normal, toCamera)));
    float3 light = gessoLightColour * saturate(dot(normal, gessoToLight));
    float3 reflection = GessoReflection(reflect(-toCamera, normal), roughness);
    float3 highlights = light * GessoGGX(normal, gessoToLight, toCamera, 0.04, roughness);
#if GESSO_IN_LEVEL
    GessoFinish finish = {(float3)0, (float3)0.04, 1, roughness, normal, toCamera};
    highlights += GessoGlossyLamps(GessoPlace(), finish);
    if (GessoHasNoLevel())
#endif
        reflection += GessoParticleLight(normal);
    return lerp(beneath, reflection * gessoShadeParts.y, mirrored) + highlights * gessoShadeParts.y;
}

#endif
