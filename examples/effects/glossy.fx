// Plain paint or metal that may glow: the least that an effect needs to take part in all three ways to light a level.
#include "gesso.fxh"

cbuffer cbMaterial
{
    float3 Colour = {0.8, 0.8, 0.8}; // GUI_COLOUR GROUP[Surface] TIP[Of the paint or the metal]
    float Roughness = 0.3;           // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[0 is a mirror and 1 is matt]
    float Metallic = 0;              // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[0 is paint and 1 is metal]
    float3 Glow = {0, 0, 0};         // GUI_COLOUR GROUP[Surface] TIP[Light of its own, which falls on nothing else]
};

float4 PS(GessoPixel pixel) : SV_Target
{
    GessoSurface surface;
    surface.Colour = Colour;
    surface.Normal = GessoNormal(pixel);
    surface.Metallic = Metallic;
    surface.Roughness = Roughness;
    surface.Occlusion = 1;

    // GessoShade would give the same picture. This promises that the result is only added to, so a level may leave
    // its lamps out here and add them afterwards.
    return float4(GessoShadeDeferrable(surface, GessoToCamera(pixel)) + Glow, 1);
}

technique11 Lit
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
