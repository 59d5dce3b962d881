// A light bulb: its shape's colour, far brighter than white.
#include "gesso.fxh"

float Brightness = 24; // GUI_SLIDER MIN[0] MAX[100] TIP[White paint in the sun is about 1]

float4 PS(GessoPixel pixel) : SV_Target
{
    return float4(pixel.Colour.rgb * Brightness, 1);
}

technique11 Bulb
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
