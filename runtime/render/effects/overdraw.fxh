// How many triangles cover each pixel, counted in eight bits and then coloured.

float3 Heat[7]; // For 1, 2, 4... layers.

float4 CountPixel() : SV_Target
{
    return 1.0 / 255;
}

float4 HeatPixel(float4 pixel : SV_Position) : SV_Target
{
    float layers = round(255 * Drawn.Load(int3(pixel.xy, 0)).r);
    float doublings = log2(max(layers, 1));
    float3 colour = Heat[0];
    [unroll] for (int i = 1; i < 7; i++)
        colour = lerp(colour, Heat[i], saturate(doublings - i + 1));
    return float4(layers > 0 ? colour : 0.06, 1);
}

BlendState Add
{
    BlendEnable[0] = true;
    SrcBlend = One;
    DestBlend = One;
};
