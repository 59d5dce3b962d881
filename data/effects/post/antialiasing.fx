// Antialiasing: it smooths the stairs along edges, from the finished picture alone.
//
// At an edge, a pixel walks both ways along its stair to find the ends. Where it lies between them
// tells where the true edge crosses it, and so how much of its neighbour's colour it should have.
// The idea is that of Timothy Lottes's FXAA, 2009.
#include "lib/post.fxh"

float Threshold = 0.1; // GUI_SLIDER MIN[0.03] MAX[0.4] TIP[Edges with less contrast are left alone]
float Softness = 0.4;  // GUI_SLIDER MIN[0] MAX[1] TIP[Calms lone pixels and thin lines, and blurs textures a little]
float Wipe = 0;        // GUI_SLIDER MIN[0] MAX[1] TIP[Leaves this much of the picture alone, from the left, to compare]

float Brightness(float3 colour)
{
    return dot(colour, float3(0.3, 0.55, 0.15));
}

float Beside(float2 uv, float x, float y)
{
    return Brightness(gessoSceneColour.SampleLevel(gessoPostSharp, uv + float2(x, y) * gessoViewportSize.zw, 0).rgb);
}

// How much of this pixel belongs to the one `across` from it, which is brighter by `rise`.
float FindShare(float2 uv, float2 across, float own, float rise)
{
    // A read on the line between two rows is their mean, which stays the same until the stair ends.
    float2 along = across.yx * gessoViewportSize.zw;
    float2 start = uv + across / 2 * gessoViewportSize.zw;
    float2 ends = 0, changes = 0;
    float2 goesOn = 1;
    int steps = 12 - 4 * gessoPostQuality;
    for (int i = 0; i < steps && rise != 0 && any(goesOn); i++)
    {
        ends += goesOn * (1 + floor(i * (1 + gessoPostQuality) / 4)); // In longer strides, the further it is.
        float2 means = float2(Brightness(GessoPostColour(start - ends.x * along)),
                              Brightness(GessoPostColour(start + ends.y * along)));
        changes = lerp(changes, (means - own) / rise - 0.5, goesOn);
        goesOn *= abs(changes) < 0.25;
    }

    // The edge cuts into this row only if the neighbour's colour takes over at the nearer end.
    float change = ends.x < ends.y ? changes.x : changes.y;
    return change >= 0.25 ? 0.5 - (min(ends.x, ends.y) - 0.5) / (ends.x + ends.y - 1) : 0;
}

float4 Smooth(GessoPostPixel pixel) : SV_Target
{
    float2 uv = pixel.UV;
    float own = Beside(uv, 0, 0);
    float4 sides = float4(Beside(uv, -1, 0), Beside(uv, 1, 0), Beside(uv, 0, -1), Beside(uv, 0, 1)) - own;

    // How sharply it bends from left to right, and from top to bottom. The corners settle a tie.
    float2 bends = 2 * abs(sides.xz + sides.yw);
    if (!GessoHasLowQuality())
    {
        float4 corners = float4(Beside(uv, -1, -1), Beside(uv, 1, -1), Beside(uv, -1, 1), Beside(uv, 1, 1)) - own;
        bends += abs(corners.xx + corners.yz - 2 * sides.zx) + abs(corners.zy + corners.ww - 2 * sides.wy);
    }
    bool isUpright = bends.x > bends.y;
    float2 rises = isUpright ? sides.xy : sides.zw;
    bool isFirst = abs(rises.x) > abs(rises.y);
    float2 across = (isFirst ? -1 : 1) * (isUpright ? float2(1, 0) : float2(0, 1));
    float rise = isFirst ? rises.x : rises.y;
    rise = abs(rise) > Threshold * max(max(own, own + rise), 0.3) ? rise : 0;

    // Letters come with smooth edges, and would only smear. One read between the two pixels tells of both.
    rise = GessoPostSign(uv + across / 2 * gessoViewportSize.zw) > 0 || uv.x < Wipe ? 0 : rise;

    // A pixel that differs from all its neighbours is too small to have stairs.
    float alone = rise != 0 ? smoothstep(0.4, 1, abs(dot(sides, 0.25) / rise)) : 0;
    float share = max(FindShare(uv, across, own, rise), 0.5 * saturate(Softness) * alone);
    return float4(GessoPostColour(uv + gessoPostStrength * share * across * gessoViewportSize.zw), 1);
}

technique11 Antialiasing
{
    pass Smooth { GESSO_POST_PASS(Smooth()) }
}
