#include "runtime/render/tone-maps.h"

const GessoToneMapInfo gesso_tone_maps[] = {
    [GESSO_TONE_MAP_STANDARD] = {"standard", "Standard", "Leaves colours alone, and softens only the highlights"},
    [GESSO_TONE_MAP_NEUTRAL] = {"neutral", "Khronos Neutral", "Shows base colours truly under even light"},
    [GESSO_TONE_MAP_ACES] = {"aces", "ACES", "The contrast of film, as many game engines have it"},
    [GESSO_TONE_MAP_AGX] = {"agx", "AgX", "Gentle, with bright colours fading to white, as in Blender"},
    [GESSO_TONE_MAP_NONE] = {"none", "None", "Cuts off all that is brighter than white"},
    [GESSO_TONE_MAP_COUNT] = {0},
};

int gesso_tone_map_find(const char *name)
{
    for (int i = 0; gesso_tone_maps[i].name; i++)
        if (g_strcmp0(gesso_tone_maps[i].name, name) == 0)
            return i;
    return -1;
}
