#include "runtime/scenery/scenery.h"

#include "runtime/animation/deform.h"
#include "runtime/animation/matrices.h"
#include "runtime/level/volume.h"
#include "runtime/render/framing.h"
#include "runtime/scenery/districts.h"
#include "runtime/scenery/emitters.h"
#include "runtime/scenery/grounds.h"
#include "runtime/scenery/lands.h"
#include "runtime/scenery/lighting.h"
#include "runtime/scenery/movers.h"
#include "runtime/scenery/pools.h"
#include "runtime/scenery/post-effects.h"
#include "runtime/scenery/seas.h"
#include "runtime/scenery/skies.h"
#include "runtime/scenery/texts.h"

#define EMPTY_REACH 5.0f /* Metres that are framed of a level with nothing to see. */
#define FRAMING_TURN 32.0f
#define FRAMING_RISE 34.0f
#define FRAMING_LENS 40.0f

enum { IS_SELECTED = 1 << 0, HAS_MOVED = 1 << 1, IS_SWITCHED_ON = 1 << 2, IS_SWITCHED_OFF = 1 << 3 };

struct GessoScenery {
    GessoScenerySupplier supplier;
    GessoOutfitter *outfitter;
    GessoDistricts *plain, *selected;
    GessoLevelEmitters *emitters;
    GessoLevelTexts *texts;
    GessoPools *pools;
    GessoSeas *seas;
    GessoGrounds *grounds;
    GessoMesh *sky;
    GessoAtmosphere *atmosphere; /* The last, or NULL. */
    bool is_lively;
};

/* One call of gesso_scenery_stage. */
typedef struct {
    GessoScenery *scenery;
    GessoScene *scene;
    const GessoGeometry *geometry;
    const GessoLevel *level;
    const GessoLevelMoment *moment;
    const GessoSceneryOptions *options;
    uint8_t *marks;              /* For each entity. */
    GPtrArray *plain, *selected; /* Those that go in districts. */
    GessoExtent extent;          /* Of what does not move. */
} Job;

static void start_art(GessoScenery *scenery)
{
    scenery->outfitter = gesso_outfitter_new(scenery->supplier);
    scenery->plain = gesso_districts_new();
    scenery->selected = gesso_districts_new();
}

static void drop_art(GessoScenery *scenery)
{
    gesso_districts_free(scenery->selected);
    gesso_districts_free(scenery->plain);
    gesso_outfitter_free(scenery->outfitter);
}

GessoScenery *gesso_scenery_new(GessoScenerySupplier supplier)
{
    static const float corners[] = {-1, -1, 0, 3, -1, 0, -1, 3, 0};
    static const uint32_t indices[] = {0, 1, 2};
    GessoScenery *scenery = g_new0(GessoScenery, 1);
    scenery->supplier = supplier;
    scenery->emitters = gesso_level_emitters_new();
    scenery->texts = gesso_level_texts_new(supplier);
    scenery->pools = gesso_pools_new();
    scenery->seas = gesso_seas_new();
    scenery->grounds = gesso_grounds_new(supplier);
    scenery->sky = gesso_mesh_new(0, 3, 3);
    memcpy(scenery->sky->streams[GESSO_STREAM_POSITION], corners, sizeof corners);
    memcpy(scenery->sky->indices, indices, sizeof indices);
    start_art(scenery);
    return scenery;
}

void gesso_scenery_free(GessoScenery *scenery)
{
    if (!scenery)
        return;
    drop_art(scenery);
    gesso_level_texts_free(scenery->texts);
    gesso_mesh_unref(scenery->sky);
    g_clear_pointer(&scenery->atmosphere, gesso_atmosphere_unref);
    gesso_level_emitters_free(scenery->emitters);
    gesso_pools_free(scenery->pools);
    gesso_seas_free(scenery->seas);
    gesso_grounds_free(scenery->grounds);
    g_free(scenery);
}

void gesso_scenery_forget_art(GessoScenery *scenery)
{
    gesso_level_texts_forget_art(scenery->texts);
    gesso_grounds_forget_art(scenery->grounds);
    drop_art(scenery);
    start_art(scenery);
}

GessoOutfitter *gesso_scenery_get_outfitter(GessoScenery *scenery)
{
    return scenery->outfitter;
}

GessoLevelTexts *gesso_scenery_get_texts(GessoScenery *scenery)
{
    return scenery->texts;
}

void gesso_scenery_splash(GessoScenery *scenery, GessoSplash splash)
{
    gesso_pools_splash(scenery->pools, splash);
    gesso_seas_splash(scenery->seas, splash);
}

bool gesso_scenery_find_ocean(const GessoScenery *scenery, const GessoGeometry *geometry, vec3s from, vec3s direction,
                              float reach, vec3s *point)
{
    return gesso_seas_cast_ray(scenery->seas, geometry, from, direction, reach, point);
}

bool gesso_scenery_is_lively(const GessoScenery *scenery)
{
    return scenery->is_lively;
}

static void mark(Job *job, GessoNodeId id, uint8_t flag)
{
    const int index = gesso_level_find_index(job->level, id);
    if (index >= 0)
        job->marks[index] |= flag;
}

static void mark_entities(Job *job)
{
    const GessoLevelMoment *moment = job->moment;
    const size_t selected = moment->is_playing ? 0 : job->options->selected_count;
    for (size_t i = 0; i < selected; i++)
        mark(job, job->options->selected[i], IS_SELECTED);
    for (size_t i = 0; i < moment->shape_count; i++)
        if (moment->shapes[i].entity)
            mark(job, moment->shapes[i].entity->id, HAS_MOVED);
    for (size_t i = 0; i < moment->switched_count; i++)
        mark(job, moment->switched[i].id, moment->switched[i].is_on ? IS_SWITCHED_ON : IS_SWITCHED_OFF);

    for (size_t i = 0; (selected > 0 || moment->switched_count > 0) && i < gesso_level_count(job->level); i++) {
        const GessoNodeId parent = gesso_level_get(job->level, i)->parent;
        const int above = *parent.text ? gesso_level_find_index(job->level, parent) : -1;
        if (above >= 0)
            job->marks[i] |= job->marks[above] & (IS_SELECTED | IS_SWITCHED_OFF);
    }
}

static bool is_on(const GessoEntity *entity, uint8_t marks)
{
    return !(marks & IS_SWITCHED_OFF) && (marks & IS_SWITCHED_ON || gesso_entity_get_flag(entity, "enabled"));
}

static void add_particles(Job *job, const GessoEntity *entity, uint8_t marks)
{
    GessoScenery *scenery = job->scenery;
    const char *path = gesso_entity_get_text(entity, "file");
    GessoParticleArt art = {0};
    const GessoArtState state =
        *path ? scenery->supplier.find_particles(path, &art, scenery->supplier.data) : GESSO_ART_MISSING;
    if (state == GESSO_ART_MISSING)
        gesso_outfitter_add_stand_in(scenery->outfitter, job->scene, entity->world, (vec3s){{0.3f, 0.3f, 0.3f}},
                                     marks & IS_SELECTED);
    if (state != GESSO_ART_READY)
        return;
    gesso_level_emitters_add(scenery->emitters, job->scene, entity, &art, is_on(entity, marks));
    scenery->is_lively |= is_on(entity, marks);
}

static void add_text(Job *job, const GessoEntity *entity)
{
    const GessoTextLabel *label = gesso_level_texts_find(job->scenery->texts, entity, job->moment);
    gesso_scene_add_label(job->scene, label);
    if (label->place == GESSO_LABEL_SCREEN)
        return;
    const GessoCameraAxes upright = {.right = {1, 0, 0}, .up = {0, 1, 0}};
    const GessoLabelFrame frame = gesso_label_frame_in_world(label, &upright, NULL);
    for (int corner = 0; corner < 4; corner++) {
        float point[3];
        gesso_label_frame_get_corner(&frame, corner, point);
        gesso_extent_add(&job->extent, point);
    }
}

static void add_water(Job *job, const GessoEntity *entity)
{
    const GessoBounds bounds = gesso_volume_of(entity).bounds;
    gesso_pools_add(job->scenery->pools, job->scene, job->scenery->outfitter, entity);
    gesso_extent_add(&job->extent, bounds.min);
    gesso_extent_add(&job->extent, bounds.max);
}

static void add_terrain(Job *job, const GessoEntity *entity)
{
    GessoOutfitter *outfitter = job->scenery->outfitter;
    const GessoTerrain *terrain = gesso_geometry_get_terrain(job->geometry, entity);
    if (!terrain)
        return;
    const GessoBounds bounds = gesso_terrain_estimate_bounds(terrain);
    GessoMaterial *stock =
        gesso_grounds_get_material(job->scenery->grounds, gesso_geometry_get_level(job->geometry), entity);
    gesso_scene_add_terrain(job->scene, outfitter, job->geometry, entity, stock);
    gesso_extent_add(&job->extent, bounds.min);
    gesso_extent_add(&job->extent, bounds.max);
}

static void add_entity(Job *job, const GessoEntity *entity, uint8_t marks)
{
    if (entity->kind == GESSO_ENTITY_PARTICLES && !job->options->omits_particles)
        add_particles(job, entity, marks);
    if (marks & IS_SWITCHED_OFF)
        return;
    if (marks & HAS_MOVED) {
        gesso_extent_add(&job->extent, entity->position.raw);
    } else if (gesso_entity_is_scenery(entity)) {
        g_ptr_array_add(marks & IS_SELECTED ? job->selected : job->plain, (gpointer)entity);
    } else if (entity->kind == GESSO_ENTITY_ACTOR) {
        job->scenery->is_lively |=
            gesso_scene_add_actor(job->scene, job->scenery->outfitter, entity, job->moment->time, marks & IS_SELECTED);
        gesso_extent_add(&job->extent, entity->position.raw);
    } else if (entity->kind == GESSO_ENTITY_LIGHT && is_on(entity, marks)) {
        GessoLamp lamp = gesso_lamp_of(entity);
        lamp.has_shadows &= !job->options->omits_shadows;
        g_array_append_val(job->scene->outdoors->lamps, lamp);
    } else if (entity->kind == GESSO_ENTITY_TEXT && is_on(entity, marks)) {
        add_text(job, entity);
    } else if (entity->kind == GESSO_ENTITY_WATER && is_on(entity, marks)) {
        add_water(job, entity);
    } else if (entity->kind == GESSO_ENTITY_TERRAIN) {
        add_terrain(job, entity);
    } else if (entity->kind == GESSO_ENTITY_SPAWNER && job->options->readies_walkers) {
        gesso_outfitter_get_walker(job->scenery->outfitter, gesso_entity_get_text(entity, "actor"));
    }
}

static void add_districts(Job *job)
{
    GessoScenery *scenery = job->scenery;
    GArray *items = job->scene->items;
    const guint first = items->len;
    gesso_districts_add(scenery->plain, scenery->outfitter, job->scene, job->plain, false);
    gesso_districts_add(scenery->selected, scenery->outfitter, job->scene, job->selected, true);
    for (guint i = first; i < items->len; i++) {
        const GessoBounds bounds = gesso_item_get_bounds(&g_array_index(items, GessoDrawItem, i));
        gesso_extent_add(&job->extent, bounds.min);
        gesso_extent_add(&job->extent, bounds.max);
    }
}

static void set_bounds(Job *job)
{
    GessoBounds bounds = gesso_extent_get_bounds(&job->extent);
    if (!isnormal(bounds.radius))
        bounds = gesso_bounds_of_box((const float[]){-EMPTY_REACH, 0, -EMPTY_REACH},
                                     (const float[]){EMPTY_REACH, 1, EMPTY_REACH});
    job->scene->outdoors->bounds = bounds;
    job->scene->focus = bounds;
    job->scene->has_focus = true;
}

static void add_plain_item(GessoScenery *scenery, GessoScene *scene, GessoFinish finish, GessoDrawItem item)
{
    item.material = gesso_outfitter_get_finish(scenery->outfitter, finish);
    gesso_matrix_reset(item.world);
    if (item.material)
        gesso_scene_add_item(scene, &item);
}

static void add_sky(const Job *job)
{
    GessoScene *scene = job->scene;
    scene->backdrop = GESSO_BACKDROP_FLAT;
    memcpy(scene->background, (const float[]){0.2f, 0.21f, 0.23f}, sizeof scene->background);
    GessoFinish finish = GESSO_FINISH_SKY;
    if (scene->atmosphere)
        finish = scene->atmosphere->night > 0 ? GESSO_FINISH_NIGHT_SKY : GESSO_FINISH_DAY_SKY;
    add_plain_item(job->scenery, scene, finish,
                   (GessoDrawItem){.mesh = job->scenery->sky, .layer = GESSO_LAYER_BEHIND});
}

static void add_ocean(const Job *job, const GessoGeometry *geometry)
{
    GessoScenery *scenery = job->scenery;
    const GessoEntity *ocean = gesso_level_find_ocean(job->level);
    const int index = ocean ? gesso_level_find_index(job->level, ocean->id) : -1;
    const bool shows_hidden = job->moment->is_playing || job->options->shows_hidden;
    if (ocean && !(job->marks[index] & IS_SWITCHED_OFF) && (shows_hidden || !gesso_level_is_hidden(job->level, index)))
        gesso_seas_stage(scenery->seas, job->scene, scenery->outfitter, geometry, job->moment);
    else
        gesso_seas_stage_none(scenery->seas);
    scenery->is_lively |= job->scene->sea != NULL;
}

static void add_all(Job *job)
{
    const GessoLevelMoment *moment = job->moment;
    const bool shows_hidden = moment->is_playing || job->options->shows_hidden;
    mark_entities(job);
    for (size_t i = 0; i < gesso_level_count(job->level); i++)
        if (shows_hidden || !gesso_level_is_hidden(job->level, i))
            add_entity(job, gesso_level_get(job->level, i), job->marks[i]);
    add_districts(job);
    set_bounds(job);
    for (size_t i = 0; i < moment->walker_count; i++)
        gesso_scene_add_walker(job->scene, job->scenery->outfitter, &moment->walkers[i]);
    gesso_scene_add_moved_shapes(job->scene, job->scenery->outfitter, moment->shapes, moment->shape_count);
    if (!job->options->omits_sky)
        add_sky(job);
}

bool gesso_scenery_stage(GessoScenery *scenery, GessoScene *scene, GessoGeometry *geometry,
                         const GessoLevelMoment *moment, const GessoSceneryOptions *options)
{
    geometry = moment && moment->geometry ? moment->geometry : geometry;
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    g_autofree uint8_t *marks = g_malloc0(gesso_level_count(level));
    g_autoptr(GPtrArray) plain = g_ptr_array_sized_new((guint)gesso_level_count(level));
    g_autoptr(GPtrArray) selected = g_ptr_array_new();
    const GessoLevelMoment at_rest = {0};
    const GessoSceneryOptions usual = {0};
    Job job = {.scenery = scenery,
               .scene = scene,
               .geometry = geometry,
               .level = level,
               .moment = moment ? moment : &at_rest,
               .options = options ? options : &usual,
               .marks = marks,
               .plain = plain,
               .selected = selected,
               .extent = gesso_empty_extent};
    scene->time = job.moment->time;
    gesso_scene_set_sky(scene, level, job.moment, job.options, &scenery->atmosphere);
    gesso_scene_set_daylight(scene, level);
    gesso_scene_set_ambience(scene, level, &scenery->supplier);
    scene->outdoors->has_shadows &= !job.options->omits_shadows;
    scenery->is_lively = !job.options->omits_post && gesso_scene_add_post(scene, &scenery->supplier, level, job.moment);
    gesso_level_emitters_begin(scenery->emitters, geometry, job.moment, job.options);
    gesso_level_texts_trim(scenery->texts, level);
    gesso_pools_begin(scenery->pools, geometry, job.moment);
    add_all(&job);
    add_ocean(&job, geometry);
    scenery->is_lively |= gesso_pools_end(scenery->pools);
    scenery->is_lively |= gesso_outfitter_reads_time(scenery->outfitter);
    return gesso_level_emitters_end(scenery->emitters);
}

void gesso_scenery_check_clips(GessoScenery *scenery, const GessoLevel *level, GessoFindings *findings)
{
    for (const GessoEntity *const *actor = gesso_level_list(level, GESSO_ENTITY_ACTOR); *actor; actor++) {
        const char *clip = gesso_entity_get_text(*actor, "clip");
        const GessoFigure *figure =
            gesso_outfitter_get_figure(scenery->outfitter, gesso_entity_get_text(*actor, "file"));
        if (*clip && figure->art.clips && gesso_repertoire_find(figure->art.clips, clip) < 0)
            gesso_findings_warning(findings, *actor, "it has no clip \"%s\", so it plays its first", clip);
    }
}

void gesso_scenery_check_post(GessoScenery *scenery, const GessoLevel *level, GessoFindings *findings)
{
    gesso_supplier_check_post(&scenery->supplier, level, findings);
    gesso_outfitter_check_terrains(scenery->outfitter, level, findings);
}

void gesso_scenery_check_ocean(GessoScenery *scenery, const GessoLevel *level, GessoFindings *findings)
{
    gesso_seas_check_material(scenery->outfitter, level, findings);
}

void gesso_scenery_add_overlay(GessoScenery *scenery, GessoScene *scene, GessoMesh *mesh)
{
    add_plain_item(scenery, scene, GESSO_FINISH_SHEET, (GessoDrawItem){.mesh = mesh, .layer = GESSO_LAYER_ABOVE});
}

GessoCamera gesso_scenery_frame(const GessoScene *scene, float aspect)
{
    const vec3s centre = gesso_vec3_load(scene->focus.centre);
    GessoCamera camera = {.field_of_view = FRAMING_LENS};
    gesso_vec3_store(centre, camera.target);
    gesso_vec3_store(
        gesso_vec3_add_scaled(centre, gesso_direction(FRAMING_TURN, FRAMING_RISE), 3 * scene->focus.radius),
        camera.eye);
    GessoFraming framing = gesso_framing_begin(&camera, aspect);
    gesso_framing_add(&framing, scene);
    return gesso_framing_finish(&framing);
}
