// Glass: the scene behind it, bent by Snell's law, tinted by the way it goes through, under a Fresnel reflection.
//
// Only the near side of the mesh is drawn, so the far side is imagined: a parallel face for a pane, or a ball that
// touches the surface for anything solid. lib/refraction.fxh follows the ray out of that and finds where it ends.
#include "gesso.fxh"
#include "lib/refraction.fxh"

cbuffer cbMaterial
{
    int Body = 0;          // GUI_CHOICE OPTIONS[Solid|Pane] GROUP[Glass] TIP[A solid is a lens; a pane only shifts what is behind it]
    float Thickness = 2;   // GUI_SLIDER MIN[0] MAX[4] GROUP[Glass] TIP[Metres from the near side to the far one]
    float Index = 1.5;     // GUI_SLIDER MIN[1] MAX[2.5] LABEL[Index of Refraction] GROUP[Glass] TIP[Ice is 1.31, glass 1.5 and diamond 2.42]
    float3 Tint = {0.8, 0.95, 0.92}; // GUI_COLOUR GROUP[Glass] TIP[What is left of white light after that thickness]
    float Roughness = 0;   // GUI_SLIDER MIN[0] MAX[1] GROUP[Glass] TIP[Frosts it. What is further behind blurs more]
    float Dispersion = 0.3; // GUI_SLIDER MIN[0] MAX[1] GROUP[Glass] TIP[Bends blue more than red, which fringes edges with colour]
    float Bumpiness = 1;   // GUI_SLIDER MIN[0] MAX[2] GROUP[Surface] TIP[Of the normal map]
    float Tiling = 1;      // GUI_SLIDER MIN[0.1] MAX[8] GROUP[Surface] TIP[How often it repeats]
};

Texture2D NormalMap; // GUI_TEXTURE GROUP[Surface] ROLE[normal]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Surface"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

GessoSight Cross(GessoPixel pixel, float3 normal, float index)
{
    if (Body == 0)
        return GessoCrossBall(pixel, normal, index, Thickness);
    return GessoCrossPane(pixel, normal, index, Thickness);
}

float3 SeeThrough(GessoPixel pixel, float3 normal)
{
    GessoSight ray = Cross(pixel, normal, Index);
    float metres = GessoFindScene(pixel, ray);
    float3 light = GessoLookAlong(pixel, ray, metres, Roughness);

    // Red and blue take slightly other ways, but end about as far off, which spares two searches.
    if (Dispersion > 0 && !GessoHasLowQuality()) {
        float spread = 0.04 * Dispersion * (Index - 1);
        light.r = GessoLookAlong(pixel, Cross(pixel, normal, Index - spread), metres, Roughness).r;
        light.b = GessoLookAlong(pixel, Cross(pixel, normal, Index + spread), metres, Roughness).b;
    }
    return light * GessoAbsorb(Tint, Thickness > 0 ? ray.Inside / Thickness : 1);
}

float4 PS(GessoPixel pixel) : SV_Target
{
    float3 normal = GessoBumpNormal(pixel, NormalMap.Sample(Sampling, pixel.UV * Tiling).rgb, Bumpiness);
    float3 toCamera = GessoToCamera(pixel);
    float mirrored = GessoMirrored(dot(normal, toCamera), Index);
    float3 colour = lerp(SeeThrough(pixel, normal), GessoReflection(reflect(-toCamera, normal), Roughness), mirrored);
    return float4(colour + GessoGlints(pixel, normal, Index, max(Roughness, 0.12)), 1);
}

technique11 Glass
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
