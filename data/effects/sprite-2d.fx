// 2D sprite: a particle's colour times its picture, as 2D engines show it. Nothing is converted or tone mapped.
#include "particles/sprite.fxh"

float4x4 Transform : WorldViewProjection;

cbuffer cbMaterial
{
    float4 Tint = {1, 1, 1, 1}; // GUI_COLOUR GROUP[Surface] TIP[Multiplies the particle's colour]
    float Brightness = 1;       // GUI_SLIDER MIN[0] MAX[2] GROUP[Surface] TIP[1 shows the map as it is]
};

Texture2D ColourMap; // GUI_TEXTURE GROUP[Surface] ROLE[colour]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Surface"; >
{
    Filter = MIN_MAG_LINEAR_MIP_POINT; // Sprites overlap a lot, and this reads half the texels of trilinear.
};

struct Look
{
    float4 Colour : COLOR;
    float2 UV : TEXCOORD0;
    float2 NextUV : PARTICLE_NEXT_UV;
    float2 WholeUV : PARTICLE_WHOLE_UV;
    float FrameBlend : PARTICLE_FRAME_BLEND;
};

float4 VS(float3 position : POSITION, inout Look look) : SV_Position
{
    look.Colour = saturate(look.Colour);
    return mul(float4(position, 1), Transform);
}

float4 PS(Look look) : SV_Target
{
    float4 texel = GessoSpriteTexel(ColourMap, Sampling, look.UV, look.NextUV, look.FrameBlend, look.WholeUV);
    float4 colour = texel * look.Colour * Tint;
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
        SetVertexShader(CompileShader(vs_5_0, VS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
