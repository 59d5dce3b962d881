// A loupe over the middle of the picture, which shows single pixels. A line parts its two halves.
#include "lib/post.fxh"

float Zoom = 5;     // GUI_SLIDER MIN[1] MAX[16] TIP[How wide a pixel is in it]
float Radius = 0.4; // GUI_SLIDER MIN[0] MAX[0.5] TIP[As a share of the picture's height]

float4 Magnify(GessoPostPixel pixel) : SV_Target
{
    float2 middle = floor(gessoViewportSize.xy / 2);
    float2 way = pixel.Position.xy - middle;
    float outside = length(way) - Radius * gessoViewportSize.y; // In pixels.
    float3 colour = gessoSceneColour[outside < 0 ? middle + way / max(Zoom, 1) : pixel.Position.xy].rgb;
    colour *= outside < 0 ? 1 : 1 - 0.5 * exp(-outside / 12); // Its shadow.
    float frame = max(saturate(3 - abs(outside)), outside < 0 && abs(way.x) < 1);
    return float4(lerp(colour, 1, frame), 1);
}

technique11 Loupe
{
    pass Magnify { GESSO_POST_PASS(Magnify()) }
}
