// Which of a terrain's layers lie at a pixel. runtime/level/terrain-rules.c has the same sums.
//
// A layer's share is its paint, and what its rule gives it of the weight that no paint has taken. Only the three
// greatest are drawn. Each is less the fourth, so that a layer has faded to nothing by the time another takes its turn.
#ifndef GESSO_LEVEL_TERRAIN_RULES_FXH
#define GESSO_LEVEL_TERRAIN_RULES_FXH

cbuffer cbTerrainRules
{
    // For each layer. A range is its middle, 1 over its blend, and half its width in blends.
    float4 SlopeRules[16];  // Degrees. Then how ragged its edges are.
    float4 HeightRules[16]; // Metres. Then how far within its patches a place with no noise is.
};

Texture2D GroundNoise; // ROLE[data]

SamplerState NoiseSampling
{
    Filter = MIN_MAG_LINEAR_MIP_POINT;
    AddressU = Wrap;
    AddressV = Wrap;
};

// Four kinds, each from about -0.5 to 0.5. Height shears them, so that they do not run down cliffs in streaks.
// `mip` is the one that texels a metre wide would be read at.
float4 ReadNoise(float3 place, float mip)
{
    float4 broad = GroundNoise.SampleLevel(NoiseSampling, float2(place.x + 0.6 * place.y, place.z) / 1531, mip - 2.58);
    float4 fine = GroundNoise.SampleLevel(NoiseSampling, (place.zx - float2(0.7, 0.5) * place.y) / 89, mip + 1.52);
    return broad - 0.5 + 0.6 * (fine - 0.5);
}

// The arc cosine in degrees, to 0.005, by Abramowitz and Stegun's 4.4.45.
float SlopeOf(float3 normal)
{
    float up = saturate(normal.y);
    return sqrt(1 - up) * (89.99613 + up * (-12.15326 + up * (4.25484 - 1.07311 * up)));
}

float ApplyRule(float4 slopes, float4 heights, float slope, float height, float noise)
{
    float within = min(slopes.z - abs(slope - slopes.x) * slopes.y, heights.z - abs(height - heights.x) * heights.y);
    return smoothstep(-0.5, 0.5, min(within + slopes.w * noise, heights.w + 5 * noise));
}

// Keeps the four greatest in order. Each is a share in 4096ths, with its layer's number in the four bits beneath.
void Rank(inout int4 ranks, float share, int layer)
{
    int entry = (int)(share * 4096) << 4 | layer;
    ranks = max(ranks, int4(entry, min(ranks.xyz, entry)));
}

// The layers' numbers and their shares, the greatest first.
void ChooseLayers(float3 place, float3 normal, float4 paint[4], float2 noise, out int3 layers, out float3 shares)
{
    int count = 2 + (GessoHasTwoMoreLayers() ? 2 : 0) + (GessoHasFourMoreLayers() ? 4 : 0)
              + (GessoHasEightMoreLayers() ? 8 : 0);
    float slope = SlopeOf(normal);
    float left = saturate(1 - dot(paint[0] + paint[1] + paint[2] + paint[3], 1));
    float4 noises = float4(noise, -noise);
    int4 ranks = 0;
    [unroll] for (int i = 15; i > 0; i--)
    {
        if (i < count)
        {
            float taken = left * ApplyRule(SlopeRules[i], HeightRules[i], slope, place.y, noises[i & 3]);
            left -= taken;
            Rank(ranks, paint[i >> 2][i & 3] + taken, i);
        }
    }
    Rank(ranks, paint[0].x + left, 0);
    layers = ranks.xyz & 15;
    shares = (float3)((ranks.xyz >> 4) - (ranks.w >> 4)) / 4096;
}

#endif
