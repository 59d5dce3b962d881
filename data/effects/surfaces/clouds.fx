// Drifting clouds, for a ceiling of sky or the weather of a planet. Fractal noise above a threshold
// is cloud. A few more looks towards the sun tell how much cloud its light has come through, which
// gives each billow a bright side and a shaded one.
#include "gesso.fxh"
#include "lib/noise.fxh"

cbuffer cbMaterial
{
    float3 CloudColour = {1, 1, 1};        // GUI_COLOUR LABEL[Cloud] GROUP[Colours] TIP[In full sun]
    float3 SkyColour = {0.015, 0.12, 0.42}; // GUI_COLOUR LABEL[Sky] GROUP[Colours] TIP[Between the clouds]
    float Cover = 0.5;    // GUI_SLIDER MIN[0] MAX[1] GROUP[Clouds] TIP[From a clear sky to an overcast one]
    float Size = 0.45;    // GUI_SLIDER MIN[0.1] MAX[50] UNIT[m] GROUP[Clouds] TIP[Of one cloud]
    float Thickness = 1;  // GUI_SLIDER MIN[0] MAX[4] GROUP[Clouds] TIP[Thick clouds have dark sides]
    float3 Wind = {0.12, 0, 0.04}; // GUI_SLIDER MIN[-1] MAX[1] GROUP[Motion] TIP[Clouds a second, along each axis]
    float Churn = 0.05;   // GUI_SLIDER MIN[0] MAX[0.5] GROUP[Motion] TIP[How quickly they change shape]
};

#define SEE_THROUGH 0 // GUI_TOGGLE LABEL[See through] GROUP[Colours] TIP[Shows what is behind in place of the sky's colour]

// Above 0 within a cloud. Broad noise places the clouds, and turbulence heaps them into billows.
float Density(float3 place, int octaves, float blur)
{
    float heaps = GessoTurbulence(place * 2.3 + gessoTime * Churn, octaves, blur * 2.3);
    return 0.5 * GessoPerlin(place) + 0.9 * (heaps - 0.2) + 1.2 * (Cover - 0.5);
}

float4 PS(GessoPixel pixel) : SV_Target
{
    float3 place = pixel.WorldPosition / max(Size, 1e-4) - Wind * gessoTime;
    float blur = GessoNoiseBlur(place);
    float3 normal = GessoNormal(pixel);
    float3 toCamera = GessoToCamera(pixel);
    int octaves = GessoHasLowQuality() ? 3 : 5;
    float density = Density(place, octaves, blur);
    float opacity = 0.96 * smoothstep(0, 0.15, density) + 0.04 * smoothstep(-0.15, 0.05, density); // With a veil round it.

    // A near look shapes the billows, and a far one lays whole clouds' shadows on their neighbours.
    float3 sunward = gessoToLight - normal * dot(gessoToLight, normal);
    float nearby = Density(place + sunward * 0.05, octaves - 1, blur) - density;
    float beyond = max(Density(place + sunward * 0.22, 2, blur), 0) - 0.6 * max(density, 0);

    // Beer's law: light fades by the same share in each length of cloud.
    float through = exp(-Thickness * max(0.35 + 6 * nearby + 2.2 * beyond, 0));
    float3 sun = gessoLightColour * saturate(0.35 + 0.65 * abs(dot(normal, gessoToLight)));
    float3 ambient = GessoAmbient(float3(0, 1, 0));
    float3 cloud = CloudColour * (0.85 * sun * through + 0.35 * ambient) + 0.3 * SkyColour * (1 - through);
#if SEE_THROUGH
    return float4(cloud, opacity);
#else
    // The sky pales where it is seen at a slant, through more air.
    float3 sky = lerp(SkyColour, SkyColour + 0.3 * CloudColour, GessoRim(normal, toCamera, 2.5));
    return float4(lerp(sky * (0.4 * sun + 0.6 * ambient), cloud, opacity), 1);
#endif
}

DepthStencilState NoDepthWrite { DepthWriteMask = Zero; };

BlendState SeeThrough
{
    BlendEnable[0] = true;
    SrcBlend = Src_Alpha;
    DestBlend = Inv_Src_Alpha;
    DestBlendAlpha = Inv_Src_Alpha;
};

technique11 Clouds < string PreviewShape = "sphere"; >
{
    pass Surface
    {
#if SEE_THROUGH
        SetBlendState(SeeThrough, float4(0, 0, 0, 0), 0xffffffff);
        SetDepthStencilState(NoDepthWrite, 0);
#endif
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
