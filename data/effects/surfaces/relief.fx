// Relief mapping, after Policarpo, Oliveira and Comba (2005). The height map is a landscape sunk
// beneath the surface. Each pixel follows its line of sight down into it and shows the place that
// it meets, so stones hide each other. A second ray, towards each light, finds their shadows.
// The mesh's outline stays as it is.
#include "lib/bump.fxh"

cbuffer cbMaterial
{
    float3 Colour = {1, 1, 1}; // GUI_COLOUR GROUP[Surface] TIP[Multiplies the colour map]
    float Roughness = 0.5;     // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[0 is a mirror and 1 is matt]
    float Depth = 0.05;        // GUI_SLIDER MIN[0] MAX[0.15] GROUP[Bumps] TIP[How far black lies below white, in widths of the map]
    float Smoothing = 1;       // GUI_SLIDER MIN[1] MAX[8] GROUP[Bumps] TIP[Texels to blur over, which softens sharp or noisy bumps]
    float Softness = 0.2;      // GUI_SLIDER MIN[0.02] MAX[1] GROUP[Shadows] TIP[Of the edges of the shadows that bumps cast]
    float Tiling = 1;          // GUI_SLIDER MIN[0.25] MAX[8] GROUP[Maps] TIP[How often the maps repeat]
};

Texture2D ColourMap; // GUI_TEXTURE GROUP[Maps] ROLE[colour] FILE[stock:textures/cobbles-colour.png]
Texture2D HeightMap : GessoHeights; // GUI_TEXTURE GROUP[Maps] ROLE[data] FILE[stock:textures/cobbles-height.png] TIP[White is high]

#define SELF_SHADOWS 1 // GUI_TOGGLE LABEL[Self-shadowing] GROUP[Shadows]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Maps"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

// A point in the landscape is a UV and a height.
float HeightAbove(float3 place, GessoFootprint footprint)
{
    return place.z - HeightMap.SampleLevel(Sampling, place.xy, footprint.Mip).r;
}

// A step for every two texels that a ray crosses, so that steep and distant rays are cheap.
float CountSteps(float2 path, GessoFootprint footprint, float most)
{
    return clamp(length(path / footprint.Texel) / 2, 4, GessoHasLowQuality() ? most / 4 : most);
}

// Where the line of sight meets the landscape.
float3 FindHit(float2 uv, float3 toCamera, GessoFootprint footprint)
{
    // A grazing ray would cross the whole map, so the landscape flattens at the very outline.
    float2 path = -toCamera.xy * Depth / max(toCamera.z, 0.15);
    float steps = CountSteps(path, footprint, 64);
    float3 stride = float3(path, -1) / steps;

    // Walk down to the first step that is under the ground. Halving alone could miss a near stone.
    float3 above = float3(uv, 1);
    [loop] for (int i = 1; i < steps && HeightAbove(above + stride, footprint) > 0; i++)
        above += stride;

    // Then halve that step a few times,
    [loop] for (int k = 0; k < (GessoHasLowQuality() ? 2 : 4); k++)
    {
        stride /= 2;
        if (HeightAbove(above + stride, footprint) > 0)
            above += stride;
    }

    // and take the ground as straight within what is left, so that no layers show.
    float before = HeightAbove(above, footprint);
    float after = HeightAbove(above + stride, footprint);
    return above + stride * saturate(before / max(before - after, 1e-6));
}

// 0 in shadow and 1 in the light: how far the light stands above the skyline in its direction.
float LightReaches(float3 hit, float3 toLight, GessoFootprint footprint)
{
    float run = max(length(toLight.xy), 1e-4);
    float elevation = atan2(toLight.z, run);

    // Beyond this, even the highest ground is below the light's lower edge.
    float reach = (1 - hit.z) * Depth / tan(clamp(elevation - Softness / 2, 0.12, 1.5));
    float2 path = toLight.xy / run * reach;
    float steps = CountSteps(path, footprint, 32);
    float skyline = -10;
    [loop] for (int i = 1; i <= steps; i++)
    {
        float share = i / steps;
        float rise = -HeightAbove(hit + float3(path * share, 0), footprint) * Depth;
        skyline = max(skyline, rise / max(reach * share, 1e-6));
    }
    return reach > 1e-5 ? smoothstep(-0.5, 0.5, (elevation - atan(skyline)) / max(Softness, 1e-3)) : 1;
}

float4 PS(GessoPixel pixel) : SV_Target
{
    float2 uv = pixel.UV * Tiling;
    float3x3 frame = GessoTangentFrame(pixel);
    float3 toCamera = GessoToCamera(pixel);

    // Mips follow the flat surface: the hit jumps at the edge of each stone, and would blur it.
    GessoFootprint footprint = GessoFindFootprint(HeightMap, uv, Smoothing);
    float2 uvX = ddx(uv);
    float2 uvY = ddy(uv);
    float3 hit = FindHit(uv, mul(frame, toCamera), footprint);

    float3 normal = GessoSlopeNormal(frame, GessoHeightSlope(HeightMap, Sampling, hit.xy, footprint).xy * Depth);
    float roughness = saturate(Roughness);
    GessoSurface surface = (GessoSurface)0;
    surface.Colour = Colour * pixel.Colour.rgb * ColourMap.SampleGrad(Sampling, hit.xy, uvX, uvY).rgb;
    surface.Normal = normal;
    surface.Roughness = roughness;

    // The rest is GessoShade, taken apart so that each light can have its shadow.
    float3 diffuse, mirrored, headOn;
    GessoShareLight(surface, toCamera, diffuse, mirrored, headOn);
    float3 ray = lerp(reflect(-toCamera, normal), normal, 0.6 * roughness * roughness);
    float3 colour = diffuse * GessoEnvironmentLight(normal) + mirrored * GessoReflection(ray, roughness);
    colour *= GessoHollowOcclusion(hit.z, Depth);

    GessoLights lights = GessoFindLights(pixel.WorldPosition);
    for (int i = 0; i < lights.Count; i++)
    {
        GessoLight light = GessoNextLight(lights);
        float3 arriving = light.Colour * saturate(dot(normal, light.ToLight));
#if SELF_SHADOWS
        [branch] if (any(arriving > 0.002))
            arriving *= LightReaches(hit, mul(frame, light.ToLight), footprint);
#endif
        colour += arriving * (diffuse + GessoGGX(normal, light.ToLight, toCamera, headOn, roughness) * gessoShadeParts.y);
    }
    return float4(colour, 1);
}

technique11 Relief < string PreviewShape = "cube"; >
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
