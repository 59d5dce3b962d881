// Hologram: scan lines and a glowing rim, blended over the scene. Press play.
#include "gesso.fxh"

cbuffer cbMaterial
{
    float3 Glow = {0.03, 0.55, 1}; // GUI_COLOUR GROUP[Light] TIP[Colour of the beam]
    float Brightness = 1.2; // GUI_SLIDER MIN[0] MAX[5] GROUP[Light] TIP[Of the whole image]
    float RimPower = 3;     // GUI_SLIDER MIN[0.5] MAX[8] LABEL[Rim power] GROUP[Light] TIP[Higher is thinner]
    float Lines = 16;       // GUI_SLIDER MIN[2] MAX[80] GROUP[Signal] TIP[Scan lines per metre]
    float Speed = 0.35;     // GUI_SLIDER MIN[0] MAX[2] GROUP[Signal] TIP[Sweeps per second]
    float Glitch = 0.05;    // GUI_SLIDER MIN[0] MAX[0.3] GROUP[Signal] TIP[How far slices jump, in metres]
};

float Random(float seed)
{
    return frac(sin(seed * 91.7) * 4375.85);
}

// Now and then a slice of the mesh jumps sideways.
GessoPixel VS(GessoVertex vertex)
{
    GessoPixel pixel = GessoVS(vertex);
    float slice = floor(pixel.WorldPosition.y * 6);
    float chance = Random(slice + floor(gessoTime * 9) * 0.37);
    pixel.WorldPosition.x += chance > 0.97 ? Glitch : 0;
    pixel.Position = GessoProject(pixel.WorldPosition);
    return pixel;
}

float4 PS(GessoPixel pixel) : SV_Target
{
    float3 normal = GessoNormal(pixel);
    float height = pixel.WorldPosition.y;
    float rim = GessoRim(normal, GessoToCamera(pixel), RimPower);
    float form = saturate(dot(normal, gessoToLight));

    // The lines fade to an even tone where they would be finer than a pixel.
    float phase = height * Lines - gessoTime * 2;
    float lines = 0.5 + 0.5 * sin(phase * 2 * GESSO_PI) * saturate(1 - 2 * fwidth(phase));
    float sweep = pow(frac(height * 0.4 - gessoTime * Speed + 0.95), 24);

    float light = (0.02 + 0.2 * pow(form, 4) + sweep) * lines + 1.6 * rim;
    return float4(Glow * Brightness * light, saturate(0.55 + light));
}

// The colour is added as it is; alpha says how much of the scene it hides.
BlendState Premultiplied
{
    BlendEnable[0] = true;
    SrcBlend = One;
    DestBlend = Inv_Src_Alpha;
    DestBlendAlpha = Inv_Src_Alpha;
};

BlendState NoColour { RenderTargetWriteMask[0] = 0; };
DepthStencilState NearestOnly { DepthFunc = Less_Equal; };

// Depth goes first, so that the mesh's inner parts do not show through it.
technique11 Hologram
{
    pass Depth
    {
        SetBlendState(NoColour, float4(0, 0, 0, 0), 0xffffffff);
        SetVertexShader(CompileShader(vs_5_0, VS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
    pass Light
    {
        SetBlendState(Premultiplied, float4(0, 0, 0, 0), 0xffffffff);
        SetDepthStencilState(NearestOnly, 0);
        SetVertexShader(CompileShader(vs_5_0, VS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
