#include "panels/charter/stage/geometry/plates.h"

#include <string.h>

#define SLACK 1.002F /* Of the depth: a sign wins against the wall that it lies on. */

static GessoLabelFrame find_frame(const GessoTextLabel *label, const GessoLens *lens)
{
    if (label->place == GESSO_LABEL_SCREEN)
        return gesso_label_frame_on_screen(label, (int)lens->size.width, (int)lens->size.height);
    GessoCameraAxes axes = {0};
    memcpy(axes.right, lens->right.raw, sizeof axes.right);
    memcpy(axes.up, lens->up.raw, sizeof axes.up);
    return gesso_label_frame_in_world(label, &axes, NULL);
}

bool gesso_label_project(const GessoTextLabel *label, const GessoLens *lens, graphene_point_t corners[4])
{
    const GessoLabelFrame frame = find_frame(label, lens);
    for (int i = 0; i < 4; i++) {
        vec3s point;
        gesso_label_frame_get_corner(&frame, i, point.raw);
        corners[i] = (graphene_point_t){point.x, point.y};
        if (label->place != GESSO_LABEL_SCREEN && !gesso_lens_project(lens, point, &corners[i]))
            return false;
    }
    return true;
}

bool gesso_quad_holds(const graphene_point_t corners[4], graphene_point_t place)
{
    int turns = 0;
    for (int i = 0; i < 4; i++) {
        const graphene_point_t from = corners[i];
        const graphene_point_t to = corners[(i + 1) % 4];
        const float side = (to.x - from.x) * (place.y - from.y) - (to.y - from.y) * (place.x - from.x);
        turns += (side > 0) - (side < 0);
    }
    return ABS(turns) == 4;
}

static float measure_depth(const GessoTextLabel *label, const GessoLens *lens, graphene_point_t place)
{
    if (gesso_label_is_over_picture(label))
        return -INFINITY;
    const GessoLabelFrame frame = find_frame(label, lens);
    const vec3s normal = glms_vec3_crossn(gesso_vector_from(frame.down), gesso_vector_from(frame.right));
    vec3s hit;
    if (!gesso_lens_hit_plane(lens, place, gesso_vector_from(frame.origin), normal, &hit))
        return INFINITY;
    const float depth = glms_vec3_dot(glms_vec3_sub(lens->eye, hit), lens->back);
    return depth - fabsf(depth) * (SLACK - 1);
}

const GessoEntity *gesso_lettering_pick(const GessoLettering *lettering, const GessoLevel *level, const GessoLens *lens,
                                        graphene_point_t place, float depth)
{
    const GessoEntity *nearest = NULL;
    for (guint i = 0; lettering && i < lettering->labels->len; i++) {
        const GessoTextLabel *label = &g_array_index(lettering->labels, GessoTextLabel, i);
        graphene_point_t corners[4];
        if (!gesso_label_project(label, lens, corners) || !gesso_quad_holds(corners, place))
            continue;
        const int index = gesso_level_find_index(level, label->entity);
        const float own = measure_depth(label, lens, place);
        if (index >= 0 && !gesso_level_is_locked(level, index) && own <= depth) {
            depth = own;
            nearest = gesso_level_get(level, index);
        }
    }
    return nearest;
}

bool gesso_entity_is_screen_text(const GessoEntity *entity)
{
    return entity->kind == GESSO_ENTITY_TEXT && gesso_entity_has_keyword(entity, "place", "screen");
}

bool gesso_entity_is_seen_text(const GessoEntity *entity)
{
    return entity->kind == GESSO_ENTITY_TEXT && gesso_entity_get_flag(entity, "enabled") &&
           *gesso_entity_get_text(entity, "text") && gesso_entity_get_number(entity, "opacity") > 0;
}
