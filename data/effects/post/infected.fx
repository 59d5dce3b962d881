// Infected: the picture turns sickly, swims and doubles, and tendrils feel their way in from the edges.
//
// The tendrils were grown beforehand, into a texture that also tells when each part appeared. Slow
// waves move the place where that is read, so they writhe, and most of all at their tips.
#include "lib/post.fxh"

float Reach = 0.82;                     // GUI_SLIDER MIN[0] MAX[1] TIP[How far the tendrils have come at full strength]
float3 SickColour = {0.62, 0.85, 0.15}; // GUI_COLOUR TIP[Of the lights, and of the glow in the tendrils]
float Swim = 0.5;                       // GUI_SLIDER MIN[0] MAX[1] TIP[How far the picture sways]
float DoubleVision = 0.5;               // GUI_SLIDER MIN[0] MAX[1] TIP[How far its two images drift apart]
float Speed = 1;                        // GUI_SLIDER MIN[0] MAX[3] TIP[Of all its movement]
Texture2D Tendrils;                     // GUI_TEXTURE ROLE[data] FILE[stock:textures/post/tendrils.png] TIP[Slope in red and green, thickness in blue, and in alpha the time at which it appears]

// Waves that bend each other, so that no pattern shows.
float2 Sway(float2 place, float time)
{
    return sin(place.yx + time * float2(1.1, 0.8) + 1.5 * sin(0.7 * place - 0.6 * time));
}

float3 SeeDouble(float2 uv, float time, float amount)
{
    float2 apart = GessoPostOffset(0.05 * amount * float2(0.8 + 0.3 * sin(0.7 * time), 0.35 * cos(0.5 * time)));
    float3 colour = GessoPostColour(uv);
    colour = lerp(colour, GessoPostColour(uv + apart), float3(0.45, 0.3, 0.45));
    if (!GessoHasLowQuality())
        colour = lerp(colour, GessoPostColour(uv - 0.7 * apart), float3(0.05, 0.25, 0.05));
    return colour;
}

float4 Sicken(GessoPostPixel pixel) : SV_Target
{
    float strength = gessoPostStrength;
    float time = clamp(Speed, -100, 100) * gessoTime;
    float3 bile = saturate(SickColour);
    float2 place = GessoPostFromMiddle(pixel.UV);
    float2 inside = saturate(6 * min(pixel.UV, 1 - pixel.UV)); // The edges hold still.
    float outwards = smoothstep(0.15, 0.75, length(pixel.UV - 0.5));

    float2 uv = pixel.UV + GessoPostOffset(0.025 * strength * saturate(Swim) * Sway(6 * place, time)) * inside;
    float3 colour = SeeDouble(uv, time, strength * saturate(DoubleVision) * (0.6 + outwards));

    // Lights turn the colour of bile, and shadows that of a bruise.
    float grey = GessoPostLuminance(colour);
    float3 sick = lerp(float3(0.07, 0.01, 0.11), bile, saturate(1.5 * grey - 0.1)) + 0.5 * grey * grey * grey;
    colour = lerp(colour, sick, strength * (0.5 + 0.35 * outwards));
    colour *= 1 - 0.55 * strength * outwards;

    float4 tendrils = Tendrils.Sample(gessoPostSmooth, pixel.UV + 0.012 * Sway(11 * place, 1.3 * time) * inside);
    float age = saturate((strength * (2 - strength) * saturate(Reach) - tendrils.a) / 0.3);
    float flesh = tendrils.b - lerp(0.9, 0.1, age * age); // Young parts show their middles alone, and so taper.
    float cover = saturate(flesh / 0.12) * saturate(10 * age);

    // They are wet, and waves of light run along them towards their tips.
    float2 slope = 2 * tendrils.rg - 1;
    float lit = dot(slope, float2(-0.6, -0.8));
    float glow = pow(saturate(0.5 + 0.5 * sin(28 * tendrils.a - 2.5 * time)), 4) * smoothstep(0.2, 0.9, flesh);
    float3 skin = float3(0.07, 0.04, 0.08) * (1 + 1.5 * lit) + bile * (0.45 * glow + 0.3 * saturate(-lit - 0.3));
    skin += 0.3 * (1 - smoothstep(0.05, 0.25, distance(slope, float2(-0.25, -0.35))));
    return float4(lerp(colour, skin, cover), 1);
}

technique11 Infected
{
    pass Sicken { GESSO_POST_PASS(Sicken()) }
}
