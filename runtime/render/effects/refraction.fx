// The steps of runtime/render/refraction/refraction.c. Each draws one triangle, which covers the target.

// ---- Blurred copies

Texture2D Source;
float4 SourceExtent; // The texels that are in use, then the size of one in UV.
float2 Origin;       // Of the part of the target that is drawn.
SamplerState Bilinear { Filter = MIN_MAG_LINEAR_MIP_POINT; };

float4 Cover(float3 position : POSITION) : SV_Position
{
    return float4(position, 1);
}

// A comparison with NaN is false, so a bad pixel does not spread.
float4 HalvePixel(float4 pixel : SV_Position) : SV_Target
{
    float4 sum = 0;
    [unroll] for (int i = 0; i < 4; i++) {
        float2 texel = 2 * (pixel.xy - Origin) + float2(i & 1 ? 1 : -1, i & 2 ? 1 : -1);
        float4 light = Source.SampleLevel(Bilinear, clamp(texel, 0.5, SourceExtent.xy - 0.5) * SourceExtent.zw, 0);
        sum += light > 0 ? min(light, 256) : 0;
    }
    return sum / 4;
}

// ---- The tiled room: a round floor and its wall, traced for each pixel

float4x4 RoomCamera : ViewInverse;
float4x4 RoomProjection : Projection;
float4x4 RoomViewProjection : ViewProjection;
float4 RoomViewport : ViewportSize;
float4 Room; // The middle of the floor, and the radius of what stands on it, which is the room's unit.
float2 Basin; // Half the width and length of one in the floor, for a flat subject; or 0.
float Brightness;

static const float WallRadius = 4.5;
static const float BasinDepth = 0.3;
static const float TilesInUnit = 3.2;
static const float TilesRound = 90;

// The floor is cool and the wall warm, so that a picture which is turned over can be told.
static const float3 FloorGlaze = {0.24, 0.33, 0.44};
static const float3 WallGlaze = {0.72, 0.42, 0.22};
static const float3 PaleGlaze = {0.92, 0.9, 0.84};

// The mean of a chequer over a pixel that spans `width` tiles.
float Chequer(float2 place, float2 width)
{
    float2 sides = (abs(frac((place - width / 2) / 2) - 0.5) - abs(frac((place + width / 2) / 2) - 0.5)) * 2 / width;
    return 0.5 - 0.5 * sides.x * sides.y;
}

// Where a ray that enters the basin meets its bottom or a side, and in w how bright that is.
float4 FollowIntoBasin(float3 entry, float3 way, out float2 tiles)
{
    float3 sides = float3(way.x < 0 ? -Basin.x : Basin.x, -BasinDepth, way.z < 0 ? -Basin.y : Basin.y);
    float3 distances = abs(sides - entry) / max(abs(way), 1e-6);
    float nearest = min(distances.y, min(distances.x, distances.z));
    float3 place = entry + nearest * way;
    tiles = nearest == distances.y ? place.xz : nearest == distances.x ? place.zy : place.xy;
    return float4(place, nearest == distances.y ? 1 : nearest == distances.x ? 0.85 : 0.7);
}

// How much of a pixel is tile, and not the grout between.
float Tiled(float2 place, float width)
{
    float2 inside = saturate((abs(place - round(place)) - 0.04) / width + 0.5);
    return inside.x * inside.y;
}

float4 RoomPixel(float4 pixel : SV_Position, out float depth : SV_Depth) : SV_Target
{
    float2 across = (2 * pixel.xy * RoomViewport.zw - 1) * float2(1, -1);
    float2 aside = (across + RoomProjection[2].xy - RoomProjection[3].xy) / float2(RoomProjection[0].x, RoomProjection[1].y);
    float isFlat = RoomProjection[3].w;
    float3 start = (mul(float4(aside * isFlat, 0, 1), RoomCamera).xyz - Room.xyz) / Room.w;
    float3 way = mul(float4(aside * (1 - isFlat), -1, 0), RoomCamera).xyz;

    // Only the far side of the wall is seen, and only the top of the floor.
    float level = max(dot(way.xz, way.xz), 1e-9);
    float nearest = -dot(start.xz, way.xz) / level;
    float2 passing = start.xz + nearest * way.xz;
    float inside = WallRadius * WallRadius - dot(passing, passing);
    float toWall = nearest + sqrt(max(inside, 0) / level);
    float toFloor = way.y < 0 && start.y > 0 ? -start.y / way.y : 1e6;
    float3 onFloor = start + min(toFloor, 1e4) * way;
    float3 onWall = start + toWall * way;
    bool isFloor = toFloor < toWall;
    float3 place = isFloor ? onFloor : onWall;

    float2 floorTiles = onFloor.xz * TilesInUnit;
    float2 wallTiles = float2(atan2(onWall.x, onWall.z) * TilesRound / 6.2831853, onWall.y * TilesInUnit);
    float2 floorWidth = clamp(fwidth(floorTiles), 1e-3, 8);
    float2 wallWidth = clamp(float2(length(fwidth(onWall.xz)), fwidth(onWall.y)) * TilesInUnit, 1e-3, 8);
    float chequer = isFloor ? Chequer(floorTiles, floorWidth) : Chequer(wallTiles, wallWidth);
    float3 glaze = lerp(isFloor ? FloorGlaze : WallGlaze, PaleGlaze, chequer);

    float2 basinTiles;
    float4 inBasin = FollowIntoBasin(onFloor, way, basinTiles);
    if (isFloor && all(abs(onFloor.xz) < Basin)) {
        place = inBasin.xyz;
        glaze = inBasin.w * lerp(0.4, 1, Tiled(3 * TilesInUnit * basinTiles, 2 * max(floorWidth.x, floorWidth.y)));
    }

    // A pool of light in the middle, and a wall that fades into the backdrop.
    float away = dot(place.xz, place.xz);
    float light = 0.45 + 0.55 / (1 + 0.03 * away * away);
    float cover = saturate(inside) * step(0, toWall) * (1 - smoothstep(1.5, 6, abs(place.y))) * saturate(WallRadius * WallRadius + 1 - away);
    float4 projected = mul(float4(Room.xyz + place * Room.w, 1), RoomViewProjection);
    depth = cover > 0.5 ? saturate(projected.z / projected.w) : 1;
    return float4(glaze * light * Brightness, 1) * cover;
}

DepthStencilState NoDepth { DepthEnable = FALSE; };
DepthStencilState AnyDepth { DepthFunc = Always; };

BlendState Premultiplied
{
    BlendEnable[0] = true;
    SrcBlend = One;
    DestBlend = Inv_Src_Alpha;
    DestBlendAlpha = Inv_Src_Alpha;
};

technique10 Halve
{
    pass
    {
        SetVertexShader(CompileShader(vs_4_0, Cover()));
        SetPixelShader(CompileShader(ps_4_0, HalvePixel()));
        SetDepthStencilState(NoDepth, 0);
    }
}

technique10 TiledRoom
{
    pass
    {
        SetVertexShader(CompileShader(vs_4_0, Cover()));
        SetPixelShader(CompileShader(ps_4_0, RoomPixel()));
        SetDepthStencilState(AnyDepth, 0);
        SetBlendState(Premultiplied, float4(0, 0, 0, 0), 0xffffffff);
    }
}
