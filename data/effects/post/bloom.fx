// Bloom: bright light spills over what is beside it, as it does in a lens or an eye.
//
// A wide blur is cheap on a small picture. So the bright light is halved again and again, and the
// copies are mixed on the way back up: the small ones give the haze, and the large ones the glow
// close by. After Jorge Jimenez, "Next Generation Post Processing in Call of Duty", 2014.
#define GESSO_POST_LINEAR
#define GESSO_POST_NEVER_NAN
#include "lib/post.fxh"

float Amount = 0.6;      // GUI_SLIDER MIN[0] MAX[3] TIP[How much of the bright light is added again, spread out]
float Threshold = 0.9;   // GUI_SLIDER MIN[0] MAX[4] TIP[Light glows by how far it is above this. White paint is about 1]
float Spread = 0.5;      // GUI_SLIDER MIN[0] MAX[1] TIP[From a tight glow to a wide haze]
float3 Tint = {1, 1, 1}; // GUI_COLOUR TIP[The colour of the glow]
float Limit = 40;        // GUI_SLIDER MIN[1] MAX[200] TIP[No pixel counts as brighter. Lower it if glints flicker]

#define LEVEL(name, ratio) \
    Texture2D name : RENDERCOLORTARGET < float2 ViewportRatio = {ratio, ratio}; string Format = "R16G16B16A16_FLOAT"; >;

// Each is named by the pixels that one of its texels spans.
LEVEL(By4, 0.25)
LEVEL(By8, 0.125)
LEVEL(By16, 0.0625)
LEVEL(By32, 0.03125)
LEVEL(By64, 0.015625)
LEVEL(By128, 0.0078125)

// The corner at the threshold is rounded off, so that a glow fades in.
float3 Excess(float3 light)
{
    light = light > 0 ? min(light, 65504) : 0; // Or one pixel of NaN would spread over them all.
    float peak = max(max(light.r, light.g), max(light.b, 1e-4));
    float threshold = clamp(Threshold, 0, 65504);
    float knee = 0.4 * threshold + 1e-4;
    float rise = clamp(peak - threshold + knee, 0, 2 * knee);
    return light / peak * min(max(rise * rise / (4 * knee), peak - threshold), clamp(Limit, 0, 60000));
}

// Each read is the mean of four pixels. Neighbouring texels share pixels, so a moving glint does not jump.
float4 KeepBright(GessoPostPixel pixel) : SV_Target
{
    int side = gessoPostQuality < 1 ? 3 : 2;
    float4 sum = 0;
    for (int i = 0; i < side * side; i++)
    {
        float2 offset = 2 * float2(i % side, i / side) - (side - 1);
        float weight = (4 - abs(offset.x)) * (4 - abs(offset.y));
        sum += weight * float4(Excess(GessoPostColour(pixel.UV + offset * gessoViewportSize.zw)), 1);
    }
    return sum / sum.a;
}

// Nine reads, `pixels` apart, in the shape of a tent.
float3 Blur(Texture2D source, float2 uv, float pixels)
{
    float3 sum = 0;
    for (int i = 0; i < 9; i++)
    {
        float2 offset = float2(i % 3, i / 3) - 1;
        float weight = (2 - abs(offset.x)) * (2 - abs(offset.y)) / 16;
        sum += weight * source.SampleLevel(gessoPostSmooth, uv + offset * pixels * gessoViewportSize.zw, 0).rgb;
    }
    return sum;
}

float4 Halve(GessoPostPixel pixel, uniform Texture2D source, uniform float span) : SV_Target
{
    return float4(Blur(source, pixel.UV, 1.5 * span), 1);
}

// A level counts by how large its texels are in the picture, so the glow looks alike at any size.
float Weigh(float span)
{
    float size = span * gessoViewportSize.w;
    float favour = pow(size / 0.04, 2.4 * saturate(Spread) - 1.4);
    return saturate(log2(size / 0.005)) * saturate(log2(0.35 / size)) * favour + 1e-6;
}

// Alpha is the share of all the smaller levels, against the one that this is blended into. So the
// shares always sum to 1, and no light is made or lost. By4 has none, as its texels would show.
float4 Double(GessoPostPixel pixel, uniform Texture2D source, uniform float span) : SV_Target
{
    float smaller = 0;
    [unroll] for (float each = 8; each <= 128; each *= 2)
        smaller += each >= span ? Weigh(each) : 0;
    float own = span > 8 ? Weigh(span / 2) : 0;
    return float4(Blur(source, pixel.UV, 0.7 * span), smaller / (smaller + own));
}

float4 AddGlow(GessoPostPixel pixel) : SV_Target
{
    float3 glow = By4.SampleLevel(gessoPostSmooth, pixel.UV, 0).rgb;
    glow *= gessoPostStrength * clamp(Amount, 0, 1000) * clamp(Tint, 0, 1000);
    return float4(min(gessoSceneColour[pixel.Position.xy].rgb + glow, 65504), 1);
}

BlendState ByAlpha { BlendEnable[0] = TRUE; SrcBlend = SRC_ALPHA; DestBlend = INV_SRC_ALPHA; };
BlendState Replace { BlendEnable[0] = FALSE; };
#define BLEND(state) SetBlendState(state, float4(0, 0, 0, 0), 0xffffffff);

technique11 Bloom
{
    pass Bright  < string Script = "RenderColorTarget0=By4;"; >   { GESSO_POST_PASS(KeepBright()) }
    pass Down8   < string Script = "RenderColorTarget0=By8;"; >   { GESSO_POST_PASS(Halve(By4, 4)) }
    pass Down16  < string Script = "RenderColorTarget0=By16;"; >  { GESSO_POST_PASS(Halve(By8, 8)) }
    pass Down32  < string Script = "RenderColorTarget0=By32;"; >  { GESSO_POST_PASS(Halve(By16, 16)) }
    pass Down64  < string Script = "RenderColorTarget0=By64;"; >  { GESSO_POST_PASS(Halve(By32, 32)) }
    pass Down128 < string Script = "RenderColorTarget0=By128;"; > { GESSO_POST_PASS(Halve(By64, 64)) }
    pass Up64    < string Script = "RenderColorTarget0=By64;"; >  { GESSO_POST_PASS(Double(By128, 128)) BLEND(ByAlpha) }
    pass Up32    < string Script = "RenderColorTarget0=By32;"; >  { GESSO_POST_PASS(Double(By64, 64)) BLEND(ByAlpha) }
    pass Up16    < string Script = "RenderColorTarget0=By16;"; >  { GESSO_POST_PASS(Double(By32, 32)) BLEND(ByAlpha) }
    pass Up8     < string Script = "RenderColorTarget0=By8;"; >   { GESSO_POST_PASS(Double(By16, 16)) BLEND(ByAlpha) }
    pass Up4     < string Script = "RenderColorTarget0=By4;"; >   { GESSO_POST_PASS(Double(By8, 8)) BLEND(Replace) }
    pass Add     < string Script = "RenderColorTarget0=;"; >      { GESSO_POST_PASS(AddGlow()) }
}
