#include "runtime/world/staging.h"

#include "resources/core/paths.h"
#include "resources/formats/vector.h"
#include "runtime/world/texts.h"
#include "runtime/world/troupe.h"

#define STUDIO "environments/studio.env"

static int compare_furthest_first(const void *first, const void *second, void *eye)
{
    const GessoParticlesSlot *a = *(GessoParticlesSlot *const *)first;
    const GessoParticlesSlot *b = *(GessoParticlesSlot *const *)second;
    const float to_a = glms_vec3_distance2(gesso_vec3_load(a->pose.position), gesso_vec3_load(eye));
    const float to_b = glms_vec3_distance2(gesso_vec3_load(b->pose.position), gesso_vec3_load(eye));
    return (to_a < to_b) - (to_a > to_b);
}

/* A loose file has no compiled effects, so it is not drawn. */
static void add_particles(GessoWorld *world, GessoScene *scene, GessoParticleView view)
{
    g_autoptr(GPtrArray) slots = g_ptr_array_new();
    for (guint i = 0; i < world->slots->len; i++) {
        GessoParticlesSlot *slot = &g_array_index(world->slots, GessoParticlesSlot, i);
        if (slot->simulation && slot->path)
            g_ptr_array_add(slots, slot);
    }
    g_ptr_array_sort_with_data(slots, compare_furthest_first, view.eye);
    const GessoScenerySupplier supplier = gesso_library_get_supplier(world->library);
    for (guint i = 0; i < slots->len; i++) {
        GessoParticlesSlot *slot = slots->pdata[i];
        GessoParticleArt art;
        if (supplier.find_particles(slot->path, &art, supplier.data) != GESSO_ART_READY)
            continue;
        slot->frame = gesso_simulation_draw(slot->simulation, &view);
        g_autoptr(GessoParticleFrame) frame = gesso_particle_frame_freeze(slot->frame);
        gesso_scene_add_particles(scene, frame, art.looks, gesso_particle_system_count_emitters(art.system));
    }
}

static void light_as_preview(GessoWorld *world, GessoScene *scene)
{
    g_autofree char *path = gesso_path_in_stock(STUDIO);
    GessoEnvironment *studio = gesso_library_find_environment(world->library, path);
    scene->environment = studio ? gesso_environment_ref(studio) : NULL;
}

GessoScene *gesso_world_stage(GessoWorld *world, const float eye[3], bool omits_sky)
{
    GessoScene *scene = gesso_scene_new();
    GessoGeometry *geometry = gesso_world_get_geometry(world);
    const GessoSceneryOptions options = {
        .shows_hidden = true, .omits_sky = omits_sky, .omits_particles = true, .readies_walkers = true};
    scene->time = world->time;
    if (geometry)
        gesso_scenery_stage(gesso_world_get_scenery(world), scene, geometry, gesso_world_get_moment(world), &options);
    gesso_troupe_stage(world, scene);
    gesso_world_stage_texts(world, scene);
    add_particles(world, scene, (GessoParticleView){.eye = {eye[0], eye[1], eye[2]}});
    if (!geometry && scene->items->len + scene->particles->len > 0)
        light_as_preview(world, scene);
    return scene;
}
