#include "resources/import/assimp/scene.h"

static GessoClipTrack *add_track(GessoClip *clip, int node, GessoTrackPath path, uint32_t key_count, uint32_t width)
{
    const GessoClipTrack track = {.node = node,
                                  .path = path,
                                  .kind = GESSO_KEYS_LINEAR,
                                  .key_count = key_count,
                                  .width = width,
                                  .times = g_new0(float, key_count),
                                  .values = g_new0(float, (size_t)key_count *width)};
    g_array_append_val(clip->tracks, track);
    return &g_array_index(clip->tracks, GessoClipTrack, clip->tracks->len - 1);
}

static void add_vectors(GessoClip *clip, int node, GessoTrackPath path, const struct aiVectorKey *keys, unsigned count,
                        double rate)
{
    GessoClipTrack *track = count > 0 ? add_track(clip, node, path, count, 3) : NULL;
    for (size_t i = 0; i < count; i++) {
        track->times[i] = (float)(keys[i].mTime / rate);
        gesso_vec3_store(gesso_vec3(keys[i].mValue.x, keys[i].mValue.y, keys[i].mValue.z), &track->values[i * 3]);
    }
}

static void add_channel(GessoClip *clip, int node, const struct aiNodeAnim *channel, double rate)
{
    add_vectors(clip, node, GESSO_PATH_TRANSLATION, channel->mPositionKeys, channel->mNumPositionKeys, rate);
    add_vectors(clip, node, GESSO_PATH_SCALE, channel->mScalingKeys, channel->mNumScalingKeys, rate);
    const unsigned count = channel->mNumRotationKeys;
    GessoClipTrack *track = count > 0 ? add_track(clip, node, GESSO_PATH_ROTATION, count, 4) : NULL;
    for (size_t i = 0; i < count; i++) {
        const struct aiQuaternion turn = channel->mRotationKeys[i].mValue;
        track->times[i] = (float)(channel->mRotationKeys[i].mTime / rate);
        gesso_vec3_store(gesso_vec3(turn.x, turn.y, turn.z), &track->values[i * 4]);
        track->values[i * 4 + 3] = turn.w;
    }
}

void gesso_assimp_read_clips(GessoAssimpScene *work)
{
    for (unsigned i = 0; i < work->scene->mNumAnimations; i++) {
        const struct aiAnimation *source = work->scene->mAnimations[i];
        const double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 25;
        GessoClip clip = {.name = g_strdup(source->mName.data), .tracks = gesso_clip_tracks_new()};
        for (unsigned k = 0; k < source->mNumChannels; k++) {
            const int node = gesso_assimp_find_node(work, source->mChannels[k]->mNodeName.data);
            if (node >= 0)
                add_channel(&clip, node, source->mChannels[k], rate);
        }
        g_array_append_val(work->model->clips, clip);
    }
}
