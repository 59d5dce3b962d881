// Sprite: a particle's colour times its picture, which is a soft dot until it has a texture.
#include "gesso.fxh"

cbuffer cbMaterial
{
    float4 Tint = {1, 1, 1, 1}; // GUI_COLOUR GROUP[Surface] TIP[Multiplies the particle's colour]
    float Brightness = 1;       // GUI_SLIDER MIN[0] MAX[8] GROUP[Surface] TIP[Above 1 it glows]
};

Texture2D ColourMap; // GUI_TEXTURE GROUP[Surface] ROLE[colour]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Surface"; >
{
    Filter = MIN_MAG_LINEAR_MIP_POINT; // Sprites overlap a lot, and this reads half the texels of trilinear.
};

float4 PS(GessoPixel pixel) : SV_Target
{
    float4 colour = GessoSprite(ColourMap, Sampling, pixel) * pixel.Colour * Tint;
    return float4(colour.rgb * Brightness, colour.a);
}

// An emitter's own blend takes the place of this.
BlendState SeeThrough
{
    BlendEnable[0] = true;
    SrcBlend = Src_Alpha;
    DestBlend = Inv_Src_Alpha;
    DestBlendAlpha = Inv_Src_Alpha;
};

technique11 Sprite
{
    pass Surface
    {
        SetBlendState(SeeThrough, float4(0, 0, 0, 0), 0xffffffff);
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
