#include "panels/charter/scenery/stored-art.h"

#include "panels/widgets/session/clip-files.h"
#include "panels/widgets/session/costume.h"
#include "panels/widgets/session/wardrobe.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/level/ocean.h"

struct GessoStoredArt {
    const GessoServices *services;
    GessoStoredKind kind;
    char *path;
    bool is_xml;
    GessoNode *root; /* What an XML file holds, or NULL. */
    GessoDiagnostics *problems;
    GPtrArray *assets; /* All that it has opened. */

    GessoActor *actor;
    GessoAsset *model_asset; /* Among `assets`. */
    GessoModel *model;
    GessoClipFiles clip_files;
    GessoCostume *costume;
    GessoAsset **image_assets; /* Likewise; for each image of the model. */
    GessoImage **images;
    bool *unreadable;
    GessoMaterial **materials;

    GessoParticleSystem *system;
    GessoWardrobe *wardrobe;
    GessoEmitterLook *looks;

    GessoSession *session;

    GessoAsset *panorama; /* Among `assets`. */
};

static GessoAsset *keep(GessoStoredArt *stored, GessoAsset *asset)
{
    if (asset)
        g_ptr_array_add(stored->assets, asset);
    return asset;
}

static void forget(GessoStoredArt *stored)
{
    g_clear_pointer(&stored->actor, gesso_actor_free);
    g_clear_pointer(&stored->model, gesso_model_unref);
    g_clear_pointer(&stored->system, gesso_particle_system_unref);
    g_clear_pointer(&stored->root, gesso_node_free);
    g_clear_pointer(&stored->problems, gesso_diagnostics_free);
    g_clear_pointer(&stored->image_assets, g_free);
    g_clear_pointer(&stored->images, g_free);
    g_clear_pointer(&stored->unreadable, g_free);
    g_clear_pointer(&stored->materials, g_free);
    g_clear_pointer(&stored->looks, g_free);
    stored->model_asset = NULL;
}

static void dress_actor(GessoStoredArt *stored)
{
    g_autoptr(GessoPropertyDocument) document =
        gesso_property_document_new_untitled(stored->path, gesso_actor_get_schemas(), gesso_node_copy(stored->root));
    gesso_costume_update(stored->costume, document, stored->actor, stored->model, -1);
}

static void load_figure(GessoStoredArt *stored)
{
    GessoAssets *assets = stored->services->assets;
    stored->actor = stored->root ? gesso_actor_from_node(stored->root, stored->path, stored->problems) : NULL;
    const char *file = stored->is_xml ? (stored->actor ? stored->actor->model : NULL) : stored->path;
    stored->model_asset = file ? keep(stored, gesso_assets_open(assets, GESSO_ASSET_MODEL, file)) : NULL;
    if (!stored->model_asset || !stored->model_asset->model)
        return;
    GessoModel *model = stored->model = gesso_model_ref(stored->model_asset->model);
    gesso_clip_files_update(&stored->clip_files, stored->actor, model);
    if (stored->actor)
        dress_actor(stored);
    stored->image_assets = g_new(GessoAsset *, model->images->len);
    stored->images = g_new0(GessoImage *, model->images->len);
    stored->unreadable = g_new0(bool, model->images->len);
    stored->materials = g_new0(GessoMaterial *, model->chunks->len);
    for (int i = 0; i < (int)model->images->len; i++)
        stored->image_assets[i] = keep(stored, gesso_assets_open_model_image(assets, model, i));
}

static GessoMesh *find_mesh(const char *path, GessoPlace asker, GessoDiagnostics *problems, void *data)
{
    GessoStoredArt *stored = data;
    const GessoAsset *asset = keep(stored, gesso_assets_open(stored->services->assets, GESSO_ASSET_MESH, path));
    g_autofree char *name = g_filename_display_basename(path);
    if (asset->failure)
        gesso_diagnostics_error(problems, asker, "the model '%s' cannot be read: %s", name, asset->failure);
    return asset->mesh ? gesso_mesh_ref(asset->mesh) : NULL;
}

static void load_particles(GessoStoredArt *stored)
{
    if (stored->root)
        stored->system = gesso_particle_system_new(stored->root, stored->path, find_mesh, stored, stored->problems);
    if (!stored->system)
        return;
    gesso_wardrobe_set_system(stored->wardrobe, stored->system);
    stored->looks = g_new0(GessoEmitterLook, gesso_particle_system_count_emitters(stored->system));
}

/* The assets of before are held meanwhile, so that none is loaded again. */
static void load(GessoStoredArt *stored)
{
    g_autoptr(GPtrArray) former = stored->assets;
    forget(stored);
    stored->assets = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_asset_unref);
    stored->problems = gesso_diagnostics_new();
    g_autoptr(GessoOverlay) overlay = stored->is_xml ? gesso_store_new_overlay(stored->services->store) : NULL;
    if (stored->is_xml && gesso_file_exists(overlay, stored->path))
        stored->root = gesso_xml_read(overlay, stored->path, (GessoPlace){0}, stored->problems);
    if (stored->kind == GESSO_STORED_FIGURE)
        load_figure(stored);
    else if (stored->kind == GESSO_STORED_PARTICLES)
        load_particles(stored);
    else if (stored->kind == GESSO_STORED_ENVIRONMENT)
        stored->panorama =
            keep(stored, gesso_assets_open(stored->services->assets, GESSO_ASSET_ENVIRONMENT, stored->path));
}

/* A trial would take seconds to compile all of its passes, in variants that no level draws. */
static bool is_stock_ocean(const char *path)
{
    g_autofree char *ocean = gesso_path_in_stock(GESSO_STOCK_OCEAN);
    return g_str_equal(path, ocean);
}

GessoStoredArt *gesso_stored_art_new(const GessoServices *services, GessoStoredKind kind, const char *path,
                                     GCallback changed, gpointer owner)
{
    GessoStoredArt *stored = g_new0(GessoStoredArt, 1);
    stored->services = services;
    stored->kind = kind;
    stored->path = g_strdup(path);
    stored->is_xml =
        kind == GESSO_STORED_PARTICLES || (kind == GESSO_STORED_FIGURE && gesso_path_has_suffix(path, ".xml"));
    gesso_clip_files_init(&stored->clip_files, services->assets);
    gpointer part = NULL;
    if (kind == GESSO_STORED_FIGURE) {
        part = stored->costume = gesso_costume_new(services, GESSO_IN_LEVEL);
    } else if (kind == GESSO_STORED_PARTICLES) {
        part = stored->wardrobe = gesso_wardrobe_new(services);
        gesso_wardrobe_set_wanted(stored->wardrobe, true);
    } else if (kind == GESSO_STORED_MATERIAL) {
        part = stored->session = gesso_session_new(services);
        gesso_session_set_vertex_format(stored->session, GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL);
        gesso_effect_build_set_wanted(gesso_session_get_build(stored->session), true);
        if (is_stock_ocean(path))
            gesso_session_skip_trial(stored->session);
        gesso_session_set_file(stored->session, path);
    }
    if (stored->is_xml)
        gesso_store_watch(services->store, path);
    load(stored);
    if (part)
        g_signal_connect_object(part, "changed", changed, owner, G_CONNECT_SWAPPED);
    return stored;
}

void gesso_stored_art_free(GessoStoredArt *stored)
{
    if (stored->is_xml)
        gesso_store_unwatch(stored->services->store, stored->path);
    g_clear_object(&stored->costume);
    g_clear_object(&stored->wardrobe);
    g_clear_object(&stored->session);
    gesso_clip_files_clear(&stored->clip_files);
    forget(stored);
    g_ptr_array_unref(stored->assets);
    g_free(stored->path);
    g_free(stored);
}

bool gesso_stored_art_follow_file(GessoStoredArt *stored, const char *path)
{
    const bool concerns = stored->is_xml && g_str_equal(path, stored->path);
    if (concerns)
        load(stored);
    return concerns;
}

bool gesso_stored_art_follow_asset(GessoStoredArt *stored, const char *path)
{
    bool is_image = false;
    bool is_more = g_hash_table_contains(stored->clip_files.by_path, path);
    for (guint i = 0; i < stored->assets->len; i++) {
        const GessoAsset *asset = stored->assets->pdata[i];
        const bool has_triangles = asset->kind == GESSO_ASSET_MODEL || asset->kind == GESSO_ASSET_MESH;
        is_image |= !has_triangles && g_str_equal(asset->path, path);
        is_more |= has_triangles && g_str_equal(asset->path, path);
    }
    if (is_more)
        load(stored);
    return is_image || is_more;
}

GessoArtState gesso_stored_art_get_figure(GessoStoredArt *stored, GessoArt *art)
{
    const GessoModel *model = stored->model;
    if (!model)
        return stored->model_asset && !stored->model_asset->failure ? GESSO_ART_COMING : GESSO_ART_MISSING;
    for (guint i = 0; i < model->images->len; i++) {
        const GessoAsset *asset = stored->image_assets[i];
        stored->images[i] = asset ? asset->image : NULL;
        stored->unreadable[i] = asset && !asset->image && asset->failure;
    }
    for (guint i = 0; stored->actor && i < model->chunks->len; i++)
        stored->materials[i] = gesso_costume_get_material(stored->costume, gesso_model_get_chunk(model, i)->name);
    *art = (GessoArt){stored->model,
                      stored->actor ? stored->actor->world : NULL,
                      stored->clip_files.clips,
                      stored->images,
                      stored->unreadable,
                      stored->materials};
    return GESSO_ART_READY;
}

GessoArtState gesso_stored_art_get_particles(GessoStoredArt *stored, GessoParticleArt *art)
{
    if (!stored->system)
        return GESSO_ART_MISSING;
    for (size_t i = 0; i < gesso_particle_system_count_emitters(stored->system); i++)
        stored->looks[i] =
            gesso_wardrobe_get_look(stored->wardrobe, gesso_particle_system_get_emitter(stored->system, i)->id);
    *art = (GessoParticleArt){stored->system, stored->looks};
    return GESSO_ART_READY;
}

GessoMaterial *gesso_stored_art_get_material(GessoStoredArt *stored)
{
    return gesso_session_get_drawable(stored->session);
}

GessoEnvironment *gesso_stored_art_get_environment(GessoStoredArt *stored)
{
    return stored->panorama->environment;
}

bool gesso_stored_art_is_busy(GessoStoredArt *stored)
{
    for (guint i = 0; i < stored->assets->len; i++)
        if (((const GessoAsset *)stored->assets->pdata[i])->loading)
            return true;
    return gesso_clip_files_are_loading(&stored->clip_files) ||
           (stored->costume && gesso_costume_is_busy(stored->costume)) ||
           (stored->wardrobe && gesso_wardrobe_is_busy(stored->wardrobe)) ||
           (stored->session && gesso_session_is_busy(stored->session));
}

void gesso_stored_art_add_problems(GessoStoredArt *stored, GessoDiagnostics *problems)
{
    gesso_diagnostics_append(problems, stored->problems);
    if (stored->actor && stored->model_asset && stored->model_asset->failure) {
        g_autofree char *name = g_filename_display_basename(stored->actor->model);
        gesso_diagnostics_error(problems, gesso_actor_get_place(stored->actor, stored->actor->root),
                                "the model '%s' cannot be read: %s", name, stored->model_asset->failure);
    }
    if (stored->actor && stored->model) {
        gesso_diagnostics_append(problems, stored->clip_files.problems);
        gesso_costume_add_problems(stored->costume, problems);
    }
    if (stored->panorama && stored->panorama->failure && gesso_file_exists(NULL, stored->path)) {
        g_autofree char *name = g_filename_display_basename(stored->path);
        gesso_diagnostics_error(problems, GESSO_IN_FILE(stored->path), "the environment '%s' cannot be read: %s", name,
                                stored->panorama->failure);
    }
    if (stored->system)
        gesso_wardrobe_add_problems(stored->wardrobe, problems);
    if (stored->session && gesso_file_exists(NULL, stored->path))
        gesso_diagnostics_append(problems, gesso_session_get_problems(stored->session));
}
