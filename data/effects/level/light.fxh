// The sky, the sun's shadows and the lamps of a level. gesso.fxh includes this where it draws in one.
// The renderer fills these by name. They are few, as reading a uniform costs llvmpipe more than several sums.
#ifndef GESSO_LEVEL_LIGHT_FXH
#define GESSO_LEVEL_LIGHT_FXH

#define GESSO_MOST_SHADOWED_LAMPS 16

// All in one, as a stage may have only twelve buffers.
cbuffer cbGessoLevel
{
    float4x4 gessoLevelUnproject : GessoLevel; // From clip space to the way from the eye.
    float gessoLevelIsFlat : GessoLevel;       // The camera is orthographic.

    // For ambient.fxh.
    float3 gessoLevelZenith : GessoLevel;
    float3 gessoLevelHorizon : GessoLevel;
    float3 gessoLevelGround : GessoLevel;
    float3 gessoEnvironmentSetting : GessoFrame; // The cosine and sine of its rotation, and its strength.
    // Texels for each pixel, and the last texel; then the first pixel's place, and how near a depth must be.
    float4 gessoOcclusionLayout[2] : GessoFrame;

    // For shadows.fxh: the sun.
    float4x3 gessoLevelToSun : GessoLevel; // Right and down as the sun sees them, and to depth.
    // These have a number for each cascade.
    float4 gessoLevelReaches : GessoLevel; // From the eye.
    float4 gessoLevelScales : GessoLevel;  // With the next two, from there to the texture.
    float4 gessoLevelLefts : GessoLevel;
    float4 gessoLevelTops : GessoLevel;
    float3 gessoLevelTexel : GessoLevel; // Half of one in the texture; and one in depth, times its scale.
    float gessoLevelFade : GessoLevel;   // 1 over the distance at which shadows have ended.
    // For the shade of all terrains and that near the eye: its first texel's X and Z, texels to a metre, and the height
    // over which it fades. Then the eye's X, Z and distance from the ground, and how many texels the near one serves.
    float4 gessoLandShadeLayout[3] : GessoFrame;

    // For shadows.fxh: lamps.
    // For each slot: the way against a spot's beam, and the zoom that makes its cone fill a map; 0 for a whole cube.
    float4 gessoLampOutlooks[GESSO_MOST_SHADOWED_LAMPS] : GessoFrame;
    float3 gessoLampShadowLayout : GessoFrame; // The size of a texel in the texture, and the slots in a row of it.
    float2 gessoLampShadowShift : GessoFrame;  // In texels; another for each sample of a picture.

    // For lamps.fxh.
    float4 gessoLampCells : GessoFrame; // Tiles to a pixel; cells in a line of tiles, and in a tile; the first's row.
    float4 gessoLampDepth : GessoFrame; // From a place to the square of its slice's number.
    int gessoLampShadowed : GessoFrame; // The last entry of a lamp with shadows. They are at the ends of the lists.
    float4 gessoOneLamp[3] : GessoFrame; // That of this pass, where each has its own.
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
