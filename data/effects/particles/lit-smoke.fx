// Lit smoke: sprites that every light falls on, and shines through, as if they were round.
//
// This is six-way lighting. A puff was lit from the right, left, top, bottom, back and front, with its own shadows,
// and the six pictures were kept in two textures. A light from any other side is a mix of the three nearest.
// The puff comes with the effect, so the emitter needs no texture or flipbook. Its colour is that of the smoke.
#include "lib/level-light.fxh"

cbuffer cbMaterial
{
    float3 Tint = {1, 1, 1}; // GUI_COLOUR GROUP[Smoke] TIP[Multiplies the particle's colour]
    float Density = 1;       // GUI_SLIDER MIN[0] MAX[2] GROUP[Smoke] TIP[Multiplies the particle's alpha]
    float Erosion = 0.6;     // GUI_SLIDER MIN[0] MAX[1] GROUP[Smoke] TIP[How far its thin parts wear away with age]
    float BackLight = 1.5;   // GUI_SLIDER MIN[0] MAX[4] GROUP[Light] TIP[The glow of thin smoke with a light behind it]
    float Ambient = 1;       // GUI_SLIDER MIN[0] MAX[2] GROUP[Light] TIP[Light from the sky and the surroundings]
};

// Four puffs, two by two. The first map has their opacity in alpha.
Texture2D RightTopBack;    // GUI_TEXTURE GROUP[Smoke] ROLE[data] FILE[stock:textures/six-way/right-top-back.png]
Texture2D LeftBottomFront; // GUI_TEXTURE GROUP[Smoke] ROLE[data] FILE[stock:textures/six-way/left-bottom-front.png]

SamplerState Sampling < GUI_HIDDEN >
{
    Filter = MIN_MAG_LINEAR_MIP_POINT;
};

struct Puff
{
    GessoPixel Pixel;
    float3 Sky : TEXCOORD5; // These hardly change across a puff, so they are found for its corners.
    float3 Ground : TEXCOORD6;
};

Puff VS(GessoVertex vertex)
{
    Puff puff;
    puff.Pixel = GessoVS(vertex);
    puff.Sky = GessoEnvironmentLight(float3(0, 1, 0));
    puff.Ground = GessoEnvironmentLight(float3(0, -1, 0));
    return puff;
}

// `way` is right, up and back, as the sprite lies. Its squares add up to 1.
float LitFrom(float3 way, float3 ahead, float3 behind)
{
    return dot(way * way, way > 0 ? ahead : behind);
}

float4 PS(Puff puff) : SV_Target
{
    GessoPixel pixel = puff.Pixel;
    float which = floor(pixel.Random * 3.999);
    float2 uv = (pixel.WholeUV + float2(fmod(which, 2), floor(which / 2))) / 2;
    float4 first = RightTopBack.Sample(Sampling, uv);
    float3 second = LeftBottomFront.Sample(Sampling, uv).rgb;
    float3 ahead = first.rgb * first.rgb; // They hold square roots, which keeps the shadows smooth in eight bits.
    float3 behind = second * second;

    float3 toCamera = GessoToCamera(pixel);
    float3 front = GessoNormal(pixel);
    float3x3 axes = float3x3(pixel.Tangent.xyz, cross(front, pixel.Tangent.xyz), -front);
    float3 up = mul(axes, float3(0, 1, 0));
    float3 light = Ambient * (0.7 * puff.Sky * (LitFrom(up, ahead, behind) + 0.5 * behind.z)
                            + 0.4 * puff.Ground * LitFrom(-up, ahead, behind));

    GessoLights lights = GessoFindLights(pixel.WorldPosition);
    for (int i = 0; i < lights.Count; i++) {
        GessoLight each = GessoNextLight(lights);
        float towards = saturate(-dot(each.ToLight, toCamera)); // Smoke scatters most light onwards.
        light += each.Colour * LitFrom(mul(axes, each.ToLight), ahead, behind) * (1 + BackLight * towards * towards * towards);
    }

    float opacity = lerp(first.a, first.a * first.a * first.a, Erosion * pixel.Life);
    return float4(light * Tint * pixel.Colour.rgb, saturate(opacity * Density * pixel.Colour.a));
}

// An emitter's own blend takes the place of this.
BlendState SeeThrough
{
    BlendEnable[0] = true;
    SrcBlend = Src_Alpha;
    DestBlend = Inv_Src_Alpha;
    DestBlendAlpha = Inv_Src_Alpha;
};

technique11 Smoke < string PreviewShape = "quad"; >
{
    pass Surface
    {
        SetBlendState(SeeThrough, float4(0, 0, 0, 0), 0xffffffff);
        SetVertexShader(CompileShader(vs_5_0, VS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
