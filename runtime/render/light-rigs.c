#include "runtime/render/light-rigs.h"

#include "resources/formats/vector.h"

const GessoLightRig gesso_light_rigs[] = {
    {"studio", "Studio", "Soft boxes in a dark room", -20.925f, 36.87f, {1, 1, 1}},
    {"daylight", "Daylight", "A high sun and a blue sky", -25, 48, {1.05f, 0.96f, 0.8f}},
    {"sunset", "Sunset", "A low, warm sun, which brings out relief", -38, 13, {1.2f, 0.68f, 0.32f}},
    {"night", "Night", "Moonlight, for judging what glows", -30, 40, {0.14f, 0.19f, 0.3f}},
    {"even", "Even", "White light from all around, which shows colours as they were painted", 0, 90, {0, 0, 0}},
    {0},
};

int gesso_light_rig_find(const char *name)
{
    for (int i = 0; gesso_light_rigs[i].name; i++)
        if (g_strcmp0(gesso_light_rigs[i].name, name) == 0)
            return i;
    return -1;
}

GessoLight gesso_light_rig_get_light(const GessoLightRig *rig)
{
    if (rig == gesso_light_rigs) /* To the last bit, so that it gives the pixels of a scene with no rig. */
        return gesso_default_light;
    GessoLight light = {.colour = {rig->colour[0], rig->colour[1], rig->colour[2]}};
    gesso_vec3_store(gesso_direction(rig->turn, rig->rise), light.to_light);
    return light;
}

GessoEnvironment *gesso_light_rig_load_environment(const GessoLightRig *rig, GessoDiagnostics *problems)
{
    return g_str_equal(rig->name, "even") ? gesso_environment_new_white()
                                          : gesso_environment_load_stock(rig->name, problems);
}
