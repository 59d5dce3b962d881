// A shadow that is painted already, on a square of the ground.
#include "gesso.fxh"
#include "states.fxh"

Texture2D Darkness; // GUI_TEXTURE ROLE[data]
SamplerState Sampling { Filter = MIN_MAG_MIP_LINEAR; };

float4 PS(GessoPixel pixel) : SV_Target
{
    return float4(0, 0, 0, Darkness.Sample(Sampling, pixel.UV).a);
}

technique10 Shadow { pass { DRAW(GessoVS(), PS(), Fronts) BLEND(SeeThrough, NoDepth) } }
