#include "runtime/render/sea/sea.h"

#include "runtime/render/workspace.h"

GessoSea *gesso_sea_new(GessoOcean *ocean, GessoMaterial *material, double time)
{
    GessoSea *sea = g_atomic_rc_box_new0(GessoSea);
    sea->ocean = gesso_ocean_ref(ocean);
    sea->material = gesso_material_ref(material);
    sea->time = time;
    return sea;
}

GessoSea *gesso_sea_ref(GessoSea *sea)
{
    return g_atomic_rc_box_acquire(sea);
}

static void clear_sea(gpointer data)
{
    GessoSea *sea = data;
    gesso_ocean_unref(sea->ocean);
    gesso_material_unref(sea->material);
}

void gesso_sea_unref(GessoSea *sea)
{
    g_atomic_rc_box_release_full(sea, clear_sea);
}

bool gesso_material_draws_sea(const GessoMaterial *material)
{
    return material->technique < material->effect->technique_count &&
           gesso_effect_reads_offer(material->effect, "gessoOceanRows");
}

const GessoPass *gesso_sea_find_pass(const GessoSea *sea, const char *name)
{
    const GessoTechnique *technique = &sea->material->effect->techniques[sea->material->technique];
    for (size_t i = 0; i < technique->pass_count; i++)
        if (g_strcmp0(technique->passes[i].name, name) == 0)
            return &technique->passes[i];
    return NULL;
}

float gesso_sea_measure_gap(const GessoSea *sea, const float point[3])
{
    return fmaxf(fabsf(point[1] - sea->ocean->level) - gesso_ocean_get_reach(sea->ocean), 0);
}
