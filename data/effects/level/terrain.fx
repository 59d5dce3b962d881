// The stock look of a terrain.
#include "level/land.fxh"

float4 PS(GessoLandPixel pixel) : SV_Target
{
    GessoGround ground = GessoReadGround(pixel);
    float3 paint = lerp(float3(0.25, 0.22, 0.19), float3(0.13, 0.2, 0.06), smoothstep(0.75, 0.85, ground.Normal.y));
    paint = lerp(paint, float3(0.5, 0.4, 0.25), saturate(dot(ground.Paint[0], float4(0, 1, 1, 1))));
    float3 light = GessoEnvironmentLight(ground.Normal) + gessoLightColour * saturate(dot(ground.Normal, gessoToLight));
    return float4(paint * light + GessoMattLampsDeferrable(ground.Place, ground.Normal, paint), 1);
}

technique10 Terrain
{
    pass
    {
        SetVertexShader(CompileShader(vs_4_0, GessoLandVS()));
        SetPixelShader(CompileShader(ps_4_0, PS()));
    }
}
