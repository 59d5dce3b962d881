// The steps of runtime/render/occlusion/occlusion.c: the ground-truth ambient occlusion of Jimenez, Wu, Pesce and
// Jarabo (2016). Each texel cuts slices through the depth map, finds the horizon on both sides, and integrates the sky
// between them. The 16 texels of a square cut in different ways, and the blur makes them one.
// Each step gives the share of light, the texel's depth, and how much that grows in a texel right and down.

Texture2D Depth;
Texture2D Found;
float4x4 Unproject; // From texels and depth to the camera's space.
float2 Size;
float Reach;
float2 Tolerance;
float2 Along;
float Power;

static const float Pi = 3.14159265;
static const float Widest = 0.3; // Of the picture's height: the furthest that a search goes.

float2 KeepInside(float2 texel)
{
    return clamp(texel, 0.5, Size - 0.5);
}

float ReadDepth(float2 texel)
{
    return Depth.Load(int3(KeepInside(texel), 0)).x;
}

float3 GetPlace(float2 texel, float depth)
{
    float4 place = mul(float4(texel, depth, 1), Unproject);
    return place.xyz / place.w;
}

float GetTolerance(float depth)
{
    return max(Tolerance.x + Tolerance.y * depth, 1e-9);
}

// Depth is linear across a plane, so the side whose two texels point at this one lies on the same surface.
// What is too thin to have such a side is taken to face the camera.
float FindSlope(float2 texel, float depth, float2 way)
{
    float before = depth - ReadDepth(texel - way);
    float after = ReadDepth(texel + way) - depth;
    float missBefore = abs(depth - ReadDepth(texel - 2 * way) - 2 * before) + (dot(texel, way) < 2 ? 1 : 0);
    float missAfter = abs(ReadDepth(texel + 2 * way) - depth - 2 * after) + (dot(Size - texel, way) < 2 ? 1 : 0);
    float slope = missBefore + 0.05 * abs(before) < missAfter + 0.05 * abs(after) ? before : after;
    bool isAlone = min(missBefore, missAfter) > 0.5 * abs(slope) + 4 * GetTolerance(depth);
    return isAlone ? 0 : slope;
}

// Twice the light from between the camera and a horizon. `normal` has its parts towards the camera and that side.
float Integrate(float cosine, float2 normal)
{
    float size = min(abs(cosine), 1);
    float angle = sqrt(1 - size) * (1.5707288 + size * (-0.2121144 + size * (0.074261 - 0.0187293 * size)));
    float squared = 1 - size * size;
    return normal.x * squared + normal.y * ((cosine < 0 ? Pi - angle : angle) - sqrt(squared) * cosine);
}

struct Spot
{
    float2 Texel;
    float3 Place, Normal, ToCamera;
    float Texels; // How far to search.
};

// The cosine of its angle from the camera. What is out of reach does not count, so nothing far behind an edge is
// darkened; nor does what lies in the surface's own plane.
float FindHorizon(Spot spot, float2 way, float lowest, float jitter, int steps)
{
    float horizon = lowest;
    [unroll] for (int i = 0; i < steps; i++)
    {
        float share = (i + jitter) / steps;
        float2 texel = KeepInside(floor(spot.Texel + way * (1 + share * share * spot.Texels)) + 0.5);
        float depth = Depth.Load(int3(texel, 0)).x;
        float3 offset = GetPlace(texel, depth) - spot.Place;
        float squared = dot(offset, offset) + 1e-12;
        offset *= rsqrt(squared);
        float weight = saturate(2 - 2 * squared / (Reach * Reach)) * saturate(12 * dot(offset, spot.Normal) - 0.6);
        horizon = max(horizon, depth < 1 ? lerp(lowest, dot(offset, spot.ToCamera), weight) : -1);
    }
    return horizon;
}

float4 SearchPixel(float4 pixel : SV_Position, uniform int slices, uniform int steps) : SV_Target
{
    float depth = ReadDepth(pixel.xy);
    float2 slope = float2(FindSlope(pixel.xy, depth, float2(1, 0)), FindSlope(pixel.xy, depth, float2(0, 1)));

    // How the place changes with each texel and with depth, by the rule for a quotient.
    Spot spot;
    spot.Texel = pixel.xy;
    spot.Place = GetPlace(pixel.xy, depth);
    float scale = 1 / mul(float4(pixel.xy, depth, 1), Unproject).w;
    float3 right = (Unproject[0].xyz - spot.Place * Unproject[0].w) * scale;
    float3 down = (Unproject[1].xyz - spot.Place * Unproject[1].w) * scale;
    float3 away = (Unproject[2].xyz - spot.Place * Unproject[2].w) * scale;
    spot.ToCamera = -normalize(away);
    float perTexel = rsqrt(dot(down, down));
    spot.Normal = normalize(cross((right + away * slope.x) * perTexel, (down + away * slope.y) * perTexel));
    spot.Normal *= dot(spot.Normal, spot.ToCamera) < 0 ? -1 : 1;
    spot.Texels = min(Reach * perTexel, Widest * Size.y);

    int2 cell = int2(pixel.xy) & 3;
    float turn = (((cell.x + cell.y) & 3) * 4 + cell.x + 0.5) / 16;
    float jitter = (((cell.y - cell.x) & 3) + 0.125 + 0.25 * cell.y) / 4;
    float seen = 1e-5;
    float open = 1e-5;
    [unroll] for (int slice = 0; slice < slices; slice++)
    {
        float2 way;
        sincos((slice + turn) * Pi / slices, way.y, way.x);
        float3 aside = right * way.x + down * way.y;
        aside = normalize(aside - spot.ToCamera * dot(aside, spot.ToCamera));
        [unroll] for (int side = -1; side <= 1; side += 2)
        {
            float2 normal = float2(dot(spot.Normal, spot.ToCamera), side * dot(spot.Normal, aside));
            float lowest = -normal.y * rsqrt(dot(normal, normal) + 1e-12);
            float start = frac(jitter + 0.618 * slice + 0.25 * side);
            seen += Integrate(FindHorizon(spot, side * way, lowest, start, steps), normal);
            open += Integrate(lowest, normal);
        }
    }
    // Dividing by what an open plane gives makes that exactly 1.
    return depth < 1 ? float4(saturate(seen / open), depth, slope) : float4(1, 1, 0, 0);
}

// Roughly, its normal.
float3 GetFacing(float4 found, float tolerance)
{
    return normalize(float3(found.zw * (1.5 / tolerance), 1));
}

// Four texels wide, as the pattern is, among those that lie on this texel's surface and face its way.
float4 BlurPixel(float4 pixel : SV_Position) : SV_Target
{
    float4 middle = Found.Load(int3(pixel.xy, 0));
    float slope = dot(middle.zw, Along);
    float tolerance = GetTolerance(middle.y);
    float strictness = 0.5 / (tolerance + 0.5 * abs(slope));
    float3 facing = GetFacing(middle, tolerance);
    float2 sum = float2(middle.x, 1);
    [unroll] for (int i = -2; i <= 2; i++)
    {
        if (i == 0)
            continue;
        float4 other = Found.Load(int3(KeepInside(pixel.xy + i * Along), 0));
        float weight = saturate(2 - abs(other.y - middle.y - i * slope) * strictness)
                     * saturate(2.5 * dot(GetFacing(other, tolerance), facing) - 0.75);
        sum += float2(other.x, 1) * (weight * (abs(i) == 2 ? 0.5 : 1));
    }
    return float4(pow(max(sum.x / sum.y, 1e-4), Power), middle.yzw);
}

float4 Cover(float3 position : POSITION) : SV_Position
{
    return float4(position, 1);
}

DepthStencilState NoDepth { DepthEnable = FALSE; };

#define COVER_WITH(pixel) \
    SetVertexShader(CompileShader(vs_4_0, Cover())); \
    SetPixelShader(CompileShader(ps_4_0, pixel)); \
    SetDepthStencilState(NoDepth, 0);

technique10 Search { pass { COVER_WITH(SearchPixel(3, 6)) } }
technique10 SearchQuickly { pass { COVER_WITH(SearchPixel(2, 4)) } }
technique10 Blur { pass { COVER_WITH(BlurPixel()) } }
