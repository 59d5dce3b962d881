#include "editor/build/cooks.h"

#include "materials/wearer.h"
#include "resources/core/paths.h"
#include "runtime/level/ocean.h"
#include "runtime/level/post.h"
#include "runtime/level/terrain-layers.h"
#include "runtime/level/water.h"
#include "runtime/navigation/stored.h"
#include "runtime/play/scripts/script.h"
#include "runtime/project/kinds.h"
#include "runtime/render/post/stack.h"

static const GessoActivity baking = {"baking this level's nav-meshes", "try larger cells for its agents", 3600};

/* Any project.xml on the way up would declare its types. */
static void depend_on_project(GessoTask *task)
{
    g_autofree char *folder = g_path_get_dirname(task->path);
    while (gesso_path_below(folder, task->workshop->root)) {
        g_autofree char *path = g_build_filename(folder, GESSO_PROJECT_FILE, NULL);
        gesso_task_depend_on(task, path);
        *strrchr(folder, '/') = '\0';
    }
    g_autofree char *path = g_build_filename(task->workshop->root, GESSO_PROJECT_FILE, NULL);
    gesso_task_depend_on(task, path);
}

static GessoLevel *load_level(GessoTask *task, const GessoNode *root)
{
    g_autoptr(GessoLevelLoader) loader = gesso_level_loader_new();
    GessoReader unsaved = gesso_reader_of(task->workshop->unsaved);
    gesso_level_loader_forget_files(loader, gesso_overlay_read(&unsaved));
    GessoLevel *level = gesso_level_loader_load(loader, root, task->path, task->problems);
    for (const char *const *source = level ? gesso_level_list_sources(level) : NULL; source && *source; source++) {
        const bool is_project = gesso_file_find_kind(task->workshop->overlay, *source) == GESSO_KIND_PROJECT;
        gesso_task_depend_on(task, *source);
        gesso_task_need(task, is_project ? GESSO_STEP_PROJECT : GESSO_STEP_LEVEL, *source, "");
    }
    return level;
}

static void check_scripts(GessoTask *task, const GessoLevel *level, GessoFindings *findings)
{
    for (const GessoEntity *const *region = gesso_level_list(level, GESSO_ENTITY_REGION); *region; region++) {
        const char *script = gesso_entity_get_text(*region, "script");
        if (!*script)
            continue;
        gesso_task_depend_on(task, script);
        gesso_task_need(task, GESSO_STEP_SCRIPT, script, "");
    }
    gesso_scripts_check(level, task->workshop->overlay, findings);
}

static void need_environments(GessoTask *task, const GessoLevel *level)
{
    for (const GessoEntity *const *lighting = gesso_level_list(level, GESSO_ENTITY_LIGHTING); *lighting; lighting++) {
        const char *path = gesso_entity_get_text(*lighting, "environment");
        if (*path)
            gesso_task_need(task, GESSO_STEP_ENVIRONMENT, path, "");
    }
}

static void need_post_effects(GessoTask *task, const GessoLevel *level)
{
    for (const GessoEntity *const *post = gesso_level_list(level, GESSO_ENTITY_POST); *post; post++) {
        const GessoPostLook *look = gesso_post_get_look(*post);
        g_autoptr(GessoNode) material =
            look->wearer ? gesso_wearer_to_material(look->wearer, look->file, task->workshop->overlay, NULL, NULL)
                         : NULL;
        if (material)
            gesso_cook_wear_from(task, material, look->file, GESSO_POST_FORMAT);
    }
}

/* Where its own material fails, water is drawn with the stock one too. */
static void need_water(GessoTask *task, const GessoLevel *level)
{
    g_autofree char *path = gesso_path_in_stock(GESSO_STOCK_WATER);
    if (gesso_level_list(level, GESSO_ENTITY_WATER)[0])
        gesso_cook_need_look(task, path, GESSO_BLOCK_FORMAT);
    g_autofree char *ocean = gesso_path_in_stock(GESSO_STOCK_OCEAN);
    if (gesso_level_list(level, GESSO_ENTITY_OCEAN)[0])
        gesso_cook_need_look(task, ocean, GESSO_BLOCK_FORMAT);
}

static void need_heavens(GessoTask *task, const GessoLevel *level)
{
    g_autofree char *path = gesso_path_in_stock("effects/level/heavens.fx");
    g_autofree char *detail = gesso_cook_describe_variant(NULL, GESSO_IN_LEVEL);
    if (gesso_level_list(level, GESSO_ENTITY_SKY)[0])
        gesso_task_need(task, GESSO_STEP_EFFECT, path, detail);
}

static void need_ground_maps(GessoTask *task, const GessoEntity *layer)
{
    static const uint32_t readings[] = {GESSO_READ_AS_COLOUR, GESSO_READ_AS_NORMAL, GESSO_READ_AS_DATA};
    for (GessoGroundMap map = 0; map < GESSO_GROUND_MAP_COUNT; map++) {
        g_autofree char *path = gesso_terrain_layer_find_map(layer, map);
        if (path && gesso_file_exists(task->workshop->overlay, path))
            gesso_task_need_texture(task, path, readings[map]);
    }
}

static void need_grounds(GessoTask *task, const GessoLevel *level)
{
    g_autofree char *effect = gesso_path_in_stock(GESSO_STOCK_TERRAIN);
    g_autofree char *variant = gesso_cook_describe_variant(NULL, GESSO_BLOCK_FORMAT);
    for (const GessoEntity *const *terrain = gesso_level_list(level, GESSO_ENTITY_TERRAIN); *terrain; terrain++) {
        gesso_task_need(task, GESSO_STEP_EFFECT, effect, variant);
        g_autoptr(GPtrArray) layers = gesso_level_list_drawn_layers(level, *terrain);
        for (guint i = 0; i < layers->len; i++)
            need_ground_maps(task, layers->pdata[i]);
    }
}

static void release_model(gpointer model)
{
    if (model)
        gesso_model_unref(model);
}

/* From each path to its model as the game will have it, or to NULL. */
static GHashTable *await_models(GessoTask *task, const GessoLevel *level)
{
    GHashTable *models = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, release_model);
    for (const GessoEntity *const *entity = gesso_level_list(level, GESSO_ENTITY_MODEL); *entity; entity++) {
        const char *path = gesso_entity_get_text(*entity, "file");
        if (*path && !g_hash_table_contains(models, path))
            g_hash_table_insert(models, (gpointer)path, gesso_task_await_model(task, path, ""));
    }
    return models;
}

static GessoModel *find_model(const char *path, const GessoEntity *asker, void *models)
{
    return g_hash_table_lookup(models, path);
}

/* A prefab often has no ground, which matters only if someone is to walk in it. */
static void bake(GessoTask *task, GessoLevel *level, GHashTable *models)
{
    GessoWorkshop *workshop = task->workshop;
    g_autoptr(GessoNavMeshes) earlier = g_steal_pointer(&workshop->meshes);
    const GessoGeometry *before = earlier ? gesso_nav_meshes_get_geometry(earlier) : NULL;
    const bool is_same = before && g_str_equal(gesso_level_get_path(gesso_geometry_get_level(before)), task->path);
    g_autoptr(GessoGeometry) geometry = gesso_geometry_new(level, find_model, models, is_same ? before : NULL);
    gesso_task_watch_begin(workshop->watch, &baking);
    workshop->meshes =
        gesso_nav_meshes_bake(geometry, is_same ? earlier : NULL, &(GessoNavOptions){.threads = workshop->threads});
    g_autoptr(GBytes) bytes = gesso_nav_meshes_encode(workshop->meshes);
    gesso_task_emit(task, GESSO_ENTRY_NAVIGATION, "", bytes);
    if (gesso_level_list(level, GESSO_ENTITY_AGENT)[0]) {
        g_autoptr(GessoFindings) findings = gesso_findings_new();
        gesso_findings_append(findings, gesso_nav_meshes_get_findings(workshop->meshes));
        gesso_findings_soften(findings);
        gesso_level_report(level, findings, task->problems);
    }
    size_t count = 0;
    const GessoSolid *solids = gesso_geometry_get_solids(geometry, &count);
    for (size_t i = 0; i < count; i++)
        task->outcome->facts.triangles += solids[i].mesh->index_count / 3;
}

void gesso_cook_level(GessoTask *task)
{
    depend_on_project(task);
    g_autoptr(GessoNode) root = gesso_cook_tree(task);
    g_autoptr(GessoLevel) level = root ? load_level(task, root) : NULL;
    if (!level)
        return;
    g_autoptr(GHashTable) models = await_models(task, level);
    need_post_effects(task, level);
    gesso_cook_need_terrains(task, level);
    if (!gesso_task_end_round(task))
        return;
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_findings_append(findings, gesso_level_get_findings(level));
    check_scripts(task, level, findings);
    need_environments(task, level);
    need_water(task, level);
    need_grounds(task, level);
    need_heavens(task, level);
    gesso_level_report(level, findings, task->problems);
    bake(task, level, models);
}
