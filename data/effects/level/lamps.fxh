// A level's lamps. The renderer cuts the picture into tiles and each tile into slices of depth, and lists the lamps
// that reach each such cell. So a pixel meets only those near it, however many there are.
#ifndef GESSO_LEVEL_LAMPS_FXH
#define GESSO_LEVEL_LAMPS_FXH

// First come the lists. An entry has three rows, as GessoLampEntry has, and leads to the next; lists that end alike
// share their ends. Then a row for all lamps together, and one for each cell, tell where its list begins and its length.
Buffer<float4> gessoLampLists : GessoFrame;

struct GessoLampEntry
{
    float4 Place;  // With 1 over the square of its range.
    float4 Colour; // With 32 times the next entry's row, plus its slot among the shadows.
    float4 Cone;   // A ramp in the cosine.
};

// What comes from one lamp to one place.
struct GessoRay
{
    float3 ToLamp; // All the way.
    float3 Colour;
    float Strength; // What is left after the distance and the cone.
    float Shadow;   // 0 in it, and 1 in the light.
    float Nearness; // 1 over the distance, were the lamp to have a little body, so that it is never infinitely bright.
    float Shrink;   // 1 over the distance.
};

GessoRay GessoCastRay(GessoLampEntry lamp, float3 position, bool mayHaveShadows)
{
    GessoRay ray;
    ray.ToLamp = lamp.Place.xyz - position;
    float squared = dot(ray.ToLamp, ray.ToLamp);
    float share = squared * lamp.Place.w;
    ray.Nearness = rsqrt(squared + 0.1);
    ray.Shrink = rsqrt(squared + 1e-6);
    float strength = ray.Nearness * saturate(1 - share * share);
    if (GessoHasSpots())
        strength *= saturate(dot(ray.ToLamp, lamp.Cone.xyz) * ray.Shrink + lamp.Cone.w);
    ray.Colour = lamp.Colour.rgb;
    ray.Strength = 1.1 * strength * strength;
    ray.Shadow = 1;
    if (mayHaveShadows && ((int)lamp.Colour.a & 31) > 0)
        ray.Shadow = GessoLampReaches((int)lamp.Colour.a & 31, ray.ToLamp);
    return ray;
}

// The first entry of the list for the pixel being shaded, and its length. Other stages get all the lamps.
// Entry 0 ends every list. It is dark.
int2 GessoFindLamps(float3 position)
{
    float2 tile = floor(gessoPixelPosition.xy * gessoLampCells.x);
    float slice = min(sqrt(max(dot(float4(position, 1), gessoLampDepth), 0)), gessoLampCells.z - 1);
    float cell = tile.y * gessoLampCells.y + tile.x * gessoLampCells.z + floor(slice);
    return (int2)gessoLampLists.Load((int)(gessoLampCells.w + (gessoPixelPosition.w > 0 ? cell : -1))).xy;
}

// Moves `entry` on to the next.
GessoRay GessoTakeRay(inout int entry, float3 position, bool mayHaveShadows)
{
    GessoLampEntry lamp;
    lamp.Place = gessoLampLists.Load(entry);
    lamp.Colour = gessoLampLists.Load(entry + 1);
    lamp.Cone = gessoLampLists.Load(entry + 2);
    entry = (int)lamp.Colour.a >> 5;
    return GessoCastRay(lamp, position, mayHaveShadows);
}

// Adds `light`, which is worked out from `ray`, to `sum` for each lamp. A software renderer runs both sides of every
// branch and goes round every loop once more than its test allows. So lamps with shadows have a loop of their own,
// and both loops test at their ends.
#define GESSO_ADD_LAMPS(sum, position, light) \
    if (GessoHasLamps()) \
    { \
        int entry = GessoFindLamps(position).x; \
        int shadowed = GessoHasLampShadows() ? gessoLampShadowed : 0; \
        if (entry > shadowed) \
            do { GessoRay ray = GessoTakeRay(entry, position, false); sum += light; } while (entry > shadowed); \
        if (GessoHasLampShadows() && entry > 0) \
            do { GessoRay ray = GessoTakeRay(entry, position, true); sum += light; } while (entry > 0); \
    }

// What white matt paint shows. A lamp lights a surface that it lies on.
float3 GessoMattLight(GessoRay ray, float3 normal)
{
    return ray.Colour * (ray.Strength * ray.Shadow * saturate((dot(ray.ToLamp, normal) + 0.05) * ray.Nearness));
}

// The same from all lamps and particles.
float3 GessoLampLight(float3 position, float3 normal)
{
    float3 light = 0;
    GESSO_ADD_LAMPS(light, position, GessoMattLight(ray, normal))
    return light;
}

// All that a lamp needs to know of a surface.
struct GessoFinish
{
    float3 Diffuse;
    float3 HeadOn;
    float Shine; // 1 for highlights, 0 for none.
    float Roughness;
    float3 Normal;
    float3 ToCamera;
};

// GGX, with Hammon's quick form of Smith's shadowing. The lamp's body widens the highlight, as roughness does.
float3 GessoGlossyLight(GessoRay ray, GessoFinish finish)
{
    float along = dot(ray.ToLamp, finish.Normal);
    float nl = saturate(along * ray.Shrink);
    float nv = max(dot(finish.Normal, finish.ToCamera), 1e-4);
    float3 halfway = ray.ToLamp * ray.Shrink + finish.ToCamera;
    float length2 = max(dot(halfway, halfway), 1e-8);
    float nh = dot(finish.Normal, halfway);

    float alpha = min(max(finish.Roughness * finish.Roughness, 0.004) + 0.04 * ray.Nearness, 1);
    float a2 = alpha * alpha;
    float spread = min(nh * nh, length2) * (a2 - 1) + length2;
    float shadowing = lerp(2 * nl * nv, nl + nv, alpha);
    float highlight = 0.5 * finish.Shine * nl * a2 * length2 * length2 / max(spread * spread * shadowing, 1e-30);

    float away = saturate(1 - 0.5 * sqrt(length2));
    float edge = away * away;
    edge *= edge * away * highlight;
    float3 paint = finish.Diffuse * saturate((along + 0.05) * ray.Nearness) + finish.HeadOn * (highlight - edge) + edge;
    return paint * ray.Colour * (ray.Strength * ray.Shadow);
}

float3 GessoGlossyLamps(float3 position, GessoFinish finish)
{
    float3 light = 0;
    GESSO_ADD_LAMPS(light, position, GessoGlossyLight(ray, finish))
    return light;
}

// ---- The ways that add lamps afterwards

// Where a pixel shader reaches these, the compiler puts out the first in place of its colour if its alpha is 1,
// and the others as its second and third targets: the G-buffer.
static float4 gessoLampAlone = 0;
static float4 gessoKeptPaint = 0; // The colour, and how metallic it is; -1 is matt.
static float4 gessoKeptShape = 0; // The normal in two numbers, the roughness, and the depth in metres.

GessoRay GessoCastOneRay(float3 position)
{
    GessoLampEntry lamp = {gessoOneLamp[0], gessoOneLamp[1], gessoOneLamp[2]};
    return GessoCastRay(lamp, position, true);
}

// An octahedron, unfolded into a square.
float2 GessoFoldNormal(float3 n)
{
    n /= max(abs(n.x) + abs(n.y) + abs(n.z), 1e-20);
    return n.z >= 0 ? n.xy : (1 - abs(n.yx)) * (2 * step(0, n.xy) - 1);
}

float3 GessoUnfoldNormal(float2 folded)
{
    float z = 1 - abs(folded.x) - abs(folded.y);
    return normalize(float3(folded + min(z, 0) * (2 * step(0, folded) - 1), z));
}

void GessoKeepSurface(float3 position, float3 normal, float4 paint, float roughness)
{
    gessoKeptPaint = paint;
    gessoKeptShape = float4(GessoFoldNormal(normal), roughness, -mul(float4(position, 1), gessoView).z);
}

// For a pixel that turns out to take no light.
void GessoRefuseLamps()
{
    gessoLampAlone.rgb = 0;
    gessoKeptPaint = float4(0, 0, 0, -1);
}

// Matt paint under the lamps, by whichever way the level is lit. As with GessoShadeDeferrable, only add to it.
float3 GessoMattLampsDeferrable(float3 position, float3 normal, float3 paint)
{
    float3 light = 0;
    normal = normalize(normal);
    if (GessoAddsOneLamp())
        gessoLampAlone = float4(paint * GessoMattLight(GessoCastOneRay(position), normal), 1);
    else if (GessoDefersLamps())
        GessoKeepSurface(position, normal, float4(paint, -1), 1);
    else
        light = paint * GessoLampLight(position, normal);
    return light;
}

// ---- The eight lamps nearest the camera, of those that reach the item

cbuffer cbGessoNearestLamps
{
    float4 gessoLevelPlaces[8] : GessoLevel;
    float4 gessoLevelColours[8] : GessoLevel;
    float4 gessoLevelCones[8] : GessoLevel;
};

float3 GessoLamp(int index, float3 position, float3 normal)
{
    GessoLampEntry lamp = {gessoLevelPlaces[index], gessoLevelColours[index], gessoLevelCones[index]};
    return GessoMattLight(GessoCastRay(lamp, position, true), normal);
}

#endif
