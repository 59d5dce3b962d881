// The look of a level's ocean, from above and from beneath. lib/ocean.fxh tells where its surface is.
//
// Waves come in three sizes, after Bruneton, Neyret and Holzschuch ("Real-time Realistic Ocean Lighting", 2010): those
// that move the grid, those that only tilt the normal, and those that are smaller than a pixel, which roughen the
// surface and so spread the sun into a path. As the eye draws away, each size passes smoothly into the next.
//
// What changes slowly across the picture, such as shadows and surf, is worked out for one pixel in four: the survey.
// Below high quality, so is all the rest.
//
// The renderer finds the passes by name, and leaves out those that a view does not need.
#include "lib/ocean.fxh"
#include "model/states.fxh"

cbuffer cbMaterial
{
    float Ripples = 1;    // GUI_SLIDER MIN[0] MAX[2] GROUP[Surface] TIP[The steepness of the small waves]
    float Glitter = 1;    // GUI_SLIDER MIN[0] MAX[2] GROUP[Surface] TIP[Of the sun and of lamps]
    float Refraction = 1; // GUI_SLIDER MIN[0] MAX[2] GROUP[Surface] TIP[How much waves bend the view of the bottom]
    float CrestGlow = 1;  // GUI_SLIDER MIN[0] MAX[4] GROUP[Colour] TIP[Sunlight that comes through crests]
    float3 FoamColour = {0.86, 0.9, 0.9}; // GUI_COLOUR GROUP[Colour] TIP[Of foam and spray]
    float Shafts = 1;     // GUI_SLIDER MIN[0] MAX[3] GROUP[Colour] TIP[Beams of sunlight under water]
};

Texture2D RippleMap; // GUI_TEXTURE GROUP[Maps] ROLE[data] FILE[stock:textures/ocean/ripples.png] TIP[Slopes in red and green, and those of a quarter of a period later in blue and alpha]
Texture2D FoamMap;   // GUI_TEXTURE GROUP[Maps] ROLE[data] FILE[stock:textures/ocean/foam.png] TIP[Red is the order in which foam clears, green is caustics, and blue is soft noise]

SamplerState Sharp < GUI_HIDDEN > { Filter = MIN_MAG_LINEAR_MIP_POINT; AddressU = Wrap; AddressV = Wrap; MaxLOD = 0; };
SamplerState Smooth < GUI_HIDDEN > { Filter = MIN_MAG_LINEAR_MIP_POINT; AddressU = Wrap; AddressV = Wrap; };

static const float Index = 1.333;
static const float3 Up = {0, 1, 0};

// ---- The surface

struct Surface
{
    float3 Normal;
    float2 Slope;
    float Roughness; // The mean square of the slopes that are too small to see.
    float Foam;      // From 0 for none to 1 for unbroken.
    float Shimmer;   // A factor of the light from beneath, by which the rings of a splash show from any side.
    float Squeeze;   // Positive on crests.
    float2 Pattern;  // A place for textures, which moves with the water.
    float Blur;      // Metres of the surface that a pixel covers.
};

// One of a few copies of the ripple map, each 2.7 times the size of the last. Which sizes they are depends on the pixel:
// the finest fades as it nears a pixel, and comes back as the coarsest. Mixing the map's two halves makes each of its
// waves run in its own direction, at the speed that its length gives it in deep water.
float2 RippleLayer(float2 place, float finest, float slot, float2 turn)
{
    const float count = 3;
    float step = count * ceil((finest - slot) / count) + slot;
    float size = exp2(1.43 * step);
    float weight = saturate(step - finest) * saturate(1.5 * (finest + count - step)) * saturate(1.6 - size / (14 * gessoOceanLength));
    float2 along = float2(dot(gessoOceanWind.xy, float2(turn.x, -turn.y)), dot(gessoOceanWind.xy, turn.yx));
    float2 forward = GessoOceanFitMetres(along / size);
    float pace = 4.2 * rsqrt(size);
    float2 uv = float2(dot(place, forward) - GessoOceanFitSeconds(0.02 * pace), dot(place, float2(-forward.y, forward.x)));
    float4 texel = RippleMap.SampleLevel(Sharp, uv, 0) - 128.0 / 255;
    float2 circle = GessoQuickCircle(GessoOceanFitSeconds(0.6 * pace)) * weight;
    float2 slope = texel.xy * circle.y + texel.zw * circle.x;
    return slope.x * along + slope.y * float2(-along.y, along.x);
}

float PatchTurns(float2 place, float size, float2 velocity, float2 way)
{
    return GessoOceanTurns(place, way / size, -dot(way / size, velocity));
}

// From 0 to 1, in drifting patches about that size: waves that bend one another, which cost less than a texture.
float Patches(float2 place, float size, float2 velocity)
{
    float2 bend = 0.8 * float2(GessoQuickCircle(PatchTurns(place, size, velocity, float2(0.05, 0.173))).y,
                               GessoQuickCircle(PatchTurns(place, size, velocity, float2(0.139, 0))).y);
    float first = PatchTurns(place, size, velocity, float2(0.29, 0.11)) + dot(bend, float2(0.29, 0.11));
    float second = PatchTurns(place, size, velocity, float2(0, 0.23)) + 0.23 * bend.y;
    return 0.5 + 0.4 * GessoQuickCircle(first).y * GessoQuickCircle(second).y;
}

// Where to look in a map that is about so many metres across, and drifts.
float2 Drift(float2 place, float size, float2 velocity)
{
    return float2(PatchTurns(place, size, velocity, float2(1, 0)), PatchTurns(place, size, velocity, float2(0, 1)));
}

float4 ReadFoamMap(float2 uv, float blur)
{
    return FoamMap.SampleLevel(Smooth, uv, log2(max(512 * blur, 1)));
}

// Metres of the surface that it covers.
float BlurOf(GessoOceanPixel pixel)
{
    return pixel.Span * rsqrt(abs(pixel.Sight.y) + 0.004);
}

// Where only every `stride`th pixel is shaded, the finest ripples would flicker.
Surface FindSurface(GessoOceanPixel pixel, float stride)
{
    Surface surface;
    float3 bent = GessoOceanBend(pixel.Rest, false);
    surface.Pattern = bent.xy + gessoOceanPatterns.xy;
    surface.Blur = BlurOf(pixel) * (0.5 + 0.5 * stride);

    float strength = GessoOceanStrength(pixel.Openness);
    float3 waves = GessoOceanSlopes(bent.xy, 1.5 * surface.Blur) * strength;
    surface.Squeeze = waves.z;

    // Cox and Munk measured the slopes that a wind raises. It comes in gusts, and less of it reaches the shore.
    float gusts = 1 + (Patches(surface.Pattern, 130, gessoOceanWind.xy) - 0.5) * 0.6 / (1 + 0.04 * surface.Blur);
    float steepness = sqrt(0.00512 * min(gessoOceanWind.z, 16)) * gusts * (0.45 + 0.55 * strength);
    float finest = max(log2(60 * surface.Blur) / 1.43, -0.5);
    float2 ripples = RippleLayer(surface.Pattern, finest, 0, float2(1, 0))
                   + RippleLayer(surface.Pattern, finest, 1, float2(0.91, 0.415))
                   + RippleLayer(surface.Pattern, finest, 2, float2(0.93, -0.368));
    float4 stirring = gessoOceanStirring.Load(int3(pixel.Spot, 0));
    surface.Slope = waves.xy / max(1 - waves.z, 0.45) + ripples * (2.3 * Ripples * steepness) + stirring.xy;
    surface.Shimmer = max(1 + 1.3 * dot(stirring.xy, pixel.Sight.xz + float2(0.3, 0.2)), 0.4);
    surface.Normal = normalize(float3(-surface.Slope.x, 1, -surface.Slope.y));
    surface.Roughness = steepness * steepness * clamp(0.02 + 0.018 * finest * abs(finest), 0.015, 0.7);

    // Crests break where the surface is squeezed most, and leave their foam behind them.
    float wind = clamp((gessoOceanWind.z - 4) / 18, 0, 1.3);
    float behind = dot(surface.Slope, gessoOceanWind.xy);
    float breaking = waves.z + 0.25 * (gusts - 1) + 0.5 * ripples.y * strength - 0.53 + 0.4 * sqrt(wind);
    float trail = 0.42 * saturate(0.9 * breaking + 1.2 * behind + 0.7 * wind) * wind * strength;
    surface.Foam = max(saturate(2.6 * breaking) * saturate(8 * wind), trail) + min(stirring.z, 0.68);
    return surface;
}

// ---- Light

float3 SkyLight()
{
    return max(gessoIrradiance[0].rgb + gessoIrradiance[1].rgb + 2 * gessoIrradiance[6].rgb, 0);
}

float3 LevelSunlight()
{
    return GessoFullSunlight() * saturate(gessoToLight.y);
}

// A light's glitter: the share of the unseen slopes, which follow a bell curve, that mirror it to the eye.
float Glint(Surface surface, float3 sight, float3 toLight)
{
    float3 halfway = normalize(toLight - sight);
    float2 miss = halfway.xz / max(halfway.y, 0.02) + surface.Slope;
    float spread = surface.Roughness + 0.0002;
    float share = exp(-dot(miss, miss) / spread) / spread;
    float facing = max(-dot(sight, surface.Normal), 0.12);
    return Glitter * min(share * GessoFresnel(0.02, dot(halfway, toLight)).x / (6 * facing), 24);
}

// Where the mirrored ray meets the land or anything on it, if the picture shows that; alpha tells whether it does.
// The ray is followed across the picture towards its vanishing point, and its depth changes evenly on the way.
float4 MirrorLand(GessoOceanPixel pixel, float3 ray)
{
    float4 far = mul(float4(ray, 0), gessoOceanProject);
    float2 way = GessoSpotOfClip(float4(far.xyz, max(far.w, 0.05))).xy - pixel.Spot;
    float start = gessoSceneLens.z / pixel.Ahead - gessoSceneLens.x;
    float perDepth = -pixel.Ahead / gessoSceneLens.z;
    float found = -1;
    [unroll] for (int i = 4; i >= 1; i--) {
        float share = i * i / 16.0;
        float depth = GessoSceneDepthAt(pixel.Spot + share * way);
        float there = (depth - start) * perDepth;
        found = depth < 1 && there > 0 && there < share ? there : found;
    }
    float2 spot = pixel.Spot + found * way;
    float depth = GessoSceneDepthAt(spot);
    float miss = abs((depth - start) * perDepth - found) / max(1 - found, 1e-4);
    float2 edge = min(spot, gessoSceneExtent.xy - spot) / gessoSceneExtent.y;
    float sure = found > 0 && depth < 1 && gessoOceanEye.w == 0 ? saturate(3 - 6 * miss) * saturate(16 * edge.y) * saturate(4 * far.w) : 0;
    return float4(clamp(gessoSceneColour.Load(int3(clamp(spot, 0, gessoSceneExtent.xy - 1), 0)).rgb, 0, 64), sure);
}

// Foam clears from the thin parts of its pattern first. Far off, the pattern is too fine to see, and only its mean is.
float CoverWithFoam(Surface surface)
{
    float2 way = gessoOceanWind.xy;
    float streaks = gessoOceanWind.z > 13 ? 0.45 : 1;
    float2 uv = float2(dot(surface.Pattern, GessoOceanFitMetres(way * (streaks / 8))),
                       dot(surface.Pattern, GessoOceanFitMetres(float2(-way.y, way.x) / 8)));
    float pattern = ReadFoamMap(uv, 0.7 * surface.Blur / 8).r;
    float amount = saturate(surface.Foam * gessoOceanFoam);
    float sharp = saturate((pattern + 1.3 * amount - 1) * 2.2) * (0.4 + 0.6 * amount);
    return lerp(sharp, amount * amount, saturate(3 * surface.Blur - 0.3));
}

// The net of light at a place under water. It is 1 on average.
float Caustics(float3 place, float blur)
{
    float depth = max(-place.y, 0);
    float2 above = place.xz + gessoOceanPatterns.xy + gessoToLight.xz * (0.85 * depth);
    above += 0.07 * float2(GessoQuickCircle(GessoOceanTurns(above, float2(0, 0.61), 0.37)).x,
                           GessoQuickCircle(GessoOceanTurns(above, float2(0.53, 0), 0.43)).x);
    blur += 0.004 * depth;
    float first = ReadFoamMap(Drift(above, 8, float2(-0.21, -0.12)), blur / 8).g;
    float second = 0.25;
    if (!GessoHasLowQuality())
        second = ReadFoamMap(Drift(above.yx, 6.4, float2(0.1, 0.23)), blur / 6.4).g;
    float contrast = gessoOceanCaustics * saturate(1.2 * depth) * saturate(gessoOceanWind.z) / (1.15 + 0.06 * depth);
    return max(1 + contrast * (2 * (first + second) - 1), 0.3);
}

// What was lit as if in air, at that place, with the caustics of the sun where that reaches it.
float3 AddCaustics(float3 seen, float3 place, float blur, float sun)
{
    float direct = sun * LevelSunlight().g;
    return seen * lerp(1, Caustics(place, blur), direct / (direct + SkyLight().g + 1e-4));
}

// ---- From above

// All but the bottom. `seen` is that, `through` the share of it that gets out, and `wet` is 0 at the very edge.
float3 ShadeTop(GessoOceanPixel pixel, Surface surface, float sun, float4 haze, float3 seen, float3 through, float wet)
{
    float3 light = SkyLight() + LevelSunlight() * lerp(0.4, 1, sun);
    float3 body = gessoOceanDeepColour * light * (1 + clamp(dot(surface.Slope, 1.6 * pixel.Sight.xz - 1.8 * gessoToLight.xz), -0.5, 0.6));

    // Sunlight crosses a thin crest from behind, and takes the colour of the shallows.
    float crest = saturate(0.25 + pixel.Place.y / (gessoOceanHeight + 0.3) + 0.6 * surface.Squeeze);
    float behind = saturate(0.55 + 0.45 * dot(pixel.Sight.xz, gessoToLight.xz));
    float facing = saturate(0.15 + 2.2 * dot(surface.Slope, pixel.Sight.xz));
    float glow = CrestGlow * crest * crest * facing * saturate(gessoOceanHeight);
    float3 tint = GessoOceanAbsorb(0.2 * gessoOceanClarity) * float3(1, 1, 0.7);
    body += tint * glow * (0.4 * behind * behind * behind * sun * GessoFullSunlight() + 0.13 * light);

    // So does light that is scattered over a bright bottom, and by the bubbles beneath foam.
    seen += tint * light * (2.5 * gessoOceanDeepColour.b * (1 - through.r));
    float3 colour = lerp(lerp(body, seen, through) * surface.Shimmer, 0.3 * tint * light, wet * 0.55 * saturate(surface.Foam * gessoOceanFoam));

    // At a glance, only the slopes that face the eye are seen. So a rough sea mirrors less, and of a higher sky.
    float glance = 1 - saturate(-pixel.Sight.y);
    float3 normal = normalize(surface.Normal - pixel.Sight * (1.1 * glance * glance * glance * sqrt(surface.Roughness)));
    float3 ray = reflect(pixel.Sight, normal);
    ray.y = abs(ray.y);
    float4 land = MirrorLand(pixel, normalize(lerp(ray, pixel.Sight * float3(1, -1, 1), 0.7)));
    float3 mirrored = lerp(GessoSkyAlong(ray), land.rgb, land.a);
    colour = lerp(colour, mirrored, wet * GessoMirrored(max(-dot(pixel.Sight, normal), 0.3 * sqrt(surface.Roughness)), Index));

    // A low sun is dim enough to show its colour, and so must its glitter be.
    float most = 1.8 + 200 * gessoToLight.y * gessoToLight.y;
    float glint = Glint(surface, pixel.Sight, gessoToLight);
    float3 glitter = GessoFullSunlight() * (sun * glint * most / (glint + most));
    float3 onFoam = SkyLight() + GessoFullSunlight() * sun * saturate(0.85 * dot(surface.Normal, gessoToLight) + 0.25);
    if (GessoHasLamps()) {
        gessoWantsQuickShadows = true;
        float3 position = pixel.Place + gessoOceanOrigin;
        int entry = GessoFindLamps(position).x;
        if (entry > 0) do {
            GessoRay lamp = GessoTakeRay(entry, position, true);
            float3 shine = lamp.Colour * (lamp.Strength * lamp.Shadow);
            glitter += shine * Glint(surface, pixel.Sight, lamp.ToLamp * lamp.Shrink);
            onFoam += shine * saturate(lamp.ToLamp.y * lamp.Shrink);
        } while (entry > 0);
    }
    colour = lerp(colour + wet * glitter, FoamColour * onFoam, wet * CoverWithFoam(surface));
    return colour * haze.a + haze.rgb;
}

// How deep foam reaches, round what stands in the water.
float FoamDepth(float openness)
{
    return (0.06 + 0.9 * gessoOceanSurf.x) * (1 + openness);
}

// From 0 to 1: something stands in the water within an arm's length, to the left, to the right or beyond.
float Nearness(GessoOceanPixel pixel)
{
    float reach = 0.6 * Patches(pixel.Rest + gessoOceanPatterns.xy, 0.25, -0.25);
    float nearest = 1;
    [unroll] for (int i = -1; i <= 1; i++) {
        float2 spot = pixel.Spot + float2(i, i == 0 ? -abs(pixel.Sight.y) : 0) * (reach / pixel.Span);
        float3 offset = GessoOceanPlaceAt(spot, min(GessoOceanSceneAhead(spot), pixel.Ahead + 2)) - pixel.Place;
        nearest = min(nearest, offset.y > -0.04 ? length(offset) : 1);
    }
    return saturate(1.25 - 1.5 * nearest);
}

float ShorePatches(float2 pattern, float blur)
{
    return lerp(Patches(pattern, 3, -0.3), 0.5, saturate(0.4 * blur));
}

// The lines of foam that run towards the beach.
float Surf(GessoOceanPixel pixel)
{
    float3 bent = GessoOceanBend(pixel.Rest, false);
    float patches = ShorePatches(bent.xy + gessoOceanPatterns.xy, BlurOf(pixel));
    float openness = GessoOceanOpenness(pixel.Rest); // Finer than the grid's.
    float since = frac(GessoOceanSurfPhase(openness, bent.z) + 0.12 + 0.25 * patches);
    float surf = saturate(25 * since) * (1 - since) * (1 - since) * (1 - since);
    return surf * saturate(1.6 - 4 * openness - 0.8 * patches) * saturate(openness * 30) * saturate(10 * gessoOceanSurf.x);
}

float4 FindSeaPS(float4 spot : SV_Position) : SV_Target
{
    GessoOceanPixel pixel = GessoOceanCoarsePixelAt(spot.xy);
    if (!pixel.IsTop || pixel.Ahead == 0)
        discard;
    return 0;
}

// The sun on the surface and on the bottom. Blue is 0 over deep water, and else foam, from a tenth upwards.
float4 SurveyPS(float4 spot : SV_Position) : SV_Target
{
    gessoWantsQuickShadows = true;
    GessoOceanPixel pixel = GessoOceanCoarsePixelAt(spot.xy);
    float3 bottom = GessoOceanPlaceAt(pixel.Spot, min(GessoOceanSceneAhead(pixel.Spot), pixel.Ahead + 1e7));
    float foam = max(0.9 * Surf(pixel), 0.75 * Nearness(pixel));
    bool isDeep = abs(pixel.Place.y - bottom.y) > max(gessoOceanClarity / 2, 1) && pixel.Openness > 0.5 && foam == 0;
    float sun = GessoOceanSunReaches(pixel.Place);
    return float4(sun, GessoHasLowQuality() ? sun : GessoOceanSunReaches(bottom), isDeep ? 0 : 0.1 + foam, 1);
}

// Marks the pixels where there is more to see than deep water. The others are spared that work.
float4 FindShallowsPS(float4 spot : SV_Position) : SV_Target
{
    float4 survey = gessoOceanSurvey.Load(int3(spot.xy * (gessoOceanCoarse.z / 2), 0));
    if (survey.b < 0.05 * survey.a)
        discard;
    return 0;
}

float4 DeepPS(float4 spot : SV_Position) : SV_Target
{
    GessoOceanPixel pixel = GessoOceanCoarsePixelAt(spot.xy);
    Surface surface = FindSurface(pixel, gessoOceanCoarse.z);
    float4 haze = GessoHazeTo(pixel.Place + gessoOceanOrigin);
    return float4(ShadeTop(pixel, surface, GessoOceanEnlarge(gessoOceanSurvey, pixel.Spot).r, haze, 0, 0, 1), 1);
}

// Where to look for what lies so many metres behind the surface, and how far ahead that is. What stands in front of it
// must not be found: there the pixel looks straight on, at what is `straight` ahead.
float3 Refract(GessoOceanPixel pixel, float2 slope, float metres, float straight)
{
    float2 aside = float2(dot(slope, gessoOceanAxes.zw), -dot(slope, gessoOceanAxes.xy));
    float span = pixel.Span + gessoOceanPixel.y * metres;
    float2 spot = pixel.Spot + aside * (0.2 * Refraction * min(metres, 2.5) / span);
    spot = gessoSceneExtent.xy - abs(gessoSceneExtent.xy - abs(spot));
    float ahead = GessoOceanSceneAhead(spot);
    return ahead > pixel.Ahead ? float3(spot, ahead) : float3(pixel.Spot, straight);
}

float3 SceneAt(float2 spot)
{
    return clamp(gessoSceneColour.Load(int3(clamp(spot, 0, gessoSceneExtent.xy - 1), 0)).rgb, 0, 1024);
}

// Foam at the water's edge, with that of the survey.
float ShoreFoam(GessoOceanPixel pixel, Surface surface, float depth, float surveyed)
{
    float edge = saturate(1 - depth / (FoamDepth(pixel.Openness) * (0.4 + 1.2 * ShorePatches(surface.Pattern, surface.Blur))));
    return max(0.55 * edge + 0.4 * edge * edge * edge * edge, surveyed) * saturate(0.4 + 10 * gessoOceanSurf.x);
}

float4 ShallowPS(float4 spot : SV_Position) : SV_Target
{
    GessoOceanPixel pixel = GessoOceanCoarsePixelAt(spot.xy);
    Surface surface = FindSurface(pixel, gessoOceanCoarse.z);
    float4 survey = GessoOceanEnlarge(gessoOceanSurvey, pixel.Spot);
    float4 haze = GessoHazeTo(pixel.Place + gessoOceanOrigin);

    float gap = max(GessoOceanSceneAhead(pixel.Spot) - pixel.Ahead, 0);
    float under = abs(pixel.Place.y - GessoOceanPlaceAt(pixel.Spot, pixel.Ahead + gap).y) + 0.03 * min(gap, 4);
    surface.Foam = max(surface.Foam, ShoreFoam(pixel, surface, under, survey.b - 0.102));

    float3 bent = Refract(pixel, surface.Slope, under, pixel.Ahead + gap);
    float3 bottom = GessoOceanPlaceAt(bent.xy, min(bent.z, pixel.Ahead + 1e5));
    float3 seen = SceneAt(bent.xy);
    if (GessoHasAtmosphere())
        seen = max(seen - haze.rgb, 0) / max(haze.a, 0.02);
    seen = AddCaustics(seen, bottom, surface.Blur, survey.g);

    // Light goes down to the bottom, and comes back up at the angle that Snell's law gives.
    float depth = abs(pixel.Place.y - bottom.y);
    float path = depth * (1 + rsqrt(1 - (1 - pixel.Sight.y * pixel.Sight.y) / (Index * Index)));

    // But what lies far behind a crest is no bottom.
    path = max(path, distance(pixel.Place, bottom) * (bottom.y > gessoOceanSurf.x + 0.05 ? 1 : 0.08 + 0.17 * pixel.Openness));
    float clear = smoothstep(1, 0.5, path / gessoOceanClarity) * GessoOceanHideEdge(bottom);
    return float4(ShadeTop(pixel, surface, survey.r, haze, seen, GessoOceanAbsorb(path) * clear, saturate(70 * under)), 1);
}

// A sliver of sea that the half-size picture missed shows what is beneath it.
float4 EnlargePS(float4 spot : SV_Position) : SV_Target
{
    float4 colour = GessoOceanEnlarge(gessoOceanColours, spot.xy);
    if (colour.a < 0.1)
        discard;
    return float4(colour.rgb, 1);
}

// ---- From beneath

// What things fade to along a ray. It is brighter towards the surface and the sun, and dims as the eye sinks.
float3 Murk(float3 ray)
{
    float3 tint = 1.5 * gessoOceanDeepColour + 0.16 * GessoOceanAbsorb(0.3 * gessoOceanClarity);
    float3 light = (SkyLight() + LevelSunlight()) * GessoOceanAbsorb(-0.5 * gessoOceanEye.y);
    float sunward = saturate(dot(ray, normalize(gessoToLight + 0.5 * Up)));
    return lerp(gessoOceanDeepColour, tint * (1 + 0.9 * max(ray.y, 0) + sunward * sunward * sunward), smoothstep(-0.9, 0.35, ray.y)) * light;
}

// Beams: the soft noise, drawn out along the sunlight, and gathered at a few places along the ray.
float Beams(float3 ray, float metres)
{
    float sum = 0;
    [unroll] for (int i = 0; i < 3; i++) {
        float reach = 2.5 * exp2(1.2 * i);
        float3 place = gessoOceanEye.xyz + ray * reach;
        float2 above = place.xz + gessoOceanPatterns.xy - gessoToLight.xz * (0.85 * place.y);
        float noise = FoamMap.SampleLevel(Sharp, Drift(above, 6 + 5 * i, float2(0.25 * i - 0.3, -0.15)), 0).b;
        sum += (noise * noise * noise - 0.17) * saturate(metres / reach - 0.7) * saturate(-0.5 * place.y) / (1 - 0.15 * min(place.y, 0));
    }
    return sum;
}

float3 AddMurk(float3 colour, float3 ray, float metres, float kept)
{
    float3 murk = Murk(ray);
    float3 through = GessoOceanAbsorb(metres) * (kept * smoothstep(1, 0.3, metres / gessoOceanClarity));
    colour = colour * through + murk * (1 - through.g);
    if (GessoHasLowQuality())
        return colour;
    float direct = LevelSunlight().g;
    return colour + murk * (0.5 * Shafts * gessoOceanCaustics * Beams(ray, metres) * direct / (direct + SkyLight().g + 1e-4));
}

float4 FindBeneathPS(float4 spot : SV_Position) : SV_Target
{
    if (GessoOceanPixelAt(spot.xy).IsTop)
        discard;
    return 0;
}

// The whole sky is seen through a circle overhead, Snell's window. Outside it the surface mirrors the depths.
float4 BeneathPS(float4 spot : SV_Position) : SV_Target
{
    GessoOceanPixel pixel = GessoOceanPixelAt(spot.xy);
    Surface surface = FindSurface(pixel, 1);
    float3 ray = refract(pixel.Sight, -surface.Normal, Index);
    float through = any(ray != 0) ? 1 - GessoMirrored(dot(ray, surface.Normal), Index) : 0;
    ray = normalize(float3(ray.x, max(ray.y, 0.01), ray.z));

    float away = 1 - dot(ray, gessoToLight);
    float3 above = GessoSkyAlong(ray) + GessoFullSunlight() * (Glitter * (0.02 / (away + 0.003) + 0.25 / (away + 0.3)));
    above *= 1 + clamp(3 * dot(surface.Slope, gessoToLight.xz + pixel.Sight.xz), -0.5, 0.7);
    float3 bent = Refract(pixel, surface.Slope, 1, GessoOceanSceneAhead(pixel.Spot));
    above = bent.z < 1e8 ? SceneAt(bent.xy) : above;

    float3 mirrored = Murk(pixel.Sight) * (0.9 + clamp(-3.2 * dot(surface.Slope, pixel.Sight.xz), -0.55, 1.2));
    float3 colour = lerp(mirrored, 1.3 * above, through);
    colour = lerp(colour, 0.45 * FoamColour * (SkyLight() + LevelSunlight()), CoverWithFoam(surface));
    return float4(AddMurk(colour, pixel.Sight, distance(pixel.Place, gessoOceanEye.xyz), 1), 1);
}

// All else that is seen from under water.
float4 UnderwaterPS(float4 spot : SV_Position) : SV_Target
{
    gessoWantsQuickShadows = true;
    GessoOceanPixel pixel = GessoOceanPixelAt(spot.xy);
    if (!GessoOceanIsUnder(pixel))
        discard;
    float ahead = min(GessoOceanSceneAhead(spot.xy), 2 * gessoOceanClarity);
    float3 place = GessoOceanPlaceAt(spot.xy, ahead);
    float3 seen = AddCaustics(SceneAt(spot.xy), place, 2 * gessoOceanPixel.y * ahead, GessoOceanSunReaches(place));
    seen *= GessoOceanAbsorb(-0.5 * place.y);
    return float4(AddMurk(seen, pixel.Sight, distance(place, gessoOceanEye.xyz), GessoOceanHideEdge(place)), 1);
}

// A bright line where the surface crosses the lens.
float4 WaterlinePS(float4 spot : SV_Position) : SV_Target
{
    float wet = 0;
    [unroll] for (int i = 0; i < 4; i++) {
        float row = clamp(spot.y + (i - 1.5) * 0.004 * gessoSceneExtent.y, 0.5, gessoSceneExtent.y - 0.5);
        wet += GessoOceanIsUnder(GessoOceanPixelAt(float2(spot.x, row))) ? 0.25 : 0;
    }
    return float4(2.5 * Murk(0), 2.6 * wet * (1 - wet));
}

// An orthographic view from the side or from below only shows what is under water by a tint.
float4 SectionPS(float4 spot : SV_Position) : SV_Target
{
    float ahead = min(GessoOceanSceneAhead(spot.xy), GessoMetresAhead(0.5));
    float3 tint = GessoOceanAbsorb(0.25 * gessoOceanClarity) * float3(0.3, 0.3, 0.45) + gessoOceanDeepColour;
    return float4(tint, GessoOceanPlaceAt(spot.xy, ahead).y < 0 ? 0.3 : 0);
}

// ---- Splashes

// Rings, of which the longest run fastest, and a patch of foam. They are added to gessoOceanStirring.
float4 RingsPS(float4 spot : SV_Position) : SV_Target
{
    GessoOceanPixel pixel = GessoOceanPixelAt(spot.xy);
    float radius = gessoOceanSplashSize.x;
    float age = gessoOceanSplash.w;
    float2 outward = pixel.Place.xz - gessoOceanSplash.xz;
    float away = length(outward) + 1e-4;
    float front = radius + (0.7 + 1.2 * sqrt(radius)) * age;
    float share = away / front;
    float force = saturate(gessoOceanSplashSize.y / 4) * saturate(1 - age / 5);

    float turns = (front / (0.25 + radius)) * 1.1 * pow(saturate(1 - share), 1.25);
    float rings = sin(2 * GESSO_PI * turns) * saturate(5 - 5 * share) * smoothstep(0.1, 0.7, share);
    rings *= 0.8 * force * rsqrt(1 + age) * saturate(1.5 - 8 * pixel.Span / (0.25 + radius));

    // The foam is ragged, and is thickest at its rim, where the crown falls.
    float ragged = FoamMap.SampleLevel(Sharp, outward / (5 * radius + 1) + 0.37 * gessoOceanSplashSize.z, 0).b;
    float rim = away / ((0.1 + radius) * (1.2 + 1.2 * sqrt(age)) * (0.55 + ragged));
    float foam = force * saturate(2.2 - 2.2 * rim) * (0.5 + 0.45 * rim) / (1 + 0.5 * age);
    foam += 0.6 * ragged * saturate(rings) * saturate(1.3 - 0.35 * age);
    return float4(outward / away * rings, foam * step(share, 1.5), 0);
}

struct Drop
{
    float4 Position : SV_Position;
    float4 Corner : TEXCOORD0; // And its place in the foam map.
    float4 Colour : TEXCOORD1;
    float Torn : TEXCOORD2; // How much of a sheet has gone to holes. It is negative for a drop.
};

// `corner` has the drop's number in Z. Most fly out as a crown, and the rest go up as a jet a moment later. Each is drawn
// out along its flight. The first few are sheets of white water, which tear as they fly.
Drop SprayVS(float3 corner : POSITION)
{
    float4 lots = frac(sin((corner.z + gessoOceanSplashSize.z) * float4(12.9898, 78.233, 39.346, 11.135)) * 4375.85453);
    float radius = gessoOceanSplashSize.x;
    float speed = min(1 + 0.5 * gessoOceanSplashSize.y, 8);
    bool isSheet = corner.z < 72;
    bool isJet = lots.w < 0.25;
    float age = gessoOceanSplash.w - (isJet ? 0.15 + 0.4 * lots.w : 0.1 * lots.w);
    float2 outward = float2(cos(2 * GESSO_PI * lots.x), sin(2 * GESSO_PI * lots.x));
    float rise = speed * (isJet ? 0.45 + 0.75 * lots.y : 0.3 + 0.6 * lots.y) * (isSheet ? 0.8 : 1);
    float3 flight = float3(outward * (isJet ? 0.5 * lots.z : rise * (0.12 + 0.35 * lots.z)), rise).xzy;
    float3 place = gessoOceanSplash.xyz + age * (flight - 4.9 * age * Up);
    place.xz += outward * (radius * (isJet ? 0.3 * lots.z : 0.9));

    float life = age * 4.9 / rise;
    float size = isSheet ? radius * (0.2 + 0.2 * lots.z) * (0.6 + 1.2 * life) : 0.004 + 0.022 * radius * lots.z * lots.z;
    float4 clip = mul(float4(place, 1), gessoOceanProject);
    float drawn = max(size, 0.9 * (gessoOceanPixel.x + gessoOceanPixel.y * clip.w)); // Or it would flicker.
    float3 right = float3(gessoOceanAxes.z, 0, gessoOceanAxes.w);
    float3 up = -normalize(gessoOceanSight[2]);
    float2 way = float2(dot(flight, right), dot(flight - 9.8 * age * Up, up)) + 1e-4;
    float2 offset = normalize(way) * corner.y * (isSheet ? 1.6 * drawn : drawn + 0.015 * length(way))
                  + normalize(float2(way.y, -way.x)) * corner.x * drawn;
    place += offset.x * right + offset.y * up;

    Drop drop;
    drop.Position = age > 0 && life < 1.1 ? mul(float4(place, 1), gessoOceanProject) : float4(0, 0, -1, 1);
    drop.Corner = float4(corner.xy, lots.xz + corner.xy * float2(0.08, 0.06));
    drop.Colour.rgb = FoamColour * (SkyLight() + (0.45 + 0.25 * dot(outward, gessoToLight.xz)) * GessoFullSunlight());
    drop.Colour.a = saturate(1.1 - life * life) * sqrt(size / drawn);
    drop.Torn = isSheet ? 0.1 + 0.55 * life : -1;
    return drop;
}

float4 SprayPS(Drop drop) : SV_Target
{
    float within = saturate(1 - dot(drop.Corner.xy, drop.Corner.xy));
    float lace = saturate(2.5 * (FoamMap.Sample(Smooth, drop.Corner.zw).r * within - drop.Torn));
    return float4(drop.Colour.rgb, drop.Colour.a * (drop.Torn < 0 ? 0.85 * within : 0.7 * lace + 0.08 * within * within));
}

// ---- Passes. The stencil is 0 where no surface is seen, 1 on deep water, 2 on shallows, and 254 from beneath.
// A pass that discards and may write the stencil is run for every pixel, before the test. So those are kept short.

#define STENCIL(name, compare, op, mask) \
    DepthStencilState name { DepthEnable = false; StencilEnable = true; StencilWriteMask = mask; \
                             FrontFaceStencilFunc = compare; FrontFaceStencilPass = op; \
                             BackFaceStencilFunc = compare; BackFaceStencilPass = op; };

STENCIL(Where, Equal, Keep, 0)
STENCIL(RaiseWhere, Equal, Incr, 255)
STENCIL(InvertWhere, Equal, Invert, 255)
DepthStencilState Mark { StencilEnable = true; FrontFaceStencilPass = Replace; BackFaceStencilPass = Replace; };

BlendState Opaque { BlendEnable[0] = false; };
BlendState NoColour { RenderTargetWriteMask[0] = 0; };
BlendState Adding { BlendEnable[0] = true; SrcBlend = One; DestBlend = One; };

#define PASS(vertex, pixel, blend, stencil, value) \
    DRAW(vertex(), pixel(), BothSides) \
    SetBlendState(blend, float4(0, 0, 0, 0), 0xffffffff); \
    SetDepthStencilState(stencil, value);

technique10 Ocean
{
    pass Grid { PASS(GessoOceanGridVS, GessoOceanGridPS, Opaque, Mark, 1) }
    pass Rings { PASS(GessoOceanCover, RingsPS, Adding, NoDepth, 0) }
    pass FindBeneath { PASS(GessoOceanCover, FindBeneathPS, NoColour, InvertWhere, 1) }
    pass Beneath { PASS(GessoOceanCover, BeneathPS, Opaque, Where, 254) }
    pass Underwater { PASS(GessoOceanCover, UnderwaterPS, Opaque, Where, 0) }
    pass FindSea { PASS(GessoOceanCover, FindSeaPS, NoColour, RaiseWhere, 0) }
    pass Survey { PASS(GessoOceanCover, SurveyPS, Opaque, Where, 1) }
    pass FindShallows { PASS(GessoOceanCover, FindShallowsPS, NoColour, RaiseWhere, 1) }
    pass Deep { PASS(GessoOceanCover, DeepPS, Opaque, Where, 1) }
    pass Shallow { PASS(GessoOceanCover, ShallowPS, Opaque, Where, 2) }
    pass Enlarge { PASS(GessoOceanCover, EnlargePS, Opaque, Where, 1) }
    pass Spray { PASS(SprayVS, SprayPS, SeeThrough, TestOnly, 0) }
    pass Waterline { PASS(GessoOceanCover, WaterlinePS, SeeThrough, NoDepth, 0) }
    pass Section { PASS(GessoOceanCover, SectionPS, SeeThrough, NoDepth, 0) }
}
