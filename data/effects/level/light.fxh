// The sky, the sun's shadows and the lamps of a level. gesso.fxh includes this where it draws in one.
// The renderer fills these by name. They are few, as reading a uniform costs llvmpipe more than several sums.
#ifndef GESSO_LEVEL_LIGHT_FXH
#define GESSO_LEVEL_LIGHT_FXH

cbuffer cbGessoLevel
{
    float4x4 gessoLevelUnproject : GessoLevel; // From clip space to the way from the eye.
    float gessoLevelIsFlat : GessoLevel;       // The camera is orthographic.

    float4 gessoLevelPlaces[8] : GessoLevel;  // Of lamps, with 1 over the square of their range.
    float4 gessoLevelColours[8] : GessoLevel;
    float4 gessoLevelCones[8] : GessoLevel;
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

// As for particles, each has a little body, so that it is not infinitely bright.
float3 GessoLamp(int lamp, float3 position, float3 normal)
{
    float3 toLamp = gessoLevelPlaces[lamp].xyz - position;
    float squared = dot(toLamp, toLamp);
    float share = squared * gessoLevelPlaces[lamp].w;
    float reach = saturate(1 - share * share);
    float nearness = rsqrt(squared + 0.1);
    float facing = saturate((dot(toLamp, normal) + 0.05) * nearness);
    float cone = saturate(dot(toLamp, gessoLevelCones[lamp].xyz) * rsqrt(squared + 1e-6) + gessoLevelCones[lamp].w);
    float strength = nearness * reach * cone;
    return 1.1 * gessoLevelColours[lamp].rgb * (facing * strength * strength);
}

// What white matt paint shows there, lit by lamps and particles alone.
float3 GessoLampLight(float3 position, float3 normal)
{
    float3 light = 0;
    if (GessoHasParticleLights())
        [unroll] for (int first = 0; first < 4; first++)
            light += GessoLamp(first, position, normal);
    if (GessoHasManyLights())
        [unroll] for (int more = 4; more < 8; more++)
            light += GessoLamp(more, position, normal);
    return light;
}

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
