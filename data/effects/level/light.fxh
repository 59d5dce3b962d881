// The sky, the sun's shadows and the lamps of a level. gesso.fxh includes this where it draws in one.
// The renderer fills these by name.
#ifndef GESSO_LEVEL_LIGHT_FXH
#define GESSO_LEVEL_LIGHT_FXH

cbuffer cbGessoLevel
{
    float4x4 gessoLevelUnproject : GessoLevel; // From clip space to the way from the eye.
    float3 gessoLevelZenith : GessoLevel;
    float3 gessoLevelHorizon : GessoLevel;
    float3 gessoLevelGround : GessoLevel;
    float gessoLevelIsFlat : GessoLevel;       // The camera is orthographic.

    float4x3 gessoLevelToSun : GessoLevel;     // To metres right and down as the sun sees them, and to depth.
    // These have a number for each cascade.
    float4 gessoLevelReaches : GessoLevel;     // From the eye.
    float4 gessoLevelScales : GessoLevel;      // 1 over its side.
    float4 gessoLevelLefts : GessoLevel;
    float4 gessoLevelTops : GessoLevel;
    float4 gessoLevelColumns : GessoLevel;     // Where its tile begins in the texture.
    float4 gessoLevelRows : GessoLevel;
    float4 gessoLevelTile : GessoLevel;        // A tile's size there; a texel's in a tile; and that over the depth.
    float2 gessoLevelFade : GessoLevel;        // Shadows are as strong as x, less y for each metre from the eye.

    float4 gessoLevelPlaces[12] : GessoLevel;  // Of lamps, with 1 over the square of their range.
    float4 gessoLevelColours[12] : GessoLevel;
    float4 gessoLevelCones[12] : GessoLevel;
};

Texture2D gessoLevelShadowMap : GessoLevel;

SamplerComparisonState gessoLevelComparison < GUI_HIDDEN >
{
    Filter = COMPARISON_MIN_MAG_LINEAR_MIP_POINT;
    ComparisonFunc = Less_Equal;
};

// From the eye to the pixel that is being shaded.
float3 GessoLevelOffset()
{
    float2 place = 2 * gessoPixelPosition.xy * gessoViewportSize.zw - 1;
    float4 offset = mul(float4(place.x, -place.y, gessoPixelPosition.z, 1), gessoLevelUnproject);
    return offset.xyz / offset.w;
}

float GessoOfCascade(float4 each, bool3 within)
{
    return within.x ? each.x : within.y ? each.y : within.z ? each.z : each.w;
}

// 0 in shadow, and 1 in the sun.
float GessoSunReaches(float3 position)
{
    float away = distance(position, gessoCameraPosition);
    bool3 within = away < gessoLevelReaches.xyz;
    float scale = GessoOfCascade(gessoLevelScales, within);
    float3 seen = mul(float4(position, 1), gessoLevelToSun);
    float2 inTile = (seen.xy - float2(GessoOfCascade(gessoLevelLefts, within), GessoOfCascade(gessoLevelTops, within))) * scale;
    float2 uv = inTile * gessoLevelTile.xy
              + float2(GessoOfCascade(gessoLevelColumns, within), GessoOfCascade(gessoLevelRows, within));
    float depth = min(seen.z - gessoLevelTile.w / max(scale, 1e-9), 1);

    // Four filtered looks make a tent three texels wide.
    float2 aside = 0.5 * gessoLevelTile.z * gessoLevelTile.xy;
    float lit = gessoLevelShadowMap.SampleCmpLevelZero(gessoLevelComparison, uv + aside, depth)
              + gessoLevelShadowMap.SampleCmpLevelZero(gessoLevelComparison, uv - aside, depth)
              + gessoLevelShadowMap.SampleCmpLevelZero(gessoLevelComparison, uv + float2(aside.x, -aside.y), depth)
              + gessoLevelShadowMap.SampleCmpLevelZero(gessoLevelComparison, uv - float2(aside.x, -aside.y), depth);

    float2 fromMiddle = abs(inTile - 0.5);
    float strength = max(fromMiddle.x, fromMiddle.y) < 0.498 ? saturate(gessoLevelFade.x - gessoLevelFade.y * away) : 0;
    return lerp(1, lit / 4, strength);
}

// As for particles, each has a little body, so that it is not infinitely bright.
float3 GessoLamp(int lamp, float3 position, float3 normal)
{
    float3 toLamp = gessoLevelPlaces[lamp].xyz - position;
    float squared = dot(toLamp, toLamp);
    float share = squared * gessoLevelPlaces[lamp].w;
    float reach = saturate(1 - share * share);
    float nearness = 1 / sqrt(squared + 0.1);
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
        [unroll] for (int more = 4; more < 12; more++)
            light += GessoLamp(more, position, normal);
    return light;
}

// Without the sun's glow.
float3 GessoSky(float3 direction)
{
    float level = 1 - saturate(abs(direction.y));
    float haze = level * level;
    haze *= haze;
    return direction.y > 0 ? lerp(gessoLevelZenith, gessoLevelHorizon, haze)
                           : lerp(gessoLevelGround, gessoLevelHorizon, haze * haze * haze);
}

// The sun's light at the pixel that is being shaded. Other stages get it with no shadow.
float3 GessoSunlight()
{
    float reaches = GessoSunReaches(gessoCameraPosition + GessoLevelOffset());
    return gessoLightColour * (gessoPixelPosition.w > 0 ? reaches : 1);
}

float3 GessoFullSunlight()
{
    return gessoLightColour;
}

// So an effect that does its own lighting has shadows too.
#define gessoLightColour GessoSunlight()

#endif
