// Thin paper that light shines through: an effect that meets every light by itself. Put a lamp inside it.
#include "gesso.fxh"

cbuffer cbMaterial
{
    float3 Paper = {0.9, 0.8, 0.65}; // GUI_COLOUR GROUP[Paper] TIP[Its colour with the light in front]
    float Translucency = 0.5;        // GUI_SLIDER MIN[0] MAX[1] GROUP[Paper] TIP[How much light from behind gets through]
};

float4 PS(GessoPixel pixel) : SV_Target
{
    float3 normal = GessoNormal(pixel);
    float3 front = GessoEnvironmentLight(normal);
    float3 behind = 0;

    // The sun comes first, and then only the lamps that are near this pixel.
    GessoLights lights = GessoFindLights(pixel.WorldPosition);
    for (int i = 0; i < lights.Count; i++)
    {
        GessoLight light = GessoNextLight(lights);
        float facing = dot(normal, light.ToLight);
        front += light.Colour * saturate(facing);
        behind += light.Unshadowed * saturate(-facing); // The paper's own shadow must not hide it.
    }

    // Seen at a slant, the paper is thicker.
    float thinness = 1 - 0.8 * GessoRim(normal, GessoToCamera(pixel), 1);
    return float4(Paper * front * (1 - Translucency) + behind * Translucency * thinness, 1);
}

technique11 Lit
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
