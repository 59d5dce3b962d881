// A light bulb, far brighter than white.
#include "gesso.fxh"

float3 Light = {30, 20, 10}; // GUI_COLOUR TIP[White paint in the sun is about 1]

float4 PS(GessoPixel pixel) : SV_Target
{
    return float4(Light, 1);
}

technique11 Bulb
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
