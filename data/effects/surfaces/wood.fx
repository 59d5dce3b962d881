// Solid wood, after Darwyn Peachey's "Solid Texturing of Complex Surfaces" (1985). The object is cut
// from a log, whose growth rings are cylinders bent by noise. A cut across them shows circles, and
// a cut along them shows the arches of a plank.
#include "lib/noise.fxh"
#include "lib/solid.fxh"

cbuffer cbMaterial
{
    float3 EarlyColour = {0.34, 0.16, 0.06}; // GUI_COLOUR LABEL[Early wood] GROUP[Colours] TIP[What grows in spring]
    float3 LateColour = {0.075, 0.025, 0.01};  // GUI_COLOUR LABEL[Late wood] GROUP[Colours] TIP[The dense end of each ring]
    float RingWidth = 0.055; // GUI_SLIDER MIN[0.003] MAX[0.2] UNIT[m] GROUP[Pattern] TIP[A year's growth; all else follows it in size]
    float Waviness = 1;      // GUI_SLIDER MIN[0] MAX[3] GROUP[Pattern] TIP[0 makes the rings perfect]
    float Pores = 0.6;       // GUI_SLIDER MIN[0] MAX[1] GROUP[Pattern] TIP[Dark flecks along the grain: many in oak, none in pine]
    int Fit = 0;             // GUI_CHOICE OPTIONS[Outside levels|Always|Never] LABEL[Fit to mesh] GROUP[Pattern] TIP[Scales the pattern to a mesh under 1 m or over 4 m long]
    float Roughness = 0.3;   // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[0 is varnished and 1 is bare]
};

#define GRAIN 0 // GUI_CHOICE OPTIONS[X|Y|Z] LABEL[Grain along] GROUP[Pattern]

// Wood darkens slowly through the year, and is pale again at once in spring.
// This is the area under that curve, 4t^3, from the heart of the log to a given age.
float LateWoodUpTo(float age)
{
    float season = frac(age) * frac(age);
    return floor(age) + season * season;
}

float4 PS(GessoPixel pixel, float3 place : REST_POSITION) : SV_Target
{
    place = GessoFitPlace(place, Fit);

    // Measured in rings, with z along a log that lies a little askew, as no saw follows it exactly.
    place = (GRAIN == 0 ? place.yzx : GRAIN == 1 ? place.zxy : place) / max(RingWidth, 1e-4);
    place.xy += float2(4, 3) + place.z * float2(0.05, 0.11);
    float blur = GessoNoiseBlur(place);

    // The trunk is not round, and some years are better than others.
    float age = length(place.xy) + Waviness * 3.6 * GessoFractal(place * float3(0.09, 0.09, 0.028), 3, 0);
    float fibres = GessoQuickFractal(place * float3(3, 3, 0.1), 3, blur * 2);
    age += Waviness * (0.9 * GessoPerlin(float3(age * 0.37, 0.3, 0.6)) + 0.16 * fibres);

    // The mean over all the ages in this pixel, so that distant rings blend and do not shimmer.
    float span = fwidth(age) / 2 + 0.03;
    float late = (LateWoodUpTo(age + span) - LateWoodUpTo(age - span)) / (8 * span);
    float streaks = GessoPerlin(float3(age * 0.21, 5.4, place.z * 0.012));

    // Pores are long thin pipes, most of them in the early wood.
    float pipes = smoothstep(0.3, 0.7, GessoQuickNoise(place * float3(9, 9, 0.55)));
    float pores = Pores * lerp(0.12, pipes, GessoNoiseShows(blur * 4)) * (1 - late);

    GessoSurface surface = (GessoSurface)0;
    surface.Colour = lerp(EarlyColour, LateColour, saturate(0.16 + 0.85 * late + 0.45 * streaks + 0.3 * fibres));
    surface.Colour *= (1 - 0.65 * pores) * pixel.Colour.rgb;
    surface.Normal = GessoNormal(pixel);
    surface.Roughness = Roughness + 0.3 * pores;
    surface.Occlusion = 1;
    return float4(GessoShadeDeferrable(surface, GessoToCamera(pixel)), 1);
}

technique11 Wood
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoSolidVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
