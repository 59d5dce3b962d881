#include "runtime/scenery/seas.h"

#include "resources/core/paths.h"
#include "runtime/render/sea/sea.h"

#define LEEWAY 0.5F /* Metres from the surface, within which a splash is the ocean's. */

struct GessoSeas {
    GessoOcean *ocean;
    double time;     /* Of the last scene. */
    GArray *touches; /* GessoSplash. Those that no scene has had yet have no time. */
};

GessoSeas *gesso_seas_new(void)
{
    GessoSeas *seas = g_new0(GessoSeas, 1);
    seas->touches = g_array_new(FALSE, FALSE, sizeof(GessoSplash));
    return seas;
}

void gesso_seas_free(GessoSeas *seas)
{
    gesso_ocean_unref(seas->ocean);
    g_array_unref(seas->touches);
    g_free(seas);
}

void gesso_seas_splash(GessoSeas *seas, GessoSplash splash)
{
    splash.time = NAN;
    g_array_append_val(seas->touches, splash);
}

bool gesso_seas_cast_ray(const GessoSeas *seas, const GessoGeometry *geometry, vec3s from, vec3s direction, float reach,
                         vec3s *point)
{
    GessoRayHit hit;
    return seas->ocean && gesso_ocean_cast_ray(seas->ocean, from, direction, reach, seas->time, point) &&
           !gesso_geometry_cast_ray(geometry, from, direction, glms_vec3_distance(from, *point), gesso_solid_is_fixed,
                                    NULL, &hit);
}

static GessoMaterial *find_material(GessoOutfitter *outfitter, const GessoEntity *ocean)
{
    GessoMaterial *own = gesso_outfitter_find_own_material(outfitter, ocean);
    g_autofree char *stock = gesso_path_in_stock(GESSO_STOCK_OCEAN);
    return own && gesso_material_draws_sea(own) ? own : gesso_outfitter_find_material(outfitter, stock);
}

void gesso_ocean_check_material(const GessoEntity *ocean, const GessoMaterial *own, GessoFindings *findings)
{
    if (own && !gesso_material_draws_sea(own))
        gesso_findings_warning(findings, ocean,
                               "its material is not one for an ocean, so it has the stock look; make one of "
                               "stock:" GESSO_STOCK_OCEAN);
}

void gesso_seas_check_material(GessoOutfitter *outfitter, const GessoLevel *level, GessoFindings *findings)
{
    const GessoEntity *ocean = gesso_level_find_ocean(level);
    if (ocean)
        gesso_ocean_check_material(ocean, gesso_outfitter_find_own_material(outfitter, ocean), findings);
}

static bool is_recent(const GessoSplash *splash, double time)
{
    return splash->time <= time && splash->time > time - GESSO_SEA_SPLASH_SECONDS;
}

/* The latest go first, in case there are too many. */
static void add_splashes(GessoSea *sea, const GessoSplash *splashes, size_t count)
{
    for (size_t i = count; i-- > 0 && sea->splash_count < GESSO_SEA_MOST_SPLASHES;) {
        GessoSplash splash = splashes[i];
        if (!is_recent(&splash, sea->time))
            continue;
        const float height = gesso_ocean_find_height(sea->ocean, splash.position.x, splash.position.z, splash.time);
        if (fabsf(splash.position.y - height) > LEEWAY + splash.radius)
            continue;
        splash.position.y = height;
        sea->splashes[sea->splash_count++] = splash;
    }
}

static void date_touches(GessoSeas *seas)
{
    for (guint i = seas->touches->len; i-- > 0;) {
        GessoSplash *touch = &g_array_index(seas->touches, GessoSplash, i);
        if (isnan(touch->time))
            touch->time = seas->time;
        if (!is_recent(touch, seas->time))
            g_array_remove_index(seas->touches, i);
    }
}

void gesso_seas_stage(GessoSeas *seas, GessoScene *scene, GessoOutfitter *outfitter, const GessoGeometry *geometry,
                      const GessoLevelMoment *moment)
{
    g_autoptr(GessoOcean) earlier = seas->ocean;
    seas->ocean = gesso_ocean_new_without_waiting(geometry, earlier);
    seas->time = moment->time + moment->water_lead;
    date_touches(seas);
    GessoMaterial *material = find_material(outfitter, seas->ocean->entity);
    if (!material)
        return;
    g_clear_pointer(&scene->sea, gesso_sea_unref);
    scene->sea = gesso_sea_new(seas->ocean, material, seas->time);
    add_splashes(scene->sea, (const GessoSplash *)(gconstpointer)seas->touches->data, seas->touches->len);
    add_splashes(scene->sea, moment->splashes, moment->splash_count);
}

void gesso_seas_stage_none(GessoSeas *seas)
{
    g_clear_pointer(&seas->ocean, gesso_ocean_unref);
    g_array_set_size(seas->touches, 0);
}
