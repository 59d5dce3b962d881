#include "gesso.fxh"

float4 PS(GessoPixel pixel) : SV_Target
{
    GessoSurface surface = {float3(0.6, 0.6, 0.6), GessoNormal(pixel), 0, 1, 1};
    return float4(GessoShadeDeferrable(surface, GessoToCamera(pixel)), 1);
}

technique11 Paint
{
    pass
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
