// Freezing: ferns of ice creep in from the edges as the strength rises, and the picture turns cold.
//
// The ferns were grown beforehand, into a texture that also tells when each part appeared. So one
// comparison with the strength grows them again. Behind them the glass mists over.
#include "lib/post.fxh"

float Reach = 0.6;                 // GUI_SLIDER MIN[0] MAX[1] TIP[How far the ice has grown at full strength]
float3 IceColour = {0.8, 0.92, 1}; // GUI_COLOUR TIP[Of the crystals and the mist]
float Refraction = 0.5;            // GUI_SLIDER MIN[0] MAX[1] TIP[How far the crystals bend the picture]
float Mist = 0.6;                  // GUI_SLIDER MIN[0] MAX[1] TIP[How milky the glass is between them]
float Chill = 0.7;                 // GUI_SLIDER MIN[0] MAX[1] TIP[How pale and blue the whole picture turns]
Texture2D Crystals;                // GUI_TEXTURE ROLE[data] FILE[stock:textures/post/frost.png] TIP[Slope in red and green, thickness in blue, and in alpha the time at which it freezes]

Texture2D Blurred : RENDERCOLORTARGET < float2 ViewportRatio = {0.125, 0.125}; >;

// Over a disc, along the spiral of a sunflower's seeds.
float4 Blur(GessoPostPixel pixel) : SV_Target
{
    float count = 32 / exp2(gessoPostQuality);
    float3 sum = 0;
    for (float i = 0; i < count; i++)
    {
        float2 way = float2(cos(2.39996 * i), sin(2.39996 * i)) * sqrt((i + 0.5) / count);
        sum += GessoPostColour(pixel.UV + GessoPostOffset(0.025 * way));
    }
    return float4(sum / count, 1);
}

float4 Freeze(GessoPostPixel pixel) : SV_Target
{
    float strength = gessoPostStrength;
    float4 crystal = Crystals.Sample(gessoPostSmooth, pixel.UV);
    float age = strength * (2 - strength) * saturate(Reach) - crystal.a; // Quickly at first.
    float grown = saturate(age / 0.06);
    float2 slope = grown * (2 * crystal.rg - 1);
    float ice = grown * crystal.b;
    float mist = smoothstep(0, 0.42, age);

    float2 uv = pixel.UV + GessoPostOffset(0.08 * saturate(Refraction) * slope);
    float3 behind = Blurred.SampleLevel(gessoPostSmooth, uv, 0).rgb;
    float3 colour = lerp(GessoPostColour(uv), behind, smoothstep(0, 0.25, age));
    float3 chilled = lerp(colour, GessoPostLuminance(colour), 0.6) * float3(0.8, 0.98, 1.2);
    colour = lerp(colour, chilled, strength * saturate(Chill));

    // Ice has no light of its own: it scatters what is behind it, and glints where it leans to the upper left.
    float3 scattered = saturate(IceColour) * (0.7 + 0.5 * GessoPostLuminance(behind));
    float lean = dot(slope, float2(-0.6, -0.8));
    colour = lerp(colour, scattered * float3(0.5, 0.68, 0.85), saturate(Mist) * mist);
    colour = lerp(colour, scattered, saturate(ice * (0.8 + 0.4 * mist + 1.2 * lean)));
    colour += 0.35 * lean + 1.5 * pow(saturate(1.4 * lean), 4);
    return float4(saturate(colour), 1);
}

technique11 Frost
{
    pass Blur   < string Script = "RenderColorTarget0=Blurred;"; > { GESSO_POST_PASS(Blur()) }
    pass Freeze < string Script = "RenderColorTarget0=;"; >        { GESSO_POST_PASS(Freeze()) }
}
