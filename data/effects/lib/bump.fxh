// Bumps from a height map, whose red runs from 0 at the bottom to 1 at the top.
// A "depth" is how far the bottom lies below the top, in widths of the map. A "slope" is the rise
// for a step along U and along V, so 1 is 45 degrees.
// Declare the map as `Texture2D HeightMap : GessoHeights`, and one of 8 bits comes without its terraces.
#ifndef GESSO_BUMP_FXH
#define GESSO_BUMP_FXH

#include "gesso.fxh"

// How a pixel reads a map. It is found once, so that loops need no derivatives.
struct GessoFootprint
{
    float Mip;
    float2 Texel; // The size of one at that mip, in UV.
};

// `smoothing` is the least width to read, in texels: 1 keeps all detail.
GessoFootprint GessoFindFootprint(Texture2D map, float2 uv, float smoothing)
{
    float2 size;
    map.GetDimensions(size.x, size.y);
    float texels = max(0.7 * max(length(ddx(uv) * size), length(ddy(uv) * size)), max(smoothing, 1));
    GessoFootprint footprint = {log2(texels), texels / size};
    return footprint;
}

// The slope at a depth of 1 in xy, and the height in z.
// A sampler joins texels with straight lines, so its own slope jumps at each texel and shows them as
// blocks. The difference of reads a whole texel apart glides from one texel's slope to the next.
float3 GessoHeightSlope(Texture2D map, SamplerState sampling, float2 uv, GessoFootprint footprint)
{
    float2 aside = footprint.Texel / 2;
    float2 across = float2(aside.x, -aside.y);
    float4 heights = float4(map.SampleLevel(sampling, uv - aside, footprint.Mip).r,
                            map.SampleLevel(sampling, uv + across, footprint.Mip).r,
                            map.SampleLevel(sampling, uv - across, footprint.Mip).r,
                            map.SampleLevel(sampling, uv + aside, footprint.Mip).r);
    float2 rise = float2(dot(heights, float4(-1, 1, -1, 1)), dot(heights, float4(-1, -1, 1, 1))) / 2;
    return float3(rise / footprint.Texel, dot(heights, 0.25));
}

// Less of the sky reaches the bottom of a deep map.
float GessoHollowOcclusion(float height, float depth)
{
    float sunk = 1 - height;
    return 1 - 0.9 * saturate(depth * 20) * sunk * sunk;
}

// ---- With tangents

// Rows of unit length: the ways that U and V grow, and the normal. mul(frame, way) takes a direction
// from the world to the map. A mesh without tangents gets them from its UVs.
float3x3 GessoTangentFrame(GessoPixel pixel)
{
    float3 normal = GessoNormal(pixel);
#if HAS_TANGENT
    float3 alongU = pixel.Tangent.xyz;
    float3 alongV = cross(alongU, normal) * pixel.Tangent.w;
#else
    float2 uvX = ddx(pixel.UV);
    float2 uvY = ddy(pixel.UV);
    float3 stepX = ddx(pixel.WorldPosition);
    float3 stepY = ddy(pixel.WorldPosition);
    float turn = sign(uvX.x * uvY.y - uvY.x * uvX.y);
    float3 alongU = (stepX * uvY.y - stepY * uvX.y) * turn;
    float3 alongV = (stepY * uvX.x - stepX * uvY.x) * turn;
    alongV -= normal * dot(alongV, normal);
#endif
    alongU -= normal * dot(alongU, normal);
    return float3x3(alongU * rsqrt(max(dot(alongU, alongU), 1e-30)),
                    alongV * rsqrt(max(dot(alongV, alongV), 1e-30)), normal);
}

// The normal leans away from where the ground rises.
float3 GessoSlopeNormal(float3x3 frame, float2 slope)
{
    return normalize(mul(float3(-slope, 1), frame));
}

// ---- Without: Morten Mikkelsen, "Bump Mapping Unparametrized Surfaces on the GPU" (2010)

// The normal of a surface that is lifted by any height. `rise` is how many metres that height grows
// towards the next pixel on the right, and the next below, as ddx and ddy would give.
float3 GessoGradientNormal(GessoPixel pixel, float2 rise)
{
    float3 normal = GessoNormal(pixel);
    float3 stepX = ddx(pixel.WorldPosition);
    float3 stepY = ddy(pixel.WorldPosition);

    // Each of these is square to one step, so it picks out the rise along the other alone.
    float3 acrossY = cross(stepY, normal);
    float3 acrossX = cross(normal, stepX);
    float area = dot(stepX, acrossY);
    float3 gradient = (rise.x * acrossY + rise.y * acrossX) * sign(area) / max(abs(area), 1e-20);
    return normalize(normal - gradient);
}

// How many metres wide a map is where it lies on the surface; 0 if the mesh has no UVs.
float GessoMapWidth(GessoPixel pixel, float2 uv)
{
    float inWorld = length(cross(ddx(pixel.WorldPosition), ddy(pixel.WorldPosition)));
    float inMap = abs(ddx(uv.x) * ddy(uv.y) - ddy(uv.x) * ddx(uv.y));
    return inMap > 0 ? sqrt(inWorld / inMap) : 0;
}

#endif
