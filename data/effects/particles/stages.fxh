// The compiler puts this before any effect that draws particles. It feeds the vertex shader with GessoMakeVertex, and
// multiplies the pixel shader's colour by GessoSoftEdge. Records and numbers are as in runtime/particles/frame.h.
#include "batch.fxh"

cbuffer cbGessoBatchView
{
    float4x4 gessoBatchCamera : ViewInverse;
    float4x4 gessoBatchProjection : Projection;
    float4 gessoBatchViewport : ViewportSize;
};

cbuffer cbGessoBatchShape
{
    int gessoBatchStart : ParticleBatch;  // In words.
    int gessoBatchStride : ParticleBatch; // In words.
    int gessoBatchCount : ParticleBatch;  // Of sprites, meshes or segments.
    int gessoBatchGroup : ParticleBatch;  // How many of them an instance draws.
    int gessoBatchFirst : ParticleBatch;  // The instances that earlier draws took.
    int gessoBatchDrawnAs : ParticleBatch;
    int gessoBatchFacing : ParticleBatch;
    float3 gessoBatchAxis : ParticleBatch;
    float gessoBatchAspect : ParticleBatch;
    float gessoBatchStretch : ParticleBatch;
    float2 gessoBatchPivot : ParticleBatch;
    float gessoBatchStripLength : ParticleBatch;
    float4 gessoBatchFlipbook : ParticleBatch; // Columns, rows, frames, and 1 if they are blended.
};

Buffer<uint> gessoBatchRecords : ParticleBatch;
Texture2D gessoBatchDepth : ParticleBatch; // Of all that is opaque.
Texture2D gessoOpaqueDepth : ParticleBatch; // The same for an effect's own use, so that the renderer can tell.

static const int GessoDrawnAsMeshes = 1;
static const int GessoDrawnAsStrips = 2;
static const int GessoFacingCamera = 0;
static const int GessoFacingVelocity = 1;
static const int GessoFacingFixed = 3;

// ---- Records

struct GessoRecord
{
    float3 Position;
    float Size;
    float4 Colour;
    float Rotation; // This and the next three go from 0 to 65535.
    float Frame;
    float Life;
    float Random;
    float3 Direction;
    float4 Custom;
};

float2 GessoUnpackHalves(uint word)
{
    uint2 halves = uint2(word & 0xffffu, word >> 16);
    return asfloat((halves & 0x7fffu) << 13 | (halves & 0x8000u) << 16) * asfloat(0x77800000u);
}

float2 GessoUnpackWholes(uint word)
{
    return float2(word & 0xffffu, word >> 16);
}

uint GessoReadWord(int record, int word)
{
    return gessoBatchRecords.Load(gessoBatchStart + record * gessoBatchStride + word);
}

// Only long records have these.
float2 GessoReadExtra(int record, int word)
{
    return GessoUnpackHalves(word < gessoBatchStride ? GessoReadWord(record, word) : 0u);
}

GessoRecord GessoReadRecord(int index)
{
    GessoRecord record;
    record.Position = asfloat(uint3(GessoReadWord(index, 0), GessoReadWord(index, 1), GessoReadWord(index, 2)));
    record.Size = abs(asfloat(GessoReadWord(index, 3)));
    float4 colour = float4(GessoUnpackHalves(GessoReadWord(index, 4)), GessoUnpackHalves(GessoReadWord(index, 5)));
    record.Colour = float4(max(colour.rgb, 0), saturate(colour.a));
    float4 wholes = float4(GessoUnpackWholes(GessoReadWord(index, 6)), GessoUnpackWholes(GessoReadWord(index, 7)));
    record.Rotation = wholes.x;
    record.Frame = wholes.y;
    record.Life = wholes.z;
    record.Random = wholes.w;
    record.Direction = float3(GessoReadExtra(index, 8), GessoReadExtra(index, 9).x);
    record.Custom = float4(GessoReadExtra(index, 10), GessoReadExtra(index, 11));
    return record;
}

// ---- Vertices

// A vertex of an instance's mesh, or of a group of quads: there x and y are -0.5 or 0.5, and z counts the quads.
struct GessoCorner
{
    float3 Position;
    float3 Normal;
    float4 Tangent;
    float2 UV;
    float4 Colour;
    int Instance;
};

// materials/vertex-sources.c gives each of these its semantics.
struct GessoMadeVertex
{
    float4 Position, Normal, Tangent, Binormal, UV, Colour;
    float4 Centre, Velocity, Custom, Life, Random, Size, NextUV, FrameBlend, WholeUV;
    int Index;
};

float3 GessoUnitOr(float3 direction, float3 otherwise)
{
    float squared = dot(direction, direction);
    return squared > 1e-10 ? direction * rsqrt(squared) : otherwise;
}

// The part of `direction` that is at right angles to the unit vector `normal`.
float3 GessoFlatten(float3 direction, float3 normal)
{
    return direction - normal * dot(direction, normal);
}

float3 GessoAnyAcross(float3 axis)
{
    return GessoUnitOr(GessoFlatten(float3(0, 1, 0), axis), float3(0, 0, -sign(axis.y)));
}

float3 GessoTurn(float3 direction, float3 axis, float2 turn)
{
    return lerp(axis * dot(axis, direction), direction, turn.x) + cross(axis, direction) * turn.y;
}

float2 GessoGetTurn(GessoRecord record)
{
    float angle = record.Rotation * (6.2831853 / 65536);
    return float2(cos(angle), sin(angle));
}

float3 GessoGetToEye(GessoRecord record)
{
    return GessoUnitOr(gessoBatchCamera[3].xyz - record.Position, gessoBatchCamera[2].xyz);
}

// Its rows point right, up and out of the picture.
float3x3 GessoFaceSprite(GessoRecord record)
{
    float3 up = gessoBatchCamera[1].xyz;
    float3 normal = gessoBatchCamera[2].xyz;
    if (gessoBatchFacing == GessoFacingFixed) {
        normal = gessoBatchAxis;
        up = GessoAnyAcross(normal);
    } else if (gessoBatchFacing != GessoFacingCamera) {
        up = gessoBatchFacing == GessoFacingVelocity ? GessoUnitOr(record.Direction, up) : gessoBatchAxis;
        normal = GessoUnitOr(GessoFlatten(GessoGetToEye(record), up), GessoAnyAcross(up));
    }
    return float3x3(cross(up, normal), up, normal);
}

float3x3 GessoFaceMesh(GessoRecord record)
{
    float3 axis = gessoBatchAxis;
    if (gessoBatchFacing <= GessoFacingVelocity)
        axis = GessoUnitOr(record.Direction, float3(0, 1, 0));
    float3 up = float3(0, 1, 0);
    float3 normal = float3(0, 0, 1);
    if (gessoBatchFacing == GessoFacingFixed) {
        normal = axis;
        up = GessoAnyAcross(axis);
    } else if (gessoBatchFacing != GessoFacingCamera) {
        normal = -GessoAnyAcross(axis);
        up = axis;
    }
    up = GessoTurn(up, axis, GessoGetTurn(record));
    normal = GessoTurn(normal, axis, GessoGetTurn(record));
    return float3x3(cross(up, normal), up, normal);
}

// Both segments that meet at a record get the same from it, so there is no crack.
float3x3 GessoFaceStrip(GessoRecord record)
{
    float3 along = GessoUnitOr(record.Direction, gessoBatchCamera[0].xyz);
    float3 normal = GessoUnitOr(GessoFlatten(GessoGetToEye(record), along), GessoAnyAcross(along));
    return float3x3(along, cross(normal, along), normal);
}

// What is thinner than a pixel would flicker, so where it can fade it is drawn wider and fainter.
float2 GessoWiden(float2 size, inout GessoRecord record)
{
    float depth = dot(record.Position - gessoBatchCamera[3].xyz, gessoBatchCamera[2].xyz);
    float w = depth * gessoBatchProjection[2][3] + gessoBatchProjection[3][3];
    float metresPerPixel = 2 * w * gessoBatchViewport.w / gessoBatchProjection[1][1];
    float2 widened = max(size, max(2 * metresPerPixel * gessoBatchFading.a, 1e-20));
    float2 shares = size / widened;
    record.Colour *= lerp(1, shares.x * shares.y, gessoBatchFading);
    return widened;
}

float3 GessoPlaceSprite(float2 corner, inout GessoRecord record, inout float3x3 axes)
{
    bool flies = gessoBatchFacing == GessoFacingVelocity;
    float stretch = flies ? gessoBatchStretch * length(record.Direction) : 0;
    float2 size = GessoWiden(float2(record.Size * abs(gessoBatchAspect), record.Size + stretch), record);

    // Seen from ahead or behind, it would shrink to a line; it stays as long as it is wide.
    float3 toEye = GessoGetToEye(record);
    float shortfall = flies ? max(min(size.x / size.y, 1) - dot(axes[2], toEye), 0) : 0;
    float3 up = axes[1] + shortfall * cross(toEye, axes[0]);

    float2 turn = GessoGetTurn(record);
    float2 offset = (corner - gessoBatchPivot) * size;
    float3 position = axes[0] * (offset.x * turn.x - offset.y * turn.y) + up * (offset.x * turn.y + offset.y * turn.x);
    axes = float3x3(axes[0] * turn.x + axes[1] * turn.y, axes[1] * turn.x - axes[0] * turn.y, axes[2]);
    return position;
}

float4 GessoInCell(float2 uv, float cell)
{
    float row = floor((cell + 0.5) / gessoBatchFlipbook.x);
    return float4((uv + float2(cell - row * gessoBatchFlipbook.x, row)) / gessoBatchFlipbook.xy, 0, 1);
}

void GessoDescribe(inout GessoMadeVertex made, GessoRecord record, float2 uv)
{
    // A cell's own number may have been rounded down.
    float frame = (record.Frame + 0.99) / 65536 * gessoBatchFlipbook.x * gessoBatchFlipbook.y;
    float cell = min(floor(frame), gessoBatchFlipbook.z - 1);
    made.UV = GessoInCell(uv, cell);
    made.NextUV = GessoInCell(uv, cell + 1 < gessoBatchFlipbook.z ? cell + 1 : 0);
    made.FrameBlend = saturate(frame - cell) * gessoBatchFlipbook.w;
    made.WholeUV = float4(uv, 0, 1);
    made.Centre = float4(record.Position, 1);
    made.Velocity = float4(record.Direction, 0);
    made.Custom = record.Custom;
    made.Life = record.Life / 65535;
    made.Random = record.Random / 65535;
    made.Size = record.Size;
}

GessoMadeVertex GessoMakeVertex(GessoCorner corner)
{
    bool isMesh = gessoBatchDrawnAs == GessoDrawnAsMeshes;
    bool isStrip = gessoBatchDrawnAs == GessoDrawnAsStrips;
    int counted = (gessoBatchFirst + corner.Instance) * gessoBatchGroup + (isMesh ? 0 : (int)corner.Position.z);
    int index = min(counted, gessoBatchCount - 1);
    GessoRecord record = GessoReadRecord(index + (isStrip && corner.Position.x > 0 ? 1 : 0));
    bool shows = counted == index && (isStrip ? GessoReadExtra(index, 9).y > 0 : record.Size > 0);

    float2 uv = corner.UV;
    float3x3 axes;
    float3 offset;
    if (isMesh) {
        axes = GessoFaceMesh(record);
        offset = mul(corner.Position * record.Size, axes);
    } else if (isStrip) {
        axes = GessoFaceStrip(record);
        offset = axes[1] * corner.Position.y * GessoWiden(float2(1e9, record.Size), record).y;
        uv.x = record.Rotation / 65535 * gessoBatchStripLength;
    } else {
        axes = GessoFaceSprite(record);
        offset = GessoPlaceSprite(corner.Position.xy, record, axes);
    }

    GessoMadeVertex made;
    GessoDescribe(made, record, uv);
    made.Index = index;
    // What does not show goes beyond every far plane, where even a geometry shader makes nothing of it.
    made.Position = float4(shows ? record.Position + offset : 1e12, 1);
    made.Normal = float4(mul(corner.Normal, axes), 1);
    made.Tangent = float4(mul(corner.Tangent.xyz, axes), corner.Tangent.w);
    made.Binormal = float4(cross(made.Normal.xyz, made.Tangent.xyz) * made.Tangent.w, 1);
    made.Colour = record.Colour * corner.Colour;
    return made;
}

// ---- Pixels

// Metres in front of the camera.
float GessoUndoDepth(float depth)
{
    return (depth * gessoBatchProjection[3][3] - gessoBatchProjection[3][2])
         / (depth * gessoBatchProjection[2][3] - gessoBatchProjection[2][2]);
}

// Metres from this pixel to the opaque surface behind it, along the way that the camera looks.
float GessoGapBehind(Texture2D depth)
{
    float behind = depth.Load(int3(gessoPixelPosition.xy * gessoBatchHasDepth, 0)).r;
    return GessoUndoDepth(behind) - GessoUndoDepth(gessoPixelPosition.z);
}

float4 GessoSoftEdge()
{
    float fade = 1;
    if (GessoHasSoftEdges())
        fade = saturate(GessoGapBehind(gessoBatchDepth) / gessoBatchSoftness);
    return lerp(1, fade, gessoBatchFading);
}
