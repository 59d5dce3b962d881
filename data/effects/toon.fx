// Toon: bands of light, a glint, a rim and an ink outline.
#include "gesso.fxh"

cbuffer cbMaterial
{
    float3 LitColour = {0.9, 0.3, 0.03};     // GUI_COLOUR GROUP[Paint] TIP[Facing the light]
    float3 ShadeColour = {0.16, 0.01, 0.035}; // GUI_COLOUR GROUP[Paint] TIP[Facing away]
    int Bands = 3;         // GUI_SLIDER MIN[2] MAX[8] GROUP[Paint] TIP[Tones from shade to lit]
    float Softness = 0.02; // GUI_SLIDER MIN[0] MAX[1] GROUP[Paint] TIP[Blurs the bands together]

    float3 ShineColour = {1, 0.85, 0.6}; // GUI_COLOUR GROUP[Shine] TIP[Of the glint and the rim]
    float Glint = 0.16;    // GUI_SLIDER MIN[0] MAX[0.6] GROUP[Shine] TIP[Size of the highlight]
    float Rim = 0.3;       // GUI_SLIDER MIN[0] MAX[1] GROUP[Shine] TIP[Width of the bright edge]

    float3 InkColour = {0.02, 0.004, 0.012}; // GUI_COLOUR GROUP[Outline] TIP[Of the outline]
    float InkWidth = 0.7;  // GUI_SLIDER MIN[0] MAX[3] GROUP[Outline] TIP[Per cent of the picture]
};

Texture2D ColourMap; // GUI_TEXTURE GROUP[Paint] ROLE[colour]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Paint"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

// 0 below the threshold and 1 above it, blended over a pixel at the least.
float Edge(float threshold, float value, float blur)
{
    return saturate((value - threshold) / max(blur + fwidth(value), 1e-5) + 0.5);
}

float4 PaintPS(GessoPixel pixel) : SV_Target
{
    float3 normal = GessoNormal(pixel);
    float3 toCamera = GessoToCamera(pixel);
    float facing = dot(normal, gessoToLight);

    float steps = max(Bands - 1, 1);
    float level = saturate(facing * 0.9 + 0.15) * steps;
    float blur = max(Softness + fwidth(level), 1e-5);
    float band = floor(level) + saturate((frac(level) - 0.5) / blur + 0.5);
    float tone = pow(band / steps, 1.4); // The eye sees dark steps as larger.

    float3 colour = lerp(ShadeColour, LitColour * gessoLightColour, tone);
    colour += LitColour * GessoParticleLight(normal);
    colour *= ColourMap.Sample(Sampling, pixel.UV).rgb * pixel.Colour.rgb;

    float3 halfway = normalize(gessoToLight + toCamera);
    float glint = 1 - Edge(Glint, distance(normal, halfway), 0);
    float rim = Edge(1 - Rim, GessoRim(normal, toCamera, 1) * saturate(facing + 0.8), 0);

    // A flat face would light up all at once, so only curves shine.
    float curved = saturate(length(fwidth(normal)) * 5000);

    // A level's lamps leave glints of their own colours.
    float3 lamps = GessoBlinnPhongOfLamps(normal, toCamera, 6 / max(Glint * Glint, 1e-3));
    float brightest = max(max(lamps.r, lamps.g), max(lamps.b, 1e-5));
    colour += lamps / brightest * (Edge(1, brightest, 0) * curved * step(1e-3, Glint));
    return float4(lerp(colour, ShineColour, max(glint, rim * 0.7) * curved), 1);
}

// The outline is the mesh's far side, swollen on the screen until it shows.
float4 InkVS(GessoVertex vertex) : SV_Position
{
    GessoPixel pixel = GessoVS(vertex);
    float2 outward = mul(pixel.Normal, (float3x3)gessoView).xy;
    outward /= max(length(outward), 0.2);
    float pixels = InkWidth / 100 * min(gessoViewportSize.x, gessoViewportSize.y);
    float2 offset = outward * pixels * 2 * gessoViewportSize.zw;
    return pixel.Position + float4(offset * pixel.Position.w, 0, 0);
}

float4 InkPS() : SV_Target
{
    return float4(InkColour, 1);
}

RasterizerState NearSide { CullMode = Back; };
RasterizerState FarSide { CullMode = Front; };

technique11 Toon
{
    pass Paint
    {
        SetRasterizerState(NearSide);
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PaintPS()));
    }
    pass Outline
    {
        SetRasterizerState(FarSide);
        SetVertexShader(CompileShader(vs_5_0, InkVS()));
        SetPixelShader(CompileShader(ps_5_0, InkPS()));
    }
}
