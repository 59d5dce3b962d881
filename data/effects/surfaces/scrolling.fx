// Two layers that slide over a surface: light on the floor of a pool, a force field, a waterfall.
// One sliding texture looks like a conveyor belt. Two of unlike size and speed, the first bending
// the second, make shapes that come and go.
#include "gesso.fxh"

cbuffer cbMaterial
{
    float3 Colour = {0.07, 0.36, 0.55}; // GUI_COLOUR GROUP[Surface] TIP[Multiplies the colour map]
    float Roughness = 0.9;     // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[0 is a mirror and 1 is matt]
    float3 LayerColour = {0.8, 1, 0.9}; // GUI_COLOUR LABEL[Colour] GROUP[Layers] TIP[Multiplies both layers]
    float Covering = 0.15; // GUI_SLIDER MIN[0] MAX[1] GROUP[Layers] TIP[0 lights the surface, and 1 glows over it]
    float Glow = 4; // GUI_SLIDER MIN[0] MAX[12] GROUP[Layers] TIP[Their brightness]
    float Bend = 0.03; // GUI_SLIDER MIN[0] MAX[0.2] GROUP[Layers] TIP[How far the first pushes the second about]
    float2 FirstSpeed = {0.08, 0.045};   // GUI_SLIDER MIN[-1] MAX[1] LABEL[Speed] GROUP[First layer] TIP[Repeats a second, along U and V]
    float FirstTiling = 2;               // GUI_SLIDER MIN[0.25] MAX[8] LABEL[Tiling] GROUP[First layer] TIP[How often it repeats]
    float2 SecondSpeed = {-0.05, 0.035}; // GUI_SLIDER MIN[-1] MAX[1] LABEL[Speed] GROUP[Second layer] TIP[Repeats a second, along U and V]
    float SecondTiling = 1;              // GUI_SLIDER MIN[0.25] MAX[8] LABEL[Tiling] GROUP[Second layer] TIP[How often it repeats]
};

Texture2D ColourMap; // GUI_TEXTURE GROUP[Maps] ROLE[colour] FILE[stock:textures/cobbles-colour.png]
Texture2D NormalMap; // GUI_TEXTURE GROUP[Maps] ROLE[normal] FILE[stock:textures/cobbles-normal.png] TIP[Green points up]
Texture2D FirstMap;  // GUI_TEXTURE LABEL[Map] GROUP[First layer] ROLE[colour] FILE[stock:textures/caustics-colour.png]
Texture2D SecondMap; // GUI_TEXTURE LABEL[Map] GROUP[Second layer] ROLE[colour] FILE[stock:textures/caustics-colour.png]

#define COMBINE 0 // GUI_CHOICE OPTIONS[Add|Multiply] LABEL[Combine] GROUP[Layers]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Maps"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

// Whole repeats are dropped, or the UVs would lose their precision after an hour of play.
float2 Scroll(float2 uv, float2 speed)
{
    return uv - frac(speed * gessoTime);
}

float4 PS(GessoPixel pixel) : SV_Target
{
    float2 uv = Scroll(pixel.UV * FirstTiling, FirstSpeed);
    float3 first = FirstMap.Sample(Sampling, uv).rgb;
    float push = Bend * FirstMap.SampleLevel(Sampling, uv, 5).g * 4; // Blurred, to bend and not to tear.
    float3 second = SecondMap.Sample(Sampling, Scroll(pixel.UV * SecondTiling, SecondSpeed) + push).rgb;
    float3 layers = COMBINE == 0 ? (first + second) / 2 : first * second * 2;

    GessoSurface surface = (GessoSurface)0;
    surface.Colour = Colour * pixel.Colour.rgb * ColourMap.Sample(Sampling, pixel.UV).rgb;
    surface.Normal = GessoBumpNormal(pixel, NormalMap.Sample(Sampling, pixel.UV).rgb, 1);
    surface.Roughness = Roughness;
    surface.Occlusion = 1;
    float3 tint = lerp(surface.Colour, 1, Covering);
    return float4(GessoShadeDeferrable(surface, GessoToCamera(pixel)) + Glow * LayerColour * layers * tint, 1);
}

technique11 Scrolling < string PreviewShape = "sphere"; >
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
