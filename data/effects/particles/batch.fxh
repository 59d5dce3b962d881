// What a pixel shader is told of the particles that it draws. The renderer fills these by name.
#ifndef GESSO_BATCH_FXH
#define GESSO_BATCH_FXH

cbuffer cbGessoBatchLook
{
    float4 gessoBatchFading : ParticleBatch = {0, 0, 0, 1}; // 1 for each channel that fades the blend out.
    float2 gessoBatchRoundness : ParticleBatch = {1, 1};    // Whether a shape has an edge along U, and along V.
    float gessoBatchCutoff : ParticleBatch = 0;             // The least alpha that a sprite shows.
    float gessoBatchSoftness : ParticleBatch = 0;           // Metres.
    float gessoBatchHasDepth : ParticleBatch = 0;           // Without, the depth is one white texel: as far as can be.
};

// SV_Position. The compiler sets it in any pixel shader that reads it; in other stages w is 0.
static float4 gessoPixelPosition = 0;

#endif
