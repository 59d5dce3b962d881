// Blinn-Phong: a normalised highlight and a normal map.
#include "gesso.fxh"

cbuffer cbMaterial
{
    float3 DiffuseColour = {1, 1, 1}; // GUI_COLOUR GROUP[Surface] TIP[Multiplies the colour map]
    float Ambient = 1;                // GUI_SLIDER MIN[0] MAX[2] GROUP[Surface] TIP[Light from all around]
    float3 SpecularColour = {0.04, 0.04, 0.04}; // GUI_COLOUR GROUP[Highlight] TIP[Dark, except on metal]
    float SpecularPower = 48; // GUI_SLIDER MIN[1] MAX[256] GROUP[Highlight] TIP[Higher is smaller and brighter]
    float Bumpiness = 1;      // GUI_SLIDER MIN[0] MAX[3] GROUP[Maps] TIP[Strength of the normal map]
    float Tiling = 1;         // GUI_SLIDER MIN[0.25] MAX[8] GROUP[Maps] TIP[How often the maps repeat]
};

Texture2D DiffuseMap; // GUI_TEXTURE GROUP[Maps] ROLE[colour] FILE[stock:textures/bricks-colour.png]
Texture2D NormalMap;  // GUI_TEXTURE GROUP[Maps] ROLE[normal] FILE[stock:textures/bricks-normal.png]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Maps"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

float4 PS(GessoPixel pixel) : SV_Target
{
    float2 uv = pixel.UV * Tiling;
    float3 diffuse = DiffuseMap.Sample(Sampling, uv).rgb;
    diffuse *= DiffuseColour * pixel.Colour.rgb;

    float3 bump = NormalMap.Sample(Sampling, uv).rgb;
    float3 normal = GessoBumpNormal(pixel, bump, Bumpiness);
    float3 toCamera = GessoToCamera(pixel);

    float3 light = gessoLightColour * saturate(dot(normal, gessoToLight));
    float shine = GessoBlinnPhong(normal, gessoToLight, toCamera, SpecularPower);

    // The debug views of models can hide either part.
    diffuse *= gessoShadeParts.x;
    shine *= gessoShadeParts.y;

    float3 colour = (diffuse + SpecularColour * shine) * light;
    colour += diffuse * GessoAmbient(normal) * Ambient;
    colour += SpecularColour * GessoBlinnPhongOfLamps(normal, toCamera, SpecularPower) * gessoShadeParts.y;
    return float4(colour, 1);
}

technique11 Lit
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
