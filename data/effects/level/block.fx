// Block-out shapes, with a grid that measures them: a line every metre, a fainter one every quarter, and a bolder one
// every five metres.
#include "gesso.fxh"

cbuffer cbMaterial
{
    float4 Highlight; // Its alpha is 1 for what is selected.
};

struct Corner
{
    float3 Position : POSITION;
    float3 Normal : NORMAL;
    float2 Metres : TEXCOORD0;
    float2 Across : TEXCOORD1; // From -1 to 1 over its face, right and down.
    float4 Colour : COLOR;     // Its alpha is 1 on a wall, which darkens towards its foot.
};

struct Spot
{
    float4 Position : SV_Position;
    float3 Place : TEXCOORD0;
    float3 Normal : TEXCOORD1;
    float2 Across : TEXCOORD2;
    float2 Metres : TEXCOORD3;
    float4 Light : TEXCOORD4; // The sky's, and how squarely it faces the sun.
    nointerpolation float4 Colour : COLOR;
};

Spot VS(Corner corner)
{
    Spot spot;
    spot.Place = mul(float4(corner.Position, 1), gessoWorld).xyz;
    spot.Position = GessoProject(spot.Place);
    spot.Normal = normalize(mul(corner.Normal, (float3x3)gessoWorldInverseTranspose));
    spot.Light = float4(GessoEnvironmentLight(spot.Normal), dot(spot.Normal, gessoToLight));
    spot.Across = corner.Across;
    spot.Metres = corner.Metres;
    spot.Colour = corner.Colour;
    return spot;
}

// Lines a pixel or more wide, which fade out before they crowd. `pixel` and `width` are in cells.
float Lines(float2 cells, float2 pixel, float2 perPixel, float width)
{
    float2 away = abs(frac(cells + 0.5) - 0.5);
    float2 cover = saturate((width - away) * perPixel + 0.8) * saturate(1.2 - 6 * pixel);
    return max(cover.x, cover.y);
}

float4 PS(Spot spot) : SV_Target
{
    float2 pixel = max(fwidth(spot.Metres), 1e-6);
    float2 perPixel = 1 / pixel;
    float2 wave = (abs(frac(spot.Metres / 2 - 0.25) - 0.5) * 4 - 1) * perPixel;
    float2 square = clamp(wave, -1, 1) * saturate(1.5 - 3 * pixel);
    float lines = max(0.1 * Lines(4 * spot.Metres, 4 * pixel, perPixel / 4, 0.004),
                      max(0.3 * Lines(spot.Metres, pixel, perPixel, 0.004),
                          0.45 * Lines(spot.Metres / 5, pixel / 5, 5 * perPixel, 0.002)));
    float3 paint = spot.Colour.rgb * (1 + 0.04 * square.x * square.y) * (1 - lines);

    // A light rim, like a worn corner, parts faces that are lit alike.
    float2 halfSize = pixel / max(fwidth(spot.Across), 1e-12);
    float2 inside = (1 - abs(spot.Across)) * halfSize;
    float2 rim = saturate((0.012 - inside) * perPixel + 1) * saturate(1.3 - 5 * pixel);
    paint = lerp(paint, 1.25 * spot.Colour.rgb + 0.05, 0.8 * max(rim.x, rim.y));

    float foot = GessoHasOcclusion() ? 0 : saturate(1 - (1 - spot.Across.y) * halfSize.y);
    float3 light = spot.Light.rgb * (GessoOcclusion() * (1 - 0.35 * spot.Colour.a * foot * foot))
                 + GessoFullSunlight() * (saturate(spot.Light.a) * GessoSunReaches(spot.Place));
    float2 outline = saturate(2.2 - inside * perPixel);
    float marked = Highlight.a * max(0.1, max(outline.x, outline.y));
    paint *= 1 - marked;
    return float4(paint * light + marked * Highlight.rgb + GessoMattLampsDeferrable(spot.Place, spot.Normal, paint), 1);
}

technique10 Grid
{
    pass
    {
        SetVertexShader(CompileShader(vs_4_0, VS()));
        SetPixelShader(CompileShader(ps_4_0, PS()));
    }
}
