// The stock scene beneath a post effect: a painted toy at dusk. It has hard edges and slow gradients, every hue, blacks
// and small bright lights, so that most effects have something to show.

float4x4 PostWorld : World;
float4x4 PostNormals : WorldInverseTranspose;
float4x4 PostProjection : WorldViewProjection;
float3 PostEye : CameraPosition;
float4 PostSphere; // Around the mesh: its centre and radius.
float3 PostSun;
bool PostIsSmooth;
float PostAspect;

Texture2D PostPicture;
float2 PostShare; // Of the picture's width and height, that is seen.
bool PostIsLight;
SamplerState PostSampler { Filter = MIN_MAG_MIP_LINEAR; AddressU = Clamp; AddressV = Clamp; };

float3 PostStore(float3 shown)
{
    return InLinearLight ? Decode(shown) / Gain : shown;
}

float3 PostHue(float turn)
{
    return saturate(abs(frac(turn + float3(0, 2, 1) / 3) * 6 - 3) - 1);
}

// How much of a pixel is where `inside` is above zero.
float PostCover(float inside, float pixel)
{
    return saturate(inside / pixel + 0.5);
}

float PostRidge(float x, float shift)
{
    float3 waves = abs(frac(x * float3(0.9, 2.3, 5.7) + shift * float3(1, 2.1, 3.7)) - 0.5);
    return dot(waves, float3(0.17, 0.075, 0.025));
}

float PostStars(float2 place, float pixel)
{
    float2 cell = floor(9 * place);
    float3 random = frac(frac(dot(cell, float2(0.3719, 0.6173)) + 0.137 * cell.x * cell.y) * float3(17, 43, 97));
    float2 offset = place - (cell + 0.15 + 0.7 * random.xy) / 9;
    return PostCover(0.004 * random.z - length(offset), pixel) * step(0.5, random.z);
}

// A strip of hues and a strip of greys.
float3 PostChips(float3 behind, float2 uv, float2 pixel)
{
    float across = (uv.x - 0.04) / 0.92 * 20;
    float chip = floor(across);
    float3 colour = chip < 12 ? PostHue(chip / 12) : (float3)((chip - 12) / 7);
    float cover = PostCover(0.42 - abs(frac(across) - 0.5), pixel.x * 20 / 0.92) * step(0, chip) * step(chip, 19);
    return lerp(behind, colour, cover * PostCover(0.02 - abs(uv.y - 0.95), pixel.y));
}

float4 PostDuskPixel(float4 position : SV_Position) : SV_Target
{
    float2 uv = position.xy / Extent;
    float2 place = float2((uv.x - 0.5) * PostAspect, uv.y);
    float pixel = 1 / Extent.y;

    float3 colour = lerp(float3(0.02, 0.03, 0.1), float3(0.08, 0.14, 0.32), saturate(uv.y / 0.35));
    colour = lerp(colour, float3(0.36, 0.18, 0.32), smoothstep(0.28, 0.58, uv.y));
    colour = lerp(colour, float3(0.82, 0.45, 0.2), smoothstep(0.52, 0.72, uv.y));
    float stars = PostStars(place, pixel) * smoothstep(0.45, 0.25, uv.y);
    colour = lerp(colour, 1, stars);
    float toMoon = length(place - float2(0.38 * PostAspect, 0.13));
    colour += float3(0.2, 0.2, 0.16) * exp(-14 * toMoon);
    colour = lerp(colour, float3(1, 0.99, 0.92), PostCover(0.045 - toMoon, pixel));

    colour = lerp(colour, float3(0.22, 0.13, 0.24), PostCover(uv.y - 0.72 + PostRidge(place.x, 0.13), pixel));
    colour = lerp(colour, float3(0.07, 0.13, 0.16), PostCover(uv.y - 0.8 + PostRidge(0.8 * place.x, 0.61), pixel));
    colour = lerp(colour, float3(0.03, 0.06, 0.06), PostCover(uv.y - 0.89 + PostRidge(0.5 * place.x, 0.37), pixel));

    // In linear light these are brighter than white, so that they bloom.
    float3 glare = InLinearLight ? float3(5, 4.5, 3.2) * (stars + PostCover(0.045 - toMoon, pixel)) / Gain : 0;
    return float4(PostStore(PostChips(colour, uv, 1 / Extent)) + glare, 1);
}

float4 PostFlatPixel() : SV_Target
{
    return float4(PostStore(Beneath), 1);
}

struct PostCorner
{
    float4 position : SV_Position;
    float3 own : TEXCOORD0; // Within the unit sphere.
    float3 world : TEXCOORD1;
    float3 normal : TEXCOORD2;
};

PostCorner PostVertex(float3 position : POSITION, float3 normal : NORMAL)
{
    PostCorner corner;
    corner.position = mul(float4(position, 1), PostProjection);
    corner.own = (position - PostSphere.xyz) / PostSphere.w;
    corner.world = mul(float4(position, 1), PostWorld).xyz;
    corner.normal = mul(normal, (float3x3)PostNormals);
    return corner;
}

// Eight coloured gores, with a chequered belt and white caps.
float3 PostPaint(float3 own)
{
    float turn = atan2(own.x, own.z) / 6.2831853 + 1;
    float3 paint = lerp(0.02, 0.85, pow(PostHue(floor(8 * turn) * 3 / 8 + 0.04), 2));
    float check = fmod(floor(48 * turn) + floor(own.y / 0.11) + 16, 2);
    paint = abs(own.y) < 0.11 ? (float3)lerp(0.01, 0.9, check) : paint;
    return abs(own.y) > 0.9 ? (float3)0.9 : paint;
}

float4 PostSubjectPixel(PostCorner corner, uniform bool isFloor) : SV_Target
{
    float3 toEye = normalize(PostEye - corner.world);
    float3 facet = cross(ddx(corner.world), ddy(corner.world));
    facet *= sign(dot(facet, toEye));
    float3 normal = normalize(PostIsSmooth ? corner.normal : facet);
    normal *= dot(normal, facet) < 0 ? -1 : 1;

    float tile = fmod(floor(6 * corner.own.x) + floor(6 * corner.own.z) + 16, 2);
    float3 paint = isFloor ? (float3)lerp(0.35, 0.55, tile) : PostPaint(corner.own);
    float3 sky = lerp(float3(0.07, 0.05, 0.04), float3(0.12, 0.15, 0.24), 0.5 + 0.5 * normal.y);
    float3 light = paint * (sky + saturate(dot(normal, PostSun)));
    float glint = saturate(dot(normal, normalize(PostSun + toEye)));
    light += 1.6 * pow(glint, 220) + 0.08 * pow(glint, 16);
    light += float3(0.45, 0.22, 0.12) * pow(1 - saturate(dot(normal, toEye)), 4) * (isFloor ? 0 : 1);
    return float4(InLinearLight ? light : Encode(light), 1);
}

float4 PostPicturePixel(float4 position : SV_Position) : SV_Target
{
    float4 texel = PostPicture.Sample(PostSampler, (position.xy / Extent - 0.5) * PostShare + 0.5);
    if (PostIsLight)
        return float4(InLinearLight ? texel.rgb : Encode(texel.rgb), texel.a);
    return float4(PostStore(texel.rgb), texel.a);
}

float4 PostLightPixel(float4 position : SV_Position) : SV_Target
{
    float4 layer = PostPicture.Load(int3(position.xy, 0));
    float cover = 1 - layer.a;
    float share = cover > 0.01 ? cover : 1;
    return float4(share * Encode(ToneMap(max(Gain * layer.rgb, 0) / share)), cover);
}

BlendState KeepAlpha { RenderTargetWriteMask[0] = 7; };
