#include "lib/post.fxh"

float4 Swap(GessoPostPixel pixel) : SV_Target
{
    float3 colour = GessoPostColour(pixel.UV);
    return float4(lerp(colour, colour.bgr, gessoPostStrength), 1);
}

technique11 Main { pass Swap { GESSO_POST_PASS(Swap()) } }
