// Physically based shading: glTF's metal-rough model, with switches for layers. lib/layers.fxh has their maths.
#include "gesso.fxh"

// A comment with a GUI_ tag makes a widget in the material panel.
cbuffer cbMaterial
{
    float4 BaseColour = {1, 1, 1, 1}; // GUI_COLOUR GROUP[Surface] TIP[Multiplies the colour map]
    float Roughness = 1; // GUI_SLIDER MIN[0] MAX[2] GROUP[Surface] TIP[0 is a mirror and 1 is matt; multiplies the ORM map]
    float Metallic = 1;  // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[0 is paint and 1 is metal; multiplies the ORM map]
    float Bumpiness = 1; // GUI_SLIDER MIN[0] MAX[3] GROUP[Surface] TIP[Strength of the normal map]
    float Tiling = 1;    // GUI_SLIDER MIN[0.25] MAX[8] GROUP[Maps] TIP[How often the maps repeat]

    float DetailTiling = 12;   // GUI_SLIDER MIN[1] MAX[64] LABEL[Repeats] GROUP[Detail] TIP[How often the detail maps repeat within each of the others]
    float DetailContrast = 1;  // GUI_SLIDER MIN[0] MAX[2] LABEL[Contrast] GROUP[Detail] TIP[Strength of the detail's colours]
    float DetailBumpiness = 1; // GUI_SLIDER MIN[0] MAX[3] LABEL[Depth] GROUP[Detail] TIP[Strength of the detail's normals]

    float Coat = 1;             // GUI_SLIDER MIN[0] MAX[1] LABEL[Coat amount] GROUP[Clear coat] TIP[The share of the surface that is varnished]
    float CoatRoughness = 0.08; // GUI_SLIDER MIN[0] MAX[1] GROUP[Clear coat] TIP[Of the varnish]

    float3 SheenColour = {1, 1, 1}; // GUI_COLOUR GROUP[Sheen] TIP[Of the fibres. Black is none]
    float SheenRoughness = 0.5;     // GUI_SLIDER MIN[0.3] MAX[1] GROUP[Sheen] TIP[Low keeps the sheen at the outline; high spreads it like dust]

    float Transmission = 1; // GUI_SLIDER MIN[0] MAX[1] LABEL[Clearness] GROUP[Transmission] TIP[The share of light that goes through. Roughness blurs it, and metal stops it]
    float Index = 1.5;      // GUI_SLIDER MIN[1] MAX[2.5] GROUP[Transmission] TIP[Of refraction: water is 1.33, glass 1.5 and diamond 2.42]
    float Thickness = 2;    // GUI_SLIDER MIN[0] MAX[4] UNIT[m] GROUP[Transmission] TIP[From the near side to the far one]
    float Roundness = 1;    // GUI_SLIDER MIN[0] MAX[1] GROUP[Transmission] TIP[0 is a pane, which shifts what is behind it; 1 is a ball, which is a lens]
    float3 DepthTint = {1, 1, 1}; // GUI_COLOUR GROUP[Transmission] TIP[What is left of white light after that thickness]

    float3 Emission = {4, 1.2, 0.2}; // GUI_COLOUR LABEL[Glow] GROUP[Emission] TIP[Multiplies the emissive map]
    float Cutoff = 0.5;              // GUI_SLIDER MIN[0] MAX[1] LABEL[Cut-off] GROUP[Alpha] TIP[Less alpha is cut out]
};

Texture2D ColourMap;   // GUI_TEXTURE GROUP[Maps] ROLE[colour] FILE[stock:textures/tiles-colour.png]
Texture2D OrmMap;      // GUI_TEXTURE LABEL[ORM map] GROUP[Maps] ROLE[data] FILE[stock:textures/tiles-orm.png] TIP[Occlusion, roughness and metal in red, green and blue]
Texture2D NormalMap;   // GUI_TEXTURE GROUP[Maps] ROLE[normal] FILE[stock:textures/tiles-normal.png] TIP[Green points up]
Texture2D DetailColourMap; // GUI_TEXTURE LABEL[Detail colours] GROUP[Detail] ROLE[colour] FILE[stock:textures/weave-colour.png] TIP[Lightens and darkens about its own mean]
Texture2D DetailNormalMap; // GUI_TEXTURE LABEL[Detail normals] GROUP[Detail] ROLE[normal] FILE[stock:textures/weave-normal.png]
Texture2D EmissiveMap; // GUI_TEXTURE GROUP[Emission] ROLE[colour]

// Each material sets these switches; what is off costs nothing.
#define USE_COLOUR_MAP 1 // GUI_TOGGLE LABEL[Use colour map] GROUP[Maps]
#define USE_ORM_MAP 1    // GUI_TOGGLE LABEL[Use ORM map] GROUP[Maps]
#define USE_NORMAL_MAP 1 // GUI_TOGGLE LABEL[Use normal map] GROUP[Maps]
#define USE_DETAIL 0     // GUI_TOGGLE LABEL[Detail] GROUP[Detail]
#define USE_CLEAR_COAT 0 // GUI_TOGGLE LABEL[Clear coat] GROUP[Clear coat]
#define USE_SHEEN 0      // GUI_TOGGLE LABEL[Sheen] GROUP[Sheen]
#define USE_TRANSMISSION 0 // GUI_TOGGLE LABEL[Transmission] GROUP[Transmission]
#define USE_EMISSION 0   // GUI_TOGGLE LABEL[Emission] GROUP[Emission]
#define ALPHA_MODE 0     // GUI_CHOICE OPTIONS[Opaque|Cut-out|Blend] LABEL[Alpha mode] GROUP[Alpha]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Maps"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

SamplerState DetailSampling < GUI_HIDDEN > { Filter = MIN_MAG_MIP_LINEAR; AddressU = Wrap; AddressV = Wrap; };

#if USE_DETAIL || USE_CLEAR_COAT || USE_SHEEN || USE_TRANSMISSION
#include "lib/layers.fxh"
#endif

float4 PS(GessoPixel pixel, bool front : SV_IsFrontFace) : SV_Target
{
    float2 uv = pixel.UV * Tiling;
    float4 base = BaseColour * pixel.Colour;
    float3 orm = float3(1, Roughness, Metallic);
    float3 bumps = float3(0.5, 0.5, 1);
    float3 normal = GessoNormal(pixel);
#if USE_COLOUR_MAP
    base *= ColourMap.Sample(Sampling, uv);
#endif
#if USE_ORM_MAP
    orm *= OrmMap.Sample(Sampling, uv).rgb;
#endif
#if USE_NORMAL_MAP
    bumps = NormalMap.Sample(Sampling, uv).rgb;
    normal = GessoBumpNormal(pixel, bumps, Bumpiness);
#endif
#if USE_DETAIL
    base.rgb *= GessoDetailColour(DetailColourMap, DetailSampling, uv * DetailTiling, DetailContrast);
    float3 fine = DetailNormalMap.Sample(DetailSampling, uv * DetailTiling).rgb;
    normal = GessoBumpNormal(pixel, GessoBlendNormals(bumps, Bumpiness, fine, DetailBumpiness), 1);
#endif

    float side = front ? 1 : -1;
    GessoSurface surface;
    surface.Colour = base.rgb;
    surface.Normal = side * normal;
    surface.Occlusion = orm.r;
    surface.Roughness = orm.g;
    surface.Metallic = orm.b;

    float3 toCamera = GessoToCamera(pixel);
#if USE_TRANSMISSION
    GessoBody body = {Transmission, Index, Thickness, Roundness, DepthTint};
    float3 colour = GessoShadeClear(surface, pixel, body);
#elif USE_SHEEN || USE_CLEAR_COAT
    float3 colour = GessoShade(surface, toCamera);
#else
    float3 colour = GessoShadeDeferrable(surface, toCamera); // No layer dims it, so lamps can be added later.
#endif
#if USE_SHEEN
    colour = GessoSheen(colour, surface, pixel, SheenColour, SheenRoughness);
#endif
#if USE_EMISSION
    colour += Emission * EmissiveMap.Sample(Sampling, uv).rgb;
#endif
#if USE_CLEAR_COAT
    colour = GessoCoat(colour, side * GessoNormal(pixel), toCamera, Coat, CoatRoughness);
#endif
#if ALPHA_MODE == 1
    clip(base.a - Cutoff);
#endif
    return float4(colour, ALPHA_MODE == 2 ? base.a : 1);
}

RasterizerState BothSides { CullMode = None; };

BlendState SeeThrough
{
    BlendEnable[0] = true;
    SrcBlend = Src_Alpha;
    DestBlend = Inv_Src_Alpha;
    DestBlendAlpha = Inv_Src_Alpha;
};

technique11 Lit
{
    pass Surface
    {
#if ALPHA_MODE == 1
        SetRasterizerState(BothSides);
#elif ALPHA_MODE == 2
        SetBlendState(SeeThrough, float4(0, 0, 0, 0), 0xffffffff);
#endif
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
