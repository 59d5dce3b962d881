// Injured: colour drains away, and blood closes in from the edges, with veins that throb to a heartbeat.
//
// The veins were grown beforehand, into a texture that also tells when each part appeared. A part
// that has only just appeared shows its thick middle alone, so the veins end in points at any strength.
#include "lib/post.fxh"

float Reach = 0.6;                       // GUI_SLIDER MIN[0] MAX[1] TIP[How far the blood has come at full strength]
float3 BloodColour = {0.55, 0.02, 0.03}; // GUI_COLOUR TIP[Of the edges and the veins]
float Pulse = 84;                        // GUI_SLIDER MIN[0] MAX[200] UNIT[bpm] TIP[Heartbeats a minute]
float Throb = 0.5;                       // GUI_SLIDER MIN[0] MAX[1] TIP[How hard each beat is felt]
float Pallor = 0.75;                     // GUI_SLIDER MIN[0] MAX[1] TIP[How grey the picture turns]
Texture2D Veins;                         // GUI_TEXTURE ROLE[data] FILE[stock:textures/post/veins.png] TIP[Slope in red and green, thickness in blue, and in alpha the time at which it appears]

// A strong beat, a weaker one, and a rest.
float Heartbeat()
{
    float2 since = frac(gessoTime * clamp(Pulse, 0, 1000) / 60 + float2(0.08, -0.2)) / 0.08;
    return dot(since * exp(1 - since), float2(1, 0.5));
}

// Towards the edges the picture is smeared outwards, as in tunnel vision.
float3 Smear(float2 uv, float amount)
{
    float count = 3 - gessoPostQuality;
    float3 sum = 0;
    for (float i = 0; i < count; i++)
        sum += GessoPostColour(lerp(uv, 0.5, amount * (i + 0.5) / count));
    return sum / count;
}

float4 Bleed(GessoPostPixel pixel) : SV_Target
{
    float strength = gessoPostStrength;
    float beat = saturate(Throb) * Heartbeat();
    float front = strength * (2 - strength) * saturate(Reach) * (0.88 + 0.2 * beat); // Quickly at first.

    float4 veins = Veins.Sample(gessoPostSmooth, pixel.UV);
    float age = saturate((front - veins.a) / 0.3);
    float vein = smoothstep(0, 0.3, veins.b - 0.5 * (1 - age)) * saturate(4 * age);
    float gloss = pow(saturate(dot(2 * veins.rg - 1, float2(-0.9, -1.2))), 3);

    // 0 in the corners and 1 in the middle. Waves that bend each other make its outline uneven.
    float2 waves = sin(float2(17, 11) * pixel.UV + 2 * sin(float2(9, 13) * pixel.UV.yx));
    float inwards = (1 - length(pixel.UV - 0.5) * 1.414) * (1 + 0.07 * waves.x * waves.y);
    float blood = smoothstep(0, 0.75, front - inwards + 0.15 * sqrt(strength));

    float3 colour = Smear(pixel.UV, 0.02 * blood * (1 + beat));
    float grey = GessoPostLuminance(colour);
    colour = lerp(colour, grey, strength * saturate(Pallor)) * (1 - 0.35 * strength * (1 - inwards));

    // Thin blood is a red filter, and thick blood nearly black.
    float3 red = saturate(BloodColour);
    colour = lerp(colour, red * (0.2 + 1.5 * grey + 0.25 * beat), 1 - pow(1 - 0.99 * blood, 3));
    colour *= 1 - 0.6 * blood * blood;
    colour = lerp(colour, red * lerp(0.8, 0.22, saturate(veins.b + blood)), 0.9 * vein);
    colour += vein * gloss * (0.3 * red + 0.06);
    return float4(colour, 1);
}

technique11 Injured
{
    pass Bleed { GESSO_POST_PASS(Bleed()) }
}
