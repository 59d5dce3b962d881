// Where a level's ocean is: its grid, its waves, and what each pixel sees of it. level/ocean.fx gives it a look.
//
// The grid follows Claes Johanson's "Real-time water rendering" (2004). One mesh that never changes is laid over just
// the part of the sea that is in view, so its cells are small nearby and large far off. Gerstner's waves move its
// vertices, by the same sums as runtime/level/waves.c. Drawing it only notes which water each pixel sees. Passes over the
// whole picture then shade that, so each pixel is shaded once, however small the triangles are.
//
// Places here are measured from a point at sea level beneath the eye, and so are as precise far from the origin.
#ifndef GESSO_OCEAN_FXH
#define GESSO_OCEAN_FXH

// Include this first, in place of gesso.fxh. Outside a level it then compiles, and draws nothing.
#ifndef GESSO_IN_LEVEL
#define GESSO_IN_LEVEL 1
#endif
#include "refraction.fxh"
#include "../level/atmosphere.fxh"

#define GESSO_OCEAN_WAVES 20

cbuffer cbGessoOcean
{
    // The view.
    float3 gessoOceanOrigin : GessoFrame;    // In the world.
    float4x4 gessoOceanProject : GessoFrame; // From here to clip space.
    float3 gessoOceanSight[3] : GessoFrame;  // Of the top left corner, and its change for a pixel right and down.
    float4 gessoOceanEye : GessoFrame;       // Its place; or, with w = 1, the way that an orthographic one looks.
    float2 gessoOceanPixel : GessoFrame;     // A pixel spans x + y metres, a metre ahead.
    float gessoOceanSide : GessoFrame;       // The eye is above the water (1), under it (-1), or half in (0).
    float4 gessoOceanShaded[2] : GessoFrame; // To where the sun sees a place, with the level from -1 to 1.
    float3 gessoOceanCoarse : GessoFrame;    // A texel of a half-size picture in UV; 2 while one is drawn, and else 1.

    // The grid.
    float4 gessoOceanAxes : GessoFrame;    // Ahead and to the right, in X and Z.
    float4 gessoOceanRows : GessoFrame;    // Row r lies z * sinh(x + y * r) ahead, and the last one w.
    float4 gessoOceanColumns : GessoFrame; // Half a row's width is max(x + y * ahead, 0) + z; w of that is a cell.

    // The waves.
    float4 gessoOceanWaves[GESSO_OCEAN_WAVES] : GessoFrame; // Turns a metre in X and Z, the phase in turns, the amplitude.
    float gessoOceanTurns[GESSO_OCEAN_WAVES] : GessoFrame;  // 1 over the wavelength.
    float4 gessoOceanBends[4] : GessoFrame; // Likewise, with the amplitude times the wavelength. These stand still.
    float gessoOceanHeight : GessoFrame;    // The significant one.
    float gessoOceanLength : GessoFrame;    // Of the waves with the most energy.
    float gessoOceanSway : GessoFrame;      // Metres sideways for each one upwards.
    float3 gessoOceanSurf : GessoFrame;     // Its amplitude and phase, and the depth from which waves die down.
    float3 gessoOceanWind : GessoFrame;     // Its way in X and Z, in steps of 30 degrees, and its speed.
    float3 gessoOceanPatterns : GessoFrame; // The origin's X and Z and the time, kept small: see GessoOceanTurns.

    // The terrains.
    int gessoOceanBedCount : GessoFrame;
    float4 gessoOceanBeds[8] : GessoFrame;     // The corner's X, Y and Z, and the spacing of samples.
    float2 gessoOceanBedCells[8] : GessoFrame; // Along X and Z.
    float4 gessoOceanBedEdges : GessoFrame;    // Of the nearest: its middle, and 1 over half its size.

    // The entity's properties.
    float3 gessoOceanFading : GessoFrame; // A metre of water lets exp2(this) through.
    float3 gessoOceanDeepColour : GessoFrame;
    float gessoOceanClarity : GessoFrame;
    float gessoOceanFoam : GessoFrame;
    float gessoOceanCaustics : GessoFrame;

    // The splash that is being drawn.
    float4 gessoOceanSplash : GessoFrame;     // Its place and its age.
    float3 gessoOceanSplashSize : GessoFrame; // Its radius and speed, and a number of its own.
};

Texture2D gessoOceanSeabeds : GessoFrame; // The heights at the corners of each cell, in 256 rows for each terrain.
Texture2D gessoOceanSurface : GessoFrame; // From GessoOceanGridPS.
Texture2D gessoOceanStirring : GessoFrame; // What splashes add: slopes along X and Z, and foam.
Texture2D gessoOceanSurvey : GessoFrame;   // From the pass Survey, at half size.
Texture2D gessoOceanColours : GessoFrame;  // From Deep and Shallow, when they are drawn at half size.

// ---- Patterns. gessoOceanPatterns starts again every 4,096 m and every hour, so each must repeat in that.

// The nearest frequency, in turns a metre along X and Z, that does.
float2 GessoOceanFitMetres(float2 perMetre)
{
    return floor(perMetre * 4096 + 0.5) / 4096;
}

// The turns so far, at about that rate.
float GessoOceanFitSeconds(float perSecond)
{
    return floor(perSecond * 3600 + 0.5) * (gessoOceanPatterns.z / 3600);
}

// A phase, or a coordinate of a texture that wraps. `place` has gessoOceanPatterns.xy added to it.
float GessoOceanTurns(float2 place, float2 perMetre, float perSecond)
{
    return dot(place, GessoOceanFitMetres(perMetre)) + GessoOceanFitSeconds(perSecond);
}

// ---- The waves

// Within 6% of the sine and cosine of so many turns, and far cheaper.
float2 GessoQuickCircle(float turns)
{
    float across = 1 - 2 * frac(turns);
    float rise = abs(across);
    return float2(4 * across * (1 - rise), rise * rise * (6 - 4 * rise) - 1);
}

// From 0 at the shore to 1 where waves no longer feel the bottom.
float GessoOceanOpenness(float2 place)
{
    float depth = gessoOceanSurf.z;
    for (int i = 0; i < gessoOceanBedCount; i++) {
        float4 bed = gessoOceanBeds[i];
        float2 cell = (place - bed.xz) / bed.w;
        float2 inside = clamp(cell, 0, gessoOceanBedCells[i]);
        float2 first = min(floor(inside), gessoOceanBedCells[i] - 1);
        float4 corners = gessoOceanSeabeds.Load(int3(first.x, first.y + 256 * i, 0));
        float2 sides = lerp(corners.xz, corners.yw, inside.x - first.x);
        float over = max(-bed.y - lerp(sides.x, sides.y, inside.y - first.y), 0);
        depth = min(depth, over + 0.1 * bed.w * distance(cell, inside));
    }
    return saturate(depth / gessoOceanSurf.z);
}

// The share of their height that waves keep there.
float GessoOceanStrength(float openness)
{
    return openness * (2 - openness);
}

// Long, still waves shift the others aside, so that they never repeat. Z is the sum of their sines.
float3 GessoOceanBend(float2 place, bool isExact)
{
    float3 bent = float3(place, 0);
    [unroll] for (int i = 0; i < 4; i++) {
        float4 bend = gessoOceanBends[i];
        float turns = dot(bend.xy, place) + bend.z;
        float sine = isExact ? sin(2 * GESSO_PI * frac(turns)) : GessoQuickCircle(turns).x;
        bent += float3(bend.w * float2(bend.y, -bend.x), 1) * sine;
    }
    return bent;
}

// In turns, with a crest at each whole one. Crests travel towards the shore.
float GessoOceanSurfPhase(float openness, float bend)
{
    return gessoOceanSurf.y + (12 * openness + bend) / (2 * GESSO_PI);
}

// How far the water that rests here has moved. A wave that spans too few cells would crawl, so it is left out.
float3 GessoOceanDisplace(float2 place, float openness, float cell)
{
    float3 bent = GessoOceanBend(place, true);
    float3 moved = 0;
    [unroll] for (int i = 0; i < GESSO_OCEAN_WAVES; i++) {
        float4 wave = gessoOceanWaves[i];
        float phase = 2 * GESSO_PI * frac(dot(wave.xy, bent.xy) + wave.z);
        float amplitude = wave.w * saturate(2 - 6 * cell * gessoOceanTurns[i]);
        moved.xz -= wave.xy * (amplitude * sin(phase) / gessoOceanTurns[i]);
        moved.y += amplitude * cos(phase);
    }
    float strength = GessoOceanStrength(openness);
    moved *= strength * float3(gessoOceanSway, 1, gessoOceanSway);
    float surf = gessoOceanSurf.x * cos(2 * GESSO_PI * GessoOceanSurfPhase(openness, bent.z));
    moved.y += (1 - strength) * surf * saturate(2 - cell / 5);
    return moved;
}

// The slopes along X and Z of the waves that span a few pixels, and in Z how much they squeeze the surface together.
float3 GessoOceanSlopes(float2 bent, float blur)
{
    float3 sum = 0;
    [unroll] for (int i = 0; i < GESSO_OCEAN_WAVES; i++) {
        if (GessoHasLowQuality() && i >= 12)
            break;
        float4 wave = gessoOceanWaves[i];
        float2 circle = GessoQuickCircle(dot(wave.xy, bent) + wave.z) * (wave.w * saturate(1.5 - 5 * blur * gessoOceanTurns[i]));
        sum += float3(-wave.xy * circle.x, gessoOceanTurns[i] * circle.y);
    }
    return 2 * GESSO_PI * float3(sum.xy, sum.z * gessoOceanSway);
}

// ---- The grid

struct GessoOceanVertex
{
    float4 Position : SV_Position;
    float4 Water : TEXCOORD0; // Where it rests, metres ahead of the eye, and its openness.
    float2 Depth : TEXCOORD1;
};

// `grid` is the column from -1 to 1, the row's number, and how many rows follow it.
GessoOceanVertex GessoOceanGridVS(float3 grid : POSITION)
{
    float growth = exp(gessoOceanRows.x + gessoOceanRows.y * grid.y);
    float regular = gessoOceanRows.z * (growth - 1 / growth) / 2;
    float ahead = grid.z > 0 ? regular : gessoOceanRows.w;
    float width = max(gessoOceanColumns.x + gessoOceanColumns.y * ahead, 0) + gessoOceanColumns.z;
    float2 rest = gessoOceanAxes.xy * ahead + gessoOceanAxes.zw * (width * grid.x);
    float cell = max(gessoOceanRows.y * length(float2(gessoOceanRows.z, ahead)), width * gessoOceanColumns.w);

    float openness = GessoOceanOpenness(rest);
    float3 place = float3(rest.x, 0, rest.y) + GessoOceanDisplace(rest, openness, cell);
    float4 clip = mul(float4(place, 1), gessoOceanProject);

    // Large cells would smear the shallows over the open sea, and the last row may reach to the horizon.
    float smear = max(cell / 25 - 1, gessoOceanRows.w > 1.5 * abs(regular) ? 1.25 - grid.z / 4 : 0);
    openness = lerp(openness, 1, saturate(smear));

    // The sea goes on past the far plane. So only the near one cuts it, and its pixels are given their depth.
    GessoOceanVertex vertex;
    bool isFlat = gessoOceanEye.w > 0;
    vertex.Position = float4(clip.xy, isFlat ? 0.5 : 0.5 * (clip.w - GessoMetresAhead(0)), clip.w);
    vertex.Water = float4(rest, isFlat ? GessoMetresAhead(clip.z) : clip.w, openness);
    vertex.Depth = float2(clip.z, isFlat);
    return vertex;
}

// From beneath, the metres are negative.
float4 GessoOceanGridPS(GessoOceanVertex vertex, bool isTop : SV_IsFrontFace, out float depth : SV_Depth) : SV_Target
{
    float exact = vertex.Depth.y > 0.5 ? vertex.Depth.x : gessoSceneLens.z / vertex.Water.z - gessoSceneLens.x;
    depth = clamp(exact, 0, 0.9999998);
    float side = gessoOceanSide != 0 ? gessoOceanSide : isTop ? 1 : -1;
    return vertex.Water * float4(1, 1, side, 1);
}

// ---- What a pixel sees

float4 GessoOceanCover(float3 position : POSITION) : SV_Position
{
    return float4(gessoOceanClarity > 0 ? position.xy : 0, 0.5, 1);
}

// The place that is seen at a spot of the picture, so many metres ahead of the eye.
float3 GessoOceanPlaceAt(float2 spot, float ahead)
{
    float3 sight = gessoOceanSight[0] + spot.x * gessoOceanSight[1] + spot.y * gessoOceanSight[2];
    return gessoOceanEye.w > 0 ? sight + gessoOceanEye.xyz * ahead : gessoOceanEye.xyz + sight * ahead;
}

// Metres ahead to what is opaque there, or very many for the sky.
float GessoOceanSceneAhead(float2 spot)
{
    float depth = GessoSceneDepthAt(spot);
    return depth < 1 ? GessoMetresAhead(depth) : 1e9;
}

struct GessoOceanPixel
{
    float2 Spot;    // In the picture.
    float3 Sight;   // The unit vector along which the eye looks.
    float3 Place;   // Of the surface.
    float Ahead;    // Metres in front of the eye.
    float2 Rest;    // Where this water would be in a calm.
    float Openness;
    float Span;     // Metres that the pixel covers, of something that faces the eye.
    bool IsTop;     // It is seen from the air.
};

GessoOceanPixel GessoOceanPixelAt(float2 spot)
{
    float4 water = gessoOceanSurface.Load(int3(spot, 0));
    GessoOceanPixel pixel;
    pixel.Spot = spot;
    pixel.Sight = gessoOceanEye.w > 0 ? gessoOceanEye.xyz
                                      : normalize(gessoOceanSight[0] + spot.x * gessoOceanSight[1] + spot.y * gessoOceanSight[2]);
    pixel.IsTop = water.z > 0 || gessoOceanEye.w > 0; // An orthographic view also sees what is behind its eye.
    pixel.Ahead = pixel.IsTop ? water.z : -water.z;
    pixel.Place = GessoOceanPlaceAt(spot, pixel.Ahead);
    pixel.Rest = water.xy;
    pixel.Openness = water.w;
    pixel.Span = gessoOceanPixel.x + gessoOceanPixel.y * pixel.Ahead;
    return pixel;
}

// For a pass that may be drawn at half size. Each of its pixels then stands for the first of a square of four.
GessoOceanPixel GessoOceanCoarsePixelAt(float2 spot)
{
    gessoPixelPosition.xy = floor(spot) * gessoOceanCoarse.z + 0.5; // Lamps are found by it.
    return GessoOceanPixelAt(gessoPixelPosition.xy);
}

// A half-size picture at a spot of the whole one. Alpha is the share of the texels round it that see the surface.
float4 GessoOceanEnlarge(Texture2D coarse, float2 spot)
{
    float4 sum = coarse.SampleLevel(gessoSceneSampler, (0.5 * spot + 0.25) * gessoOceanCoarse.xy, 0);
    return float4(sum.rgb / max(sum.a, 0.01), sum.a);
}

// Of a pixel that may see no surface at all. A line of sight that never meets it is under water if it goes down.
bool GessoOceanIsUnder(GessoOceanPixel pixel)
{
    return gessoOceanSide != 0 ? gessoOceanSide < 0 : pixel.Ahead > 0 ? !pixel.IsTop : pixel.Sight.y < 0;
}

// Falls to 0 towards the edge of a terrain, so that its square does not show through the water.
float GessoOceanHideEdge(float3 place)
{
    float2 inside = 1 - abs(place.xz - gessoOceanBedEdges.xy) * gessoOceanBedEdges.zw;
    float2 kept = smoothstep(0, 0.06 + 0.3 * saturate(-3 * place.y / gessoOceanClarity), inside);
    return gessoOceanBedCount == 0 || any(inside < -0.005) ? 1 : kept.x * kept.y;
}

// As GessoSunReaches, which serves only within the level.
float GessoOceanSunReaches(float3 place)
{
    float2 seen = float2(dot(float4(place, 1), gessoOceanShaded[0]), dot(float4(place, 1), gessoOceanShaded[1]));
    return all(abs(seen) < 1) ? GessoSunReaches(place + gessoOceanOrigin) : 1;
}

// Beer and Lambert's law: what is left of white light after so many metres of water.
float3 GessoOceanAbsorb(float metres)
{
    return exp2(gessoOceanFading * max(metres, 0));
}

#endif
