// What a post effect needs: the picture so far, its depth and motion, and a vertex shader that covers it.
//
//     #include "lib/post.fxh"
//     float4 Invert(GessoPostPixel pixel) : SV_Target { return float4(1 - GessoPostColour(pixel.UV), 1); }
//     technique11 Main { pass Invert { GESSO_POST_PASS(Invert()) } }
//
// That effect takes and gives colours as they are shown, from 0 to 1. For others, define one of these first:
//     #define GESSO_POST_LINEAR     It takes and gives linear light, which may be far above 1.
//     #define GESSO_POST_TONE_MAP   It takes linear light and gives shown colours, in place of the standard tone map.
// Where a linear effect gives NaN, the picture stays as it was. That costs a pass, which a promise saves:
//     #define GESSO_POST_NEVER_NAN  It gives numbers from 0 to 65,504, whatever its parameters.
//
// Pictures come in any size, so measure in shares of the picture (see GessoPostOffset), and not in pixels.
#ifndef GESSO_POST_FXH
#define GESSO_POST_FXH

// ---- Values that the runtime supplies

#ifndef GESSO_FXH
float4 gessoViewportSize : ViewportSize; // Pixels, then their reciprocals.
float gessoTime : Time;                  // Seconds.
float3 gessoCameraPosition : CameraPosition;
float4x4 gessoViewProjectionInverse : ViewProjectionInverse;
#endif
float4x4 gessoPostProjectionInverse : ProjectionInverse;

// From 0 to 1: the effect's strength in its level, with its region and its fade. At 0 it should change nothing.
// An effect that does not read this is cross-faded by it.
float gessoPostStrength : GessoFrame;
float gessoPostQuality : GessoFrame; // 0 for high, 1 for medium and 2 for low.

// 2 at low quality, and else 1. In an effect that reads it, targets whose ViewportRatio is below 1 are that much smaller.
float gessoPostCoarseness : GessoFrame;

// That these are declared is all that counts.
#ifdef GESSO_POST_TONE_MAP
float gessoPostIsToneMap : GessoFrame;
#endif
#ifdef GESSO_POST_NEVER_NAN
float gessoPostIsNeverNan : GessoFrame;
#endif

// The scene is drawn into these two before the first pass.
Texture2D gessoSceneColour : RENDERCOLORTARGET < string Format = "R16G16B16A16_FLOAT"; >;
Texture2D gessoSceneDepth : RENDERDEPTHSTENCILTARGET;
Texture2D gessoSceneMotion : GessoFrame;
Texture2D gessoSceneSigns : GessoFrame;
float gessoSceneHasSigns : GessoFrame;

SamplerState gessoPostSmooth < GUI_HIDDEN > { Filter = MIN_MAG_MIP_LINEAR; AddressU = Clamp; AddressV = Clamp; };
SamplerState gessoPostSharp < GUI_HIDDEN > { Filter = MIN_MAG_MIP_POINT; AddressU = Clamp; AddressV = Clamp; };

// ---- Passes

struct GessoPostPixel
{
    float4 Position : SV_Position;
    float2 UV : TEXCOORD0; // From 0 at the top left to 1 at the bottom right.
};

GessoPostPixel GessoPostVS(float3 position : POSITION, float2 uv : TEXCOORD0)
{
    GessoPostPixel pixel;
    pixel.Position = float4(position, 1);
    pixel.UV = uv;
    return pixel;
}

DepthStencilState gessoPostNoDepth { DepthEnable = FALSE; };

// All that a pass needs. It covers the picture, or the target that its Script annotation names:
//     pass Across < string Script = "RenderColorTarget0=Glow;"; > { GESSO_POST_PASS(Blur()) }
//     pass Final < string Script = "RenderColorTarget0=;"; > { GESSO_POST_PASS(AddGlow()) }
#define GESSO_POST_PASS(pixelShader) \
    SetVertexShader(CompileShader(vs_4_0, GessoPostVS())); \
    SetPixelShader(CompileShader(ps_4_0, pixelShader)); \
    SetDepthStencilState(gessoPostNoDepth, 0);

// ---- Reading the scene

// The picture, as the effects before this one left it.
float3 GessoPostColour(float2 uv)
{
    return gessoSceneColour.SampleLevel(gessoPostSmooth, uv, 0).rgb;
}

// From 0 at the near plane to 1 at the far plane, where the sky is.
float GessoPostDepth(float2 uv)
{
    return gessoSceneDepth.SampleLevel(gessoPostSharp, uv, 0).r;
}

// Metres in front of the camera, along its line of sight.
float GessoPostDistance(float2 uv)
{
    float4 seen = mul(float4(0, 0, GessoPostDepth(uv), 1), gessoPostProjectionInverse);
    return abs(seen.z) / max(abs(seen.w), 1e-7);
}

// The place in the world that is seen there.
float3 GessoPostPlace(float2 uv)
{
    float4 place = mul(float4(2 * uv.x - 1, 1 - 2 * uv.y, GessoPostDepth(uv), 1), gessoViewProjectionInverse);
    return place.xyz / max(place.w, 1e-7);
}

// How far what is seen there has moved across the picture in a sixtieth of a second, in UV.
float2 GessoPostMotion(float2 uv)
{
    return gessoSceneMotion.SampleLevel(gessoPostSharp, uv, 0).xy;
}

// How much of that pixel is text that stands in the world, from 0 to 1.
float GessoPostSign(float2 uv)
{
    [branch] if (gessoSceneHasSigns == 0)
        return 0;
    return gessoSceneSigns.SampleLevel(gessoPostSmooth, uv, 0).a;
}

// ---- Measures and colours

// From shares of the picture's height to UV, so that a circle is round in a picture of any shape.
float2 GessoPostOffset(float2 shares)
{
    return shares * float2(gessoViewportSize.y * gessoViewportSize.z, 1);
}

// The way from the middle of the picture, in shares of its height.
float2 GessoPostFromMiddle(float2 uv)
{
    return (uv - 0.5) * float2(gessoViewportSize.x * gessoViewportSize.w, 1);
}

float GessoPostLuminance(float3 colour)
{
    return dot(colour, float3(0.2126, 0.7152, 0.0722));
}

// From linear light to sRGB, as a screen shows it. A tone map ends with this.
float3 GessoPostEncode(float3 light)
{
    light = saturate(light);
    return min(12.92 * light, 1.055 * pow(max(light, 0.0031308), 1 / 2.4) - 0.055);
}

float3 GessoPostDecode(float3 shown)
{
    shown = saturate(shown);
    return lerp(pow((shown + 0.055) / 1.055, 2.4), shown / 12.92, step(shown, 0.04045));
}

#endif
