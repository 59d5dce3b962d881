// Lays textures on ground of any slope and extent, with one look at each where it can.
//
// Cliffs. A texture is projected from above, or from the nearest of eight sides, with its rows level. Where two
// projections meet, each pixel draws lots between them, which costs nothing and is smooth once samples are averaged.
// Repeats. The ground is cut into cells with wavy borders, and each shifts the texture by an amount of its own, after
// Quilez's "Texture repetition". Each time the distance grows fourfold, the texture fades into one four times as large.
// Blending. Each look counts by its share and, steeply, by its height; so sand fills the gaps between stones first.
#ifndef GESSO_LEVEL_TERRAIN_TEXTURES_FXH
#define GESSO_LEVEL_TERRAIN_TEXTURES_FXH

static const float RepeatsAway = 9;    // From here on a texture is enlarged.
static const float HeightContrast = 9; // Doublings of weight, from the lowest texel to the highest.

cbuffer cbTerrainLooks
{
    // For each layer.
    float4 Finishes[16]; // Its tint and roughness.
    float4 Layouts[16];  // Repeats to a metre, across and down; its first slice; and 1 if it is shuffled.
    float2 Reliefs[16];  // Its bumpiness and variation.
    float SliceSide;     // Texels.
};

// Two slices for each look: its colour, as stored, and its height; then the red and green of its normals.
Texture2DArray Slices; // ROLE[data]

SamplerState SliceSampling
{
    Filter = MIN_MAG_LINEAR_MIP_POINT;
    AddressU = Wrap;
    AddressV = Wrap;
};

struct Projection
{
    float2 Metres; // Right and down the texture.
    float3 Right, Up;
    bool IsSide;
    float Pixel;    // Metres that a pixel spans.
    float Distance; // From the eye.
    float3 Lots;    // From -0.5 to 0.5, and others for each pixel and sample.
};

float3 DrawLots(uint key)
{
    key = (key ^ key >> 15) * 0x2C1B3C6Du;
    key = (key ^ key >> 13) * 0x297A2D39u;
    return (float3)(int3)(uint3(key >> 22, key >> 12, key >> 2) & 1023u) / 1023 - 0.5;
}

// The metres that a pixel spans. At a glance it is a long strip, whose mean side keeps the ground sharper than its
// length would.
float MeasurePixel(float3 place)
{
    float3 across = ddx(place);
    float3 down = ddy(place);
    return sqrt(sqrt(dot(across, across) * dot(down, down)));
}

Projection Project(float3 place, float3 normal, float pixel, float distance)
{
    Projection projection;
    projection.Lots = DrawLots(asuint(place.x) + 7919u * asuint(place.z));
    float2 outward = normal.xz + 0.04 * projection.Lots.xy;
    outward = sign(outward) * step(0.414 * abs(outward.yx), abs(outward));
    outward *= outward.x * outward.y != 0 ? 0.7071 : 1;
    projection.IsSide = normal.y + 0.04 * projection.Lots.z < 0.74;
    projection.Right = projection.IsSide ? float3(outward.y, 0, -outward.x) : float3(1, 0, 0);
    projection.Up = projection.IsSide ? float3(0, 1, 0) : float3(0, 0, -1);
    projection.Metres = float2(dot(place.xz, projection.Right.xz), projection.IsSide ? -place.y : place.z);
    projection.Pixel = pixel;
    projection.Distance = distance;
#if GESSO_IN_LEVEL
    if (gessoLevelIsFlat > 0)
        projection.Distance = projection.Pixel * gessoViewportSize.y;
#endif
    return projection;
}

// Straight between powers of two, and so within 0.09.
float RoughLog2(float number)
{
    return (float)asint(number) / 8388608 - 127;
}

// Cliffs shift only sideways, so that their strata join.
float2 Shuffle(float2 uv, Projection projection)
{
    float2 waves = abs(frac(uv.yx * float2(0.83, 0.71) + 0.31 * uv) - 0.5);
    int2 cell = (int2)floor(0.8 * uv + 0.9 * waves + 0.05 * projection.Lots.yx);
    float2 shift = DrawLots((uint)(cell.x * 73856093 + cell.y * 19349663)).xy;
    return float2(shift.x, projection.IsSide ? 0 : shift.y);
}

struct Covering
{
    float3 Colour;
    float2 Lean; // Of the normal, right and up the texture.
    float Roughness;
    float Variation;
    float Weight; // What the others are to be divided by.
};

void AddLook(inout Covering sum, int layer, float4 layout, int enlargement, float share, Projection projection)
{
    float2 scale = layout.xy * asfloat((127 - 2 * enlargement) << 23);
    float2 uv = projection.Metres * scale;
    uv += layout.w * Shuffle(uv, projection);
    float mip = RoughLog2(projection.Pixel * scale.x * SliceSide) + 0.5 * projection.Lots.x;
    float4 texel = Slices.SampleLevel(SliceSampling, float3(uv, layout.z), mip);
    float2 lean = 0;
    if (!GessoHasLowQuality())
        lean = Slices.SampleLevel(SliceSampling, float3(uv, layout.z + 1), mip).xy * 2 - 256.0 / 255;

    float4 finish = Finishes[layer];
    float2 relief = Reliefs[layer];
    float weight = share * asfloat((int)((127 + HeightContrast * texel.a) * 8388608)); // About 2 to that power.
    float3 colour = texel.rgb * (texel.rgb * (texel.rgb * 0.305306 + 0.682171) + 0.012523); // From sRGB.
    sum.Colour += weight * colour * finish.rgb;
    sum.Lean += weight * relief.x * lean * (enlargement > 0 && !projection.IsSide ? 0.5 : 1); // Ripples are no dunes.
    sum.Roughness += weight * finish.a;
    sum.Variation += weight * relief.y;
    sum.Weight += weight;
}

// Most pixels go round once. The test is at the end, as llvmpipe runs every line of a turn that it has begun.
Covering Cover(int3 layers, float3 shares, Projection projection)
{
    Covering sum = (Covering)0;
    shares = max(shares - (GessoHasLowQuality() ? shares.z : 0) - 0.02, float3(1e-4, 0, 0));
    bool isSecond = false;
    [loop] do
    {
        float4 layout = Layouts[layers.x];
        float growth = layout.w * max(0.5 * RoughLog2(projection.Distance * layout.x / RepeatsAway) + 1, 0);
        float larger = saturate(5 * frac(growth) - 4);
        if (GessoHasLowQuality())
            larger = step(0.5, larger + 0.5 * projection.Lots.y);
        bool takesLarger = isSecond || larger >= 1;
        float share = shares.x * (takesLarger ? larger : 1 - larger);
        AddLook(sum, layers.x, layout, (int)growth + (takesLarger ? 1 : 0), share, projection);
        isSecond = !takesLarger && larger > 0;
        layers = isSecond ? layers : layers.yzz;
        shares = isSecond ? shares : float3(shares.yz, 0);
    } while (shares.x > 0);
    float part = 1 / max(sum.Weight, 1e-20);
    sum.Colour *= part;
    sum.Lean *= part;
    sum.Roughness *= part;
    sum.Variation *= part;
    return sum;
}

#endif
