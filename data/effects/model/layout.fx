// A model's triangles laid out by their UVs, on a sheet that faces the camera.
#include "gesso.fxh"
#include "states.fxh"

cbuffer cbMaterial
{
    float3 Middle;   // Of the sheet, in the world.
    float2 MiddleUV; // What lies there.
    float Scale;     // Metres to a unit of UV.
    bool SecondSet;
    float4 Tint;
    float4 MirroredTint;
};

Texture2D Picture; // GUI_TEXTURE ROLE[data]
SamplerState Sampling { Filter = MIN_MAG_MIP_LINEAR; };

GessoPixel VS(GessoVertex vertex)
{
    GessoPixel pixel = GessoVS(vertex);
    pixel.UV = SecondSet ? pixel.UV2 : pixel.UV;
    float2 place = (pixel.UV - MiddleUV) * Scale;
    pixel.Position = GessoProject(Middle + mul((float3x3)gessoView, float3(place.x, -place.y, 0)));
    return pixel;
}

float4 Paper(GessoPixel pixel) : SV_Target
{
    return Tint * float4(Picture.Sample(Sampling, pixel.UV).rgb, 1);
}

float4 Island(bool front : SV_IsFrontFace) : SV_Target
{
    return front ? Tint : MirroredTint;
}

float4 Edge() : SV_Target
{
    return float4(lerp(Tint.rgb, 1, 0.7), 2.5 * Tint.a);
}

technique10 Square
{
    pass Face { DRAW(VS(), Paper(), BothSides) BLEND(SeeThrough, NoDepth) }
}

technique10 Islands
{
    pass Faces { DRAW(VS(), Island(), BothSides) BLEND(SeeThrough, NoDepth) }
    pass Lines { DRAW(VS(), Edge(), Edges) }
}
