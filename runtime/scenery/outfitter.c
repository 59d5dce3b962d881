#include "runtime/scenery/outfitter.h"

#include "materials/fillings.h"
#include "resources/core/paths.h"
#include "runtime/animation/deform.h"
#include "runtime/animation/matrices.h"
#include "runtime/models/staging.h"

static const double highlight[] = {1, 0.3, 0.02, 1};
static const vec3s stand_in_colour = {{0.9f, 0.02f, 0.62f}};

static const struct {
    const char *file, *technique;
    GessoVertexFormat format;
    bool is_highlight;
} finishes[GESSO_FINISH_COUNT] = {
    [GESSO_FINISH_GRID] = {"block", "Grid", GESSO_GRID_FORMAT, false},
    [GESSO_FINISH_SELECTED_GRID] = {"block", "Grid", GESSO_GRID_FORMAT, true},
    [GESSO_FINISH_SKY] = {"sky", "Sky", 0, false},
    [GESSO_FINISH_DAY_SKY] = {"heavens", "Day", 0, false},
    [GESSO_FINISH_NIGHT_SKY] = {"heavens", "Night", 0, false},
    [GESSO_FINISH_SHEET] = {"overlay", "Sheet", GESSO_HAS_NORMAL, false},
    [GESSO_FINISH_GLOW] = {"overlay", "Glow", GESSO_HAS_NORMAL, true},
    [GESSO_FINISH_SKINNED_GLOW] = {"overlay", "Glow", GESSO_HAS_NORMAL | GESSO_HAS_SKIN, true},
};

struct GessoOutfitter {
    GessoScenerySupplier supplier;
    GessoMaterial *finishes[GESSO_FINISH_COUNT];
    bool was_sought[GESSO_FINISH_COUNT];
    GHashTable *figures; /* By path. */
    bool reads_time;
};

static void free_figure(gpointer data)
{
    GessoFigure *figure = data;
    for (guint i = 0; figure->posture && i < figure->posture->model->chunks->len; i++)
        g_clear_pointer(&figure->materials[i], gesso_material_unref);
    g_free(figure->materials);
    gesso_part_cache_free(figure->parts);
    g_clear_pointer(&figure->posture, gesso_posture_free);
    g_free(figure);
}

GessoOutfitter *gesso_outfitter_new(GessoScenerySupplier supplier)
{
    GessoOutfitter *outfitter = g_new0(GessoOutfitter, 1);
    outfitter->supplier = supplier;
    outfitter->figures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_figure);
    return outfitter;
}

void gesso_outfitter_free(GessoOutfitter *outfitter)
{
    for (int i = 0; i < GESSO_FINISH_COUNT; i++)
        g_clear_pointer(&outfitter->finishes[i], gesso_material_unref);
    g_hash_table_unref(outfitter->figures);
    g_free(outfitter);
}

static GessoMaterial *new_finish(const GessoScenerySupplier *supplier, GessoFinish finish)
{
    g_autofree char *name = g_strdup_printf("effects/level/%s.fx", finishes[finish].file);
    g_autofree char *path = gesso_path_in_stock(name);
    GessoEffect *effect = supplier->find_effect(path, (const char *const[]){NULL},
                                                finishes[finish].format | GESSO_IN_LEVEL, supplier->data);
    const int technique = effect ? gesso_effect_find_technique(effect, finishes[finish].technique) : -1;
    if (technique < 0)
        return NULL;
    GessoMaterial *material = gesso_material_new(effect, NULL, NULL);
    material->technique = (size_t)technique;
    const int variable = gesso_effect_find_variable(effect, "Highlight");
    if (finishes[finish].is_highlight && variable >= 0)
        memcpy(material->bindings[variable].numbers, highlight, sizeof highlight);
    return material;
}

GessoMaterial *gesso_outfitter_get_finish(GessoOutfitter *outfitter, GessoFinish finish)
{
    if (!outfitter->was_sought[finish])
        outfitter->finishes[finish] = new_finish(&outfitter->supplier, finish);
    outfitter->was_sought[finish] = true;
    return outfitter->finishes[finish];
}

bool gesso_outfitter_reads_time(const GessoOutfitter *outfitter)
{
    return outfitter->reads_time;
}

static void note_time(GessoOutfitter *outfitter, const GessoMaterial *material)
{
    outfitter->reads_time = outfitter->reads_time || gesso_material_reads_supply(material, GESSO_SUPPLY_TIME);
}

GessoMaterial *gesso_outfitter_find_material(GessoOutfitter *outfitter, const char *path)
{
    GessoMaterial *material = outfitter->supplier.find_material(path, outfitter->supplier.data);
    if (material)
        note_time(outfitter, material);
    return material;
}

GessoMaterial *gesso_outfitter_find_own_material(GessoOutfitter *outfitter, const GessoEntity *entity)
{
    const char *path = gesso_entity_get_text(entity, "material");
    return *path ? gesso_outfitter_find_material(outfitter, path) : NULL;
}

static void add_glow(GessoOutfitter *outfitter, GessoScene *scene, GessoDrawItem item)
{
    item.material = gesso_outfitter_get_finish(outfitter, item.bones ? GESSO_FINISH_SKINNED_GLOW : GESSO_FINISH_GLOW);
    item.layer = GESSO_LAYER_ABOVE;
    item.keeps_shape = true;
    if (item.material)
        gesso_scene_add_item(scene, &item);
}

void gesso_outfitter_add_block(GessoOutfitter *outfitter, GessoScene *scene, const GessoBlockShape *shape,
                               const char *material, bool is_selected)
{
    GessoMaterial *own = *material ? gesso_outfitter_find_material(outfitter, material) : NULL;
    GessoDrawItem item = {
        .material =
            own ? own
                : gesso_outfitter_get_finish(outfitter, is_selected ? GESSO_FINISH_SELECTED_GRID : GESSO_FINISH_GRID),
        .keeps_shape = !own || gesso_material_keeps_shape(own),
        .is_moving = is_selected,
    };
    if (!item.material)
        return;
    g_autoptr(GessoMesh) mesh = gesso_block_mesh_new(shape, own ? GESSO_SHAPE_FORMAT : GESSO_GRID_FORMAT);
    item.mesh = mesh;
    memcpy(item.world, shape->world, sizeof item.world);
    gesso_scene_add_item(scene, &item);
    if (own && is_selected)
        add_glow(outfitter, scene, item);
}

void gesso_outfitter_add_stand_in(GessoOutfitter *outfitter, GessoScene *scene, const float world[16], vec3s size,
                                  bool is_selected)
{
    float raised[16];
    gesso_matrix_reset(raised);
    raised[13] = size.y / 2;
    gesso_matrix_chain(raised, world, raised);
    const GessoBlockShape shape = {GESSO_ENTITY_BOX, size, stand_in_colour, .world = raised};
    gesso_outfitter_add_block(outfitter, scene, &shape, "", is_selected);
}

/* ---- Figures */

typedef struct {
    const GessoScenerySupplier *supplier;
    const GessoArt *art;
} Fitting;

static GessoEffect *find_effect(const char *path, const char *const *defines, GessoVertexFormat format, void *data)
{
    const GessoScenerySupplier *supplier = ((Fitting *)data)->supplier;
    return supplier->find_effect(path, defines, format | GESSO_IN_LEVEL, supplier->data);
}

static GessoImage *find_image(int image, void *data)
{
    return ((Fitting *)data)->art->images[image];
}

static bool is_unreadable(int image, void *data)
{
    return ((Fitting *)data)->art->unreadable[image];
}

static bool is_dressed(const GessoArt *art, int chunk)
{
    return art->materials && art->materials[chunk];
}

/* Chunks that look alike share one, so that they can be merged. */
static void make_materials(GessoOutfitter *outfitter, GessoFigure *figure)
{
    const GessoArt *art = &figure->art;
    Fitting fitting = {&outfitter->supplier, art};
    const GessoModelSupplier supplier = {
        .find_effect = find_effect, .find_image = find_image, .is_unreadable = is_unreadable, .data = &fitting};
    g_autoptr(GessoStaging) staging = gesso_staging_new(art->model, supplier);
    g_autoptr(GessoScene) scene = gesso_scene_new();
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
    figure->materials = g_new0(GessoMaterial *, art->model->chunks->len);
    for (int i = 0; i < (int)art->model->chunks->len; i++) {
        const GessoChunk *chunk = gesso_model_get_chunk(art->model, i);
        gpointer look = GSIZE_TO_POINTER((size_t)(chunk->material + 1) << 8 | chunk->mesh->format);
        GessoMaterial *known = is_dressed(art, i) ? art->materials[i] : g_hash_table_lookup(made, look);
        figure->materials[i] = known ? gesso_material_ref(known) : gesso_staging_new_material(staging, scene, i);
        if (is_dressed(art, i))
            note_time(outfitter, known);
        else
            g_hash_table_insert(made, look, figure->materials[i]);
    }
}

GessoFigure *gesso_outfitter_get_figure(GessoOutfitter *outfitter, const char *path)
{
    GessoFigure *figure = g_hash_table_lookup(outfitter->figures, path);
    if (figure)
        return figure;
    figure = g_new0(GessoFigure, 1);
    g_hash_table_insert(outfitter->figures, g_strdup(path), figure);
    figure->state =
        *path ? outfitter->supplier.find_art(path, &figure->art, outfitter->supplier.data) : GESSO_ART_MISSING;
    if (figure->state != GESSO_ART_READY)
        return figure;
    figure->posture = gesso_posture_new(figure->art.model);
    figure->parts = gesso_part_cache_new(figure->art.model);
    if (figure->art.model->skins->len > 0)
        figure->height = gesso_posture_measure(figure->posture, figure->art.world).max[1];
    make_materials(outfitter, figure);
    return figure;
}

static void add_part(GessoScene *scene, const GessoFigure *figure, int part, const float world[16],
                     GessoDrawItem manner)
{
    const guint first = scene->items->len;
    if (manner.material)
        gesso_scene_add_part(scene, figure->parts, figure->posture, part, manner.material, world);
    for (guint i = first; i < scene->items->len; i++) {
        GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        item->layer = manner.layer;
        item->keeps_shape = manner.keeps_shape;
        item->is_moving = manner.is_moving;
    }
}

void gesso_outfitter_add_figure(GessoOutfitter *outfitter, GessoScene *scene, const GessoFigure *figure,
                                const float world[16], bool is_selected)
{
    const GessoModel *model = figure->art.model;
    float placed[16];
    memcpy(placed, world, sizeof placed);
    if (figure->art.world)
        gesso_matrix_chain(figure->art.world, world, placed);
    for (int part = 0; part < (int)model->parts->len; part++) {
        const int chunk = gesso_model_get_part(model, part)->chunk;
        GessoMaterial *material = figure->materials[chunk];
        const bool is_stock = !is_dressed(&figure->art, chunk) || gesso_material_keeps_shape(material);
        add_part(scene, figure, part, placed,
                 (GessoDrawItem){.material = material, .keeps_shape = is_stock, .is_moving = is_selected});
        if (!is_selected)
            continue;
        const GessoFinish glow = gesso_part_find_skin(model, part) ? GESSO_FINISH_SKINNED_GLOW : GESSO_FINISH_GLOW;
        add_part(scene, figure, part, placed,
                 (GessoDrawItem){.material = gesso_outfitter_get_finish(outfitter, glow),
                                 .layer = GESSO_LAYER_ABOVE,
                                 .keeps_shape = true});
    }
}
