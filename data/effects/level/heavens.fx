// The sky of a level that has a `sky` entity: a triangle for each side of the horizon, behind all else. The air's own
// colour is one look into the table of atmosphere.fxh. The sun, or the moon and stars, and the clouds are laid over
// that. A software driver runs both sides of every `if`, so what is not needed is left out by passes and techniques.
#include "gesso.fxh"
#include "atmosphere.fxh"
#include "../model/states.fxh"

cbuffer cbHeavens
{
    float3 gessoToSun : GessoFrame;
    float3 gessoSunDisc : GessoFrame; // Its colour, once the air has reddened it.
    float3 gessoToMoon : GessoFrame;
    float3 gessoMoonDisc : GessoFrame;
    float3 gessoStarsRight : GessoFrame; // Two axes that turn with the sky.
    float3 gessoStarsUp : GessoFrame;
    float gessoStarlight : GessoFrame;
    float3 gessoClouds : GessoFrame; // How far they have drifted in their map, and how much they cover.
    float3 gessoToCloudLight : GessoFrame;
    float3 gessoCloudLight : GessoFrame;
    float3 gessoCloudShade : GessoFrame;
    float3 gessoPlain : GessoFrame;
    float gessoPixelAngle : GessoFrame;
};

Texture2D gessoCloudMap : GessoFrame; // A thickness, and its slopes.

SamplerState Repeating < GUI_HIDDEN >
{
    Filter = MIN_MAG_LINEAR_MIP_POINT;
    AddressU = Wrap;
    AddressV = Wrap;
};

static const float3 Paper = {0.034, 0.037, 0.043}; // What an orthographic view has in its place.
static const float SunRadius = 0.014;              // Radians. Both are larger than life, as they are remembered.
static const float MoonRadius = 0.02;

struct Sight
{
    float4 Position : SV_Position;
    float3 Ray : TEXCOORD0;
};

// The horizon is a line across the picture, and the triangle stands on it. `side` is 1 for above, and -1 for below.
Sight VS(float3 corner : POSITION, uniform float side)
{
    float2 rise = float2(gessoLevelUnproject[0].y, gessoLevelUnproject[1].y + 1e-12);
    float2 up = normalize(rise);
    float horizon = clamp(-gessoLevelUnproject[3].y / length(rise), -2, 2) + (side < 0 ? 0.005 : 0);
    float2 place = up * horizon + 8 * (corner.y > 0 ? side * up : sign(corner.x) * float2(up.y, -up.x));
    Sight sight = {float4(place, 1, 1), mul(float4(place, 0, 1), gessoLevelUnproject).xyz};
    return sight;
}

float3 Hash(float3 cell)
{
    cell = frac(cell * float3(0.1031, 0.1030, 0.0973));
    cell += dot(cell, cell.yxz + 33.33);
    return frac((cell.xxy + cell.yxx) * cell.zyx);
}

// Space is cut into cells, and each that the sphere of the sky passes through may hold a star. Most are faint, and
// they crowd along one great circle, as the Milky Way.
float3 Stars(float3 ray)
{
    const float cells = 64;
    float3 place = cells * mul(float3x3(gessoStarsRight, gessoStarsUp, cross(gessoStarsRight, gessoStarsUp)), ray);
    float3 cell = floor(place);
    float3 random = Hash(cell + 100);
    float3 star = cell + 0.25 + 0.5 * random;
    float shrink = cells * rsqrt(dot(star, star));
    float3 miss = place - star * shrink;
    float width = clamp(cells * gessoPixelAngle, 0.03, 0.15);
    float spot = saturate(1 - dot(miss, miss) / (1.2 * width * width)) * step(abs(shrink - 1), 0.25 / cells);
    float across = dot(place, float3(0.75, 0.45, 0.48) / cells);
    float band = 1 / (1 + 40 * across * across);
    float rank = frac(37 * random.x + 11 * random.y);
    float brightness = (0.0025 + 0.006 * band) / (rank * rank + 0.004);
    float3 tint = lerp(float3(1, 0.82, 0.65), float3(0.7, 0.85, 1.1), random.z);
    return tint * (spot * spot * brightness) + float3(0.005, 0.0055, 0.008) * (band * band);
}

// A disc with dark seas, and a halo.
float3 Moon(float3 ray)
{
    float3 offset = (ray - gessoToMoon) / MoonRadius;
    float2 face = {dot(offset, gessoStarsRight), dot(offset, gessoStarsUp)};
    float4 x = face.x - float4(-0.42, 0.12, 0.42, -0.2);
    float4 y = face.y - float4(0.25, 0.42, 0.08, -0.3);
    float4 seas = saturate(1 - (x * x + y * y) * float4(5, 11, 12, 14));
    float cover = saturate((1 - length(offset)) * MoonRadius / gessoPixelAngle + 0.5);
    float3 halo = float3(0.2, 0.25, 0.33) * (gessoStarlight / (dot(offset, offset) + 3.5));
    return gessoMoonDisc * (cover * (0.85 - 0.45 * saturate(dot(seas, seas))) + halo);
}

// It takes the place of the air, whose light would pale its red.
float3 Sun(float3 ray, float3 air)
{
    float squared = dot(ray - gessoToSun, ray - gessoToSun);
    float disc = saturate((SunRadius * SunRadius - squared) / (2 * SunRadius * (gessoPixelAngle + 0.001)) + 0.5);
    float glow = saturate(0.25 + 8 * gessoToSun.y) * 0.0003 / (squared + 0.0005);
    float3 glare = float3(0.6, 0.65, 0.35) * (gessoSunDisc.r * saturate(60 * gessoToSun.y - 2.1)); // Until it sets.
    return (gessoSunDisc + glare) * (disc + 0.2 * glow) - air * (disc * saturate(gessoSunDisc.r));
}

// A sheet that curves down to the horizon. A cloud is lit where little of it lies between there and the light, which
// its slope tells, and its thin edges shine when the light is behind them. Alpha is how much it hides.
float4 Clouds(float3 ray)
{
    float2 place = ray.xz * (0.17 / (ray.y + 0.13)) + gessoClouds.xy;
    float3 large = gessoCloudMap.SampleLevel(Repeating, place, 0).rgb - 0.5;
    float3 small = gessoCloudMap.SampleLevel(Repeating, 5 * place + 0.02 * large.yz, 0).rgb - 0.5;
    float3 shape = large + small * float3(0.27, 0.25, 0.25) * saturate(6 * ray.y + 0.2);
    float wisps = gessoCloudMap.SampleLevel(Repeating, 19 * place + 0.02 * small.yz, 0).r - 0.5;
    if (!GessoHasLowQuality())
        shape.x += 0.21 * wisps * ray.y;
    float thickness = shape.x + 0.75 * gessoClouds.z - 0.36;
    float cover = smoothstep(0, 0.14, thickness) * saturate(20 * gessoClouds.z);

    float2 towards = gessoToCloudLight.xz - 0.8 * ray.xz;
    float between = max(thickness + 0.4 * dot(shape.yz, towards), 0);
    float lit = 1 / (1 + between * (2.5 + 26 * between));
    float behind = 0.06 / (1.05 - dot(ray, gessoToCloudLight));
    float3 colour = gessoCloudShade * (1.15 - saturate(0.7 * thickness))
                  + gessoCloudLight * (lit * (0.85 + 0.6 * behind * lit));
    float near = saturate(ray.y * 7);
    return float4(colour, cover * near * (2 - near));
}

// A fine, even pattern hides the bands of a slow gradient. It is about one step of eight bits strong.
float4 Finish(float3 sky, float2 pixel)
{
    float pattern = frac(dot(floor(pixel), float2(0.7548777, 0.5698403))) - 0.5;
    return float4(gessoLevelIsFlat ? Paper : sky + pattern * (0.0006 + 0.012 * sky), 1);
}

float4 Above(Sight sight, uniform bool isNight) : SV_Target
{
    float3 ray = normalize(sight.Ray);
    float3 air = GessoReadAir(ray.xz, ray.y);
    float3 sky = air + (isNight ? Moon(ray) + Stars(ray) * (gessoStarlight * saturate(5 * ray.y)) : Sun(ray, air));
    float4 clouds = Clouds(ray);
    sky = lerp(sky, lerp(air, clouds.rgb, saturate(0.5 + 1.6 * ray.y)), clouds.a);
    if (GessoHasMist())
    {
        float depth = gessoAirThickness.z * gessoAirAtEye.z / (-0.693147 * gessoAirThinning.z * max(ray.y, 1e-6));
        sky = lerp(GessoHazeAlong(ray), sky, exp2(depth));
    }
    return Finish(sky, sight.Position.xy);
}

// A plain lies far enough beneath to melt into the horizon.
float4 Below(Sight sight) : SV_Target
{
    float3 ray = normalize(sight.Ray);
    float metres = (max(gessoCameraPosition.y, 0) + 500) / max(-ray.y, 1e-6);
    float3 clearness = GessoClearness(metres, 0) * saturate(-20 * ray.y);
    return Finish(gessoPlain * clearness.g + GessoReadAir(ray.xz, ray.y) * (1 - clearness), sight.Position.xy);
}

#define HALF(side, pixel) pass { DRAW(VS(side), pixel, BothSides) SetDepthStencilState(TestOnly, 0); }

technique10 Day { HALF(-1, Below()) HALF(1, Above(false)) }
technique10 Night { HALF(-1, Below()) HALF(1, Above(true)) }
