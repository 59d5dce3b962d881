// A tone map: it fits light, which has no upper limit, into what a screen can show.
//
// In a stack it takes the place of the standard one. Effects that work on light, such as bloom,
// come before it, and those that work on shown colours after it. The curves are in lib/tone-maps.fxh.
#define GESSO_POST_TONE_MAP
#include "lib/post.fxh"
#include "lib/tone-maps.fxh"

#define CURVE 2 // GUI_CHOICE LABEL[Curve] OPTIONS[Standard|Neutral|ACES|AgX|None] TIP[Standard and Neutral keep colours true. ACES has the contrast of film. AgX is soft, and the best with strong coloured light]

float Exposure = 0; // GUI_SLIDER MIN[-6] MAX[6] UNIT[stops] TIP[Each stop doubles the light]

float3 Curve(float3 light)
{
#if CURVE == 0
    return GessoToneMapStandard(light);
#elif CURVE == 1
    return GessoToneMapNeutral(light);
#elif CURVE == 2
    return GessoToneMapAces(light);
#elif CURVE == 3
    return GessoToneMapAgx(light);
#else
    return light;
#endif
}

float4 Show(GessoPostPixel pixel) : SV_Target
{
    float3 light = gessoSceneColour[pixel.Position.xy].rgb;
    light = light > 0 ? min(light, 65504) : 0; // NaN shows as black.

    // A weaker exposure is fewer stops, which is how an eye adapts.
    light *= exp2(gessoPostStrength * clamp(Exposure, -6, 12));
    return float4(GessoPostEncode(lerp(GessoToneMapStandard(light), saturate(Curve(light)), gessoPostStrength)), 1);
}

technique11 ToneMap
{
    pass Show { GESSO_POST_PASS(Show()) }
}
