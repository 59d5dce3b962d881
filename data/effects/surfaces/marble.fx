// Solid marble, after Ken Perlin's "An Image Synthesizer" (1985): flat layers of mineral, folded by
// noise. The pattern fills space, so it needs no UVs, has no seams and runs round corners.
#include "lib/noise.fxh"
#include "lib/solid.fxh"

cbuffer cbMaterial
{
    float3 StoneColour = {0.7, 0.68, 0.64};  // GUI_COLOUR LABEL[Stone] GROUP[Colours] TIP[Between the veins]
    float3 CloudColour = {0.21, 0.22, 0.25}; // GUI_COLOUR LABEL[Clouding] GROUP[Colours] TIP[What has seeped out of the veins]
    float3 VeinColour = {0.06, 0.045, 0.03}; // GUI_COLOUR LABEL[Veins] GROUP[Colours] TIP[Their cores, and the fine cracks]
    float Size = 0.8;       // GUI_SLIDER MIN[0.1] MAX[4] UNIT[m] GROUP[Pattern] TIP[From one large vein to the next]
    float Folding = 1;      // GUI_SLIDER MIN[0] MAX[3] GROUP[Pattern] TIP[0 leaves the veins straight]
    float VeinWidth = 0.05; // GUI_SLIDER MIN[0] MAX[0.15] GROUP[Pattern] TIP[As a share of the size]
    int Fit = 0;            // GUI_CHOICE OPTIONS[Outside levels|Always|Never] LABEL[Fit to mesh] GROUP[Pattern] TIP[Scales the pattern to a mesh under 1 m or over 4 m long]
    float Roughness = 0.12; // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[0 is polished and 1 is sawn]
};

// A line wherever `layer` is a whole number. One that is thinner than a pixel is drawn a pixel wide
// and as much fainter, so it does not break up.
float Vein(float layer, float width)
{
    float drawn = min(width + fwidth(layer) + 1e-6, 0.5);
    float within = saturate(1 - abs(frac(layer + 0.5) - 0.5) / drawn);
    return within * within * width / drawn;
}

float4 PS(GessoPixel pixel, float3 place : REST_POSITION) : SV_Target
{
    place = GessoFitPlace(place, Fit) / max(Size, 1e-4);
    float blur = GessoNoiseBlur(place);
    int octaves = GessoHasLowQuality() ? 4 : 6;
    float fold = GessoFractal(place * 0.9 + 3.7, octaves, blur * 0.9) * Folding;
    float crumple = GessoTurbulence(place * 1.3, octaves, blur * 1.3) * Folding;
    float mottle = GessoQuickFractal(place * 9 + fold * 8, octaves - 1, blur * 9);

    // Veins swell and die away along their length. Fine ones run beside them, and cross at a slant.
    float swell = smoothstep(-0.5, 0.6, GessoPerlin(place * 1.4 + 11.5));
    float layer = dot(place, float3(0.85, 0.9, -0.45)) + 1.1 * fold;
    float veins = Vein(layer + 0.04 * mottle, VeinWidth * (0.3 + 2.2 * swell * swell)) * (0.9 + 1.2 * mottle);
    float cracks = Vein(3 * layer + 1.7 * crumple, VeinWidth) * swell
                 + Vein(dot(place, float3(0.3, 2.4, 0.9)) + 1.1 * crumple - fold, VeinWidth * 0.5) * (1 - swell);
    cracks *= saturate(0.55 + 1.5 * mottle);
    float clouding = Vein(layer + 0.06, 0.45) * (0.25 + 0.7 * swell) * (1 + 1.8 * mottle) + 0.1 + 0.3 * mottle;

    GessoSurface surface = (GessoSurface)0;
    surface.Colour = lerp(StoneColour, CloudColour, saturate(clouding));
    surface.Colour = lerp(surface.Colour, VeinColour, saturate(veins + 0.65 * cracks)) * pixel.Colour.rgb;
    surface.Normal = GessoNormal(pixel);
    surface.Roughness = Roughness;
    surface.Occlusion = 1;
    return float4(GessoShadeDeferrable(surface, GessoToCamera(pixel)), 1);
}

technique11 Marble
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoSolidVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
