// Marbling: stripes of ink, combed by waves. Best on the full-screen quad. Press play.
#include "gesso.fxh"

cbuffer cbMaterial
{
    float3 Deep = {0.004, 0.015, 0.07}; // GUI_COLOUR GROUP[Inks] TIP[The darkest ink]
    float3 Middle = {0.01, 0.33, 0.42}; // GUI_COLOUR GROUP[Inks] TIP[The ink between]
    float3 Pale = {0.9, 0.82, 0.68};    // GUI_COLOUR GROUP[Inks] TIP[The lightest ink]
    float3 Vein = {1.2, 0.55, 0.1};     // GUI_COLOUR GROUP[Inks] TIP[Thin lines of gold]
    float Scale = 4;    // GUI_SLIDER MIN[1] MAX[16] GROUP[Flow] TIP[Higher shows more of the pattern]
    float Swirl = 0.7;  // GUI_SLIDER MIN[0] MAX[1.5] GROUP[Flow] TIP[0 leaves straight stripes]
    int Combs = 6;      // GUI_SLIDER MIN[1] MAX[12] GROUP[Flow] TIP[Each adds finer waves]
    float Speed = 0.15; // GUI_SLIDER MIN[0] MAX[1] GROUP[Flow] TIP[How fast the ink drifts]
};

float4 PS(GessoPixel pixel) : SV_Target
{
    // The quad stretches with the picture; this keeps the pattern square.
    float2 place = (pixel.UV - 0.5) * Scale;
    place.x *= gessoViewportSize.x * gessoViewportSize.w;

    float size = 1;
    for (int comb = 0; comb < Combs; comb++)
    {
        place.x += Swirl * size * sin(place.y * 1.6 / size + gessoTime * Speed + comb);
        place = float2(0.6 * place.x + 0.8 * place.y, 0.6 * place.y - 0.8 * place.x);
        size *= 0.7;
    }

    float ink = 0.5 + 0.4 * sin(place.x * 2.2) + 0.1 * sin(place.x * 9.1);
    float3 colour = lerp(Deep, Middle, smoothstep(0.15, 0.7, ink));
    colour = lerp(colour, Pale, smoothstep(0.72, 0.98, ink));
    colour *= 0.88 + 0.12 * sin(place.x * 55) * saturate(1 - 20 * fwidth(place.x));

    float vein = saturate((0.018 - abs(ink - 0.3)) / max(fwidth(ink), 1e-5) + 0.5);
    return float4(lerp(colour, Vein, vein), 1);
}

technique11 Marbling
{
    pass Ink
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
