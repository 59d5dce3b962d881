// Depth of field: a lens is sharp at one distance, and shows any other point as a disc.
//
// The thin-lens formula gives the size of that disc, the circle of confusion. Each pixel of a
// half-size picture then gathers, along a spiral, the pixels whose discs cover it. What is behind
// the focus stays behind the outlines of nearer things, and what is in front spills over them.
#define GESSO_POST_LINEAR
#define GESSO_POST_NEVER_NAN
#include "lib/post.fxh"

#define FOCUS_ON_MIDDLE 0 // GUI_TOGGLE LABEL[Focus on the middle] TIP[On whatever the camera points at]
#if !FOCUS_ON_MIDDLE
float Focus = 4; // GUI_SLIDER MIN[0.2] MAX[50] UNIT[m] TIP[The distance that is sharp]
#endif
float Aperture = 80;  // GUI_SLIDER MIN[0] MAX[400] UNIT[mm] TIP[The width of the lens's opening. A wider one blurs more]
float Largest = 0.05; // GUI_SLIDER MIN[0.01] MAX[0.1] TIP[The widest disc, as a share of the picture's height]

#define TARGET(name, ratio) \
    Texture2D name : RENDERCOLORTARGET < float2 ViewportRatio = {ratio, ratio}; string Format = "R16G16B16A16_FLOAT"; >;

TARGET(Small, 0.5)       // Alpha is the radius of the disc in texels, and negative in front of the focus.
TARGET(Gathered, 0.5)    // Alpha is how blurred it is, and the colour is multiplied by that.
TARGET(Filled, 0.5)      // Likewise.
TARGET(Nearest, 0.0625)  // The largest radius in front of the focus, in each tile.
TARGET(Reach, 0.0625)    // The largest that may spill into it.
#if FOCUS_ON_MIDDLE
Texture2D Middle : RENDERCOLORTARGET < float2 Dimensions = {1, 1}; string Format = "R32_FLOAT"; >;
#endif

// The picture's size and then a pixel's, as the targets have it: at low quality, all are half as large.
float4 Picture()
{
    return float4(gessoViewportSize.xy / gessoPostCoarseness, gessoViewportSize.zw * gessoPostCoarseness);
}

// Points that cover a disc of radius 1 evenly, as the seeds of a sunflower do. `way` turns at each.
float2 Spiral(inout float2 way, float index, float count)
{
    way = mul(way, float2x2(-0.7373688, 0.6754903, -0.6754903, -0.7373688));
    return way * sqrt((index + 0.5) / count);
}

float MostRadius()
{
    return clamp(Largest, 0, 0.25) * Picture().y / 4;
}

float Radius(float2 uv)
{
#if FOCUS_ON_MIDDLE
    float nearness = Middle[int2(0, 0)].r;
#else
    float nearness = 1 / max(Focus, 0.01);
#endif
    // The disc spans the angle by which the two sides of the opening disagree about the point.
    float angle = gessoPostStrength * clamp(Aperture, 0, 1e5) / 1000 * (nearness - 1 / GessoPostDistance(uv));
    float share = angle / (2 * abs(gessoPostProjectionInverse._22));
    bool hasLens = gessoPostProjectionInverse._34 != 0; // An orthographic view has none.
    return hasLens ? clamp(share * Picture().y / 4, -MostRadius(), MostRadius()) : 0;
}

float Blurriness(float radius)
{
    return smoothstep(0.2, 0.9, abs(radius));
}

// A mean over a patch, so that the focus slides from one thing to the next.
float4 FindFocus() : SV_Target
{
    float2 way = float2(1, 0);
    float sum = 0;
    for (int i = 0; i < 64; i++)
        sum += 1 / GessoPostDistance(0.5 + GessoPostOffset(0.02 * Spiral(way, i, 64)));
    return sum / 64;
}

// Of four pixels the blurred ones count most, or a sharp outline would leave a halo on what is behind it.
float4 Shrink(GessoPostPixel pixel) : SV_Target
{
    float4 sum = 0;
    float weights = 0;
    [unroll] for (int i = 0; i < 4; i++)
    {
        float2 uv = pixel.UV + (float2(i % 2, i / 2) - 0.5) * Picture().zw;
        float3 light = gessoSceneColour.SampleLevel(gessoPostSharp, uv, 0).rgb;
        float radius = Radius(uv);
        float weight = radius * radius + 0.01;
        sum += weight * float4(light > 0 ? min(light, 200) : 0, radius);
        weights += weight;
    }
    return sum / weights;
}

float4 ReadSmall(float2 uv, float2 texels)
{
    return Small.SampleLevel(gessoPostSharp, uv + 2 * texels * Picture().zw, 0);
}

float4 FindNearest(GessoPostPixel pixel) : SV_Target
{
    float most = 0;
    for (int i = 0; i < 16; i++)
        most = max(most, -ReadSmall(pixel.UV, 2 * float2(i % 4, i / 4) - 3.5).a);
    return most;
}

float4 FindReach(GessoPostPixel pixel) : SV_Target
{
    int tiles = min(ceil(MostRadius() / 8) + 1, 8);
    float most = 0;
    for (int y = -tiles; y <= tiles; y++)
    {
        for (int x = -tiles; x <= tiles; x++)
        {
            float2 uv = pixel.UV + 16 * float2(x, y) * Picture().zw;
            float radius = Nearest.SampleLevel(gessoPostSharp, uv, 0).r;
            most = max(most, radius > 8 * (length(float2(x, y)) - 2) ? radius : 0);
        }
    }
    return most;
}

// A small disc needs few reads.
float CountReads(float radius)
{
    return min(floor(6 * radius * radius), 64 / exp2(gessoPostQuality));
}

// A smaller disc holds its light more densely, so it counts for more.
float3 GatherOwn(float2 uv, float4 own)
{
    float count = CountReads(own.a);
    float2 way = float2(1, 0);
    float4 sum = float4(own.rgb, 1) * (count > 8 ? 0.01 : 1);
    for (float i = 0; i < count; i++)
    {
        float2 offset = abs(own.a) * Spiral(way, i, count);
        float4 other = ReadSmall(uv, offset);
        float density = clamp(own.a * own.a / max(other.a * other.a, 1), 1, 3);
        float weight = own.a < 0 ? 1 : density * saturate(other.a - length(offset) + 0.5);
        sum += weight * float4(other.rgb, 1);
    }
    return sum.rgb / sum.a;
}

// What is in front of both the focus and this pixel. Alpha is how much of the pixel it hides.
float4 GatherSpill(float2 uv, float ownRadius)
{
    float reach = Reach.SampleLevel(gessoPostSmooth, uv, 0).r;
    float count = reach + ownRadius > 0.5 || ownRadius > 0 ? CountReads(reach) : 0;
    float2 way = float2(0, 1);
    float4 sum = 0;
    for (float i = 0; i < count; i++)
    {
        float2 offset = reach * Spiral(way, i, count);
        float4 other = ReadSmall(uv, offset);
        float covers = saturate(-other.a - length(offset) + 0.5) * saturate(0.7 * (min(ownRadius, 0) - other.a) - 0.5);
        sum += covers * reach * reach / (count * max(other.a * other.a, 1)) * float4(other.rgb, 1);
    }
    return sum / max(sum.a, 1);
}

float4 Gather(GessoPostPixel pixel) : SV_Target
{
    float4 own = Small[pixel.Position.xy];
    float4 spill = GatherSpill(pixel.UV, own.a);
    float3 light = spill.rgb + (1 - spill.a) * GatherOwn(pixel.UV, own);
    return float4(light, 1) * max(max(Blurriness(own.a), saturate(16 * spill.a)), 0.01);
}

// A little more blur closes the gaps between the reads, which would show in a bright disc.
float4 Fill(GessoPostPixel pixel) : SV_Target
{
    float radius = max(abs(Small[pixel.Position.xy].a), Reach.SampleLevel(gessoPostSharp, pixel.UV, 0).r);
    float2 gap = min(3.5 * radius * rsqrt(CountReads(radius) + 1), 1.2 * radius) * Picture().zw;
    int side = gessoPostQuality < 1 ? 3 : 2;
    float4 sum = 0;
    for (int i = 0; i < side * side; i++)
    {
        float2 offset = (float2(i % side, i / side) + 0.5) / side - 0.5;
        sum += Gathered.SampleLevel(gessoPostSmooth, pixel.UV + 1.2 * gap * offset, 0);
    }
    return sum / (side * side);
}

float4 Combine(GessoPostPixel pixel) : SV_Target
{
    float4 blurred = Filled.SampleLevel(gessoPostSmooth, pixel.UV, 0);
    float spilt = saturate(1.02 * blurred.a - 0.02) * saturate(Reach.SampleLevel(gessoPostSharp, pixel.UV, 0).r - 0.7);
    float share = max(Blurriness(Radius(pixel.UV)), spilt);
    return float4(lerp(gessoSceneColour[pixel.Position.xy].rgb, blurred.rgb / blurred.a, share), 1);
}

technique11 DepthOfField
{
#if FOCUS_ON_MIDDLE
    pass Focus   < string Script = "RenderColorTarget0=Middle;"; >   { GESSO_POST_PASS(FindFocus()) }
#endif
    pass Shrink  < string Script = "RenderColorTarget0=Small;"; >    { GESSO_POST_PASS(Shrink()) }
    pass Tiles   < string Script = "RenderColorTarget0=Nearest;"; >  { GESSO_POST_PASS(FindNearest()) }
    pass Spread  < string Script = "RenderColorTarget0=Reach;"; >    { GESSO_POST_PASS(FindReach()) }
    pass Gather  < string Script = "RenderColorTarget0=Gathered;"; > { GESSO_POST_PASS(Gather()) }
    pass Fill    < string Script = "RenderColorTarget0=Filled;"; >   { GESSO_POST_PASS(Fill()) }
    pass Combine < string Script = "RenderColorTarget0=;"; >         { GESSO_POST_PASS(Combine()) }
}
