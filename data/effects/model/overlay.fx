// What is drawn over a model: its edges, the mark of a picked part, its skeleton, and the vectors of its vertices.
#include "gesso.fxh"
#include "states.fxh"

cbuffer cbMaterial
{
    float4 Tint = {1, 1, 1, 1};
    float VectorLength; // Metres.
    bool HasTangents;
};

// A little towards the camera, which wins the depth test against the surface and moves nothing in the picture.
float4 Lift(float3 position)
{
    return GessoProject(lerp(position, gessoCameraPosition, 0.001));
}

GessoPixel LiftedVS(GessoVertex vertex)
{
    GessoPixel pixel = GessoVS(vertex);
    pixel.Position = Lift(pixel.WorldPosition);
    return pixel;
}

float4 Flat() : SV_Target
{
    return Tint;
}

float4 Glow(GessoPixel pixel, uniform float strength) : SV_Target
{
    float rim = GessoRim(GessoNormal(pixel), GessoToCamera(pixel), 2);
    return float4(Tint.rgb, strength * lerp(Tint.a, 1, saturate(rim)));
}

float4 Facet(GessoPixel pixel) : SV_Target
{
    float facing = abs(dot(GessoNormal(pixel), normalize(GessoToCamera(pixel) + gessoToLight)));
    return float4(pixel.Colour.rgb * (0.3 + 0.7 * facing), pixel.Colour.a);
}

struct Stroke
{
    float4 Position : SV_Position;
    float4 Colour : COLOR;
};

void AddStroke(inout LineStream<Stroke> stream, float3 from, float3 direction, float3 colour)
{
    Stroke end = {Lift(from), float4(colour, 1)};
    stream.Append(end);
    end.Position = Lift(from + VectorLength * direction);
    stream.Append(end);
    stream.RestartStrip();
}

[maxvertexcount(6)]
void Sprout(point GessoPixel corner[1], inout LineStream<Stroke> stream)
{
    float3 from = corner[0].WorldPosition;
    float3 normal = corner[0].Normal;
    float4 tangent = corner[0].Tangent;
    AddStroke(stream, from, normal, float3(0.3, 0.6, 1));
    if (HasTangents) {
        AddStroke(stream, from, 0.6 * tangent.xyz, float3(1, 0.25, 0.2));
        AddStroke(stream, from, 0.6 * cross(normal, tangent.xyz) * tangent.w, float3(0.3, 0.9, 0.3));
    }
}

float4 StrokeColour(Stroke stroke) : SV_Target
{
    return stroke.Colour;
}

DepthStencilState Hidden { DepthWriteMask = Zero; DepthFunc = Greater; };

technique10 Wire { pass { DRAW(LiftedVS(), Flat(), Edges) BLEND(SeeThrough, TestOnly) } }

technique10 Picked
{
    pass Behind { DRAW(LiftedVS(), Glow(0.3), Fronts) BLEND(SeeThrough, Hidden) }
    pass Seen { DRAW(LiftedVS(), Glow(1), BothSides) BLEND(SeeThrough, TestOnly) }
}

technique10 Bones { pass { DRAW(GessoVS(), Facet(), Fronts) BLEND(SeeThrough, NoDepth) } }

technique10 Vectors
{
    pass
    {
        DRAW(GessoVS(), StrokeColour(), BothSides)
        SetGeometryShader(CompileShader(gs_4_0, Sprout()));
    }
}
