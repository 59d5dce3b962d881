// Bump mapping with no tangents and no normal map, from Morten Mikkelsen's "Bump Mapping
// Unparametrized Surfaces on the GPU" (2010). How the height and the position change from one pixel
// to the next is enough to tilt the normal. So mirrored UVs, skinning and morphs need no care.
#include "lib/bump.fxh"

cbuffer cbMaterial
{
    float3 Colour = {1, 1, 1}; // GUI_COLOUR GROUP[Surface] TIP[Multiplies the colour map]
    float Roughness = 0.5;     // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[0 is a mirror and 1 is matt]
    float Depth = 0.05;        // GUI_SLIDER MIN[0] MAX[0.15] GROUP[Bumps] TIP[How far black lies below white, in widths of the map]
    float Smoothing = 1;       // GUI_SLIDER MIN[1] MAX[8] GROUP[Bumps] TIP[Texels to blur over, which softens sharp or noisy bumps]
    float Tiling = 1;          // GUI_SLIDER MIN[0.25] MAX[8] GROUP[Maps] TIP[How often the maps repeat]
};

Texture2D ColourMap; // GUI_TEXTURE GROUP[Maps] ROLE[colour] FILE[stock:textures/cobbles-colour.png]
Texture2D HeightMap : GessoHeights; // GUI_TEXTURE GROUP[Maps] ROLE[data] FILE[stock:textures/cobbles-height.png] TIP[White is high]

#define SHOW_NAIVE 0 // GUI_TOGGLE LABEL[Naive differences] GROUP[Bumps] TIP[Shows the blocks that this effect avoids; look closely]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Maps"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

float4 PS(GessoPixel pixel) : SV_Target
{
    float2 uv = pixel.UV * Tiling;
    float3 ground = GessoHeightSlope(HeightMap, Sampling, uv, GessoFindFootprint(HeightMap, uv, Smoothing));
#if SHOW_NAIVE
    // ddx gives one answer to each block of four pixels, and from close by, one to each texel.
    float height = HeightMap.Sample(Sampling, uv).r;
    float2 rise = float2(ddx(height), ddy(height));
#else
    // So only the UVs go through ddx, as they are smooth. The map's own slope does the rest.
    float2 rise = float2(dot(ground.xy, ddx(uv)), dot(ground.xy, ddy(uv)));
#endif

    GessoSurface surface = (GessoSurface)0;
    surface.Colour = Colour * pixel.Colour.rgb * ColourMap.Sample(Sampling, uv).rgb;
    surface.Normal = GessoGradientNormal(pixel, rise * Depth * GessoMapWidth(pixel, uv));
    surface.Roughness = Roughness;
    surface.Occlusion = GessoHollowOcclusion(ground.z, Depth);
    return float4(GessoShadeDeferrable(surface, GessoToCamera(pixel)), 1);
}

technique11 SurfaceGradient < string PreviewShape = "cube"; >
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
