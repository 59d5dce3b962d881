// Normal mapping: the surface stays flat, and is lit as if it leaned the way that a map says.
// The idea is Jim Blinn's, from "Simulation of Wrinkled Surfaces" (1978). It is the cheapest of the
// three bump effects, but stones neither hide nor shade each other; for that, see relief.fx.
#include "lib/bump.fxh"

cbuffer cbMaterial
{
    float3 Colour = {1, 1, 1}; // GUI_COLOUR GROUP[Surface] TIP[Multiplies the colour map]
    float Roughness = 0.5;     // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[0 is a mirror and 1 is matt]
    float Depth = 0.05;        // GUI_SLIDER MIN[0] MAX[0.15] GROUP[Bumps] TIP[How far black lies below white, in widths of the map]
    float Smoothing = 1;       // GUI_SLIDER MIN[1] MAX[8] GROUP[Bumps] TIP[Texels to blur over, which softens sharp or noisy bumps]
    float BakedDepth = 0.05;   // GUI_SLIDER MIN[0.005] MAX[0.15] GROUP[Bumps] TIP[The depth that the normal map was made for]
    float Tiling = 1;          // GUI_SLIDER MIN[0.25] MAX[8] GROUP[Maps] TIP[How often the maps repeat]
};

Texture2D ColourMap; // GUI_TEXTURE GROUP[Maps] ROLE[colour] FILE[stock:textures/cobbles-colour.png]
Texture2D HeightMap : GessoHeights; // GUI_TEXTURE GROUP[Maps] ROLE[data] FILE[stock:textures/cobbles-height.png] TIP[White is high]
Texture2D NormalMap; // GUI_TEXTURE GROUP[Maps] ROLE[normal] TIP[Green points up. While it is empty, the height map gives the normals]

#define USE_NORMAL_MAP 1 // GUI_TOGGLE LABEL[Use normal map] GROUP[Maps] TIP[Off takes the normals from the height map]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Maps"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

float4 PS(GessoPixel pixel) : SV_Target
{
    float2 uv = pixel.UV * Tiling;

    // What a baker would have stored, worked out on the spot.
    float3 ground = GessoHeightSlope(HeightMap, Sampling, uv, GessoFindFootprint(HeightMap, uv, Smoothing));
    float2 slope = ground.xy;
#if USE_NORMAL_MAP
    // A texel is a direction: red to the right, green up the picture (against V), and blue outwards.
    float3 lean = NormalMap.Sample(Sampling, uv).rgb * 2 - 1;
    float2 size;
    NormalMap.GetDimensions(size.x, size.y);
    if (any(size > 4)) // An empty slot reads as a flat map of 4 by 4 texels.
        slope = float2(-lean.x, lean.y) / max(lean.z, 0.05) / max(BakedDepth, 1e-4);
#endif

    GessoSurface surface = (GessoSurface)0;
    surface.Colour = Colour * pixel.Colour.rgb * ColourMap.Sample(Sampling, uv).rgb;
    surface.Normal = GessoSlopeNormal(GessoTangentFrame(pixel), slope * Depth);
    surface.Roughness = Roughness;
    surface.Occlusion = GessoHollowOcclusion(ground.z, Depth);
    return float4(GessoShadeDeferrable(surface, GessoToCamera(pixel)), 1);
}

technique11 NormalMapped < string PreviewShape = "cube"; >
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
