// Terrain in two steps. Its triangles are a few pixels each, and a shader runs on whole blocks of pixels, so most of
// its work would be thrown away. Therefore the triangles only note what ground each pixel shows, in four floats, and
// one pass over the screen then covers and lights it. The idea is Burns and Hunt's visibility buffer (2013).
#ifndef GESSO_LEVEL_TERRAIN_SURVEY_FXH
#define GESSO_LEVEL_TERRAIN_SURVEY_FXH

Texture2D gessoLandSurvey : GessoFrame;

struct Note
{
    float Depth; // Metres ahead of the eye.
    float3 Normal;
    float Hollow;
    float Pixel;   // Metres that it spans.
    float Lift;    // As gessoLandLift.
    int3 Layers;   // On patches with paint. On the others these are left to the second step,
    float3 Shares; // and these are 0.
};

// Thirty bits, as a float that is neither tiny nor infinite, so that no driver changes it.
float Wrap(int bits)
{
    return asfloat((bits & 0x1FFFFFFF) | 0x20000000 | (bits >> 29) << 31);
}

int Unwrap(float number)
{
    return (asint(number) & 0x1FFFFFFF) | (number < 0 ? 0x20000000 : 0);
}

float4 PackNote(Note note)
{
    float2 lean = note.Normal.xz / dot(abs(note.Normal), 1);
    int3 form = (int3)(clamp(float3(lean, note.Hollow), -1, 1) * float3(1023, 1023, 127) + float3(1024.5, 1024.5, 128.5));
    int pixel = (int)clamp(10 * RoughLog2(note.Pixel) + 140.5, 0, 255);
    int lift = (int)clamp(16 * note.Lift / max(note.Pixel, 1e-6) + 512.5, 0, 1023);
    int3 layers = (int3)(saturate(note.Shares) * 255 + 0.5) << 4 | note.Layers;
    return float4(note.Depth, Wrap(form.x << 19 | form.y << 8 | form.z), Wrap(pixel << 22 | lift << 12 | layers.z),
                  Wrap(layers.x << 12 | layers.y));
}

Note UnpackNote(float4 packed)
{
    int3 words = int3(Unwrap(packed.y), Unwrap(packed.z), Unwrap(packed.w));
    float2 lean = (float2)(int2(words.x >> 19, words.x >> 8 & 2047) - 1024) / 1023;
    int3 layers = int3(words.z >> 12, words.z, words.y) & 4095;
    Note note;
    note.Depth = packed.x;
    note.Normal = normalize(float3(lean.x, 1 - abs(lean.x) - abs(lean.y), lean.y));
    note.Hollow = (float)((words.x & 255) - 128) / 127;
    note.Pixel = asfloat((int)(((float)(words.y >> 22) / 10 - 14 + 127) * 8388608));
    note.Lift = (float)((words.y >> 12 & 1023) - 512) / 16 * note.Pixel;
    note.Layers = layers & 15;
    note.Shares = (float3)(layers >> 4) / 255;
    return note;
}

// What a pixel shows at a depth is Start + depth * Step, through any lens.
struct Sight
{
    float4 Position : SV_Position;
    float3 Start : TEXCOORD0; // From the eye.
    float3 Step : TEXCOORD1;
};

float3 WayAhead()
{
    return -float3(gessoView._13, gessoView._23, gessoView._33);
}

Sight SightVS(float3 corner : POSITION)
{
    float4 near = mul(float4(corner.xy, 0, 1), gessoLevelUnproject);
    float4 further = mul(float4(corner.xy, 0.5, 1), gessoLevelUnproject);
    float3 start = near.xyz / near.w;
    float3 step = further.xyz / further.w - start;
    step /= dot(step, WayAhead());
    Sight sight = {float4(corner.xy, 0, 1), start - step * dot(start, WayAhead()), step};
    return sight;
}

#endif
