// Noise: smooth random numbers that depend on a place, for patterns that need no texture and no UVs.
// Features are about one unit across, so scale the place to size them.
#ifndef GESSO_NOISE_FXH
#define GESSO_NOISE_FXH

// ---- Perlin's noise, from "Improving Noise" (2002), with a hash in place of his table.

// The heights at `offset` of the ramps through four corners of a cell. Each corner's hash picks
// one of the twelve ways from a cube's middle to its edges.
float4 GessoNoiseRamps(uint4 hash, float4 x, float4 y, float z)
{
    hash = (hash ^ (hash >> 15)) * 0x2c1b3c6du;
    hash = ((hash ^ (hash >> 13)) * 0x297a2d39u) >> 16;
    float4 way = (float4)(int4)((hash * 12u) >> 16);
    float4 first = lerp(x, y, step(8, way));
    float4 second = lerp(y, z, step(4, way));
    return first * (1 - 4 * frac(way / 2)) + second * (1 - 2 * step(0.5, frac(way / 4)));
}

// From about -1 to 1, and 0 at whole numbers. It does not repeat.
float GessoPerlin(float3 place)
{
    const uint3 strides = uint3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    uint3 cell = (uint3)(int3)floor(place) * strides;
    uint4 corners = (cell.x + cell.y + cell.z) + uint4(0, strides.x, strides.y, strides.x + strides.y);
    float3 offset = place - floor(place);
    float4 x = offset.x - float4(0, 1, 0, 1);
    float4 y = offset.y - float4(0, 0, 1, 1);

    // This curve starts and ends with no slope and no bend, so the cells do not show, even in bumps.
    float3 fade = offset * offset * offset * (offset * (offset * 6 - 15) + 10);
    float4 square = lerp(GessoNoiseRamps(corners, x, y, offset.z),
                         GessoNoiseRamps(corners + strides.z, x, y, offset.z - 1), fade.z);
    float2 edge = lerp(square.xy, square.zw, fade.y);
    return lerp(edge.x, edge.y, fade.x);
}

// ---- The quick form: random values in a texture, which the sampler blends. One read, but a little
// boxy, and it repeats after 256 units. Green holds the slice behind red, as Inigo Quilez suggests.

Texture2D gessoNoiseLattice; // GUI_HIDDEN ROLE[data] FILE[stock:textures/noise.png]

SamplerState gessoNoiseSampler < GUI_HIDDEN >
{
    Filter = MIN_MAG_LINEAR_MIP_POINT;
    AddressU = Wrap;
    AddressV = Wrap;
};

// From -1 to 1.
float GessoQuickNoise(float3 place)
{
    float3 cell = floor(place);
    float3 fade = smoothstep(0, 1, place - cell);
    float2 corner = frac((cell.xy + float2(37, 17) * cell.z) / 256);
    float2 slices = gessoNoiseLattice.SampleLevel(gessoNoiseSampler, corner + (fade.xy + 0.5) / 256, 0).rg;
    return 2 * lerp(slices.x, slices.y, fade.z) - 1;
}

// ---- Sums of octaves, each twice as fine and half as strong as the last. Those too fine for `blur`
// fade to their mean, so that they do not sparkle; a blur of 0 keeps all.

// How far a place moves from one pixel to the next: the usual `blur`. For pixel shaders.
float GessoNoiseBlur(float3 place)
{
    return max(length(ddx(place)), length(ddy(place)));
}

// How much to keep of features one unit across.
float GessoNoiseShows(float blur)
{
    return saturate(2 - 3 * blur);
}

// Doubled, and turned and shifted so that the cells of two octaves never line up.
float3 GessoNextOctave(float3 place)
{
    return float3(dot(place, float3(-2, 4, 4)), dot(place, float3(4, -2, 4)), dot(place, float3(4, 4, -2))) / 3 + 7.31;
}

// Soft and cloudy. Within -1 to 1, and mostly within a third of that.
float GessoFractal(float3 place, int octaves, float blur)
{
    float sum = 0;
    float strength = 0.5;
    for (int i = 0; i < octaves; i++)
    {
        sum += strength * GessoNoiseShows(blur * exp2(i)) * GessoPerlin(place);
        place = GessoNextOctave(place);
        strength /= 2;
    }
    return sum;
}

// Billows with sharp creases between them, from Perlin's "An Image Synthesizer" (1985). From 0 to 1.
float GessoTurbulence(float3 place, int octaves, float blur)
{
    const float mean = 0.22;
    float sum = 0;
    float strength = 0.5;
    for (int i = 0; i < octaves; i++)
    {
        sum += strength * lerp(mean, abs(GessoPerlin(place)), GessoNoiseShows(blur * exp2(i)));
        place = GessoNextOctave(place);
        strength /= 2;
    }
    return sum;
}

// GessoFractal, of the quick form.
float GessoQuickFractal(float3 place, int octaves, float blur)
{
    float sum = 0;
    float strength = 0.5;
    for (int i = 0; i < octaves; i++)
    {
        sum += strength * GessoNoiseShows(blur * exp2(i)) * GessoQuickNoise(place);
        place = GessoNextOctave(place);
        strength /= 2;
    }
    return sum;
}

#endif
