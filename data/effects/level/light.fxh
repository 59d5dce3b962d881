// The sky, the sun's shadows and the lamps of a level. gesso.fxh includes this where it draws in one.
// The renderer fills these by name. They are few, as reading a uniform costs llvmpipe more than several sums.
#ifndef GESSO_LEVEL_LIGHT_FXH
#define GESSO_LEVEL_LIGHT_FXH

cbuffer cbGessoLevel
{
    float4x4 gessoLevelUnproject : GessoLevel; // From clip space to the way from the eye.
    float gessoLevelIsFlat : GessoLevel;       // The camera is orthographic.
};

// The place in the world that is being shaded, with w = 1, once a function of gesso.fxh has been given it.
static float4 gessoKnownPlace = 0;

// Without that it is worked out from the pixel's depth.
float3 GessoPlace()
{
    if (gessoKnownPlace.w > 0)
        return gessoKnownPlace.xyz;
    float2 place = 2 * gessoPixelPosition.xy * gessoViewportSize.zw - 1;
    float4 offset = mul(float4(place.x, -place.y, gessoPixelPosition.z, 1), gessoLevelUnproject);
    return gessoCameraPosition + offset.xyz / offset.w;
}

#include "ambient.fxh"
#include "shadows.fxh"
#include "lamps.fxh"

// The sun's light at the pixel that is being shaded. Other stages get it with no shadow.
float3 GessoSunlight()
{
    if (GessoHasNoLevel())
        return gessoLightColour;
    float reaches = GessoSunReaches(GessoPlace());
    return gessoLightColour * (gessoPixelPosition.w > 0 ? reaches : 1);
}

float3 GessoFullSunlight()
{
    return gessoLightColour;
}

// So an effect that does its own lighting has shadows too.
#define gessoLightColour GessoSunlight()

#endif
