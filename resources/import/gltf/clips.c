#include "resources/import/gltf/accessor.h"

static int find_name(const char *name, const char *const *names, int count)
{
    for (int i = 0; i < count; i++) {
        if (g_strcmp0(name, names[i]) == 0)
            return i;
    }
    return -1;
}

static void read_keys(GessoGltf *gltf, JsonObject *sampler, GessoClipTrack *track)
{
    static const char *const kinds[] = {
        [GESSO_KEYS_STEP] = "STEP", [GESSO_KEYS_LINEAR] = "LINEAR", [GESSO_KEYS_CUBIC] = "CUBICSPLINE"};
    const int kind = find_name(gesso_gltf_get_text(sampler, "interpolation"), kinds, G_N_ELEMENTS(kinds));
    const uint32_t width = track->path == GESSO_PATH_WEIGHTS ? 1 : track->width;
    const GessoAccessor times = gesso_accessor_open(gltf, sampler, "input", 1, 1);
    const GessoAccessor values = gesso_accessor_open(gltf, sampler, "output", width, width);
    const uint64_t needed = (uint64_t)times.count * track->width * (kind == GESSO_KEYS_CUBIC ? 3 : 1);
    if (!times.values.data)
        gesso_gltf_fail(gltf, "a sampler has no keys");
    else if ((uint64_t)values.count * width != needed)
        gesso_gltf_fail(gltf, "a sampler has %u values for %u keys", values.count, times.count);
    track->kind = kind < 0 ? GESSO_KEYS_LINEAR : kind;
    track->key_count = times.count;
    track->times = gesso_accessor_read_all(gltf, &times);
    track->values = gesso_accessor_read_all(gltf, &values);
}

static void add_track(GessoGltf *gltf, GessoClip *clip, JsonObject *channel, JsonArray *samplers)
{
    static const char *const paths[] = {[GESSO_PATH_TRANSLATION] = "translation",
                                        [GESSO_PATH_ROTATION] = "rotation",
                                        [GESSO_PATH_SCALE] = "scale",
                                        [GESSO_PATH_WEIGHTS] = "weights"};
    JsonObject *target = gesso_gltf_get_object(channel, "target");
    const int source = gesso_gltf_get_index(gltf, target, "node", "nodes");
    const int path = find_name(gesso_gltf_get_text(target, "path"), paths, G_N_ELEMENTS(paths));
    const uint32_t sampler = gesso_gltf_get_size(gltf, channel, "sampler");
    if (sampler >= (uint32_t)gesso_gltf_count(samplers))
        gesso_gltf_fail(gltf, "a channel names a sampler that is not there");
    if (gltf->failed || source < 0 || path < 0 || gltf->nodes[source] < 0)
        return;
    GessoClipTrack track = {.node = gltf->nodes[source], .path = path, .width = path == GESSO_PATH_ROTATION ? 4 : 3};
    if (path == GESSO_PATH_WEIGHTS)
        track.width = gesso_model_get_node(gltf->model, track.node)->weight_count;
    if (track.width == 0)
        return;
    read_keys(gltf, gesso_gltf_get_object_at(samplers, (int)sampler), &track);
    g_array_append_val(clip->tracks, track);
}

void gesso_gltf_read_clips(GessoGltf *gltf)
{
    for (int i = 0; i < gesso_gltf_count_items(gltf, "animations") && !gltf->failed; i++) {
        JsonObject *source = gesso_gltf_visit(gltf, "animations", i);
        JsonArray *channels = gesso_gltf_get_array(source, "channels");
        GessoClip clip = {.name = gesso_gltf_copy_name(gesso_gltf_get_text(source, "name")),
                          .tracks = gesso_clip_tracks_new()};
        for (int k = 0; k < gesso_gltf_count(channels); k++)
            add_track(gltf, &clip, gesso_gltf_get_object_at(channels, k), gesso_gltf_get_array(source, "samplers"));
        g_array_append_val(gltf->model->clips, clip);
    }
}
