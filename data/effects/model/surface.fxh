// A material of a model: glTF's metal-rough values, and the maps that multiply them.
// MAPS is 0 for none, 1 for the colour map alone, and 2 for all five.
#include "gesso.fxh"

cbuffer cbMaterial
{
    float4 BaseColour = {1, 1, 1, 1};
    float3 Emission;
    float Metallic;
    float Roughness = 1;
    float Bumpiness;
    float OcclusionStrength;
    float Cutoff;
    bool Unlit;

    // For each map, its U and V as sums of the four numbers of both UV sets, and a shift.
    float4 MapU[5];
    float4 MapV[5];
    float2 MapShift[5];

#ifdef MORE_PARAMETERS
    MORE_PARAMETERS
#endif
};

Texture2D ColourMap;     // GUI_TEXTURE ROLE[colour]
Texture2D MetalRoughMap; // GUI_TEXTURE ROLE[data]
Texture2D NormalMap;     // GUI_TEXTURE ROLE[normal]
Texture2D OcclusionMap;  // GUI_TEXTURE ROLE[data]
Texture2D EmissiveMap;   // GUI_TEXTURE ROLE[colour]

#define SAMPLING { Filter = ANISOTROPIC; MaxAnisotropy = 8; AddressU = Wrap; AddressV = Wrap; }
SamplerState ColourSampling SAMPLING;
SamplerState MetalRoughSampling SAMPLING;
SamplerState NormalSampling SAMPLING;
SamplerState OcclusionSampling SAMPLING;
SamplerState EmissiveSampling SAMPLING;

float2 MapPlace(GessoPixel pixel, int map)
{
    float4 sets = float4(pixel.UV, pixel.UV2);
    return float2(dot(sets, MapU[map]), dot(sets, MapV[map])) + MapShift[map];
}

float4 ReadColour(GessoPixel pixel)
{
#if MAPS > 0
    return BaseColour * pixel.Colour * ColourMap.Sample(ColourSampling, MapPlace(pixel, 0));
#else
    return BaseColour;
#endif
}

float3 ReadNormalTexel(GessoPixel pixel)
{
    return NormalMap.Sample(NormalSampling, MapPlace(pixel, 2)).rgb;
}

float3 ReadEmission(GessoPixel pixel)
{
#if MAPS > 1
    return Emission * EmissiveMap.Sample(EmissiveSampling, MapPlace(pixel, 4)).rgb;
#else
    return Emission;
#endif
}

// All but its colour.
GessoSurface ReadSurface(GessoPixel pixel, bool front)
{
    GessoSurface surface = (GessoSurface)0;
    float3 normal = GessoNormal(pixel);
    surface.Metallic = Metallic;
    surface.Roughness = Roughness;
    surface.Occlusion = 1;
#if MAPS > 1
    float3 texel = MetalRoughMap.Sample(MetalRoughSampling, MapPlace(pixel, 1)).rgb;
    surface.Metallic *= texel.b;
    surface.Roughness *= texel.g;
    float open = OcclusionMap.Sample(OcclusionSampling, MapPlace(pixel, 3)).r;
    surface.Occlusion = lerp(1, open, OcclusionStrength);
    float3 bent = GessoBumpNormal(pixel, ReadNormalTexel(pixel), Bumpiness);
    normal = Bumpiness != 0 ? bent : normal;
#endif
#if HAS_NORMAL
    normal = front ? normal : -normal;
#endif
    surface.Normal = normal;
    return surface;
}
