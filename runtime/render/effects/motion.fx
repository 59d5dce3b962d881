// The motion buffer: how far each pixel has come since a moment ago, in UV, and how many metres ahead it is.

Texture2D Depth;
float4x4 Unprojection;
float4x4 Now, Earlier; // To the picture: from a mesh, or for the camera's pass from the camera's space.
float2 Extent;         // Of the picture.
float Stride;          // A texel stands for the first of this many pixels, each way.

cbuffer cbBones { float4x3 Bones[256]; };
cbuffer cbEarlierBones { float4x3 EarlierBones[256]; };

float2 ToClip(float2 pixel)
{
    return (pixel / Extent - 0.5) * float2(2, -2);
}

float2 ToPixel(float4 texel)
{
    return floor(texel.xy) * Stride + 0.5;
}

// In the camera's space, with a weight.
float4 Unproject(float2 pixel, float depth)
{
    return mul(float4(ToClip(pixel), depth, 1), Unprojection);
}

float Ahead(float4 place)
{
    return min(-place.z / max(place.w, 1e-9), 60000);
}

// What was behind the camera has no place in the picture.
float4 Describe(float4 now, float4 earlier, float ahead)
{
    float2 moved = (now.xy / now.w - earlier.xy / max(earlier.w, 1e-9)) * float2(0.5, -0.5);
    return float4(earlier.w > 0 ? clamp(moved, -1, 1) : 0, ahead, 1);
}

float4 Cover(float3 position : POSITION) : SV_Position
{
    return float4(position, 1);
}

float4 CameraPixel(float4 texel : SV_Position) : SV_Target
{
    float2 pixel = ToPixel(texel);
    float4 place = Unproject(pixel, Depth.Load(int3(pixel, 0)).r);
    return Describe(mul(place, Now), mul(place, Earlier), Ahead(place));
}

struct Corner
{
    float4 position : SV_Position;
    float4 now : TEXCOORD0;
    float4 earlier : TEXCOORD1;
};

Corner Project(float3 now, float3 earlier)
{
    Corner corner;
    corner.position = corner.now = mul(float4(now, 1), Now);
    // So that the middle of a texel falls on the middle of its pixel.
    float2 covered = Stride * ceil(Extent / Stride);
    float2 shift = ((Extent + Stride - 1) / covered - 1) * float2(1, -1);
    corner.position.xy = corner.now.xy * Extent / covered + shift * corner.now.w;
    corner.earlier = mul(float4(earlier, 1), Earlier);
    return corner;
}

Corner RigidVertex(float3 position : POSITION)
{
    return Project(position, position);
}

Corner SkinnedVertex(float3 position : POSITION, float4 joints : BLENDINDICES, float4 weights : BLENDWEIGHT)
{
    float3 now = 0, earlier = 0;
    [unroll] for (int i = 0; i < 4; i++)
    {
        int joint = min((int)joints[i], 255);
        now += weights[i] * mul(float4(position, 1), Bones[joint]);
        earlier += weights[i] * mul(float4(position, 1), EarlierBones[joint]);
    }
    return Project(now, earlier);
}

// It is kept where the picture has a surface at the same depth. So what is hidden, see-through or cut out by the item's
// own effect is left out, with no need to know that effect.
float4 ItemPixel(Corner corner) : SV_Target
{
    float2 pixel = ToPixel(corner.position);
    float ahead = Ahead(Unproject(pixel, corner.position.z));
    float seen = Ahead(Unproject(pixel, Depth.Load(int3(pixel, 0)).r));
    clip(0.01 + 0.002 * seen - abs(ahead - seen));
    return Describe(corner.now, corner.earlier, seen);
}

DepthStencilState NoDepth { DepthEnable = FALSE; };
RasterizerState BothSides { CullMode = NONE; };

#define DRAW(vertex, pixel) \
    SetVertexShader(CompileShader(vs_4_0, vertex())); \
    SetPixelShader(CompileShader(ps_4_0, pixel())); \
    SetRasterizerState(BothSides); \
    SetDepthStencilState(NoDepth, 0);

technique10 Camera { pass { DRAW(Cover, CameraPixel) } }
technique10 Rigid { pass { DRAW(RigidVertex, ItemPixel) } }
technique10 Skinned { pass { DRAW(SkinnedVertex, ItemPixel) } }
