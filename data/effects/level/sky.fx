// A level's sky: one triangle that covers the picture, behind all else.
#include "gesso.fxh"
#include "../model/states.fxh"

static const float3 Paper = {0.034, 0.037, 0.043}; // What an orthographic view has in its place.

float4 VS(float3 position : POSITION) : SV_Position
{
    return float4(position.xy, 1, 1);
}

// Much like a sine with a period of 1, and far cheaper.
float2 Wave(float2 phase)
{
    float2 rise = abs(2 * frac(phase) - 1);
    return rise * rise * (6 - 4 * rise) - 1;
}

float4 PS(float4 pixel : SV_Position) : SV_Target
{
    float2 place = 2 * pixel.xy * gessoViewportSize.zw - 1;
    float3 ray = normalize(mul(float4(place.x, -place.y, 0, 1), gessoLevelUnproject).xyz);
    if (GessoHasLevelEnvironment())
        return float4(gessoLevelIsFlat ? Paper : GessoSky(ray), 1);
    float away = 1 - dot(ray, gessoToLight);
    float glow = 0.012 / (away + 0.06) + 0.0006 / (away + 0.001) + 8 * saturate((0.00025 - away) * 20000);
    float3 sky = GessoSky(ray) + GessoFullSunlight() * (0.7 * glow * saturate(1 + 12 * ray.y));

    // Thin clouds, from waves that bend one another.
    float2 above = ray.xz * (1.6 / (abs(ray.y) + 0.12));
    float2 bent = above + 0.9 * Wave(0.37 * above.yx + 0.2);
    float2 large = Wave(float2(0.11, 0.23) * bent);
    float2 small = Wave(0.83 * bent.yx + 0.5 * large);
    float cloud = saturate(0.8 * large.x * large.y + 0.14 * (small.x + small.y) - 0.1) * saturate(7 * ray.y - 0.3);
    sky = lerp(sky, 0.6 * gessoLevelHorizon + 0.35 * gessoLevelHorizon.r * GessoFullSunlight() + 0.25 * sky, cloud * cloud * (3 - 2 * cloud));

    // A fine, even pattern hides the bands of a slow gradient.
    float pattern = frac(dot(floor(pixel.xy), float2(0.7548777, 0.5698403)));
    return float4(gessoLevelIsFlat ? Paper : sky * (0.992 + 0.016 * pattern), 1);
}

DepthStencilState Furthest { DepthWriteMask = Zero; DepthFunc = Less_Equal; };

technique10 Sky { pass { DRAW(VS(), PS(), BothSides) SetDepthStencilState(Furthest, 0); } }
