// Skin, by pre-integrated scattering: Penner and Borshukov, GPU Pro 2 (2011).
//
// Light spreads under skin before it comes out again, red furthest. That shows only where the lighting changes:
// round a curve, across a bump and at a shadow's edge. So each of the three is softened in its own way, and no
// neighbouring pixel is read. Thin parts also let light through. Lengths are in millimetres of a real body.
#include "gesso.fxh"
#include "lib/layers.fxh"

cbuffer cbMaterial
{
    float3 Tone = {0.52, 0.27, 0.18}; // GUI_COLOUR GROUP[Skin] TIP[Multiplies the colour map and the vertex colours]
    float Roughness = 0.52; // GUI_SLIDER MIN[0.2] MAX[0.8] GROUP[Skin] TIP[Of the broad highlight]
    float Oil = 0.15;       // GUI_SLIDER MIN[0] MAX[1] GROUP[Skin] TIP[Moves light from the broad highlight to a tight one]

    float Scattering = 3;   // GUI_SLIDER MIN[0] MAX[6] GROUP[Scattering] TIP[How far light spreads. 1 is as measured; more is softer]
    float Softness = 0.25;  // GUI_SLIDER MIN[0] MAX[1] GROUP[Scattering] TIP[Lets flatter parts scatter as if they were curved]
    float Translucency = 1; // GUI_SLIDER MIN[0] MAX[3] GROUP[Scattering] TIP[Light through ears and nostrils. It needs a baked thickness]
    float Size = 6;         // GUI_SLIDER MIN[0.25] MAX[10] GROUP[Scattering] TIP[1 for a life-size model. The stock bust is 6 times as large]

    float Pores = 0.35;     // GUI_SLIDER MIN[0] MAX[2] GROUP[Pores] TIP[Their depth]
    float PoreTiling = 9;   // GUI_SLIDER MIN[1] MAX[40] LABEL[Tiling] GROUP[Pores] TIP[How often the map repeats]
};

Texture2D ColourMap; // GUI_TEXTURE GROUP[Maps] ROLE[colour]
Texture2D NormalMap; // GUI_TEXTURE GROUP[Maps] ROLE[normal] TIP[Wrinkles. Green points up]
Texture2D BakedMap : GessoNeeded; // GUI_TEXTURE GROUP[Maps] ROLE[data] TIP[Curvature, thickness and occlusion in red, green and blue]
Texture2D PoreMap;   // GUI_TEXTURE GROUP[Pores] ROLE[normal] FILE[stock:textures/pores-normal.png]
Texture2D ScatterTable; // GUI_HIDDEN ROLE[data] FILE[stock:textures/skin-table.png]

#define BAKED 1 // GUI_CHOICE OPTIONS[Nothing|Vertices|Map] LABEL[Baked in] GROUP[Maps] TIP[Where curvature, thickness and occlusion are]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Maps"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

SamplerState Clamped < GUI_HIDDEN > { Filter = MIN_MAG_MIP_LINEAR; };

static const float HeadOn = 0.028;                 // What skin mirrors straight back.
static const float3 Reach = {3.67, 1.37, 0.68};    // How far each colour gets: Jensen and others (2001).
static const float3 Blur = {0.85, 0.35, 0.2};      // How much of a bump each colour misses.

struct Form
{
    float Curvature; // 1 over the radius.
    float Thickness;
    float Occlusion;
};

// As baked, 1 stands for a radius of 2 mm and for a thickness of 30 mm.
Form ReadForm(GessoPixel pixel)
{
#if BAKED == 1 && HAS_UV2 && HAS_COLOUR
    float3 baked = float3(pixel.UV2, pixel.Colour.a);
#elif BAKED == 2
    float3 baked = BakedMap.Sample(Sampling, pixel.UV).rgb;
#else
    // How fast the normal turns from pixel to pixel. It jumps between triangles, which shows on a coarse mesh.
    float turn = length(fwidth(GessoNormal(pixel))) / max(length(fwidth(pixel.WorldPosition)), 1e-9);
    float3 baked = float3(saturate(0.002 * Size * turn), 1, 1);
#endif
    Form form = {baked.r / 2, 30 * baked.g, baked.b};
    return form;
}

// Lambert's law, blurred over a ball of that curvature. The table holds what the blur adds, which fits in 8 bits.
float3 Scatter(float3 cosines, float curvature)
{
    const float2 texels = {129, 33};
    float3 u = ((cosines / 2 + 0.5) * (texels.x - 1) + 0.5) / texels.x;
    float v = (sqrt(saturate(2 * curvature)) * (texels.y - 1) + 0.5) / texels.y;
    float3 added = float3(ScatterTable.SampleLevel(Clamped, float2(u.r, v), 0).r,
                          ScatterTable.SampleLevel(Clamped, float2(u.g, v), 0).g,
                          ScatterTable.SampleLevel(Clamped, float2(u.b, v), 0).b);
    return max(saturate(cosines) + (added - 128 / 255.0) / 2, 0);
}

// Red creeps furthest into a shadow or a crease.
float3 Bleed(float lit)
{
    return pow(max(lit, 1e-6), lerp(1, float3(0.55, 1, 1.15), saturate(Scattering / 3)));
}

// Two normalised lobes, so the skin reflects as much light however rough or oily it is.
float Lobe(float3 normal, float3 toLight, float3 toCamera, float roughness)
{
    float whole = 1 + GessoLostBounces(roughness, abs(dot(normal, toCamera)));
    return whole * GessoGGX(normal, toLight, toCamera, HeadOn, roughness).r;
}

float Highlight(float3 normal, float3 toLight, float3 toCamera)
{
    float broad = Lobe(normal, toLight, toCamera, Roughness);
    float tight = Lobe(normal, toLight, toCamera, 0.6 * Roughness);
    return lerp(broad, tight, Oil) * saturate(dot(normal, toLight));
}

float3 Transmit(float thickness)
{
    return Translucency * exp(-thickness / (Reach * max(0.4 * Scattering, 1e-3))) * saturate(3 - thickness / 10);
}

// The light on the far side is looked up there, so an ear does not shade itself, though the head may shade it.
float3 LightBehind(GessoPixel pixel, float3 normal, float thickness)
{
    float3 sum = GessoEnvironmentLight(-normal) / 2;
    GessoLights lights = GessoFindLights(pixel.WorldPosition - normal * (thickness + 6) * Size / 1000);
    for (int i = 0; i < lights.Count; i++)
    {
        GessoLight light = GessoNextLight(lights);
        sum += light.Colour * saturate(0.3 - 0.7 * dot(normal, light.ToLight));
    }
    return sum;
}

float4 PS(GessoPixel pixel) : SV_Target
{
    Form form = ReadForm(pixel);
    float curvature = Scattering * (form.Curvature + Softness / 10);
    float3 paint = Tone * pixel.Colour.rgb * ColourMap.Sample(Sampling, pixel.UV).rgb;
    float3 toCamera = GessoToCamera(pixel);

    // Highlights see every pore. Scattered light sees a normal between that and the mesh's, one for each colour.
    float3 bumps = GessoBlendNormals(NormalMap.Sample(Sampling, pixel.UV).rgb, 1,
                                     PoreMap.Sample(Sampling, pixel.UV * PoreTiling).rgb, Pores);
    float3 sharp = GessoBumpNormal(pixel, bumps, 1);
    float3 soft = GessoBumpNormal(pixel, NormalMap.SampleBias(Sampling, pixel.UV, 3).rgb, 1);
    float3 blur = Blur * saturate(Scattering);

    float3 diffuse = GessoEnvironmentLight(normalize(lerp(sharp, soft, blur.r))) * Bleed(form.Occlusion);
    float mirrored = GessoReflectance(HeadOn, Roughness, abs(dot(sharp, toCamera))).r;
    float3 ray = reflect(-toCamera, sharp);
    float3 specular = lerp(GessoReflection(ray, Roughness), GessoReflection(ray, 0.6 * Roughness), Oil);
    specular *= mirrored * form.Occlusion * form.Occlusion;

    // Shadows are looked up a little above the skin, or they would cut off the light that wraps round it.
    GessoLights lights = GessoFindLights(pixel.WorldPosition + soft * Scattering * Size / 1000);
    for (int i = 0; i < lights.Count; i++)
    {
        GessoLight light = GessoNextLight(lights);
        float3 cosines = lerp(dot(sharp, light.ToLight), dot(soft, light.ToLight), blur);
        diffuse += light.Unshadowed * Bleed(light.Shadow) * Scatter(cosines, curvature);
        specular += light.Colour * Highlight(sharp, light.ToLight, toCamera) * form.Occlusion;
    }

    // Flesh colours the light from behind more than the skin's pigment does, so a dark ear glows too.
    diffuse *= paint;
    float3 through = Transmit(form.Thickness);
    if (through.r > 0)
        diffuse += through * sqrt(max(paint, 0)) * LightBehind(pixel, soft, form.Thickness);
    return float4(diffuse * (1 - mirrored) * gessoShadeParts.x + specular * gessoShadeParts.y, 1);
}

technique11 Skin < string PreviewShape = "bust"; >
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
