// Water: the bottom seen through ripples, dyed by depth and netted with caustics, under a reflection of the scene.
// Click it to start a ripple.
//
// The mesh stays flat; ripples and a breeze only tilt its normal. All the rest comes from a copy of the picture behind
// it (lib/refraction.fxh), whose depth tells how much water there is to look through.
#include "gesso.fxh"
#include "lib/refraction.fxh"
#include "lib/ripples.fxh"

cbuffer cbMaterial
{
    float3 Tint = {0.26, 0.66, 0.8};       // GUI_COLOUR GROUP[Colour] TIP[What is left of white light after a metre]
    float3 DeepColour = {0.005, 0.11, 0.16}; // GUI_COLOUR GROUP[Colour] TIP[Where the bottom cannot be seen]
    float Clarity = 4;    // GUI_SLIDER MIN[0.1] MAX[20] GROUP[Colour] TIP[Metres that can be seen through it]
    float Breeze = 0.2;   // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[Small waves that never stop]
    float WaveLength = 0.6; // GUI_SLIDER MIN[0.1] MAX[4] GROUP[Surface] TIP[Of the longest of those, in metres]
    float Caustics = 0.7; // GUI_SLIDER MIN[0] MAX[1] GROUP[Surface] TIP[Sunlight that waves gather on the bottom]
};

static const float Index = 1.33;

struct Waves
{
    float3 Slope;
    float3 Bend; // How the slope changes: along X, along Z, and from one to the other.
};

// The ripples, and a few sine waves that each run another way, shorter and slower than the last.
Waves WavesAt(float3 place, float blur)
{
    GessoRipple ripple = GessoRippleAt(place, blur);
    Waves waves = {ripple.Slope, float3(0.16, 0.16, 0) * ripple.Curvature};
    float number = 2 * GESSO_PI / max(WaveLength, 0.01);
    float drift = 0;
    [unroll] for (int i = 0; i < 5; i++) {
        float2 way = float2(cos(2.4 * i + 0.5), sin(2.4 * i + 0.5));
        float phase = number * dot(way, place.xz) - 0.2 * sqrt(9.81 * number) * gessoTime + drift;
        float steepness = 0.05 * Breeze * saturate(1.5 - 0.5 * number * blur);
        waves.Slope.xz += steepness * cos(phase) * way;
        waves.Bend -= 4 * steepness * number * sin(phase) * float3(way * way, way.x * way.y);
        drift = 0.7 * sin(phase); // Each bends the next, which hides that they repeat.
        number *= 1.21;
    }
    return waves;
}

// A crest is a lens. The light on a patch of the bottom came through a patch of the surface, and is as much brighter
// as that was larger.
float Gathered(float3 bottom, float depth, float blur)
{
    float3 down = GessoBend(-gessoToLight, float3(0, 1, 0), Index);
    float3 bend = WavesAt(bottom + down * depth / min(down.y, -0.1), blur).Bend * min(depth, 0.8);
    float area = (1 + bend.x) * (1 + bend.y) - bend.z * bend.z;
    return 1.1 * rsqrt(area * area + 0.09);
}

float3 SeeBottom(GessoPixel pixel, float3 level, float3 normal, float blur)
{
    // Only the ripples' part of the bending is used: the rest would look behind the near edge, which the copy lacks.
    float3 sight = GessoSightLine(pixel);
    float3 shift = GessoBend(sight, normal, Index) - GessoBend(sight, level, Index);
    float gap = min(GessoSceneGap(pixel), 1);
    // What that finds may lie just under the surface, where the ray has hardly moved aside. It would be smeared.
    gap = min(gap, GessoSceneGapAt(pixel, GessoSpotOf(pixel.WorldPosition + shift * gap).xy));
    float2 spot = GessoKeepBehind(pixel, GessoSpotOf(pixel.WorldPosition + shift * gap).xy);
    float4 seen = GessoSceneAt(spot);

    float way = GessoSceneGapAt(pixel, spot);
    float3 bottom = pixel.WorldPosition + sight * way + shift * gap;
    float depth = max(pixel.WorldPosition.y - bottom.y, 0);
    GessoLight sun = GessoFindLights(bottom).First;
    float3 direct = sun.Unshadowed * saturate(sun.ToLight.y);
    float3 light = direct + GessoEnvironmentLight(float3(0, 1, 0));
    float share = Caustics * sun.Shadow * direct.g / (light.g + 0.05); // Only sunlight is gathered.
    float3 colour = seen.rgb * lerp(1, Gathered(bottom, depth, blur), share * saturate(8 * depth));

    float clear = seen.a * exp(-way / max(Clarity, 0.01));
    return lerp(DeepColour * light, colour * GessoAbsorb(Tint, way), clear);
}

float4 PS(GessoPixel pixel) : SV_Target
{
    float3 toCamera = GessoToCamera(pixel);
    float3 level = GessoNormal(pixel);
    float blur = length(fwidth(pixel.WorldPosition));
    float3 slope = WavesAt(pixel.WorldPosition, blur).Slope * saturate(2 * level.y); // The sides of a pool are still.
    float3 normal = normalize(level - slope);

    float3 colour = lerp(SeeBottom(pixel, level, normal, blur), GessoMirrorScene(pixel, level, normal),
                         GessoMirrored(dot(normal, toCamera), Index));
    return float4(colour + GessoGlints(pixel, normal, Index, 0.14), 1);
}

technique11 Water < string PreviewShape = "plane"; >
{
    pass Surface
    {
        SetVertexShader(CompileShader(vs_5_0, GessoVS()));
        SetPixelShader(CompileShader(ps_5_0, PS()));
    }
}
