// What is laid over a level: a see-through sheet such as a nav-mesh, and the glow of what is selected.
#include "gesso.fxh"
#include "../model/states.fxh"

cbuffer cbMaterial
{
    float4 Highlight;
};

// A little towards the camera, which wins the depth test against a surface and moves nothing in the picture.
float4 Lift(float3 position, float metres)
{
    float3 toCamera = gessoCameraPosition - position;
    float3 back = float3(gessoView._13, gessoView._23, gessoView._33);
    float share = min(0.002 + metres / max(length(toCamera), 1e-3), 0.3);
    return GessoProject(position + (gessoLevelIsFlat ? (metres + 0.02) * back : share * toCamera));
}

struct Tinted
{
    float4 Position : SV_Position;
    float4 Colour : COLOR;
};

Tinted SheetVS(float3 position : POSITION, float4 colour : COLOR)
{
    float3 place = mul(float4(position, 1), gessoWorld).xyz;
    float metres = 0.06;
#if HAS_NORMAL
    // A sheet with normals lies on terrain, which is drawn more coarsely further off. It keeps clear of that.
    float away = gessoLevelIsFlat ? 2 * length(gessoViewProjectionInverse[1].xyz) : distance(place, gessoCameraPosition);
    place.y += 0.04 + 0.002 * away;
    metres += 0.3 + 0.02 * away;
#endif
    Tinted tinted = {Lift(place, metres), float4(pow(max(colour.rgb, 1e-6), 2.2), colour.a)};
    return tinted;
}

float4 SheetPS(Tinted tinted) : SV_Target
{
    return tinted.Colour;
}

Tinted GlowVS(GessoVertex vertex)
{
    GessoPixel pixel = GessoVS(vertex);
    Tinted tinted = {Lift(pixel.WorldPosition, 0), float4(Highlight.rgb, 0.16)};
#if HAS_NORMAL
    tinted.Colour.a += 0.4 * GessoRim(pixel.Normal, GessoToCamera(pixel), 4);
#endif
    return tinted;
}

technique10 Sheet { pass { DRAW(SheetVS(), SheetPS(), BothSides) BLEND(SeeThrough, TestOnly) } }
technique10 Glow { pass { DRAW(GlowVS(), SheetPS(), BothSides) BLEND(SeeThrough, TestOnly) } }
