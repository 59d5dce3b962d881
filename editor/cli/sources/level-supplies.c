#include "editor/cli/sources/level-supplies.h"

#include "editor/cli/sources/actor.h"
#include "editor/cli/sources/effect-stock.h"
#include "editor/cli/sources/level-post.h"
#include "editor/cli/sources/model-render.h"
#include "editor/cli/sources/model-supplies.h"
#include "editor/cli/sources/model.h"
#include "editor/cli/sources/particles.h"
#include "editor/cli/sources/subject.h"
#include "resources/formats/environment-file.h"
#include "runtime/text/font.h"

/* All that one file gives. Each member may be NULL. */
typedef struct {
    GessoCast *cast;
    char *path;
    GessoModelSupplies *textures;
    GessoImage **images;
    bool *unreadable;
    GessoParticleSystem *system;
    GArray *looks;
    GessoMaterial *material;
    GessoEnvironment *environment;
    GessoFont *font;
    GessoImage *picture;
} Supply;

struct GessoLevelSupplies {
    const GessoRun *run;
    GessoGraphics *graphics;
    GessoEffectStock *effects;
    GHashTable *loaded; /* Of Supply, by what it is wanted as and its path. */
};

typedef void (*Loader)(Supply *supply, const GessoRun *run, const GessoSourceFile *source,
                       const GessoLevelSupplies *supplies, GessoVertexFormat format);

static void free_supply(gpointer data)
{
    Supply *supply = data;
    g_clear_pointer(&supply->textures, gesso_model_supplies_free);
    g_clear_pointer(&supply->cast, gesso_cast_free);
    g_clear_pointer(&supply->system, gesso_particle_system_unref);
    g_clear_pointer(&supply->looks, g_array_unref);
    g_clear_pointer(&supply->material, gesso_material_unref);
    gesso_environment_unref(supply->environment);
    g_clear_pointer(&supply->font, gesso_font_unref);
    g_clear_pointer(&supply->picture, gesso_image_unref);
    g_free(supply->images);
    g_free(supply->unreadable);
    g_free(supply->path);
    g_free(supply);
}

GessoLevelSupplies *gesso_level_supplies_new(const GessoRun *run, GessoGraphics *graphics)
{
    GessoLevelSupplies *supplies = g_new(GessoLevelSupplies, 1);
    *supplies = (GessoLevelSupplies){run, graphics, gesso_effect_stock_new(run->problems),
                                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_supply)};
    return supplies;
}

void gesso_level_supplies_free(GessoLevelSupplies *supplies)
{
    g_hash_table_unref(supplies->loaded);
    gesso_effect_stock_free(supplies->effects);
    g_free(supplies);
}

static void refuse_kind(const GessoRun *run, const GessoSourceFile *source, const char *wanted)
{
    gesso_diagnostics_error(run->problems, GESSO_IN_FILE(source->path), "this is %s, not %s", source->kind->phrase,
                            wanted);
}

static void load_images(Supply *supply, GessoDiagnostics *problems)
{
    const GessoModel *model = supply->cast->model;
    supply->textures = gesso_model_supplies_new(model, supply->path, supply->cast->materials, problems);
    supply->images = g_new0(GessoImage *, model->images->len);
    supply->unreadable = g_new0(bool, model->images->len);
    const GessoModelSupplier supplier = gesso_model_supplies_get_supplier(supply->textures);
    for (int i = 0; i < (int)model->images->len; i++)
        if (gesso_model_get_image(model, i)->path || gesso_model_get_image(model, i)->embedded)
            supplier.find_image(i, supplier.data);
    gesso_model_supplies_load_images(supply->textures);
    for (int i = 0; i < (int)model->images->len; i++) {
        supply->images[i] = supplier.find_image(i, supplier.data);
        supply->unreadable[i] = supplier.is_unreadable(i, supplier.data);
    }
}

static void load_art(Supply *supply, const GessoRun *run, const GessoSourceFile *source,
                     const GessoLevelSupplies *supplies, GessoVertexFormat format)
{
    if (source->kind == &gesso_source_actor) {
        g_autoptr(GessoLoadedActor) loaded = gesso_loaded_actor_new(run, source, NULL);
        supply->cast = loaded ? gesso_cast_of_actor(loaded, run, format) : NULL;
    } else if (source->kind == &gesso_source_model) {
        g_autoptr(GessoModel) model = gesso_cli_import_model(source->path, run->problems);
        supply->cast = model ? gesso_cast_new(model) : NULL;
    } else {
        refuse_kind(run, source, "a model or an actor");
    }
    if (supply->cast && !gesso_cast_check_loops(supply->cast, supplies->graphics, run->problems))
        g_clear_pointer(&supply->cast, gesso_cast_free);
    if (supply->cast)
        load_images(supply, supplies->run->problems);
}

static void load_particles(Supply *supply, const GessoRun *run, const GessoSourceFile *source,
                           const GessoLevelSupplies *supplies, GessoVertexFormat format)
{
    if (source->kind == &gesso_source_particles)
        supply->system = gesso_particle_source_load(run, source);
    else
        refuse_kind(run, source, "a particle system");
    if (!supply->system)
        return;
    gesso_particle_source_find_files(supply->system, GESSO_SEVERITY_WARNING, run->problems);
    supply->looks = gesso_particle_looks_load(run, supply->system, supplies->graphics, false);
}

static void load_material(Supply *supply, const GessoRun *run, const GessoSourceFile *source,
                          const GessoLevelSupplies *supplies, GessoVertexFormat format)
{
    supply->material = gesso_cli_load_material(run, source->path, format, supplies->graphics);
}

static void load_environment(Supply *supply, const GessoRun *run, const GessoSourceFile *source,
                             const GessoLevelSupplies *supplies, GessoVertexFormat format)
{
    supply->environment = gesso_environment_load(source->path, gesso_cli_load_stored_image, run->problems);
}

static void pass_on_as_warnings(const GessoLevelSupplies *supplies, const GessoDiagnostics *found)
{
    for (size_t i = 0; i < gesso_diagnostics_count(found); i++) {
        const GessoDiagnostic *fault = gesso_diagnostics_get(found, i);
        gesso_diagnostics_warning(supplies->run->problems, fault->place, "%s", fault->message);
    }
}

static const Supply *find(GessoLevelSupplies *supplies, const char *path, Loader load, GessoVertexFormat format)
{
    g_autofree char *key = g_strdup_printf("%u %s", format, path);
    Supply *supply = g_hash_table_lookup(supplies->loaded, key);
    if (supply)
        return supply;
    supply = g_new0(Supply, 1);
    supply->path = g_strdup(path);
    g_hash_table_insert(supplies->loaded, g_steal_pointer(&key), supply);

    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    const GessoRun run = {
        .defines = supplies->run->defines, .include_folders = supplies->run->include_folders, .problems = found};
    const bool exists = gesso_file_exists(NULL, path);
    const bool needs_kind = load != load_environment;
    const GessoSourceKind *kind = exists && needs_kind ? gesso_source_find_kind(path, found) : NULL;
    if (exists && (kind || !needs_kind))
        load(supply, &run, &(GessoSourceFile){kind, path}, supplies, format);
    pass_on_as_warnings(supplies, found);
    return supply;
}

static GessoEffect *find_effect(const char *path, const char *const *defines, GessoVertexFormat format, void *data)
{
    return gesso_effect_stock_find(((GessoLevelSupplies *)data)->effects, path, defines, format);
}

static GessoMaterial *find_material(const char *path, void *data)
{
    return find(data, path, load_material, GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL)->material;
}

static GessoArtState find_art(const char *path, GessoArt *art, void *data)
{
    const Supply *supply = find(data, path, load_art, GESSO_IN_LEVEL);
    const GessoCast *cast = supply->cast;
    if (!cast)
        return GESSO_ART_MISSING;
    *art = (GessoArt){cast->model, cast->world, cast->clips, supply->images, supply->unreadable, cast->materials};
    return GESSO_ART_READY;
}

static GessoArtState find_particles(const char *path, GessoParticleArt *art, void *data)
{
    const Supply *supply = find(data, path, load_particles, GESSO_PARTICLE_FORMAT);
    if (!supply->system)
        return GESSO_ART_MISSING;
    *art = (GessoParticleArt){supply->system, (const GessoEmitterLook *)(gconstpointer)supply->looks->data};
    return GESSO_ART_READY;
}

static GessoEnvironment *find_environment(const char *path, void *data)
{
    return find(data, path, load_environment, 0)->environment;
}

static GessoMaterial *find_post(const GessoEntity *post, void *data)
{
    GessoLevelSupplies *supplies = data;
    g_autofree char *key = g_strconcat(gesso_post_get_look(post)->file, gesso_post_get_look(post)->text, NULL);
    Supply *supply = g_hash_table_lookup(supplies->loaded, key);
    if (supply)
        return supply->material;
    supply = g_new0(Supply, 1);
    g_hash_table_insert(supplies->loaded, g_steal_pointer(&key), supply);
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    supply->material = gesso_cli_load_post(supplies->run, post, supplies->graphics, found);
    pass_on_as_warnings(supplies, found);
    return supply->material;
}

/* A text's font or picture. */
static const Supply *find_type(GessoLevelSupplies *supplies, const char *path, bool is_font)
{
    g_autofree char *key = g_strdup_printf("%s %s", is_font ? "font" : "picture", path);
    Supply *supply = g_hash_table_lookup(supplies->loaded, key);
    if (supply)
        return supply;
    supply = g_new0(Supply, 1);
    g_hash_table_insert(supplies->loaded, g_steal_pointer(&key), supply);
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    if (is_font && gesso_file_exists(NULL, path))
        supply->font = gesso_font_read(path, found);
    else if (gesso_file_exists(NULL, path))
        supply->picture = gesso_cli_load_image(path, found);
    pass_on_as_warnings(supplies, found);
    return supply;
}

static GessoFont *find_font(const char *path, void *data)
{
    return find_type(data, path, true)->font;
}

static GessoImage *find_image(const char *path, void *data)
{
    return find_type(data, path, false)->picture;
}

GessoScenerySupplier gesso_level_supplies_get_supplier(GessoLevelSupplies *supplies)
{
    return (GessoScenerySupplier){find_effect, find_material, find_art,  find_particles, find_environment,
                                  find_post,   supplies,      find_font, find_image};
}

GessoModel *gesso_level_supplies_find_model(const char *path, const GessoEntity *asker, void *supplies)
{
    GessoArt art = {0};
    find_art(path, &art, supplies);
    return art.model;
}
