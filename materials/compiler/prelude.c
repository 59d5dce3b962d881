/* Intrinsics that glslang gets wrong or lacks, or that GLSL 330 cannot express; and the tests of a draw's features. */
#include "materials/compiler/source.h"

#include <string.h>

typedef struct {
    const char *function, *name;
    const char *text; /* If it holds a $, it is written once for each width of vector. */
} Helper;

/* A specialisation constant, numbered by its bit in GessoFeature. */
#define FEATURE(function, bit)                                                                                         \
    {                                                                                                                  \
        function, "_g_has" #bit,                                                                                       \
            "[[vk::constant_id(" #bit ")]] const bool _g_feature" #bit " = false;"                                     \
            " bool _g_has" #bit "() { return _g_feature" #bit "; }"                                                    \
    }

static const Helper helpers[] = {
    /* glslang and its optimiser both work out a remainder of constants wrongly; neither sees through abs(). */
    {"%", "_g_one", "int _g_one() { int one = 1; return abs(one); }"},
    {"lit", "_g_lit",
     "float4 _g_lit(float l, float h, float m) {"
     " return float4(1, max(l, 0), l <= 0 || h <= 0 ? 0 : pow(max(h, 1e-30), m), 1); }"},
    {"frexp", "_g_frexp",
     "float$ _g_frexp(float$ x, out float$ e) {"
     " e = float$(int$(asuint(x) >> 23 & 255) - 126) * float$(x != 0); return x * exp2(-e); }"},
    {"whole modf", "_g_modf", "float$ _g_modf(float$ x, out float$ whole) { whole = trunc(x); return x - whole; }"},
    {"finite normalize", "_g_normalize", "float$ _g_normalize(float$ v) { return v * rsqrt(max(dot(v, v), 1e-37)); }"},
    /* What graphics cards did when Direct3D 9 read a depth buffer: four comparisons, blended. */
    {"depth tex2Dproj", "_g_shadow",
     "float4 _g_shadow(SamplerState s, Texture2D t, float4 p) { p /= p.w; uint w, h; t.GetDimensions(w, h);"
     " float2 size = float2(w, h); float2 f = frac(p.xy * size - 0.5); float2 a = p.xy - f / size; float2 b = a + 1 / "
     "size;"
     " float4 lit = p.z <= float4(t.SampleLevel(s, a, 0).x, t.SampleLevel(s, float2(b.x, a.y), 0).x,"
     " t.SampleLevel(s, float2(a.x, b.y), 0).x, t.SampleLevel(s, b, 0).x);"
     " return lerp(lerp(lit.x, lit.y, f.x), lerp(lit.z, lit.w, f.x), f.y); }"},
    {"countbits", "_g_countbits",
     "uint$ _g_countbits(uint$ x) { x -= x >> 1 & 0x55555555u; x = (x & 0x33333333u) + (x >> 2 & 0x33333333u);"
     " return (x + (x >> 4) & 0x0F0F0F0Fu) * 0x01010101u >> 24; }"},
    {"reversebits", "_g_reversebits",
     "uint$ _g_reversebits(uint$ x) { uint$ r = 0;"
     " for (uint i = 0; i < 32; i++) r |= (x >> i & 1u) << 31u - i; return r; }"},
    {"firstbitlow", "_g_firstbitlow",
     "uint$ _g_firstbitlow(uint$ x) { uint$ r = ~0u;"
     " for (uint i = 32; i-- > 0;) r = (x >> i & 1u) != 0 ? (uint$)i : r; return r; }"},
    {"firstbithigh", "_g_firstbithigh",
     "uint$ _g_firstbithigh(uint$ x) { uint$ r = ~0u;"
     " for (uint i = 0; i < 32; i++) r = (x >> i & 1u) != 0 ? (uint$)i : r; return r; }"
     " int$ _g_firstbithigh(int$ x) { return int$(_g_firstbithigh(uint$(x < 0 ? ~x : x))); }"},
    {"f16tof32", "_g_f16tof32",
     "float$ _g_f16tof32(uint$ x) { uint$ e = x >> 10 & 31u; uint$ m = x & 1023u;"
     " float$ size = e == 0 ? float$(m) * exp2(-24.0) : asfloat((e == 31 ? e + 224u : e + 112u) << 23 | m << 13);"
     " return asfloat(asuint(size) | (x & 0x8000u) << 16); }"},
    {"f32tof16", "_g_f32tof16",
     "uint$ _g_f32tof16(float$ x) { float$ size = min(abs(x), 65504.0);"
     " uint$ bits = size < exp2(-14.0) ? uint$(size * exp2(24.0)) : (asuint(size) >> 13) - (112u << 10);"
     " return bits | asuint(x) >> 16 & 0x8000u; }"},
    /* Perlin's gradient noise, from -1 to 1 and zero at whole coordinates. */
    {"noise", "_g_noise",
     "float _g_slope(float3 cell, float3 corner, float3 p) { uint3 c = uint3(int3(cell + corner));"
     " uint h = c.x * 0x8DA6B343u + c.y * 0xD8163841u + c.z * 0xCB1AB31Fu; h = (h ^ h >> 15) * 0x2C1B3C6Du;"
     " h ^= h >> 13; return dot(float3(uint3(h, h >> 10, h >> 20) & 1023u) / 511.5 - 1, p - corner); }"
     " float _g_noise(float3 p) { float3 cell = floor(p); p -= cell; float3 t = p * p * p * (p * (p * 6 - 15) + 10);"
     " float2 sides; for (int z = 0; z < 2; z++) sides[z] = lerp("
     " lerp(_g_slope(cell, float3(0, 0, z), p), _g_slope(cell, float3(1, 0, z), p), t.x),"
     " lerp(_g_slope(cell, float3(0, 1, z), p), _g_slope(cell, float3(1, 1, z), p), t.x), t.y);"
     " return clamp(lerp(sides.x, sides.y, t.z), -1, 1); }"
     " float _g_noise(float p) { return _g_noise(float3(p, 0, 0)); }"
     " float _g_noise(float2 p) { return _g_noise(float3(p, 0)); }"
     " float _g_noise(float4 p) { return _g_noise(p.xyz + p.w * float3(3, 5, 7)); }"},
    {"ddx_fine", "ddx", ""},
    {"ddy_fine", "ddy", ""},
    {"ddx_coarse", "ddx", ""},
    {"ddy_coarse", "ddy", ""},
    FEATURE("GessoHasColourTexture", 0),
    FEATURE("GessoBlendsFrames", 1),
    FEATURE("GessoHasSoftEdges", 2),
    FEATURE("GessoHasParticleLights", 3),
    FEATURE("GessoHasManyLights", 4),
    FEATURE("GessoHasNoLevel", 5),
    FEATURE("GessoHasInstances", 6),
    FEATURE("GessoHasLowQuality", 7),
    FEATURE("GessoHasLamps", 8),
    FEATURE("GessoHasSpots", 9),
    FEATURE("GessoDefersLamps", 10),
    FEATURE("GessoAddsOneLamp", 11),
    FEATURE("GessoHasLampShadows", 12),
    FEATURE("GessoHasOcclusion", 13),
    FEATURE("GessoHasLevelEnvironment", 14),
    FEATURE("GessoHasLandShade", 15),
    FEATURE("GessoDrawsLand", 16),
    FEATURE("GessoHasTwoMoreLayers", 17),
    FEATURE("GessoHasFourMoreLayers", 18),
    FEATURE("GessoHasEightMoreLayers", 19),
    FEATURE("GessoHasAtmosphere", 22),
    FEATURE("GessoHasMist", 23),
    FEATURE("GessoHasNoSunShadows", 24),
    FEATURE("GessoHasLandPaint", 25),
    FEATURE("GessoHasMoreLandPaint", 26),
};

const char *gesso_source_use_helper(GessoSource *source, const char *function)
{
    for (size_t i = 0; i < G_N_ELEMENTS(helpers); i++) {
        if (g_str_equal(helpers[i].function, function)) {
            source->helpers |= UINT64_C(1) << i;
            return helpers[i].name;
        }
    }
    return NULL;
}

void gesso_source_use_function(GessoSource *source, const char *text)
{
    if (!strstr(source->functions->str, text))
        g_string_append(source->functions, text);
}

static void add_helper(GString *prelude, const char *text)
{
    static const char *const widths[] = {"", "2", "3", "4"};
    const size_t count = strchr(text, '$') ? G_N_ELEMENTS(widths) : 1;
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GString) version = g_string_new(text);
        g_string_replace(version, "$", widths[i], 0);
        g_string_append(prelude, version->str);
    }
}

void gesso_source_add_prelude(GessoSource *source)
{
    g_autoptr(GString) prelude = g_string_new(source->functions->str);
    for (size_t i = 0; i < G_N_ELEMENTS(helpers); i++)
        if (source->helpers & UINT64_C(1) << i)
            add_helper(prelude, helpers[i].text);
    g_string_append_c(prelude, '\n');
    g_string_prepend(source->text, prelude->str);
    const size_t origin = GESSO_NO_TOKEN;
    g_array_prepend_val(source->origins, origin);
}
