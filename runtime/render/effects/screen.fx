// The runtime's own effects. Each draws one triangle that covers the target.

float Gain; // The exposure, as a factor.

#include "colour.fxh"
#include "backdrop.fxh"
#include "resolve.fxh"

DepthStencilState NoDepth { DepthEnable = FALSE; };

float4 Cover(float3 position : POSITION) : SV_Position
{
    return float4(position, 1);
}

#define COVER_WITH(pixel) \
    pass { \
        SetVertexShader(CompileShader(vs_4_0, Cover())); \
        SetPixelShader(CompileShader(ps_4_0, pixel())); \
        SetDepthStencilState(NoDepth, 0); \
    }

technique10 Studio { COVER_WITH(StudioPixel) }
technique10 Environment { COVER_WITH(SurroundingsPixel) }
technique10 Resolve { COVER_WITH(ResolvePixel) }
technique10 ResolveLayer { COVER_WITH(ResolveLayerPixel) }
