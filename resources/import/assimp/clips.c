#include "resources/import/assimp/scene.h"

#include <cglm/struct/quat.h>
#include <string.h>

enum { MAX_ADDED_KEYS = 20000, USUAL_TICKS_PER_SECOND = 25 };

/* Times are in the animation's ticks until they go into a track. */
typedef struct {
    GessoAssimpScene *work;
    const struct aiAnimation *source;
    GHashTable *channels; /* By the name of a node or a helper. */
    GessoClip clip;
} Conversion;

/* Valid until the next is added. */
static GessoClipTrack *add_track(Conversion *conversion, int node, GessoTrackPath path, const GArray *ticks)
{
    const double given_rate = conversion->source->mTicksPerSecond;
    const double rate = given_rate > 0 ? given_rate : USUAL_TICKS_PER_SECOND;
    GessoClipTrack track = {.node = node, .path = path, .kind = GESSO_KEYS_LINEAR, .key_count = ticks->len, .width = 3};
    if (path == GESSO_PATH_ROTATION)
        track.width = 4;
    else if (path == GESSO_PATH_WEIGHTS)
        track.width = gesso_model_get_node(conversion->work->model, node)->weight_count;
    track.times = g_new(float, ticks->len);
    track.values = g_malloc0_n(ticks->len, sizeof(float) * track.width);
    for (guint i = 0; i < ticks->len; i++)
        track.times[i] = (float)(g_array_index(ticks, double, i) / rate);
    GArray *tracks = g_array_append_val(conversion->clip.tracks, track);
    return &g_array_index(tracks, GessoClipTrack, tracks->len - 1);
}

/* Keys of any of Assimp's kinds, which all begin with their time. */
typedef struct {
    const void *first;
    size_t size;
    unsigned count;
} Keys;

#define KEYS(array, length) ((Keys){(array), sizeof *(array), (length)})

static double get_tick(Keys keys, size_t index)
{
    double tick = 0;
    memcpy(&tick, (const char *)keys.first + index * keys.size, sizeof tick);
    return tick;
}

typedef struct {
    unsigned before, after;
    float share;
} Between;

static Between find_between(Keys keys, double tick)
{
    Between found = {.after = keys.count - 1};
    while (found.after - found.before > 1) {
        const unsigned middle = found.before + (found.after - found.before) / 2;
        *(get_tick(keys, middle) <= tick ? &found.before : &found.after) = middle;
    }
    const double start = get_tick(keys, found.before);
    const double length = get_tick(keys, found.after) - start;
    found.share = length > 0 ? (float)CLAMP((tick - start) / length, 0, 1) : 0;
    return found;
}

static void add_ticks(GArray *ticks, Keys keys)
{
    for (size_t i = 0; i < keys.count; i++) {
        const double tick = isfinite(get_tick(keys, i)) ? MAX(get_tick(keys, i), 0) : 0;
        g_array_append_val(ticks, tick);
    }
}

static int compare_ticks(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void sort_ticks(GArray *ticks)
{
    const double nearest = 1e-6;
    g_array_sort(ticks, compare_ticks);
    guint kept = 0;
    for (guint i = 0; i < ticks->len; i++) {
        if (kept == 0 || g_array_index(ticks, double, i) > g_array_index(ticks, double, kept - 1) + nearest)
            g_array_index(ticks, double, kept++) = g_array_index(ticks, double, i);
    }
    g_array_set_size(ticks, kept);
}

static void sample_vector(const struct aiVectorKey *keys, unsigned count, double tick, float out[3])
{
    if (count == 0)
        return;
    const Between at = find_between(KEYS(keys, count), tick);
    const struct aiVector3D a = keys[at.before].mValue;
    const struct aiVector3D b = keys[at.after].mValue;
    gesso_vec3_store(glms_vec3_lerp(gesso_vec3(a.x, a.y, a.z), gesso_vec3(b.x, b.y, b.z), at.share), out);
}

static versors load_rotation(struct aiQuaternion q)
{
    return glms_quat_init(q.x, q.y, q.z, q.w);
}

static GessoLocalTransform sample_channel(const struct aiNodeAnim *channel, double tick, GessoLocalTransform local)
{
    sample_vector(channel->mPositionKeys, channel->mNumPositionKeys, tick, local.translation);
    sample_vector(channel->mScalingKeys, channel->mNumScalingKeys, tick, local.scale);
    if (channel->mNumRotationKeys > 0) {
        const Between at = find_between(KEYS(channel->mRotationKeys, channel->mNumRotationKeys), tick);
        const versors from = load_rotation(channel->mRotationKeys[at.before].mValue);
        versors to = load_rotation(channel->mRotationKeys[at.after].mValue);
        if (glms_quat_dot(from, to) < 0) /* cglm does not always take the short way. */
            glm_vec4_negate(to.raw);
        const versors rotation = glms_quat_normalize(glms_quat_slerp(from, to, at.share));
        memcpy(local.rotation, rotation.raw, sizeof local.rotation);
    }
    return local;
}

/* A channel of the node itself holds its whole chain, but for a post-rotation that Assimp applies the wrong way. */
static GessoLocalTransform sample_whole(const GessoAssimpSource *source, GessoLocalTransform local)
{
    for (const struct aiNode *link = source->first; link != source->node; link = link->mChildren[0]) {
        if (!gesso_assimp_is_helper(link, "PostRotation"))
            continue;
        const versors back = glms_mat4_quat(gesso_assimp_convert_matrix(&link->mTransformation));
        const float *q = local.rotation;
        const versors mended = glms_quat_mul(glms_quat_init(q[0], q[1], q[2], q[3]), glms_quat_mul(back, back));
        memcpy(local.rotation, mended.raw, sizeof local.rotation);
    }
    return local;
}

static GessoLocalTransform sample_node(const Conversion *conversion, int node, double tick)
{
    const GessoAssimpSource *source = gesso_assimp_get_source(conversion->work, node);
    const GessoLocalTransform *rest = &gesso_model_get_node(conversion->work->model, node)->rest;
    const struct aiNodeAnim *channel = g_hash_table_lookup(conversion->channels, source->node->mName.data);
    if (channel)
        return sample_whole(source, sample_channel(channel, tick, *rest));
    mat4s product = glms_mat4_identity();
    for (const struct aiNode *link = source->first; link != source->node; link = link->mChildren[0]) {
        channel = g_hash_table_lookup(conversion->channels, link->mName.data);
        mat4s step = gesso_assimp_convert_matrix(&link->mTransformation);
        if (channel) {
            const GessoLocalTransform local = sample_channel(channel, tick, gesso_no_local_transform);
            step = gesso_rest_matrix_compose(&local);
        }
        if (!gesso_assimp_is_helper(link, "Geometric"))
            product = glms_mat4_mul(product, step);
    }
    return gesso_rest_matrix_split(product);
}

/* A turn about a pivot is an arc, so it gets a key on every frame. */
static GArray *list_ticks(const Conversion *conversion, const GessoAssimpSource *source)
{
    GArray *ticks = g_array_new(FALSE, FALSE, sizeof(double));
    bool has_pivot = false;
    for (const struct aiNode *link = source->node; link != source->first->mParent; link = link->mParent) {
        const struct aiNodeAnim *channel = g_hash_table_lookup(conversion->channels, link->mName.data);
        has_pivot |= gesso_assimp_is_helper(link, "RotationPivot");
        if (channel) {
            add_ticks(ticks, KEYS(channel->mPositionKeys, channel->mNumPositionKeys));
            add_ticks(ticks, KEYS(channel->mRotationKeys, channel->mNumRotationKeys));
            add_ticks(ticks, KEYS(channel->mScalingKeys, channel->mNumScalingKeys));
        }
    }
    sort_ticks(ticks);
    const double last = has_pivot && ticks->len > 0 ? g_array_index(ticks, double, ticks->len - 1) : 0;
    for (int frame = 0; frame < MIN(last, MAX_ADDED_KEYS); frame++)
        g_array_append_vals(ticks, &(double){frame}, 1);
    sort_ticks(ticks);
    return ticks;
}

static void add_node_tracks(Conversion *conversion, int node)
{
    g_autoptr(GArray) ticks = list_ticks(conversion, gesso_assimp_get_source(conversion->work, node));
    if (ticks->len == 0)
        return;
    float *translations = add_track(conversion, node, GESSO_PATH_TRANSLATION, ticks)->values;
    float *rotations = add_track(conversion, node, GESSO_PATH_ROTATION, ticks)->values;
    float *scales = add_track(conversion, node, GESSO_PATH_SCALE, ticks)->values;
    for (size_t i = 0; i < ticks->len; i++) {
        const GessoLocalTransform local = sample_node(conversion, node, g_array_index(ticks, double, i));
        memcpy(&translations[i * 3], local.translation, sizeof local.translation);
        memcpy(&rotations[i * 4], local.rotation, sizeof local.rotation);
        memcpy(&scales[i * 3], local.scale, sizeof local.scale);
    }
}

typedef struct {
    double tick;
    float weight;
} WeightKey;

/* One of Assimp's keys holds only the targets that have a key at that time. */
static void fill_weights(GessoClipTrack *track, const struct aiMeshMorphAnim *channel, const GArray *ticks)
{
    g_autoptr(GPtrArray) curves = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (uint32_t target = 0; target < track->width; target++)
        g_ptr_array_add(curves, g_array_new(FALSE, FALSE, sizeof(WeightKey)));
    for (const struct aiMeshMorphKey *key = channel->mKeys; key < channel->mKeys + channel->mNumKeys; key++) {
        for (unsigned i = 0; i < key->mNumValuesAndWeights; i++) {
            const WeightKey own = {key->mTime, (float)key->mWeights[i]};
            if (key->mValues[i] < track->width)
                g_array_append_val(curves->pdata[key->mValues[i]], own);
        }
    }
    for (size_t target = 0; target < track->width; target++) {
        const GArray *curve = curves->pdata[target];
        const WeightKey *keys = (const WeightKey *)(const void *)curve->data;
        for (size_t i = 0; curve->len > 0 && i < ticks->len; i++) {
            const Between at = find_between(KEYS(keys, curve->len), g_array_index(ticks, double, i));
            track->values[i * track->width + target] =
                glm_lerp(keys[at.before].weight, keys[at.after].weight, at.share);
        }
    }
}

/* An FBX's channel is named "node*geometry", and holds the keys of the whole timeline. */
static void add_weight_track(Conversion *conversion, const struct aiMeshMorphAnim *channel)
{
    const char *star = strrchr(channel->mName.data, '*');
    g_autofree char *name = g_strndup(channel->mName.data, star ? (size_t)(star - channel->mName.data) : MAXLEN);
    const int node = gesso_assimp_find_node(conversion->work, name);
    const int holder = node < 0 ? -1 : gesso_assimp_get_source(conversion->work, node)->holder;
    if (holder < 0 || channel->mNumKeys == 0 ||
        gesso_model_get_node(conversion->work->model, holder)->weight_count == 0)
        return;
    g_autoptr(GArray) ticks = g_array_new(FALSE, FALSE, sizeof(double));
    add_ticks(ticks, KEYS(channel->mKeys, channel->mNumKeys));
    for (guint i = 0; star && conversion->source->mDuration > 0 && i < ticks->len; i++)
        g_array_index(ticks, double, i) = MIN(g_array_index(ticks, double, i), conversion->source->mDuration);
    sort_ticks(ticks);
    fill_weights(add_track(conversion, holder, GESSO_PATH_WEIGHTS, ticks), channel, ticks);
}

static void add_clip(GessoAssimpScene *work, const struct aiAnimation *source)
{
    g_autoptr(GHashTable) channels = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Conversion conversion = {
        work, source, channels, {.name = g_strdup(source->mName.data), .tracks = gesso_clip_tracks_new()}};
    for (unsigned i = 0; i < source->mNumChannels; i++)
        g_hash_table_insert(channels, source->mChannels[i]->mNodeName.data, source->mChannels[i]);
    for (unsigned i = 0; i < source->mNumChannels; i++) {
        const int node = gesso_assimp_find_node(work, source->mChannels[i]->mNodeName.data);
        if (node >= 0 && g_hash_table_add(done, GINT_TO_POINTER(node)))
            add_node_tracks(&conversion, node);
    }
    for (unsigned i = 0; i < source->mNumMorphMeshChannels; i++)
        add_weight_track(&conversion, source->mMorphMeshChannels[i]);
    g_array_append_val(work->model->clips, conversion.clip);
}

void gesso_assimp_read_clips(GessoAssimpScene *work)
{
    for (unsigned i = 0; i < work->scene->mNumAnimations; i++)
        add_clip(work, work->scene->mAnimations[i]);
}
