// Unlit: a texture times a colour.
#include "gesso.fxh"

// A comment with a GUI_ tag makes a widget in the material panel.
cbuffer cbMaterial
{
    float3 Tint = {1, 1, 1}; // GUI_COLOUR GROUP[Surface] TIP[Multiplies the map]
    float Brightness = 1;    // GUI_SLIDER MIN[0] MAX[4] GROUP[Surface] TIP[1 shows the map as it is]
    float Tiling = 1;        // GUI_SLIDER MIN[0.25] MAX[8] GROUP[Map] TIP[How often the map repeats]
    float2 Speed = {0.1, 0}; // GUI_SLIDER MIN[-1] MAX[1] GROUP[Scroll] TIP[Repeats per second]
};

#define USE_SCROLL 0 // GUI_TOGGLE LABEL[Scroll] GROUP[Scroll]

Texture2D ColourMap; // GUI_TEXTURE GROUP[Map] ROLE[colour] FILE[stock:textures/uv-grid.png]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Map"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

float4 PS(GessoPixel pixel) : SV_Target
{
    float2 uv = pixel.UV * Tiling;
#if USE_SCROLL
    uv += Speed * gessoTime;
#endif
    float3 colour = ColourMap.Sample(Sampling, uv).rgb * pixel.Colour.rgb;
    return float4(colour * Tint * Brightness, 1);
}

technique11 Unlit
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
