// Heat haze: sprites that cannot be seen themselves, and make all behind them waver, flames and smoke included.
//
// Each shows a copy of the picture (lib/refraction.fxh), shifted by waves that rise through the world. As the waves
// belong to the world and not to a particle, sprites that overlap agree, and the picture bends rather than doubles.
// The particle's alpha scales it. The emitter's blend and texture are not used.
#include "gesso.fxh"
#include "lib/refraction.fxh"

cbuffer cbMaterial
{
    float Strength = 0.02;  // GUI_SLIDER MIN[0] MAX[0.1] GROUP[Haze] TIP[Metres by which the picture shifts]
    float Size = 0.3;       // GUI_SLIDER MIN[0.05] MAX[2] GROUP[Haze] TIP[Of one wave, in metres]
    float Rise = 0.9;       // GUI_SLIDER MIN[0] MAX[4] GROUP[Haze] TIP[Metres a second that the waves climb]
};

// From -1 to 1. Each wave is bent by the one before, which hides that they repeat.
float2 Waver(float2 place)
{
    place = (place - float2(0, Rise * gessoTime)) * 2 * GESSO_PI / max(Size, 0.01);
    float2 slow = sin(0.43 * place.yx + 0.31 * place.xy * float2(1, -1) + gessoTime * float2(1.7, 2.3));
    return 0.65 * sin(place.yx * float2(1, 0.8) + 2 * slow.yx) + 0.35 * slow;
}

float4 PS(GessoPixel pixel) : SV_Target
{
    float edge = GessoSoftShape(0.5 + 0.75 * (pixel.WholeUV - 0.5)).a * saturate(4 - 8 * length(pixel.WholeUV - 0.5));
    float life = saturate(6 * pixel.Life) * saturate(2 - 2 * pixel.Life);
    float share = edge * life * pixel.Colour.a * saturate(4 * GessoSceneGap(pixel));

    float2 place = mul(pixel.WorldPosition, (float3x3)gessoView).xy; // Right and up, as the camera sees them.
    float2 shift = Waver(place) * Strength * sqrt(share) * GessoPixelsInMetre(pixel);
    float4 seen = GessoDrawnAt(GessoKeepBehind(pixel, pixel.Position.xy + shift));
    return float4(seen.rgb / max(seen.a, 1e-3), seen.a * saturate(8 * share));
}

BlendState SeeThrough
{
    BlendEnable[0] = true;
    SrcBlend = Src_Alpha;
    DestBlend = Inv_Src_Alpha;
    DestBlendAlpha = Inv_Src_Alpha;
};

technique11 Haze
{
    pass Surface
    {
        SetBlendState(SeeThrough, float4(0, 0, 0, 0), 0xffffffff);
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
