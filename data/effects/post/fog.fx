// Fog: a short post effect to start your own from. It reads the picture and its depth through lib/post.fxh.
//
// Each metre of air hides the same share of what lies behind it, so what is left falls off exponentially.
#include "lib/post.fxh"

float3 Mist = {0.74, 0.8, 0.88}; // GUI_COLOUR GROUP[Fog] TIP[What far things fade to]
float Start = 2;                 // GUI_SLIDER MIN[0] MAX[50] GROUP[Fog] TIP[Metres of clear air before it]
float Distance = 15;             // GUI_SLIDER MIN[1] MAX[100] GROUP[Fog] TIP[Metres of fog that hide half of a thing]

float4 PS(GessoPostPixel pixel) : SV_Target
{
    float metres = max(GessoPostDistance(pixel.UV) - Start, 0);
    float left = exp2(-metres / max(Distance, 0.01));
    return float4(lerp(Mist, GessoPostColour(pixel.UV), left), 1);
}

technique11 Fog
{
    pass Fade { GESSO_POST_PASS(PS()) }
}
