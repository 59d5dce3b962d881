// Physically based shading: glTF's metal-rough model.
#include "gesso.fxh"

// A comment with a GUI_ tag makes a widget in the material panel.
cbuffer cbMaterial
{
    float4 BaseColour = {1, 1, 1, 1}; // GUI_COLOUR GROUP[Surface] TIP[Multiplies the colour map]
    float Roughness = 1; // GUI_SLIDER MIN[0] MAX[2] GROUP[Surface] TIP[0 is a mirror and 1 is matt; multiplies the ORM map]
    float Metallic = 1;  // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[0 is paint and 1 is metal; multiplies the ORM map]
    float Bumpiness = 1; // GUI_SLIDER MIN[0] MAX[3] GROUP[Surface] TIP[Strength of the normal map]
    float Tiling = 1;    // GUI_SLIDER MIN[0.25] MAX[8] GROUP[Maps] TIP[How often the maps repeat]

    float CoatRoughness = 0.08;      // GUI_SLIDER MIN[0] MAX[1] GROUP[Clear coat] TIP[Of the varnish]
    float3 Emission = {4, 1.2, 0.2}; // GUI_COLOUR LABEL[Glow] GROUP[Emission] TIP[Multiplies the emissive map]
    float Cutoff = 0.5;              // GUI_SLIDER MIN[0] MAX[1] LABEL[Cut-off] GROUP[Alpha] TIP[Less alpha is cut out]
};

Texture2D ColourMap;   // GUI_TEXTURE GROUP[Maps] ROLE[colour] FILE[stock:textures/tiles-colour.png]
Texture2D OrmMap;      // GUI_TEXTURE LABEL[ORM map] GROUP[Maps] ROLE[data] FILE[stock:textures/tiles-orm.png] TIP[Occlusion, roughness and metal in red, green and blue]
Texture2D NormalMap;   // GUI_TEXTURE GROUP[Maps] ROLE[normal] FILE[stock:textures/tiles-normal.png] TIP[Green points up]
Texture2D EmissiveMap; // GUI_TEXTURE GROUP[Emission] ROLE[colour]

// Each material sets these switches; what is off costs nothing.
#define USE_COLOUR_MAP 1 // GUI_TOGGLE LABEL[Use colour map] GROUP[Maps]
#define USE_ORM_MAP 1    // GUI_TOGGLE LABEL[Use ORM map] GROUP[Maps]
#define USE_NORMAL_MAP 1 // GUI_TOGGLE LABEL[Use normal map] GROUP[Maps]
#define USE_CLEAR_COAT 0 // GUI_TOGGLE LABEL[Clear coat] GROUP[Clear coat]
#define USE_EMISSION 0   // GUI_TOGGLE LABEL[Emission] GROUP[Emission]
#define ALPHA_MODE 0     // GUI_CHOICE OPTIONS[Opaque|Cut-out|Blend] LABEL[Alpha mode] GROUP[Alpha]

SamplerState Sampling < string UIName = "Map"; string UIGroup = "Maps"; >
{
    Filter = MIN_MAG_MIP_LINEAR;
    AddressU = Wrap;
    AddressV = Wrap;
};

float4 PS(GessoPixel pixel, bool front : SV_IsFrontFace) : SV_Target
{
    float2 uv = pixel.UV * Tiling;
    float4 base = BaseColour * pixel.Colour;
    float3 orm = float3(1, Roughness, Metallic);
    float3 normal = GessoNormal(pixel);
#if USE_COLOUR_MAP
    base *= ColourMap.Sample(Sampling, uv);
#endif
#if USE_ORM_MAP
    orm *= OrmMap.Sample(Sampling, uv).rgb;
#endif
#if USE_NORMAL_MAP
    normal = GessoBumpNormal(pixel, NormalMap.Sample(Sampling, uv).rgb, Bumpiness);
#endif

    GessoSurface surface;
    surface.Colour = base.rgb;
    surface.Normal = front ? normal : -normal;
    surface.Occlusion = orm.r;
    surface.Roughness = orm.g;
    surface.Metallic = orm.b;

    float3 toCamera = GessoToCamera(pixel);
    float3 colour = GessoShade(surface, toCamera);
#if USE_EMISSION
    colour += Emission * EmissiveMap.Sample(Sampling, uv).rgb;
#endif
#if USE_CLEAR_COAT
    colour = GessoClearCoat(colour, GessoNormal(pixel), toCamera, CoatRoughness);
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
