// Particle mesh: lit paint of the particle's colour, for debris and drops. Colour above 1 glows.
#include "gesso.fxh"

cbuffer cbMaterial
{
    float4 Tint = {1, 1, 1, 1}; // GUI_COLOUR GROUP[Surface] TIP[Multiplies the particle's colour]
    float Gloss = 0.4;          // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[0 is dusty and 1 is wet]
};

Texture2D ColourMap; // GUI_TEXTURE GROUP[Surface] ROLE[colour]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Surface"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

float4 PS(GessoPixel pixel, bool front : SV_IsFrontFace) : SV_Target
{
    float4 colour = pixel.Colour * Tint;
    float4 texel = GessoFlipbook(ColourMap, Sampling, pixel);
    float3 paint = colour.rgb / max(max(colour.r, colour.g), max(colour.b, 1));
    float3 glow = colour.rgb - paint;

    float3 normal = front ? GessoNormal(pixel) : -GessoNormal(pixel);
    float3 light = gessoLightColour * saturate(dot(normal, gessoToLight));
    float shine = 0.04 * GessoBlinnPhong(normal, gessoToLight, GessoToCamera(pixel), exp2(1 + 8 * Gloss));

    float3 lit = paint * (light + GessoAmbient(normal));
    return float4((lit + glow) * texel.rgb + shine * light, colour.a * texel.a);
}

technique11 Lit
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
