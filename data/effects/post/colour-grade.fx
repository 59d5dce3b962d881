// A colour grade: the mood of the finished picture, set as a colourist would.
//
// The steps run in the order of the parameters. For a look that they cannot reach, paste
// stock:textures/post/look-up.png into a screenshot, grade that in any paint program, and give
// the strip back here. The strip holds every colour, so it records whatever was done to them.
#include "lib/post.fxh"

float Temperature = 0;          // GUI_SLIDER MIN[-1] MAX[1] GROUP[White balance] TIP[From cold blue to warm amber]
float Magenta = 0;              // GUI_SLIDER MIN[-1] MAX[1] GROUP[White balance] TIP[From green to magenta]
float Contrast = 1.15;          // GUI_SLIDER MIN[0.5] MAX[2] GROUP[Tone] TIP[1 changes nothing]
float Saturation = 1.1;         // GUI_SLIDER MIN[0] MAX[2] GROUP[Tone] TIP[0 is black and white, and 1 changes nothing]
float3 Lift = {0.5, 0.5, 0.5};  // GUI_COLOUR GROUP[Colour] TIP[Tints the shadows. Mid grey changes nothing]
float3 Gamma = {0.5, 0.5, 0.5}; // GUI_COLOUR GROUP[Colour] TIP[Tints the middle tones. Mid grey changes nothing]
float3 Gain = {0.5, 0.5, 0.5};  // GUI_COLOUR GROUP[Colour] TIP[Tints the highlights. Mid grey changes nothing]

#define USE_LOOK_UP 0 // GUI_TOGGLE LABEL[Look-up strip] GROUP[Look-up]
#if USE_LOOK_UP
Texture2D LookUp; // GUI_TEXTURE LABEL[Strip] GROUP[Look-up] ROLE[data] FILE[stock:textures/post/look-up.png] TIP[A row of squares, such as 256 by 16 or 1024 by 32]
#endif

float Vignette = 0.3; // GUI_SLIDER MIN[0] MAX[1] GROUP[Lens] TIP[How dark the corners are]

float3 Balance(float3 colour)
{
    float2 shift = clamp(float2(Temperature, Magenta), -4, 4);
    float3 filter = exp2(shift.x * float3(0.25, 0, -0.35) + shift.y * float3(0.1, -0.15, 0.1));
    return colour * filter / GessoPostLuminance(filter);
}

// An S-curve that leaves black, mid grey and white where they are, so nothing is clipped.
float3 AddContrast(float3 colour)
{
    const float grey = 0.46;
    float power = clamp(Contrast, 0, 5);
    float3 bright = grey * pow(max(colour / grey, 1e-6), power);
    float3 dark = (1 - grey) * pow(max((1 - colour) / (1 - grey), 1e-6), power);
    return bright / (bright + dark);
}

// Lift moves black, gain moves white, and gamma bends what is between.
float3 LiftGammaGain(float3 colour)
{
    colour = lerp(0.5 * (saturate(Lift) - 0.5), saturate(Gain) + 0.5, colour);
    return pow(max(colour, 1e-6), exp2(1 - 2 * saturate(Gamma)));
}

#if USE_LOOK_UP
// Red runs across each square and green down it. Blue picks two squares, which are mixed.
float3 LookUpColour(float3 colour)
{
    float2 size;
    LookUp.GetDimensions(size.x, size.y);
    float3 place = colour * (size.y - 1);
    float2 uv = (place.rg + 0.5 + float2(floor(place.b) * size.y, 0)) / size;
    float3 found = lerp(LookUp.SampleLevel(gessoPostSmooth, uv, 0).rgb,
                        LookUp.SampleLevel(gessoPostSmooth, uv + float2(size.y / size.x, 0), 0).rgb, frac(place.b));
    return size.y > 1 && size.x == size.y * size.y ? found : colour; // Any other image is no strip.
}
#endif

float4 Grade(GessoPostPixel pixel) : SV_Target
{
    float3 before = gessoSceneColour[pixel.Position.xy].rgb;
    float3 colour = AddContrast(Balance(before));
    colour = lerp(GessoPostLuminance(colour), colour, clamp(Saturation, 0, 10));
    colour = saturate(LiftGammaGain(colour));
#if USE_LOOK_UP
    colour = LookUpColour(colour);
#endif
    colour *= 1 - saturate(Vignette) * smoothstep(0.25, 0.8, length(pixel.UV - 0.5));
    return float4(lerp(before, colour, gessoPostStrength), 1);
}

technique11 ColourGrade
{
    pass Grade { GESSO_POST_PASS(Grade()) }
}
