// What the passes of these effects share.

RasterizerState Fronts { CullMode = Back; };
RasterizerState Backs { CullMode = Front; };
RasterizerState BothSides { CullMode = None; };
RasterizerState Edges { CullMode = None; FillMode = Wireframe; };

DepthStencilState TestOnly { DepthWriteMask = Zero; DepthFunc = Less_Equal; };
DepthStencilState NoDepth { DepthEnable = false; };

BlendState SeeThrough
{
    BlendEnable[0] = true;
    SrcBlend = Src_Alpha;
    DestBlend = Inv_Src_Alpha;
    DestBlendAlpha = Inv_Src_Alpha;
};

#define DRAW(vertex, pixel, sides) \
    SetVertexShader(CompileShader(vs_4_0, vertex)); \
    SetPixelShader(CompileShader(ps_4_0, pixel)); \
    SetRasterizerState(sides);

#define BLEND(blend, depth) \
    SetBlendState(blend, float4(0, 0, 0, 0), 0xffffffff); \
    SetDepthStencilState(depth, 0);
