#include "runtime/animation/retarget.h"

#include "runtime/animation/bone-match.h"
#include "runtime/animation/matrices.h"

#include <cglm/struct/quat.h>

/* How a node rests in its model, with its scale taken as even. */
typedef struct {
    versors turn;
    float size;
} Frame;

typedef struct {
    const GessoModel *source, *target;
    int *matches;
    Frame *source_frames, *target_frames;
    int *source_chunks, *target_chunks; /* For each node, one that it morphs, or -1. */
    guint *paths;                       /* For each source node, a bit for each GessoTrackPath that the clip has. */
    bool *carried;                      /* Likewise: the clip decides how its match stands. */
    bool *has_carried_ancestor;
    float growth; /* The size of the target's skeleton over the source's. */
} Mapping;

static versors load_turn(const float values[4])
{
    return (versors){{values[0], values[1], values[2], values[3]}};
}

static Frame get_parent_frame(const GessoModel *model, const Frame *frames, int node)
{
    const int parent = gesso_model_get_node(model, node)->parent;
    return parent >= 0 ? frames[parent] : (Frame){glms_quat_identity(), 1};
}

static Frame *list_frames(const GessoModel *model)
{
    Frame *frames = g_aligned_alloc(model->nodes->len, sizeof(Frame), _Alignof(Frame));
    for (int i = 0; i < (int)model->nodes->len; i++) {
        const GessoLocalTransform *rest = &gesso_model_get_node(model, i)->rest;
        const Frame parent = get_parent_frame(model, frames, i);
        frames[i].turn = glms_quat_mul(parent.turn, load_turn(rest->rotation));
        frames[i].size = parent.size * cbrtf(fabsf(rest->scale[0] * rest->scale[1] * rest->scale[2]));
    }
    return frames;
}

static int *list_morphed_chunks(const GessoModel *model)
{
    int *chunks = g_new(int, model->nodes->len);
    for (guint i = 0; i < model->nodes->len; i++)
        chunks[i] = -1;
    for (guint i = 0; i < model->parts->len; i++) {
        const GessoModelPart *part = gesso_model_get_part(model, i);
        if (part->node >= 0 && gesso_model_get_chunk(model, part->chunk)->targets)
            chunks[part->node] = part->chunk;
    }
    return chunks;
}

static float divide_or_keep(float above, float below)
{
    const float ratio = above / below;
    return isnormal(ratio) ? ratio : 1;
}

static float measure_bone(const GessoModel *model, const Frame *frames, int node)
{
    const vec3s offset = gesso_vec3_load(gesso_model_get_node(model, node)->rest.translation);
    return glms_vec3_norm(offset) * get_parent_frame(model, frames, node).size;
}

static int compare_floats(gconstpointer first, gconstpointer second)
{
    const float a = *(const float *)first;
    const float b = *(const float *)second;
    return (a > b) - (a < b);
}

/* The median over the bones, as a file of clips may rest in any pose, with its hips anywhere. */
static float find_growth(const Mapping *mapping)
{
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(float));
    for (int i = 0; i < (int)mapping->source->nodes->len; i++) {
        if (mapping->matches[i] < 0 || !mapping->has_carried_ancestor[i])
            continue;
        const float ratio = measure_bone(mapping->target, mapping->target_frames, mapping->matches[i]) /
                            measure_bone(mapping->source, mapping->source_frames, i);
        if (isnormal(ratio))
            g_array_append_val(ratios, ratio);
    }
    g_array_sort(ratios, compare_floats);
    return ratios->len > 0 ? g_array_index(ratios, float, ratios->len / 2) : 1;
}

static Mapping begin_mapping(const GessoClip *clip, const GessoModel *source, const GessoModel *target)
{
    const guint count = source->nodes->len;
    Mapping mapping = {
        .source = source,
        .target = target,
        .matches = gesso_model_match_nodes(source, target),
        .source_frames = list_frames(source),
        .target_frames = list_frames(target),
        .source_chunks = list_morphed_chunks(source),
        .target_chunks = list_morphed_chunks(target),
        .paths = g_new0(guint, count),
        .carried = g_new(bool, count),
        .has_carried_ancestor = g_new(bool, count),
    };
    for (guint i = 0; i < clip->tracks->len; i++) {
        const GessoClipTrack *track = &g_array_index(clip->tracks, GessoClipTrack, i);
        mapping.paths[track->node] |= 1U << track->path;
    }
    g_autofree bool *joints = gesso_model_mark_joints(target);
    for (guint i = 0; i < count; i++) {
        const int parent = gesso_model_get_node(source, i)->parent;
        const bool moves = mapping.paths[i] & ~(1U << GESSO_PATH_WEIGHTS);
        mapping.carried[i] = mapping.matches[i] >= 0 && (moves || joints[mapping.matches[i]]);
        mapping.has_carried_ancestor[i] =
            parent >= 0 && (mapping.carried[parent] || mapping.has_carried_ancestor[parent]);
    }
    mapping.growth = find_growth(&mapping);
    return mapping;
}

static void end_mapping(Mapping *mapping)
{
    g_free(mapping->matches);
    g_aligned_free(mapping->source_frames);
    g_aligned_free(mapping->target_frames);
    g_free(mapping->source_chunks);
    g_free(mapping->target_chunks);
    g_free(mapping->paths);
    g_free(mapping->carried);
    g_free(mapping->has_carried_ancestor);
}

static size_t count_values(const GessoClipTrack *track)
{
    return (size_t)track->key_count * (track->kind == GESSO_KEYS_CUBIC ? 3 : 1);
}

/* Every step is linear, so it serves for slopes as it does for values. */
static void convert_transforms(const Mapping *mapping, const GessoClipTrack *from, GessoClipTrack *to)
{
    const Frame old_parent = get_parent_frame(mapping->source, mapping->source_frames, from->node);
    const Frame new_parent = get_parent_frame(mapping->target, mapping->target_frames, to->node);
    const versors turn = mapping->has_carried_ancestor[from->node]
                             ? glms_quat_identity()
                             : glms_quat_mul(glms_quat_conjugate(new_parent.turn), old_parent.turn);
    const float stretch = mapping->growth * divide_or_keep(old_parent.size, new_parent.size);
    const float resize = divide_or_keep(divide_or_keep(mapping->target_frames[to->node].size, new_parent.size),
                                        divide_or_keep(mapping->source_frames[from->node].size, old_parent.size));
    /* A rest scale that is off by less than any change of units is the pose that the file was saved in. */
    const float units = resize > 2 || resize < 0.5f ? resize : 1;
    for (size_t i = 0; i < count_values(from); i++) {
        const float *old = &from->values[i * from->width];
        float *value = &to->values[i * to->width];
        if (from->path == GESSO_PATH_TRANSLATION) {
            gesso_vec3_store(glms_vec3_scale(glms_quat_rotatev(turn, gesso_vec3_load(old)), stretch), value);
        } else if (from->path == GESSO_PATH_SCALE) {
            gesso_vec3_store(glms_vec3_scale(gesso_vec3_load(old), units), value);
        } else {
            const versors turned = glms_quat_mul(turn, load_turn(old));
            memcpy(value, turned.raw, sizeof turned.raw);
        }
    }
}

static const char *get_target_name(const GessoModel *model, int chunk, uint32_t index)
{
    const GArray *targets = chunk >= 0 ? gesso_model_get_chunk(model, chunk)->targets : NULL;
    return targets && index < targets->len ? g_array_index(targets, GessoMorphTarget, index).name : NULL;
}

/* By name where any is shared, and else by order. */
static void convert_weights(const Mapping *mapping, const GessoClipTrack *from, GessoClipTrack *to)
{
    g_autoptr(GHashTable) columns = g_hash_table_new(g_str_hash, g_str_equal); /* Plus 1. */
    for (uint32_t i = 0; i < from->width; i++) {
        const char *name = get_target_name(mapping->source, mapping->source_chunks[from->node], i);
        if (name)
            g_hash_table_insert(columns, (gpointer)name, GUINT_TO_POINTER(i + 1));
    }
    g_autofree int *found = g_new(int, to->width);
    bool by_name = false;
    for (uint32_t i = 0; i < to->width; i++) {
        const char *name = get_target_name(mapping->target, mapping->target_chunks[to->node], i);
        found[i] = name ? GPOINTER_TO_INT(g_hash_table_lookup(columns, name)) - 1 : -1;
        by_name |= found[i] >= 0;
    }
    for (uint32_t i = 0; i < to->width; i++) {
        const uint32_t column = by_name ? (uint32_t)found[i] : i;
        for (size_t key = 0; column < from->width && key < count_values(from); key++)
            to->values[key * to->width + i] = from->values[key * from->width + column];
    }
}

static bool carry_track(const Mapping *mapping, const GessoClipTrack *from, GArray *tracks)
{
    GessoClipTrack to = *from;
    to.node = mapping->matches[from->node];
    if (to.node >= 0 && from->path == GESSO_PATH_WEIGHTS)
        to.width = gesso_model_get_node(mapping->target, to.node)->weight_count;
    if (to.node < 0 || to.width == 0)
        return false;
    to.times = g_memdup2(from->times, sizeof(float) * from->key_count);
    to.values = g_new0(float, count_values(from) * to.width);
    if (from->path == GESSO_PATH_WEIGHTS)
        convert_weights(mapping, from, &to);
    else
        convert_transforms(mapping, from, &to);
    g_array_append_val(tracks, to);
    return true;
}

/* Exporters leave out the keys of a bone that holds still, and it may hold another turn than the model's. */
static void carry_still_bones(const Mapping *mapping, GArray *tracks)
{
    for (int i = 0; i < (int)mapping->source->nodes->len; i++) {
        float time = 0;
        float *turn = gesso_model_get_node(mapping->source, i)->rest.rotation;
        const GessoClipTrack held = {i, GESSO_PATH_ROTATION, GESSO_KEYS_STEP, 1, 4, &time, turn};
        if (mapping->carried[i] && !(mapping->paths[i] & 1U << GESSO_PATH_ROTATION))
            carry_track(mapping, &held, tracks);
    }
}

GArray *gesso_clip_retarget(const GessoClip *clip, const GessoModel *source, const GessoModel *target,
                            GPtrArray *unmatched)
{
    Mapping mapping = begin_mapping(clip, source, target);
    GArray *tracks = gesso_clip_tracks_new();
    g_autofree bool *told = g_new0(bool, source->nodes->len);
    for (guint i = 0; i < clip->tracks->len; i++) {
        const GessoClipTrack *track = &g_array_index(clip->tracks, GessoClipTrack, i);
        char *name = gesso_model_get_node(source, track->node)->name;
        if (carry_track(&mapping, track, tracks) || told[track->node])
            continue;
        told[track->node] = true;
        g_ptr_array_add(unmatched, name && *name ? name : (gpointer) "one with no name");
    }
    if (tracks->len > 0)
        carry_still_bones(&mapping, tracks);
    end_mapping(&mapping);
    return tracks;
}
