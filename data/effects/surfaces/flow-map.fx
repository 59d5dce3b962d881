// A pattern carried along by a painted current, after Alex Vlachos's "Water Flow in Portal 2" (2010).
// Pushing UVs along a flow map soon smears them. So two copies take turns: each drifts for a while,
// and jumps back while only the other shows.
#include "lib/bump.fxh"
#include "lib/noise.fxh"

cbuffer cbMaterial
{
    float Speed = 0.05; // GUI_SLIDER MIN[0] MAX[0.5] GROUP[Flow] TIP[Of the fastest current, in widths of the flow map a second]
    float Cycle = 2;    // GUI_SLIDER MIN[0.2] MAX[6] UNIT[s] GROUP[Flow] TIP[How long a copy drifts; longer smears more]
    float3 BankColour = {0.016, 0.009, 0.006}; // GUI_COLOUR LABEL[Banks] GROUP[Surface] TIP[Where the flow map has no blue]
    float3 LiquidColour = {0.015, 0.008, 0.006}; // GUI_COLOUR LABEL[Liquid] GROUP[Surface] TIP[Where it has]
    float Roughness = 0.6; // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[Of the liquid: low for water]
    float Depth = 0.04;    // GUI_SLIDER MIN[0] MAX[0.15] GROUP[Surface] TIP[Of the pattern's bumps, in widths of it]
    float3 GlowColour = {1, 0.12, 0.002}; // GUI_COLOUR LABEL[Colour] GROUP[Glow] TIP[Of the liquid's hollows]
    float Glow = 1.8; // GUI_SLIDER MIN[0] MAX[12] GROUP[Glow] TIP[Their brightness: 0 for water]
    float Tiling = 1; // GUI_SLIDER MIN[0.05] MAX[4] GROUP[Maps] TIP[How often the flow map repeats]
    float Detail = 2; // GUI_SLIDER MIN[1] MAX[16] STEP[1] GROUP[Maps] TIP[How often the pattern repeats within it]
};

Texture2D FlowMap;   // GUI_TEXTURE GROUP[Maps] ROLE[data] FILE[stock:textures/river-flow.png] TIP[Red flows right and green up, with a half at rest; blue is liquid]
Texture2D HeightMap; // GUI_TEXTURE LABEL[Pattern] GROUP[Maps] ROLE[data] FILE[stock:textures/crust-height.png] TIP[A height map that tiles]

#define HAS_BANKS 1 // GUI_TOGGLE LABEL[Banks from blue] GROUP[Flow] TIP[Turn it off for a flow map with only red and green]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Maps"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

float4 PS(GessoPixel pixel) : SV_Target
{
    float2 uv = pixel.UV * Tiling;
    float3 flow = FlowMap.Sample(Sampling, uv).rgb;
    float2 drift = (flow.rg * 2 - 1) * float2(1, -1) * Speed * Cycle * Detail;
    float liquid = HAS_BANKS ? flow.b : 1;

    // Each place keeps its own time, so the whole surface never changes copies at once.
    // Going round a circle makes the noise meet itself where the UVs wrap.
    float2 angle = 2 * GESSO_PI * uv;
    float lag = GessoQuickNoise(float3(sin(angle), cos(angle.x) + cos(angle.y)) * 0.8);
    float2 phase = frac(gessoTime / max(Cycle, 1e-3) + 0.6 * lag + float2(0, 0.5)) - 0.5;

    // The third copy stands still, on the banks.
    float3 shares = float3((1 - 2 * abs(phase)) * liquid, 1 - liquid);
    uv *= Detail;
    GessoFootprint footprint = GessoFindFootprint(HeightMap, uv, 1);
    float3 ground = shares.x * GessoHeightSlope(HeightMap, Sampling, uv - drift * phase.x + 0.31, footprint)
                  + shares.y * GessoHeightSlope(HeightMap, Sampling, uv - drift * phase.y + 0.67, footprint)
                  + shares.z * GessoHeightSlope(HeightMap, Sampling, uv, footprint);

    // A mix of copies is duller than one alone, which would show as a pulse. This restores the
    // contrast about the mean, which is the smallest mip (Heitz and Neyret, 2018).
    float3 mean = float3(0, 0, HeightMap.SampleLevel(Sampling, 0.5, 16).r);
    ground = mean + (ground - mean) / length(shares);

    GessoSurface surface = (GessoSurface)0;
    surface.Colour = lerp(BankColour * 2 * saturate(ground.z), LiquidColour, liquid) * pixel.Colour.rgb;
    surface.Normal = GessoSlopeNormal(GessoTangentFrame(pixel), ground.xy * Depth);
    surface.Roughness = lerp(0.75, Roughness, liquid);
    surface.Occlusion = GessoHollowOcclusion(saturate(ground.z), Depth);

    // Heat shows in the hollows, and most in midstream. The hottest turns from red to yellow.
    float heat = saturate(lerp(0.62, 1.5, liquid) - 1.8 * ground.z);
    float3 glow = Glow * heat * heat * pow(max(GlowColour, 1e-4), 1.6 - 1.35 * heat);
    return float4(GessoShadeDeferrable(surface, GessoToCamera(pixel)) + glow, 1);
}

technique11 Flow < string PreviewShape = "sphere"; >
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
