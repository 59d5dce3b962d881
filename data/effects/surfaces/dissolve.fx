// Burns an object away. Noise gives each point a moment at which it goes; what is about to go chars,
// and then glows. The holes are cut, not blended, so they need no sorting and show in the shadow.
#include "lib/noise.fxh"
#include "lib/solid.fxh"

cbuffer cbMaterial
{
    float Amount = 0.35;  // GUI_SLIDER MIN[0] MAX[1] GROUP[Dissolve] TIP[0 is whole and 1 is gone]
    float Seconds = 6;    // GUI_SLIDER MIN[0.5] MAX[20] UNIT[s] GROUP[Dissolve] TIP[To go and come back, when it follows time]
    float Size = 0.45;    // GUI_SLIDER MIN[0.02] MAX[2] GROUP[Dissolve] TIP[Of the holes; 2 is the length of the mesh]
    float3 Sweep = {0.3, 0.6, 0}; // GUI_SLIDER MIN[-2] MAX[2] GROUP[Dissolve] TIP[The side of the mesh that goes first]
    float3 EdgeColour = {1, 0.1, 0.005}; // GUI_COLOUR LABEL[Colour] GROUP[Edge] TIP[Of the embers]
    float Glow = 2;         // GUI_SLIDER MIN[0] MAX[20] GROUP[Edge] TIP[Their brightness]
    float EdgeWidth = 0.1; // GUI_SLIDER MIN[0.005] MAX[0.3] LABEL[Width] GROUP[Edge] TIP[As a share of the amount]
    float3 Colour = {1, 1, 1}; // GUI_COLOUR GROUP[Surface] TIP[Multiplies the colour map]
    float Roughness = 0.3;     // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[0 is a mirror and 1 is matt]
};

Texture2D ColourMap; // GUI_TEXTURE GROUP[Maps] ROLE[colour] FILE[stock:textures/tiles-colour.png]
Texture2D NormalMap; // GUI_TEXTURE GROUP[Maps] ROLE[normal] FILE[stock:textures/tiles-normal.png] TIP[Green points up]

#define FOLLOWS 0 // GUI_CHOICE OPTIONS[Amount|Time|Particle life] LABEL[Follows] GROUP[Dissolve]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Maps"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

float Progress(GessoPixel pixel)
{
#if FOLLOWS == 1
    return 1 - abs(1 - 2 * frac(gessoTime / max(Seconds, 1e-3) + Amount / 2));
#elif FOLLOWS == 2
    return pixel.Life;
#else
    return Amount;
#endif
}

float4 PS(GessoPixel pixel, float3 place : REST_POSITION, bool front : SV_IsFrontFace) : SV_Target
{
    float3 seed = 0;
#if HAS_PARTICLE
    // A particle's vertices are in the world already, so its pattern is pinned to its UVs.
    place = float3(pixel.WholeUV.x - 0.5, 0.5 - pixel.WholeUV.y, 0);
    seed.z = 100 * pixel.Random;
#else
    place = GessoPlaceInBox(place);
#endif
    // No blur: the camera and the light must agree on where the holes are.
    float noise = 1.5 * GessoFractal(place / max(Size, 1e-4) + seed, 4, 0) - dot(place, Sweep);
    float moment = 0.5 + 0.5 * noise * rsqrt(noise * noise + 0.2); // Spread evenly from 0 to 1.

    // In widths of the edge. It starts three widths early, so that at 0 nothing is scorched.
    float width = max(EdgeWidth, 1e-4);
    float progress = Progress(pixel);
    float left = (moment - progress) / width + 3 * saturate(1 - 4 * progress);
    float heat = saturate(1 - left);
    float unburnt = smoothstep(0.6, 3, left);

    float4 texel = GessoFlipbook(ColourMap, Sampling, pixel) * pixel.Colour;
    float3 normal = GessoBumpNormal(pixel, NormalMap.Sample(Sampling, pixel.UV).rgb, 1);
    GessoSurface surface = (GessoSurface)0;
    surface.Colour = Colour * texel.rgb * lerp(0.02, 1, unburnt);
    surface.Normal = front ? normal : -normal;
    surface.Roughness = lerp(1, Roughness, unburnt);
    surface.Occlusion = front ? 1 : 0.4;

    // As in a flame, the weaker channels catch up with the heat: red turns to yellow.
    float3 embers = Glow * heat * heat * pow(max(EdgeColour, 1e-4), 1.2 - heat * heat);
    float3 colour = GessoShadeDeferrable(surface, GessoToCamera(pixel)) + embers;
    clip(min(left, texel.a - 0.5));
    return float4(colour, 1);
}

// The holes show the inside.
RasterizerState BothSides { CullMode = None; };

technique11 Dissolve < string PreviewShape = "sphere"; >
{
    pass Surface
    {
        SetRasterizerState(BothSides);
        SetVertexShader(CompileShader(vs_5_0, GessoSolidVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
