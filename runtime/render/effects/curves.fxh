// The tone maps beside the standard one. Each gives linear light from 0 to 1.

int Curve; // A GessoToneMap.

float3 ToneMapByCurve(float3 light)
{
    float3 mapped = light;
    if (Curve == 1)
        mapped = GessoToneMapNeutral(light);
    else if (Curve == 2)
        mapped = GessoToneMapAces(light);
    else if (Curve == 3)
        mapped = GessoToneMapAgx(light);
    return saturate(mapped);
}
