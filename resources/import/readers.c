#include "resources/import/readers.h"

#include <math.h>
#include <string.h>

bool gesso_model_check_count(uint64_t count, uint64_t limit, const char *what, const char *path,
                             GessoDiagnostics *problems)
{
    if (count > limit)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this model is past the limit of %" G_GUINT64_FORMAT " %s; export a lighter one", limit,
                                what);
    return count <= limit;
}

int gesso_model_add_image(GessoModel *model, const char *name)
{
    for (guint i = 0; i < model->images->len; i++) {
        if (g_strcmp0(gesso_model_get_image(model, i)->name, name) == 0)
            return (int)i;
    }
    const GessoModelImage image = {.name = g_strdup(name)};
    g_array_append_val(model->images, image);
    return (int)model->images->len - 1;
}

/* A Blinn-Phong lobe is as wide as a GGX one whose alpha, the square of roughness, is sqrt(2 / (exponent + 2)). */
float gesso_roughness_from_shininess(float exponent)
{
    return powf(2 / (fmaxf(exponent, 0) + 2), 0.25f);
}

bool gesso_influences_add(float joints[4], float weights[4], float joint, float weight)
{
    int lightest = 0;
    for (int slot = 1; slot < 4; slot++) {
        if (weights[slot] < weights[lightest])
            lightest = slot;
    }
    const float lost = fminf(weight, weights[lightest]);
    if (weight > weights[lightest]) {
        joints[lightest] = joint;
        weights[lightest] = weight;
    }
    return lost < 0.05f;
}

void gesso_model_warn_of_influences(const char *path, GessoDiagnostics *problems)
{
    gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                              "some vertices of this model hang from more than four bones; the heaviest four are kept");
}

GessoAlphaMode gesso_alpha_mode_from_gltf(const char *name)
{
    if (g_strcmp0(name, "MASK") == 0)
        return GESSO_ALPHA_MASK;
    return g_strcmp0(name, "BLEND") == 0 ? GESSO_ALPHA_BLEND : GESSO_ALPHA_OPAQUE;
}

bool gesso_map_is_named_for_roughness(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autofree char *name = g_path_get_basename(g_strdelimit(lower, "\\", '/'));
    return strstr(name, "rough") != NULL;
}

void gesso_model_warn_of_gloss_map(const char *material, const char *path, GessoDiagnostics *problems)
{
    gesso_diagnostics_warning(
        problems, GESSO_IN_FILE(path),
        "material \"%s\" has a gloss or specular map, which is not shown; use roughness and metal",
        material ? material : "");
}

void gesso_material_follow_maps(GessoModelMaterial *material)
{
    GessoModelMap *maps = material->maps;
    if (maps[GESSO_MAP_ROUGHNESS].image >= 0)
        material->roughness = 1;
    if (maps[GESSO_MAP_METAL].image >= 0)
        material->metallic = 1;
    const GessoModelMap none = gesso_model_material_get_plain().maps[0];
    if (maps[GESSO_MAP_METAL].image >= 0 && maps[GESSO_MAP_METAL].image == maps[GESSO_MAP_ROUGHNESS].image) {
        maps[GESSO_MAP_METAL_ROUGH] = maps[GESSO_MAP_METAL];
        maps[GESSO_MAP_METAL] = maps[GESSO_MAP_ROUGHNESS] = none;
    }
    if (maps[GESSO_MAP_OPACITY].image == maps[GESSO_MAP_COLOUR].image)
        maps[GESSO_MAP_OPACITY] = none;
}
