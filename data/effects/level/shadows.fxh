// The shadows of a level's sun and lamps.
#ifndef GESSO_LEVEL_SHADOWS_FXH
#define GESSO_LEVEL_SHADOWS_FXH

Texture2D gessoLevelShadowMap : GessoLevel;
Texture2D gessoLampShadowMap : GessoFrame;
Texture2D gessoLandShade : GessoFrame; // Up to which height each place lies in a terrain's shadow.

SamplerComparisonState gessoLevelComparison < GUI_HIDDEN >
{
    Filter = COMPARISON_MIN_MAG_LINEAR_MIP_POINT;
    ComparisonFunc = Less_Equal;
};

SamplerState gessoLandShadeSampler < GUI_HIDDEN >
{
    Filter = MIN_MAG_LINEAR_MIP_POINT;
    AddressU = Clamp;
    AddressV = Clamp;
};

static bool gessoWantsQuickShadows = false; // Set it where their edges would not be seen anyway.

// The share of the texels round `place` that lie beyond `depth`. Four filtered looks, placed as Ignacio Castano does,
// weigh sixteen texels by a smooth bell, in which no steps show.
float GessoFilterShadow(Texture2D map, float2 place, float2 texel, float depth)
{
    if (GessoHasLowQuality() || gessoWantsQuickShadows)
        return map.SampleCmpLevelZero(gessoLevelComparison, place * texel, depth);
    float2 corner = floor(place + 0.5);
    float2 share = place + 0.5 - corner;
    float2 weight = 0.25 + 0.5 * share; // Of the further two.
    float2 near = (corner - 1.5 + (2 - share) / (3 - 2 * share)) * texel;
    float2 far = (corner + 0.5 + share / (1 + 2 * share)) * texel;
    return lerp(lerp(map.SampleCmpLevelZero(gessoLevelComparison, near, depth),
                     map.SampleCmpLevelZero(gessoLevelComparison, float2(far.x, near.y), depth), weight.x),
                lerp(map.SampleCmpLevelZero(gessoLevelComparison, float2(near.x, far.y), depth),
                     map.SampleCmpLevelZero(gessoLevelComparison, far, depth), weight.x), weight.y);
}

// Whether this pixel is among that share of all, which are spread evenly. It can then read one map in place of a blend.
bool GessoDither(float share)
{
    return frac(dot(gessoPixelPosition.xy, float2(0.754878, 0.56984))) < share;
}

// How far a terrain's true surface lies above the triangle that is drawn for it.
static float gessoLandLift = 0;

// 0 in the shadow of a terrain, and 1 above it. There are two maps, side by side: one of all terrains, and a finer one
// round the eye. Distant ground is drawn less exactly, so there a shadow starts lower and fades more slowly.
float GessoSunClearsLand(float3 position)
{
    if (!GessoHasLandShade())
        return 1;
    float4 whole = gessoLandShadeLayout[0];
    float4 near = gessoLandShadeLayout[1];
    float4 eye = gessoLandShadeLayout[2];
    float4 texels = (position.xzxz - float4(whole.xy, near.xy)) * float4(whole.zz, near.zz);
    float4 within = clamp(texels, 0, 512);
    float4 uv = (within + float4(0.5, 0.5, 513.5, 0.5)) * (1 / float4(1026, 513, 1026, 513));
    float2 aside = abs(position.xz - eye.xy);
    float away = max(aside.x, aside.y);
    float nearness = saturate((eye.w - away * near.z) / 64);
    if (GessoHasLowQuality()) {
        nearness = GessoDither(nearness) ? 1 : 0;
        uv = nearness > 0 ? uv.zwzw : uv.xyxy;
    }
    float2 tops = gessoLandShade.SampleLevel(gessoLandShadeSampler, uv.xy, 0).x;
    if (!GessoHasLowQuality())
        tops.y = gessoLandShade.SampleLevel(gessoLandShadeSampler, uv.zw, 0).x;

    float slack = 0.001 * max(away, eye.z);
    float2 lit = smoothstep(-1, 0, (position.y + gessoLandLift + slack - tops) / (float2(whole.w, near.w) + 2 * slack));
    float2 outside = abs(texels.xy - within.xy);
    lit.x = lerp(lit.x, 1, saturate(max(outside.x, outside.y) / 48));
    return lerp(lit.x, lit.y, nearness);
}

// 0 in shadow, and 1 in the sun.
float GessoSunReaches(float3 position)
{
    float clear = GessoSunClearsLand(position);
    if (GessoHasNoSunShadows())
        return clear;
    float away = distance(position, gessoCameraPosition);
    float3 beyond = step(gessoLevelReaches.xyz, away);
    float4 chosen = float4(1, beyond) - float4(beyond, 0);
    float scale = dot(gessoLevelScales, chosen);
    float3 seen = mul(float4(position, 1), gessoLevelToSun);
    float2 uv = seen.xy * scale + float2(dot(gessoLevelLefts, chosen), dot(gessoLevelTops, chosen));
    float depth = min(seen.z - gessoLevelTexel.z / max(scale, 1e-9), 1);
    float2 texel = max(2 * gessoLevelTexel.xy, 1e-9);
    float lit = GessoFilterShadow(gessoLevelShadowMap, uv / texel, texel, depth);
    return clear * lerp(1, lit, saturate(4 - 4 * gessoLevelFade * away));
}

// 0 in a lamp's shadow, and 1 in its light. `toLamp` leads all the way from the surface to it.
// The renderer gives each lamp that has shadows a slot, from 1; the others have 0.
float GessoLampReaches(int slot, float3 toLamp)
{
    if (!GessoHasLampShadows())
        return 1;
    float4 outlook = gessoLampOutlooks[min(max(slot - 1, 0), GESSO_MOST_SHADOWED_LAMPS - 1)];
    float zoom = outlook.w > 0 ? outlook.w : 1;
    float halfSide = outlook.w > 0 ? 512 : 256;

    // The way to the lamp along its own back, right and up. The last two follow from the first.
    float turn = outlook.z >= 0 ? 1 : -1;
    float along = dot(toLamp, outlook.xyz);
    float2 aside = toLamp.xy - outlook.xy * ((toLamp.z + turn * along) / (turn + outlook.z));
    float3 seen = float3(along, zoom * aside.x, zoom * turn * aside.y);

    // The longest of the three chooses a face of the cube. A spot has only the first, which is twice as large.
    float3 size = abs(seen);
    float face = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    seen = face == 0 ? seen : face == 1 ? seen.yzx : seen.zxy;
    float nearness = 1 / max(abs(seen.x), 1e-6);
    float2 across = float2(seen.x < 0 ? seen.y : -seen.y, seen.z) * nearness;
    float row = floor((slot - 0.5) / gessoLampShadowLayout.z);
    float2 corner = float2(3 * (slot - 1 - row * gessoLampShadowLayout.z) + face, 2 * row + (seen.x < 0 ? 1 : 0));
    float2 place = 512 * corner + halfSide + (halfSide - 4) * across + gessoLampShadowShift;

    // The surface is taken to be a texel nearer, so that it does not shade itself.
    float depth = 1 - 0.05 * nearness * (1.0005 + 1 / (halfSide * zoom));
    float lit = GessoFilterShadow(gessoLampShadowMap, place, gessoLampShadowLayout.xy, depth);
    return slot > 0 ? lit : 1;
}

#endif
