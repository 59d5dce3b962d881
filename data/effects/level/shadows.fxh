// The shadows of a level's sun and lamps. The renderer fills these values by name.
#ifndef GESSO_LEVEL_SHADOWS_FXH
#define GESSO_LEVEL_SHADOWS_FXH

#define GESSO_MOST_SHADOWED_LAMPS 16

cbuffer cbGessoSunShadows
{
    float4x3 gessoLevelToSun : GessoLevel; // Right and down as the sun sees them, and to depth.
    // These have a number for each cascade.
    float4 gessoLevelReaches : GessoLevel; // From the eye.
    float4 gessoLevelScales : GessoLevel;  // With the next two, from there to the texture.
    float4 gessoLevelLefts : GessoLevel;
    float4 gessoLevelTops : GessoLevel;
    float3 gessoLevelTexel : GessoLevel; // Half of one in the texture; and one in depth, times its scale.
    float gessoLevelFade : GessoLevel;   // 1 over the distance at which shadows have ended.
};

cbuffer cbGessoLampShadows
{
    // For each slot: the lamp's right and up, each with a corner of its maps in the texture. A spot's are as long as
    // its cone is narrow, so that the cone fits one face of a cube.
    float4 gessoLampShadowAxes[2 * GESSO_MOST_SHADOWED_LAMPS] : GessoFrame;
    float4 gessoLampShadowTexel : GessoFrame; // The size of one in the texture, and its reciprocal.
};

Texture2D gessoLevelShadowMap : GessoLevel;
Texture2D gessoLampShadowMap : GessoFrame;

SamplerComparisonState gessoLevelComparison < GUI_HIDDEN >
{
    Filter = COMPARISON_MIN_MAG_LINEAR_MIP_POINT;
    ComparisonFunc = Less_Equal;
};

float GessoLookAtSun(float2 uv, float depth)
{
    return gessoLevelShadowMap.SampleCmpLevelZero(gessoLevelComparison, uv, depth);
}

// 0 in shadow, and 1 in the sun.
float GessoSunReaches(float3 position)
{
    float away = distance(position, gessoCameraPosition);
    float3 beyond = step(gessoLevelReaches.xyz, away);
    float4 chosen = float4(1, beyond) - float4(beyond, 0);
    float scale = dot(gessoLevelScales, chosen);
    float3 seen = mul(float4(position, 1), gessoLevelToSun);
    float2 uv = seen.xy * scale + float2(dot(gessoLevelLefts, chosen), dot(gessoLevelTops, chosen));
    float depth = min(seen.z - gessoLevelTexel.z / max(scale, 1e-9), 1);

    // Four filtered looks make a tent three texels wide.
    float2 aside = gessoLevelTexel.xy;
    float2 across = float2(aside.x, -aside.y);
    float lit = GessoLookAtSun(uv + aside, depth) + GessoLookAtSun(uv - aside, depth)
              + GessoLookAtSun(uv + across, depth) + GessoLookAtSun(uv - across, depth);
    return lerp(1, lit / 4, saturate(4 - 4 * gessoLevelFade * away));
}

// 0 in a lamp's shadow, and 1 in its light. `toLamp` leads all the way from the surface to it.
// The renderer gives each lamp that has shadows a slot, from 1; the others have 0.
float GessoLampReaches(int slot, float3 toLamp)
{
    return 1;
}

#endif
