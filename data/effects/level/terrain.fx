// The ground of a terrain: up to sixteen layers, of which a pixel blends the three that have most of it.
#include "level/land.fxh"
#include "level/terrain-rules.fxh"
#include "level/terrain-textures.fxh"

cbuffer cbMaterial
{
    float3 Origin;  // The terrain's position.
    float Tideline; // The ocean's level in the world.
};

static const float BrightestGlint = 0.7;

// The sun's glint is held below white, so that wet sand keeps the hue of a sunset. At low quality lamps give none.
float3 Shade(GessoSurface surface, GessoGround ground)
{
    float3 glint = gessoLightColour * saturate(dot(surface.Normal, gessoToLight)) * gessoShadeParts.y
                 * GessoGGX(surface.Normal, gessoToLight, ground.ToCamera, 0.04, saturate(surface.Roughness));
    float over = max(glint.r, max(glint.g, glint.b)) / BrightestGlint;
    float3 excess = glint * (1 - rsqrt(1 + over * (0.5 + over)));
#if GESSO_IN_LEVEL
    if (GessoHasLowQuality())
        return GessoShadeWithoutLamps(surface, ground.ToCamera) - excess
             + GessoMattLampsDeferrable(ground.Place, surface.Normal, 0.97 * surface.Colour + 0.018);
#endif
    return GessoShadeDeferrable(surface, ground.ToCamera) - excess;
}

float4 ReadNoiseAt(GessoGround ground, float pixel)
{
    return ReadNoise(ground.Place - Origin, RoughLog2(pixel) + 0.8);
}

float4 CoverAndShade(GessoGround ground, float pixel, float4 noise, int3 layers, float3 shares)
{
    float away = dot(gessoCameraPosition - ground.Place, ground.ToCamera);
    Projection projection = Project(ground.Place - Origin, ground.Normal, pixel, away);
    Covering covering = Cover(layers, shares, projection);

    // Lighter and darker, warmer and cooler.
    float3 drift = 1.5 * noise.z + noise.w * float3(0.6, 0.2, -0.2);
    float wet = 1 - smoothstep(0.4, 0.9, ground.Place.y - Tideline + 0.6 * noise.x);
    float3 lean = covering.Lean.x * projection.Right + covering.Lean.y * projection.Up;

    GessoSurface surface;
    surface.Colour = saturate(covering.Colour * max(1 + covering.Variation * drift, 0.3)) * (1 - 0.42 * wet);
    surface.Normal = ground.Normal * (1 - dot(lean, ground.Normal)) + lean * (1 - 0.5 * wet);

    // Grains and blades stand up and catch a sun that only grazes the ground. So shadows still show at sunset.
    surface.Normal.xz += gessoToLight.xz * (saturate(min(0.24 - gessoToLight.y, 8 * gessoToLight.y)) * (1 - wet));
    surface.Normal = normalize(surface.Normal);
    surface.Roughness = lerp(covering.Roughness, min(covering.Roughness, 0.4), wet);
    surface.Roughness = lerp(surface.Roughness, 1, saturate(8 * (Tideline - ground.Place.y))); // Nothing glints under water.
    surface.Metallic = 0;

    // A gully sees less of the sky, and is damper than a ridge. That gives form to slopes in shade.
    surface.Occlusion = clamp(1 - 1.7 * ground.Hollow, 0.6, 1.1);
    surface.Colour *= clamp(1 - 0.7 * ground.Hollow, 0.85, 1.08);
    return float4(Shade(surface, ground), 1);
}

float4 PS(GessoLandPixel pixel) : SV_Target
{
    GessoGround ground = GessoReadGround(pixel);
    float size = MeasurePixel(ground.Place);
    float4 noise = ReadNoiseAt(ground, size);
    int3 layers;
    float3 shares;
    ChooseLayers(ground.Place - Origin, ground.Normal, ground.Paint, noise.xy, layers, shares);
    return CoverAndShade(ground, size, noise, layers, shares);
}

technique10 Terrain
{
    pass
    {
        SetVertexShader(CompileShader(vs_4_0, GessoLandVS()));
        SetPixelShader(CompileShader(ps_4_0, PS()));
    }
}

// ---- The same in two steps, which a level takes where it can

#if GESSO_IN_LEVEL
#include "level/terrain-survey.fxh"

float4 SurveyPS(GessoLandPixel pixel) : SV_Target
{
    GessoGround ground = GessoReadGround(pixel);
    Note note = {dot(ground.Place - gessoCameraPosition, WayAhead()), ground.Normal, ground.Hollow,
                 MeasurePixel(ground.Place), gessoLandLift, (int3)0, (float3)0};
    if (GessoHasLandPaint() || GessoHasMoreLandPaint())
    {
        float2 noise = ReadNoiseAt(ground, note.Pixel).xy;
        ChooseLayers(ground.Place - Origin, ground.Normal, ground.Paint, noise, note.Layers, note.Shares);
        note.Shares.x = max(note.Shares.x, 0.004);
    }
    return PackNote(note);
}

float4 CoverPS(Sight sight) : SV_Target
{
    Note note = UnpackNote(gessoLandSurvey.Load(int3(sight.Position.xy, 0)));
    float3 offset = sight.Start + note.Depth * sight.Step;
    GessoGround ground = (GessoGround)0;
    ground.Place = gessoCameraPosition + offset;
    ground.Normal = note.Normal;
    ground.ToCamera = -normalize(offset);
    ground.Hollow = note.Hollow;
    gessoKnownPlace = float4(ground.Place, 1);
    gessoLandLift = note.Lift;
    if (GessoHasOcclusion())
    {
        float4 projected = GessoProject(ground.Place);
        gessoPixelPosition.z = projected.z / projected.w;
    }

    float4 noise = ReadNoiseAt(ground, note.Pixel);
    int3 layers;
    float3 shares;
    ChooseLayers(ground.Place - Origin, ground.Normal, ground.Paint, noise.xy, layers, shares);
    bool isChosen = note.Shares.x > 0;
    return CoverAndShade(ground, note.Pixel, noise, isChosen ? note.Layers : layers, isChosen ? note.Shares : shares);
}

#define STENCIL(compare, passes) \
    StencilEnable = true; StencilReadMask = 128; StencilWriteMask = 128; \
    FrontFaceStencilFunc = compare; FrontFaceStencilPass = passes; \
    BackFaceStencilFunc = compare; BackFaceStencilPass = passes;

DepthStencilState Marking { STENCIL(Always, Replace) };
DepthStencilState Marked { DepthEnable = false; STENCIL(Equal, Zero) };
RasterizerState BothSides { CullMode = None; };

technique10 InTwoSteps
{
    pass Survey
    {
        SetVertexShader(CompileShader(vs_4_0, GessoLandVS()));
        SetPixelShader(CompileShader(ps_4_0, SurveyPS()));
        SetDepthStencilState(Marking, 128);
    }
    pass Cover
    {
        SetVertexShader(CompileShader(vs_4_0, SightVS()));
        SetPixelShader(CompileShader(ps_4_0, CoverPS()));
        SetRasterizerState(BothSides);
        SetDepthStencilState(Marked, 128);
    }
}
#endif
