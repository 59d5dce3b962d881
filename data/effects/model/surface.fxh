// A material of a model: glTF's metal-rough values, and the maps that multiply them.
// MAPS is 0 for none, 1 for the colour map alone, 2 for glTF's five, and 3 for the three grey ones too.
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
    bool MetalRoughIsRed; // It has one channel.

    // For each map, its U and V as sums of the four numbers of both UV sets, and a shift.
    float4 MapU[8];
    float4 MapV[8];
    float2 MapShift[8];

#ifdef MORE_PARAMETERS
    MORE_PARAMETERS
#endif
};

Texture2D ColourMap;     // GUI_TEXTURE ROLE[colour]
Texture2D MetalRoughMap; // GUI_TEXTURE ROLE[data]
Texture2D NormalMap;     // GUI_TEXTURE ROLE[normal]
Texture2D OcclusionMap;  // GUI_TEXTURE ROLE[data]
Texture2D EmissiveMap;   // GUI_TEXTURE ROLE[colour]
Texture2D RoughnessMap;  // GUI_TEXTURE ROLE[data]
Texture2D MetalMap;      // GUI_TEXTURE ROLE[data]
Texture2D OpacityMap;    // GUI_TEXTURE ROLE[data]

#define SAMPLING { Filter = ANISOTROPIC; MaxAnisotropy = 8; AddressU = Wrap; AddressV = Wrap; }
SamplerState ColourSampling SAMPLING;
SamplerState MetalRoughSampling SAMPLING;
SamplerState NormalSampling SAMPLING;
SamplerState OcclusionSampling SAMPLING;
SamplerState EmissiveSampling SAMPLING;
SamplerState RoughnessSampling SAMPLING;
SamplerState MetalSampling SAMPLING;
SamplerState OpacitySampling SAMPLING;

float2 MapPlace(GessoPixel pixel, int map)
{
    float4 sets = float4(pixel.UV, pixel.UV2);
    return float2(dot(sets, MapU[map]), dot(sets, MapV[map])) + MapShift[map];
}

float4 ReadColour(GessoPixel pixel)
{
    float4 colour = BaseColour;
#if MAPS > 0
    colour *= pixel.Colour * ColourMap.Sample(ColourSampling, MapPlace(pixel, 0));
#endif
#if MAPS > 2
    float4 opacity = OpacityMap.Sample(OpacitySampling, MapPlace(pixel, 7));
    colour.a *= opacity.r * opacity.a;
#endif
    return colour;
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
    texel = MetalRoughIsRed ? texel.rrr : texel;
    surface.Metallic *= texel.b;
    surface.Roughness *= texel.g;
    float open = OcclusionMap.Sample(OcclusionSampling, MapPlace(pixel, 3)).r;
    surface.Occlusion = lerp(1, open, OcclusionStrength);
    float3 bent = GessoBumpNormal(pixel, ReadNormalTexel(pixel), Bumpiness);
    normal = Bumpiness != 0 ? bent : normal;
#endif
#if MAPS > 2
    surface.Roughness *= RoughnessMap.Sample(RoughnessSampling, MapPlace(pixel, 5)).r;
    surface.Metallic *= MetalMap.Sample(MetalSampling, MapPlace(pixel, 6)).r;
#endif
#if HAS_NORMAL
    normal = front ? normal : -normal;
#endif
    surface.Normal = normal;
    return surface;
}
