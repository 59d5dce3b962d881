// Text. A table holds one record for each letter, and the vertex shader makes two quads of it: the rim, which is its
// outline and shadow, and the face. All the rims of a text come before its faces, so no outline cuts into a neighbour.
//
// A letter's picture holds the distance to its edge, so it is sharp at any size and angle, and a bolder letter or an
// outline is the same picture cut at another distance (Chris Green, 2007). A font bitmap holds colours instead.

// A record is three rows:
//   left, top, width and height, in ems
//   X and Y on the sheet; width * 4096 + height there, or 0 for a background; the row of its text's style
//   colour and alpha
// runtime/render/lettering/records.c writes them, and the styles that ReadStyle reads.
Buffer<float4> Table;
int RecordCount;
int QuadsInGroup; // Of the mesh, whose Z counts them.

float4x4 ToClip;
float3 Picture; // Width, height, and -1 if it is upside down.
float2 Light;   // Whether the target holds linear light, and a factor that undoes the exposure.

Texture2D Sheet;
float2 SheetTexel;
float BitmapEm; // Texels to an em, or 0 for a sheet of distances.
Texture2D Background;

// As in runtime/text/font.h.
static const float SheetEm = 64, Reach = 12, FineReach = 2;
static const float ShadowBlur = 2.5; // Texels to each side, at most.

SamplerState Bilinear { Filter = MIN_MAG_MIP_LINEAR; AddressU = CLAMP; AddressV = CLAMP; };

struct Style
{
    float3 origin, right, down;
    int first, count; // Its records.
    bool isOnScreen;
    float4 outlineColour, shadowColour;
    float2 shadow;
    float weight, outline, opacity, brightness, rounding;
    bool hasTexture;
};

Style ReadStyle(int row)
{
    float4 origin = Table.Load(row), right = Table.Load(row + 1), down = Table.Load(row + 2);
    float4 rim = Table.Load(row + 5), rest = Table.Load(row + 6);
    Style style = {origin.xyz, right.xyz, down.xyz, int(origin.w), int(right.w), down.w > 0, Table.Load(row + 3),
                   Table.Load(row + 4), rim.xy, rim.z, rim.w, rest.x, rest.y, rest.z, rest.w > 0};
    return style;
}

static const float IsFace = 0, IsRim = 1, IsBackground = 2, IsTexture = 3;

struct Corner
{
    float4 position : SV_Position;
    float2 at : TEXCOORD0;                      // On the sheet, in texels; in a background, in ems.
    nointerpolation float4 bounds : TEXCOORD1;  // The least and the most of that.
    nointerpolation float4 colour : TEXCOORD2;
    nointerpolation float4 outlineColour : TEXCOORD3;
    nointerpolation float4 shadowColour : TEXCOORD4;
    nointerpolation float4 rim : TEXCOORD5;     // The shadow's X and Y, the weight and the outline, in texels.
    nointerpolation float2 kind : TEXCOORD6;    // What it is, and a background's rounding.
};

float4 Project(Style style, float2 ems)
{
    float3 place = style.origin + ems.x * style.right + ems.y * style.down;
    float4 clipped = style.isOnScreen ? float4(2 * place.x / Picture.x - 1, 1 - 2 * place.y / Picture.y, 0.5, 1)
                                      : mul(float4(place, 1), ToClip);
    return clipped * float4(1, Picture.z, 1, 1);
}

// How many ems a pixel spans there, along the text and down it.
float2 MeasurePixel(Style style, float2 ems)
{
    float4 at = Project(style, ems);
    float4 right = Project(style, ems + float2(1, 0)), down = Project(style, ems + float2(0, 1));
    float2 along = (right.xy * at.w - at.xy * right.w) * Picture.xy / 2;
    float2 across = (down.xy * at.w - at.xy * down.w) * Picture.xy / 2;
    float area = abs(along.x * across.y - along.y * across.x);
    return min(at.w * at.w * float2(length(across), length(along)) / max(area, 1e-20), 0.5);
}

Corner Expand(float3 position : POSITION, uint group : SV_InstanceID)
{
    // A text with the records from F to F + N has the quads from 2F to 2F + 2N, so any of its records leads to it.
    int quad = int(group) * QuadsInGroup + int(position.z);
    Style style = ReadStyle(int(Table.Load(3 * min(quad / 2, RecordCount - 1) + 1).w));
    int nth = quad - 2 * style.first;
    bool isFace = nth >= style.count;
    int record = 3 * (style.first + nth % style.count);
    float4 box = Table.Load(record), source = Table.Load(record + 1);

    bool isBackground = source.z == 0;
    float2 size = isBackground ? box.zw : float2(floor(source.z / 4096), fmod(source.z, 4096));
    float em = BitmapEm > 0 ? BitmapEm : SheetEm;

    // The quad holds the ink, as that has grown, its shadow and a pixel more. A sheet of distances has more round it.
    float2 corner = float2(position.x + 0.5, 0.5 - position.y);
    float2 margin = MeasurePixel(style, box.xy + box.zw / 2);
    if (!isBackground) {
        float2 texel = box.zw / size;
        margin += (isFace ? 0 : style.outline) + (BitmapEm > 0 ? 0 : style.weight);
        margin = BitmapEm > 0 ? margin : min(margin - Reach * texel + (isFace ? 0 : ShadowBlur * texel), 0);
    }
    float2 shadow = isFace || isBackground || style.shadowColour.a == 0 ? 0 : style.shadow;
    float2 ems = lerp(min(shadow, 0) - margin, box.zw + max(shadow, 0) + margin, corner);

    Corner result;
    bool hasRim = style.outlineColour.a + style.shadowColour.a > 0;
    bool shows = quad < 2 * RecordCount && (isBackground ? !isFace : isFace || hasRim);
    result.position = shows ? Project(style, box.xy + ems) : float4(2, 2, 0, 1);
    result.at = source.xy + ems * size / max(box.zw, 1e-6);
    result.bounds = float4(source.xy, source.xy + size);
    result.colour = Table.Load(record + 2) * float4((isBackground ? 1 : style.brightness).xxx, style.opacity);
    result.outlineColour = style.outlineColour;
    result.shadowColour = style.shadowColour;
    result.rim = float4(shadow * size / max(box.zw, 1e-6), style.weight * em, style.outline * em);
    result.kind = float2(isBackground ? (style.hasTexture ? IsTexture : IsBackground) : isFace ? IsFace : IsRim,
                         min(style.rounding, min(size.x, size.y) / 2));
    return result;
}

// Colours are premultiplied from here on.
float4 Premultiply(float4 colour)
{
    return float4(colour.rgb * colour.a, colour.a);
}

float4 Over(float4 top, float4 beneath)
{
    return top + (1 - top.a) * beneath;
}

float3 AsTargetHolds(float3 shown)
{
    return Light.x > 0 ? lerp(pow((max(shown, 0) + 0.055) / 1.055, 2.4), shown / 12.92, step(shown, 0.04045)) : shown;
}

float4 ReadSheet(Corner corner, float2 at)
{
    return Sheet.SampleLevel(Bilinear, clamp(at, corner.bounds.xy + 0.5, corner.bounds.zw - 0.5) * SheetTexel, 0);
}

// In texels; positive within the letter. Green has more levels, but only near the edge.
float ReadDistance(Corner corner, float2 at)
{
    float2 distances = (2 * ReadSheet(corner, at).rg - 1) * float2(Reach, FineReach);
    return lerp(distances.y, distances.x, saturate(abs(distances.x) - 0.5));
}

// How much of a pixel `width` texels wide lies within the letter, once that has grown.
float Cover(float distance, float growth, float width)
{
    return saturate(0.5 + (distance + growth) / min(width, 2 * (Reach - growth)));
}

// A bitmap's texels stay square when they are large, with edges a pixel wide.
float4 ReadBitmap(Corner corner, float2 at, float width)
{
    float2 seam = floor(at + 0.5);
    at = seam + clamp((at - seam) / min(width, 1), -0.5, 0.5);
    float2 within = saturate(min(at - corner.bounds.xy, corner.bounds.zw - at) + 0.5);
    return ReadSheet(corner, at) * within.x * within.y;
}

// The face, and in `rim` how much the outline and the shadow cover.
float4 ReadLetter(Corner corner, float2 at, float width, bool isBitmap, out float2 rim)
{
    rim = 0;
    bool isRim = corner.kind.x == IsRim;
    if (isBitmap) {
        float4 face = ReadBitmap(corner, at, width);
        for (int i = 0; isRim && i < 9; i++)
            rim.x = max(rim.x, ReadBitmap(corner, at + corner.rim.w * float2(i % 3 - 1, i / 3 - 1), width).a);
        rim.y = isRim ? ReadBitmap(corner, at - corner.rim.xy, width).a : 0;
        return face;
    }
    float distance = ReadDistance(corner, at);
    float grown = corner.rim.z + corner.rim.w;
    [branch] if (isRim) {
        float blur = min(length(corner.rim.xy), 2 * ShadowBlur);
        rim.x = Cover(distance, grown, width);
        rim.y = Cover(ReadDistance(corner, at - corner.rim.xy), grown, width + blur);
    }
    return Cover(distance, corner.rim.z, width);
}

float4 ShadeLetter(Corner corner, float2 across, float2 down, float width, bool isBitmap)
{
    // Where strokes are thinner than a pixel or two, four looks keep them from sparkling.
    // They also keep what is seen at a slant sharp, as each covers a quarter of the pixel's long side.
    float longer = max(length(across), length(down)), shorter = min(length(across), length(down));
    int looks = longer > (isBitmap ? 1.01 : min(4.5, max(2 * shorter, 1))) ? 4 : 1;
    width = looks == 1 ? width : max(shorter / 2, longer / 4);
    float4 face = 0;
    float2 rim = 0;
    [loop] for (int i = 0; i < looks; i++) {
        float2 side = looks == 1 ? 0 : float2(i % 2, i / 2) - 0.5;
        float2 turned = side / 2 + float2(side.y, -side.x) / 4;
        float2 covered;
        face += ReadLetter(corner, corner.at + turned.x * across + turned.y * down, width, isBitmap, covered) / looks;
        rim += covered / looks;
    }
    if (corner.kind.x == IsFace) {
        float3 own = isBitmap ? AsTargetHolds(face.rgb / max(face.a, 1e-4)) : 1;
        return Premultiply(corner.colour * float4(own, face.a));
    }
    // Less what the face will hide, so that a letter and its rim fade as one.
    float alpha = corner.colour.a;
    return Over(Premultiply(corner.outlineColour) * rim.x, Premultiply(corner.shadowColour) * rim.y) *
           (alpha * (1 - face.a) / max(1 - alpha * face.a, 1e-4));
}

float4 ShadeBackground(Corner corner, float2 across, float2 down, float width)
{
    float2 size = corner.bounds.zw;
    float2 beyond = abs(corner.at - size / 2) - size / 2 + corner.kind.y;
    float outside = length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - corner.kind.y;
    float4 colour = corner.colour;
    [branch] if (corner.kind.x == IsTexture) {
        float4 texel = Background.SampleGrad(Bilinear, corner.at / size, across / size, down / size);
        colour *= float4(AsTargetHolds(texel.rgb), texel.a);
    }
    return Premultiply(colour) * saturate(0.5 - outside / width);
}

float4 Shade(Corner corner, uniform bool isBitmap) : SV_Target
{
    float2 across = ddx(corner.at), down = ddy(corner.at);
    float width = max(sqrt((dot(across, across) + dot(down, down)) / 2), 1e-6);
    float4 colour;
    [branch] if (corner.kind.x >= IsBackground)
        colour = ShadeBackground(corner, across, down, width);
    else
        colour = ShadeLetter(corner, across, down, width, isBitmap);
    return float4(colour.rgb * Light.y, colour.a);
}

// What is solid of a sign hides the glass and smoke behind it, and is in focus where it stands.
float4 CutOut(Corner corner, uniform bool isBitmap) : SV_Target
{
    float2 rim;
    float4 face = ReadLetter(corner, corner.at, 1, isBitmap, rim);
    float cover = corner.colour.a * max(face.a, rim.x * corner.outlineColour.a);
    clip((corner.kind.x >= IsBackground ? ShadeBackground(corner, 0, 0, 1e-3).a : cover) - 0.7);
    return 0;
}

BlendState Premultiplied
{
    BlendEnable[0] = TRUE;
    SrcBlend = ONE;
    DestBlend = INV_SRC_ALPHA;
    SrcBlendAlpha = ONE;
    DestBlendAlpha = INV_SRC_ALPHA;
};
BlendState NoColour { RenderTargetWriteMask[0] = 0; };
DepthStencilState Tested { DepthWriteMask = ZERO; DepthFunc = LESS_EQUAL; };
DepthStencilState Written { DepthFunc = LESS; };
RasterizerState BothSides { CullMode = NONE; };

#define LETTERS(pixel, blend, depth) \
    SetVertexShader(CompileShader(vs_4_0, Expand())); \
    SetPixelShader(CompileShader(ps_4_0, pixel)); \
    SetBlendState(blend, float4(0, 0, 0, 0), 0xffffffff); \
    SetDepthStencilState(depth, 0); \
    SetRasterizerState(BothSides);

technique10 Distances { pass { LETTERS(Shade(false), Premultiplied, Tested) } }
technique10 Bitmap { pass { LETTERS(Shade(true), Premultiplied, Tested) } }
technique10 DistancesDepth { pass { LETTERS(CutOut(false), NoColour, Written) } }
technique10 BitmapDepth { pass { LETTERS(CutOut(true), NoColour, Written) } }
