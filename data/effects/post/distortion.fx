// Distortion: the bulge and colour fringes of a cheap lens, the sway of water, and the ring of a blast.
//
// Each only changes where a pixel reads the picture. Glass bends blue further than red, so a few
// reads along the bend, each for its own part of the spectrum, give the fringes.
#define GESSO_POST_LINEAR
#define GESSO_POST_NEVER_NAN
#include "lib/post.fxh"

float Barrel = 0.25;             // GUI_SLIDER MIN[-1] MAX[1] GROUP[Lens] TIP[Bulges the picture, or below 0 pinches it]
float Fringes = 0.3;             // GUI_SLIDER MIN[0] MAX[1] GROUP[Lens] TIP[Parts the colours towards the corners, and in the ring]
float Sway = 0;                  // GUI_SLIDER MIN[0] MAX[1] GROUP[Waves] TIP[How far they move the picture]
float Waves = 4;                 // GUI_SLIDER MIN[1] MAX[20] GROUP[Waves] TIP[How many fit in its height]
float Shock = 0;                 // GUI_SLIDER MIN[0] MAX[1] GROUP[Ring] TIP[How hard it bends the picture]
float3 RingGlow = {0.3, 0.6, 1}; // GUI_COLOUR LABEL[Glow] GROUP[Ring] TIP[The light of its front. Black for none]
float2 RingCentre = {0.5, 0.5};  // GUI_SLIDER MIN[0] MAX[1] LABEL[Centre] GROUP[Ring] TIP[From the top left]
float RingRadius = 0.3;          // GUI_SLIDER MIN[0] MAX[1.2] LABEL[Radius] GROUP[Ring] TIP[At time 0, as a share of the picture's height]
float RingSpeed = 0.6;           // GUI_SLIDER MIN[0] MAX[4] LABEL[Speed] GROUP[Ring] TIP[Heights a second. It fades as it grows, and starts again]

static const float LastRadius = 1.2;

// From 0 in the middle to 1 in the corners.
float Outwards(float2 uv)
{
    float2 place = GessoPostFromMiddle(uv), corner = GessoPostFromMiddle(0);
    return dot(place, place) / dot(corner, corner);
}

// It is scaled so that nothing beyond the picture's edges is needed.
float2 Bulge(float2 uv)
{
    float barrel = 0.4 * clamp(Barrel, -2, 10);
    return (uv - 0.5) * ((1 + barrel * Outwards(uv)) / (1 + max(barrel, 0)) - 1);
}

float2 Wave(float2 uv)
{
    float waves = clamp(Waves, 1, 1000);
    float2 phase = 6.2831853 * waves * GessoPostFromMiddle(uv);
    float2 swing = sin(phase.yx + float2(2.1, 1.7) * gessoTime + 1.3 * sin(0.6 * phase - gessoTime));
    return GessoPostOffset(0.05 * clamp(Sway, 0, 4) / waves * swing) * saturate(20 * min(uv, 1 - uv));
}

// One ripple, which pulls the picture in on its inside and out on its outside.
float2 Ring(float2 uv, out float glow)
{
    float radius = LastRadius * frac((RingRadius + clamp(RingSpeed, -100, 100) * gessoTime) / LastRadius);
    float2 way = GessoPostFromMiddle(uv) - GessoPostFromMiddle(clamp(RingCentre, -10, 10));
    float within = clamp((length(way) - radius) / (0.04 + 0.15 * radius), -1, 1);
    float ripple = within * (1 - within * within) * (1 - within * within);
    float force = clamp(Shock, 0, 4) * saturate(8 * radius) * (1 - radius / LastRadius);
    glow = 1.5 * force * exp(5 * (within - 0.7)) * (1 - smoothstep(0.6, 0.85, within));
    return GessoPostOffset(-0.2 * force * ripple * way / max(length(way), 0.05));
}

float4 Distort(GessoPostPixel pixel) : SV_Target
{
    float glow;
    float2 ring = Ring(pixel.UV, glow);
    float2 bend = gessoPostStrength * (Bulge(pixel.UV) + Wave(pixel.UV) + ring);
    float fringes = gessoPostStrength * clamp(Fringes, 0, 4);
    float2 parting = fringes * (0.04 * (0.5 - pixel.UV) * Outwards(pixel.UV) + ring);

    float count = 3 + 2 * saturate(1 - gessoPostQuality);
    float3 sum = 0, weights = 0;
    for (float i = 0; i < count; i++)
    {
        float hue = i / (count - 1);
        float3 weight = saturate(1 - 2 * abs(hue - float3(0, 0.5, 1)));
        sum += weight * GessoPostColour(pixel.UV + bend + (hue - 0.5) * parting);
        weights += weight;
    }
    glow *= gessoPostStrength;
    return float4(min(sum / weights * (1 + 2 * glow) + glow * clamp(RingGlow, 0, 1000), 65504), 1);
}

technique11 Distortion
{
    pass Distort { GESSO_POST_PASS(Distort()) }
}
