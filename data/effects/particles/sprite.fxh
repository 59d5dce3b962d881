// Reading a particle's picture. It does not make an effect linear.
#ifndef GESSO_SPRITE_FXH
#define GESSO_SPRITE_FXH

#include "batch.fxh"

// The flipbook's cell, mixed with the next where the emitter blends frames.
float4 GessoSampleFrames(Texture2D map, SamplerState sampling, float2 uv, float2 nextUV, float frameBlend)
{
    float4 texel = map.Sample(sampling, uv);
    if (GessoBlendsFrames())
        texel = lerp(texel, map.Sample(sampling, nextUV), frameBlend);
    return texel;
}

// White, with the alpha of a soft dot on a sprite and of a soft line on a strip; premultiplied if the blend is.
float4 GessoSoftShape(float2 wholeUV)
{
    float2 fromMiddle = (2 * wholeUV - 1) * gessoBatchRoundness;
    float inside = saturate(1 - dot(fromMiddle, fromMiddle));
    float alpha = inside * inside * inside;
    return float4(lerp(1, alpha, gessoBatchFading.rgb), alpha);
}

// `map` is the effect's first colour texture; while it is empty the soft shape stands in. An opaque emitter cuts
// the picture out.
float4 GessoSpriteTexel(Texture2D map, SamplerState sampling, float2 uv, float2 nextUV, float frameBlend,
                        float2 wholeUV)
{
    float4 texel = GessoSoftShape(wholeUV);
    if (GessoHasColourTexture())
        texel = GessoSampleFrames(map, sampling, uv, nextUV, frameBlend);
    clip(texel.a - gessoBatchCutoff);
    return texel;
}

#endif
