// The shape of a terrain. Any effect that uses GessoLandVS can be a terrain's `material`:
//
//     float4 PS(GessoLandPixel pixel) : SV_Target
//     {
//         GessoGround ground = GessoReadGround(pixel);
//         GessoSurface surface = {lerp(Grass, Path, ground.Paint[0].y), ground.Normal, 0, 0.9, 1};
//         return float4(GessoShadeDeferrable(surface, ground.ToCamera), 1);
//     }
//
// The ground is many copies of a flat patch of 8 x 8 cells, whose cells double in size with each doubling of the
// distance. The vertex shader lifts them by pages of heights. Towards the far side of each ring it bends them, little
// by little, to the shape of the next ring, so that they meet with no seam and nothing pops. That is Filip Strugar's
// CDLOD (2010). The pixel shader reads the same pages, which are four times as fine as the cells, for its normals.
//
// A wall at the map's edge is one more copy of the patch there, folded down. Its normal is level, and it has no paint.
//
// On any other mesh, as in the shader editor, the same effect draws that mesh with nothing painted on it.
#ifndef GESSO_LEVEL_LAND_FXH
#define GESSO_LEVEL_LAND_FXH

#include "gesso.fxh"

// The renderer fills these for each ring. Lengths are in samples of the height map, but where they say otherwise.
cbuffer cbGessoLand
{
    float4 gessoLandCorner : GessoFrame; // Where sample (0, 0) is if it is black, and the metres between samples.
    float4 gessoLandExtent : GessoFrame; // The last sample; metres from black to white; the side of a cell.
    float4 gessoLandEye : GessoFrame;    // Its X and Z, and how far it is from all ground; a half over the side of a cell.
    float4 gessoLandRing : GessoFrame;   // Where bending starts; 1 over how far it lasts; where cells merge.
    float4 gessoLandPaging : GessoFrame; // Texels to a sample, in its own pages and the next ring's; slopes in those.
    float4 gessoLandTexels : GessoFrame; // The size of one in gessoLandPages, and in gessoLandPaint.
};

Texture2D gessoLandPages : GessoFrame; // The height, and how it rises along X, along Z and all round.
Texture2D gessoLandPaint : GessoFrame; // Laid out like that, once for every four layers.

SamplerState gessoLandSampler < GUI_HIDDEN >
{
    Filter = MIN_MAG_LINEAR_MIP_POINT;
    AddressU = Clamp;
    AddressV = Clamp;
};

struct GessoLandPixel
{
    float4 Position : SV_Position;
    float3 WorldPosition : TEXCOORD0;
    float3 Normal : TEXCOORD1;
    float3 Tangent : TEXCOORD2; // Along the ground, towards +X.
    float4 Texels : TEXCOORD3;  // Its place in its own page, and in the next ring's.
    float Bend : TEXCOORD4;     // From 0 to 1, where it has the next ring's shape.
};

// How far the ground rises in a metre along X, along Z and all round, from its own page and the next ring's.
float3 GessoLandSlope(float4 own, float4 next, float bend)
{
    const float level = 32768.0 / 65535;
    return lerp((own.yzw - level) * gessoLandPaging.z, (next.yzw - level) * gessoLandPaging.w, bend);
}

#if GESSO_TAKES_INSTANCES
// `first` is the sample at its patch's corner, and `origins` are the texels that this has in the two pages.
// A wall faces `outward`. Its first row is the patch's own side, so the two meet exactly, and the others lie at the foot.
GessoLandPixel GessoLiftLand(float2 first, float4 origins, float2 outward, float2 offset)
{
    float side = 8 * gessoLandExtent.w;
    bool isFoot = dot(outward, offset - (outward < 0 ? side : 0)) > 0;
    offset = outward != 0 ? max(outward * side, 0) : offset;

    float2 last = gessoLandExtent.xy - first;
    float2 odd = offset < last ? 2 * frac(offset * gessoLandEye.w) * gessoLandExtent.w : 0;
    float away = max(distance(first + min(offset, last), gessoLandEye.xy), gessoLandEye.z);
    float bend = saturate((away - gessoLandRing.x) * gessoLandRing.y);

    // Beyond the bend, every other vertex joins its neighbour. So no vertex lies on an edge of the next ring.
    offset -= away > gessoLandRing.z ? odd : 0;
    odd = away > gessoLandRing.z ? 0 : odd;

    // The next ring has an edge through here, from the vertex before to the one after. The map may end sooner.
    float4 own = gessoLandPages.Load(int3(origins.xy + offset * gessoLandPaging.x + 0.5, 0));
    float4 before = gessoLandPages.Load(int3(origins.zw + (offset - odd) * gessoLandPaging.y + 0.5, 0));
    float4 after = gessoLandPages.Load(int3(origins.zw + (offset + odd) * gessoLandPaging.y + 0.5, 0));
    float share = dot(odd, 1) / max(dot(min(odd, max(last - offset, 0)) + odd, 1), 1);
    float4 next = before + (after - before) * share;

    offset = min(offset, last);
    float height = isFoot ? 0 : own.x + (next.x - own.x) * bend;
    float2 slope = GessoLandSlope(own, next, bend).xy;
    float2 across = (first + offset) * gessoLandCorner.w;

    GessoLandPixel pixel;
    pixel.WorldPosition = gessoLandCorner.xyz + float3(across.x, height * gessoLandExtent.z, across.y);
    pixel.Position = GessoProject(pixel.WorldPosition);
    pixel.Normal = any(outward != 0) ? float3(outward.x, 0, outward.y) : normalize(float3(-slope.x, 1, -slope.y));
    pixel.Tangent = normalize(float3(1, slope.x, 0));
    pixel.Texels = origins + offset.xyxy * gessoLandPaging.xxyy + 0.5;
    pixel.Bend = bend;
    return pixel;
}
#endif

GessoLandPixel GessoLandVS(GessoVertex vertex)
{
#if GESSO_TAKES_INSTANCES
    if (GessoDrawsLand())
        return GessoLiftLand(gessoPlacement[0].xy, gessoPlacement[1], gessoPlacement[2].xy, vertex.Position.xz);
#endif
    GessoPixel plain = GessoVS(vertex);
    GessoLandPixel pixel = {plain.Position, plain.WorldPosition, plain.Normal, plain.Tangent.xyz, (float4)0, 0};
    return pixel;
}

// ---- For pixel shaders

struct GessoGround
{
    float3 Place;
    float3 Normal;   // Finer than the vertices' own. These three have unit length.
    float3 Tangent;  // At a right angle to that, towards +X.
    float3 ToCamera;
    float Hollow;    // The mean slope up to its surroundings, some ten pixels away: above 0 in a gully, below on a ridge.
    float4 Paint[4]; // How much of each of the terrain's layers is painted here. They sum to at most 1.
};

float4 GessoReadLandPaint(GessoLandPixel pixel, float2 part)
{
    float4 uv = pixel.Texels * gessoLandTexels.zwzw + part.xyxy;
    if (GessoHasLowQuality()) // GessoReadGround has chosen one page.
        return gessoLandPaint.SampleLevel(gessoLandSampler, pixel.Bend > 0 ? uv.zw : uv.xy, 0);
    return lerp(gessoLandPaint.SampleLevel(gessoLandSampler, uv.xy, 0),
                gessoLandPaint.SampleLevel(gessoLandSampler, uv.zw, 0), pixel.Bend);
}

// Call it before any shading: it tells the sun's shadows where the ground truly is.
GessoGround GessoReadGround(GessoLandPixel pixel)
{
    GessoGround ground = (GessoGround)0;
    ground.Place = pixel.WorldPosition;
    ground.ToCamera = normalize(gessoCameraPosition - pixel.WorldPosition);
    ground.Normal = normalize(pixel.Normal);
    ground.Tangent = normalize(pixel.Tangent);
#if GESSO_IN_LEVEL
    gessoKnownPlace = float4(pixel.WorldPosition, 1);
    bool isWall = pixel.Normal.y == 0;
    if (GessoDrawsLand())
    {
        float4 uv = pixel.Texels * gessoLandTexels.xyxy;
        if (GessoHasLowQuality())
        {
            pixel.Bend = GessoDither(pixel.Bend) ? 1 : 0;
            uv.xy = pixel.Bend > 0 ? uv.zw : uv.xy;
        }
        float4 own = gessoLandPages.SampleLevel(gessoLandSampler, uv.xy, 0);
        float4 next = own;
        if (!GessoHasLowQuality())
            next = gessoLandPages.SampleLevel(gessoLandSampler, uv.zw, 0);
        float3 slope = GessoLandSlope(own, next, pixel.Bend);
        ground.Hollow = isWall ? 0 : slope.z / 4;
        ground.Normal = isWall ? pixel.Normal : normalize(float3(-slope.x, 1, -slope.y));
        ground.Tangent = isWall ? float3(pixel.Normal.z, 0, -pixel.Normal.x) : normalize(float3(1, slope.x, 0));
        gessoLandLift = gessoLandCorner.y + lerp(own.x, next.x, pixel.Bend) * gessoLandExtent.z - pixel.WorldPosition.y;
    }
    // Patches with no paint are drawn apart from the others, and read none.
    if (GessoHasLandPaint() || GessoHasMoreLandPaint())
        ground.Paint[0] = GessoReadLandPaint(pixel, float2(0, 0));
    if (GessoHasMoreLandPaint())
        ground.Paint[1] = GessoReadLandPaint(pixel, float2(0.5, 0));
    if (GessoHasLandPaint() && GessoHasMoreLandPaint())
    {
        ground.Paint[2] = GessoReadLandPaint(pixel, float2(0, 0.5));
        ground.Paint[3] = GessoReadLandPaint(pixel, float2(0.5, 0.5));
    }
    [unroll] for (int i = 0; i < 4; i++)
        ground.Paint[i] = isWall ? 0 : ground.Paint[i];
#endif
    return ground;
}

#endif
