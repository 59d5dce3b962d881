#include "resources/formats/model.h"

#include "resources/core/serial.h"

const GessoLocalTransform gesso_no_local_transform = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

static gint models_alive;

GessoModelMaterial gesso_model_material_get_plain(void)
{
    GessoModelMaterial material = {
        .colour = {1, 1, 1, 1}, .roughness = 1, .normal_scale = 1, .occlusion_strength = 1, .alpha_cutoff = 0.5F};
    for (int i = 0; i < GESSO_MAP_COUNT; i++)
        material.maps[i] = (GessoModelMap){.image = -1, .transform = {1, 0, 0, 0, 1, 0}};
    return material;
}

unsigned gesso_model_layers_list(const GessoModelLayers *layers)
{
    const bool has_sheen = layers->sheen_colour[0] > 0 || layers->sheen_colour[1] > 0 || layers->sheen_colour[2] > 0;
    return (layers->coat > 0 ? GESSO_LAYER_COAT : 0) | (has_sheen ? GESSO_LAYER_SHEEN : 0) |
           (layers->transmission > 0 ? GESSO_LAYER_TRANSMISSION : 0);
}

static GArray *new_array(size_t element_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, TRUE, (guint)element_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void clear_node(gpointer data)
{
    g_free(((GessoModelNode *)data)->name);
}

static void clear_target(gpointer data)
{
    GessoMorphTarget *target = data;
    g_free(target->name);
    g_free(target->positions);
    g_free(target->normals);
}

static void clear_chunk(gpointer data)
{
    GessoChunk *chunk = data;
    g_free(chunk->name);
    g_clear_pointer(&chunk->mesh, gesso_mesh_unref);
    g_clear_pointer(&chunk->targets, g_array_unref);
}

static void clear_skin(gpointer data)
{
    GessoSkin *skin = data;
    g_free(skin->joints);
    g_free(skin->inverse_binds);
}

static void clear_material(gpointer data)
{
    g_free(((GessoModelMaterial *)data)->name);
}

static void clear_image(gpointer data)
{
    GessoModelImage *image = data;
    g_free(image->name);
    g_free(image->path);
    g_bytes_unref(image->embedded);
}

static void clear_track(gpointer data)
{
    GessoClipTrack *track = data;
    g_free(track->times);
    g_free(track->values);
}

static void clear_clip(gpointer data)
{
    GessoClip *clip = data;
    g_free(clip->name);
    g_clear_pointer(&clip->tracks, g_array_unref);
}

GArray *gesso_clip_tracks_new(void)
{
    return new_array(sizeof(GessoClipTrack), clear_track);
}

GArray *gesso_morph_targets_new(void)
{
    return new_array(sizeof(GessoMorphTarget), clear_target);
}

GessoModel *gesso_model_new(void)
{
    GessoModel *model = g_atomic_rc_box_new(GessoModel);
    *model = (GessoModel){
        .nodes = new_array(sizeof(GessoModelNode), clear_node),
        .chunks = new_array(sizeof(GessoChunk), clear_chunk),
        .parts = new_array(sizeof(GessoModelPart), NULL),
        .skins = new_array(sizeof(GessoSkin), clear_skin),
        .materials = new_array(sizeof(GessoModelMaterial), clear_material),
        .images = new_array(sizeof(GessoModelImage), clear_image),
        .clips = new_array(sizeof(GessoClip), clear_clip),
        .weights = new_array(sizeof(float), NULL),
        .files = g_ptr_array_new_with_free_func(g_free),
        .serial = gesso_next_serial(),
    };
    g_atomic_int_inc(&models_alive);
    return model;
}

GessoModel *gesso_model_ref(GessoModel *model)
{
    return g_atomic_rc_box_acquire(model);
}

static void clear_model(gpointer data)
{
    GessoModel *model = data;
    GArray *arrays[] = {model->nodes,     model->chunks, model->parts, model->skins,
                        model->materials, model->images, model->clips, model->weights};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_ptr_array_unref(model->files);
    g_atomic_int_add(&models_alive, -1);
}

void gesso_model_unref(GessoModel *model)
{
    if (model)
        g_atomic_rc_box_release_full(model, clear_model);
}

int gesso_model_count_alive(void)
{
    return g_atomic_int_get(&models_alive);
}

int gesso_model_find_chunk(const GessoModel *model, const char *name)
{
    for (guint i = 0; i < model->chunks->len; i++)
        if (g_strcmp0(gesso_model_get_chunk(model, i)->name, name) == 0)
            return (int)i;
    return -1;
}

int gesso_model_find_clip(const GessoModel *model, const char *name)
{
    for (guint i = 0; i < model->clips->len; i++)
        if (g_strcmp0(gesso_model_get_clip(model, i)->name, name) == 0)
            return (int)i;
    return -1;
}
