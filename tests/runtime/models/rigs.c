#include "tests/runtime/models/rigs.h"

#include "runtime/animation/matrices.h"
#include "runtime/animation/posture.h"

int add_node(GessoModel *model, const char *name, int parent, float x, float y, float z)
{
    const GessoModelNode node = {
        .name = g_strdup(name), .parent = parent, .rest = {{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}}};
    g_array_append_val(model->nodes, node);
    return (int)model->nodes->len - 1;
}

void add_skin_of_all_nodes(GessoModel *model)
{
    g_autoptr(GessoPosture) rest = gesso_posture_new(model);
    const size_t count = model->nodes->len;
    const GessoSkin skin = {model->nodes->len, g_new(int, count), g_new(float, 16 * count)};
    for (size_t i = 0; i < count; i++) {
        mat4 matrix;
        memcpy(matrix, rest->matrices[i], sizeof matrix);
        glm_mat4_inv(matrix, matrix);
        memcpy(skin.inverse_binds + 16 * i, matrix, sizeof matrix);
        skin.joints[i] = (int)i;
    }
    g_array_append_val(model->skins, skin);
}

GArray *add_clip(GessoModel *model, float seconds)
{
    const GessoClip clip = {g_strdup_printf("Clip %u", model->clips->len), seconds, gesso_clip_tracks_new()};
    g_array_append_val(model->clips, clip);
    return clip.tracks;
}

void add_track(GArray *tracks, GessoClipTrack track)
{
    const size_t values = (size_t)track.key_count * track.width * (track.kind == GESSO_KEYS_CUBIC ? 3 : 1);
    track.times = g_memdup2(track.times, sizeof(float) * track.key_count);
    track.values = g_memdup2(track.values, sizeof(float) * values);
    g_array_append_val(tracks, track);
}
