// Motion blur: while the shutter is open, whatever crosses the picture leaves a streak.
//
// The renderer tells how each pixel moves, by the camera, a body or an actor's bones. Each pixel is
// blurred along its own way. But a streak also lies outside the thing that makes it, so each pixel
// looks along the fastest way near it too, for nearer things that pass over it. After Morgan McGuire
// and others, "A Reconstruction Filter for Plausible Motion Blur", 2012.
#define GESSO_POST_LINEAR
#define GESSO_POST_NEVER_NAN
#include "lib/post.fxh"

float Shutter = 20;  // GUI_SLIDER MIN[0] MAX[100] UNIT[ms] TIP[How long the shutter is open, whatever the frame rate. Film has about 20]
float Longest = 0.1; // GUI_SLIDER MIN[0.02] MAX[0.25] TIP[The longest streak, as a share of the picture's height]

// 0 while all stands still, and then no pass runs. The preview pretends to rush forward.
float gessoSceneMoves : GessoFrame = 1;

#define TARGET(name, ratio) \
    Texture2D name : RENDERCOLORTARGET < float2 ViewportRatio = {ratio, ratio}; string Format = "R16G16B16A16_FLOAT"; >;

TARGET(Small, 0.5)       // The picture.
TARGET(Ways, 0.5)        // Half of each streak, in pixels; then the distance in metres.
TARGET(Fastest, 0.0625)  // The longest of those in each tile.
TARGET(Passing, 0.0625)  // The longest that may reach into it.
TARGET(Streaks, 0.5)     // Alpha is how much of the sharp picture they hide.
TARGET(Softened, 0.5)    // Likewise.

// The picture's size and then a pixel's, as the targets have it: at low quality, all are half as large.
float4 Picture()
{
    return float4(gessoViewportSize.xy / gessoPostCoarseness, gessoViewportSize.zw * gessoPostCoarseness);
}

float MostReach()
{
    return clamp(Longest, 0, 0.5) * Picture().y / 2;
}

float4 Read(Texture2D source, float2 uv, float2 pixels)
{
    return source.SampleLevel(gessoPostSharp, uv + pixels * Picture().zw, 0);
}

struct Shrunk
{
    float4 Light : SV_Target0;
    float4 Way : SV_Target1;
};

Shrunk Shrink(GessoPostPixel pixel)
{
    float2 uv = pixel.UV - (gessoPostCoarseness - 0.5) * gessoViewportSize.zw; // The first pixel of this texel.
    float seconds = gessoPostStrength * clamp(Shutter / 1000, 0, 10);
    float2 way = GessoPostMotion(uv) * 60 * seconds * Picture().xy / 2;
    float3 light = GessoPostColour(pixel.UV);
    Shrunk shrunk;
    shrunk.Light = float4(light > 0 ? min(light, 200) : 0, 1);
    shrunk.Way = float4(way * min(1, MostReach() / max(length(way), 1e-4)), min(GessoPostDistance(uv), 60000), 1);
    return shrunk;
}

float4 Faster(float4 one, float4 other)
{
    return dot(one.xy, one.xy) >= dot(other.xy, other.xy) ? one : other;
}

float4 FindFastest(GessoPostPixel pixel) : SV_Target
{
    float4 most = 0;
    for (int i = 0; i < 16; i++)
        most = Faster(most, Read(Ways, pixel.UV, 4 * float2(i % 4, i / 4) - 7));
    return most;
}

float4 FindPassing(GessoPostPixel pixel) : SV_Target
{
    int tiles = min(ceil(MostReach() / 16), 8);
    float4 most = 0;
    for (int y = -tiles; y <= tiles; y++)
    {
        for (int x = -tiles; x <= tiles; x++)
        {
            float4 other = Read(Fastest, pixel.UV, 16 * float2(x, y));
            float2 offset = 16 * float2(x, y);
            float along = clamp(dot(offset, other.xy) / max(dot(other.xy, other.xy), 1e-4), -1, 1);
            most = Faster(most, distance(offset, along * other.xy) < 28 ? other : 0);
        }
    }
    return most;
}

// One for every few pixels of the streak.
float CountReads(float reach)
{
    return reach < 0.5 ? 0 : min(ceil(reach) + 1, 24 / exp2(gessoPostQuality));
}

float IsInFront(float distance, float of)
{
    return saturate((of - distance) / (0.01 * of + 0.01) - 1);
}

// A nearer thing that stands still is left out, or it would be dragged along.
float4 BlurOwn(float2 uv, float4 own, float jitter)
{
    float reach = length(own.xy);
    float count = CountReads(reach);
    float4 sum = 0.001 * Read(Small, uv, 0);
    for (float i = 0; i < count; i++)
    {
        float along = 2 * (i + jitter) / count - 1;
        float4 other = Read(Ways, uv, along * own.xy);
        float reaches = saturate(length(other.xy) - abs(along) * reach + 1);
        sum += lerp(1, reaches, IsInFront(other.z, own.z)) * Read(Small, uv, along * own.xy);
    }
    return sum / sum.a * smoothstep(0.5, 2, reach);
}

// Nearer, faster things. Each hides this pixel for the share of the time that it spends over it.
float4 GatherPassing(float2 uv, float4 own, float2 way, float jitter)
{
    float reach = length(way);
    float count = distance(way, own.xy) > 1 + 0.25 * reach ? CountReads(reach) : 0;
    float4 sum = 0;
    for (float i = 0; i < count; i++)
    {
        float along = 2 * (i + jitter) / count - 1;
        float4 other = Read(Ways, uv, along * way);
        float its = abs(dot(other.xy, way)) / reach;
        float passes = saturate(its - abs(along) * reach) * saturate(distance(other.xy, own.xy) / (1 + 0.25 * its) - 1);
        sum += passes * IsInFront(other.z, own.z) * reach / (count * max(its, 1)) * Read(Small, uv, along * way);
    }
    return sum / max(sum.a, 1);
}

float4 Streak(GessoPostPixel pixel) : SV_Target
{
    // Neighbours read at different steps, which turns rows of ghosts into a fine grain (Jimenez's noise).
    float jitter = frac(52.9829189 * frac(dot(pixel.Position.xy, float2(0.06711056, 0.00583715))));
    float4 own = Ways[pixel.Position.xy];
    float2 way = Read(Passing, pixel.UV, 16 * (frac(float2(7, 13) * jitter) - 0.5)).xy;
    float4 passing = GatherPassing(pixel.UV, own, way, jitter);
    float4 streaks = passing + (1 - passing.a) * BlurOwn(pixel.UV, own, jitter);

    // Under a thick streak the small picture serves. The sharp one would show a thin line along the outline.
    return streaks + (saturate(2.5 * streaks.a) - streaks.a) * Small[pixel.Position.xy];
}

// It takes away most of the grain. What has no streak stays sharp.
float4 Soften(GessoPostPixel pixel) : SV_Target
{
    float4 sum = 0;
    [unroll] for (int i = 0; i < 4; i++)
        sum += Streaks.SampleLevel(gessoPostSmooth, pixel.UV + (2 * float2(i % 2, i / 2) - 1) * Picture().zw, 0);
    return Streaks[pixel.Position.xy].a > 0 || sum.a > 2 ? sum / 4 : 0;
}

float4 Combine(GessoPostPixel pixel) : SV_Target
{
    float4 streaks = Softened.SampleLevel(gessoPostSmooth, pixel.UV, 0);
    return float4(streaks.rgb + (1 - streaks.a) * gessoSceneColour[pixel.Position.xy].rgb, 1);
}

technique11 MotionBlur <
    string Script =
        "LoopByCount=gessoSceneMoves;"
        "Pass=Shrink; Pass=Tiles; Pass=Spread; Pass=Streak; Pass=Soften; Pass=Combine;"
        "LoopEnd=;";
>
{
    pass Shrink  < string Script = "RenderColorTarget0=Small; RenderColorTarget1=Ways;"; >
    {
        GESSO_POST_PASS(Shrink())
    }
    pass Tiles   < string Script = "RenderColorTarget0=Fastest; RenderColorTarget1=;"; >
    {
        GESSO_POST_PASS(FindFastest())
    }
    pass Spread  < string Script = "RenderColorTarget0=Passing;"; > { GESSO_POST_PASS(FindPassing()) }
    pass Streak  < string Script = "RenderColorTarget0=Streaks;"; > { GESSO_POST_PASS(Streak()) }
    pass Soften  < string Script = "RenderColorTarget0=Softened;"; > { GESSO_POST_PASS(Soften()) }
    pass Combine < string Script = "RenderColorTarget0=;"; >        { GESSO_POST_PASS(Combine()) }
}
