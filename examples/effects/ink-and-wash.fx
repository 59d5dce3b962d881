// A post effect that turns the picture into a pen drawing, washed with watercolour.
// The pen follows the scene's depth, so it finds every outline and crease whatever their colours.
// As the strength grows, the drawing spreads from the viewer into the distance.

#include "lib/post.fxh"

float3 Ink = {0.16, 0.11, 0.16};   // GUI_COLOUR GROUP[Pen] TIP[The colour of the lines]
float Width = 1.4;                 // GUI_SLIDER MIN[0] MAX[4] GROUP[Pen] TIP[In thousandths of the picture's height]
float Tremble = 0.5;               // GUI_SLIDER MIN[0] MAX[2] GROUP[Pen] TIP[How unsteady the hand is]
float3 Paper = {0.98, 0.95, 0.87}; // GUI_COLOUR GROUP[Wash] TIP[It shows through every colour]
float Water = 0.4;                 // GUI_SLIDER MIN[0] MAX[1] GROUP[Wash] TIP[More water gives paler colours]
float Margin = 0.05;               // GUI_SLIDER MIN[0] MAX[0.3] GROUP[Wash] TIP[Bare paper round the picture]

float Hash(float2 cell)
{
    float3 spread = frac(cell.xyx * float3(0.1031, 0.1030, 0.0973));
    spread += dot(spread, spread.yzx + 33.33);
    return frac((spread.x + spread.y) * spread.z);
}

// From -0.5 to 0.5.
float Noise(float2 place)
{
    float2 cell = floor(place);
    float2 blend = smoothstep(0, 1, place - cell);
    return lerp(lerp(Hash(cell), Hash(cell + float2(1, 0)), blend.x),
                lerp(Hash(cell + float2(0, 1)), Hash(cell + 1), blend.x), blend.y) - 0.5;
}

// Across a flat surface, one over the distance changes evenly. So wherever the middle of three differs from the mean of
// its neighbours, there is a crease or an outline.
float Bend(float2 uv, float2 stride, float nearness)
{
    float around = 1 / GessoPostDistance(uv - stride) + 1 / GessoPostDistance(uv + stride);
    return abs(around - 2 * nearness) / nearness;
}

float4 Paint(GessoPostPixel pixel) : SV_Target
{
    float2 place = GessoPostFromMiddle(pixel.UV);
    float blot = Noise(7 * place) + 0.5 * Noise(19 * place);
    float2 wobble = float2(Noise(45 * place), Noise(45 * place + 17));
    float grain = Noise(330 * place);

    // The three must lie whole pixels apart, or a flat floor would seem bent.
    float pixels = Width * gessoViewportSize.y / 1000;
    float2 stride = max(round(pixels), 1) * gessoViewportSize.zw;
    float2 uv = pixel.UV + GessoPostOffset(0.004 * Tremble * wobble);
    uv = (floor(uv * gessoViewportSize.xy) + 0.5) * gessoViewportSize.zw;
    float metres = GessoPostDistance(uv);
    float bend = Bend(uv, float2(stride.x, 0), 1 / metres) + Bend(uv, float2(0, stride.y), 1 / metres);
    float pen = smoothstep(0.5, 1.4, bend / stride.y) * saturate(pixels) * saturate(0.9 + 0.6 * wobble.x);

    // The wash strays over the lines, pools here and there, and sinks into the paper's grain.
    float3 colour = GessoPostColour(pixel.UV + GessoPostOffset(0.008 * Tremble * wobble.yx));
    colour = saturate(lerp(GessoPostLuminance(colour), colour, 1.45));
    float pigment = lerp(1.1, 0.3, Water) * (1 + 0.4 * blot + 0.22 * grain);
    float2 inset = (0.5 - abs(pixel.UV - 0.5)) / GessoPostOffset(1);
    float edge = min(inset.x, inset.y) - Margin * (1 + 0.9 * blot + 0.2 * wobble.y);
    pigment *= smoothstep(0, 0.004, edge) * (1 + 0.45 * exp(-90 * abs(edge)));
    float3 painted = Paper * pow(max(colour, 0.02), max(pigment, 0)) * (1 + 0.03 * grain);
    painted = lerp(painted, Ink, pen * smoothstep(-0.5, -0.1, edge / max(Margin, 0.01)));

    float depthShare = metres / (metres + 12) + 0.1 * blot;
    float reached = smoothstep(0, 0.2, 1.4 * gessoPostStrength - 0.1 - depthShare);
    return float4(lerp(GessoPostColour(pixel.UV), painted, reached), 1);
}

technique11 Main { pass Paint { GESSO_POST_PASS(Paint()) } }
