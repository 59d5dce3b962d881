// The air of a level: the sky's colour along a ray, and the haze between the eye and a place. It serves with a `sky`
// entity and without. Include it after gesso.fxh, in an effect that is drawn in a level.
//
// Light is scattered by molecules (Rayleigh), which makes the sky blue and the low sun red, and by droplets (Mie),
// which makes haze and the glow round the sun. Sean O'Neil sums both along each ray ("Accurate Atmospheric Scattering",
// GPU Gems 2). Gesso does that on the processor when the sun or the air changes, and keeps the sums in a small table.
#ifndef GESSO_LEVEL_ATMOSPHERE_FXH
#define GESSO_LEVEL_ATMOSPHERE_FXH

cbuffer cbGessoAir
{
    float2 gessoAirSunward : GessoFrame;   // The way to the sun, laid flat, with unit length.
    float4 gessoAirLayout : GessoFrame;    // A scale and an offset, from the table's axes to its UV.
    // Each of these has a number for molecules, one for droplets and one for mist.
    float3 gessoAirThinning : GessoFrame;  // The density at a height y is exp2(y * this),
    float3 gessoAirAtEye : GessoFrame;     // which is this at the eye.
    float3 gessoAirThickness : GessoFrame; // A metre at density 1 lets exp2(this) of green light through.
};

// Across: from the sun's side round to the other. Down: from the nadir to the zenith, with most rows at the horizon.
// Above the horizon it holds the sky, and below it the colour that things fade to.
Texture2D gessoAirTable : GessoFrame;

SamplerState gessoAirSampler < GUI_HIDDEN >
{
    Filter = MIN_MAG_LINEAR_MIP_POINT;
};

static const float3 gessoBlueness = {0.507, 1, 2.275}; // How much molecules scatter red, green and blue.

// `flat` is the ray's X and Z, of any length, and `rise` is the sine of its angle above the horizon.
float3 GessoReadAir(float2 flat, float rise)
{
    float cosine = dot(flat, gessoAirSunward) * rsqrt(dot(flat, flat) + 1e-12);
    float2 place = float2(sqrt(saturate(0.5 - 0.5 * cosine)), rise * rsqrt(abs(rise) + 1e-12));
    return gessoAirTable.SampleLevel(gessoAirSampler, place * gessoAirLayout.xy + gessoAirLayout.zw, 0).rgb;
}

// The sky along a unit ray, without the discs of the sun and moon, the stars or single clouds.
float3 GessoSkyAlong(float3 ray)
{
    if (GessoHasAtmosphere())
        return GessoReadAir(ray.xz, ray.y);
    return GessoSky(ray);
}

// What things fade to along a unit ray. At the horizon it is the sky, and above that the paler sky of a lower ray.
float3 GessoHazeAlong(float3 ray)
{
    if (GessoHasAtmosphere())
        return GessoReadAir(ray.xz, min(ray.y, ray.y * (0.4 + 0.6 * ray.y * ray.y)));
    return GessoSky(float3(ray.x, 0, ray.z));
}

// The shares of red, green and blue that get from a place to the eye: Beer and Lambert's law, for densities that fall
// exponentially with height. Without a `sky`, only what lies many kilometres away fades.
float3 GessoClearness(float metres, float height)
{
    if (!GessoHasAtmosphere())
        return gessoLevelIsFlat ? 1 : exp(-metres / 15000);
    float3 there = exp2(max(height, 0) * gessoAirThinning);
    float3 fall = (max(height, 0) - max(gessoCameraPosition.y, 0)) * 0.693147 * gessoAirThinning;
    float3 mean = abs(fall) < 0.05 ? 0.5 * (there + gessoAirAtEye) : (there - gessoAirAtEye) / fall;
    float3 depths = metres * mean * gessoAirThickness;
    return exp2(depths.x * gessoBlueness + depths.y + (GessoHasMist() ? depths.z : 0));
}

// A colour at a place is seen as colour * a + rgb.
float4 GessoHazeTo(float3 position)
{
    float3 offset = position - gessoCameraPosition;
    float metres = max(length(offset), 1e-6);
    float3 clearness = GessoClearness(metres, position.y);
    return float4(GessoHazeAlong(offset / metres) * (1 - clearness), clearness.g);
}

float3 GessoAddHaze(float3 colour, float3 position)
{
    float4 haze = GessoHazeTo(position);
    return colour * haze.a + haze.rgb;
}

#endif
