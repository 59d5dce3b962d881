#include "panels/model/stage/joints.h"

#include "runtime/animation/bone-match.h"
#include "runtime/animation/matrices.h"

/* Pixels. */
#define REACH 9.0F
#define AXIS_LENGTH 36.0F

static const GessoPen axis_pens[] = {
    {{0.95F, 0.33F, 0.33F, 1}, 2, false, 0}, {{0.4F, 0.8F, 0.3F, 1}, 2, false, 0}, {{0.3F, 0.55F, 1, 1}, 2, false, 0}};

static vec3s place_node(const GessoPosture *posture, const float world[16], int node)
{
    return gesso_matrix_apply(world, posture->matrices[node] + 12, 1);
}

int gesso_pick_joint(const GessoPosture *posture, const float world[16], const GessoLens *lens, graphene_point_t place)
{
    const GessoModel *model = posture->model;
    g_autofree bool *is_joint = gesso_model_mark_joints(model);
    float nearest = REACH;
    int found = -1;
    for (int node = 0; node < (int)model->nodes->len; node++) {
        graphene_point_t seen;
        if ((model->skins->len > 0 && !is_joint[node]) ||
            !gesso_lens_project(lens, place_node(posture, world, node), &seen))
            continue;
        const float distance = graphene_point_distance(&seen, &place, NULL, NULL);
        if (distance <= nearest) {
            nearest = distance;
            found = node;
        }
    }
    return found;
}

GessoDiagram *gesso_mark_node(const GessoPosture *posture, const float world[16], const GessoLens *lens, int node)
{
    const vec3s origin = place_node(posture, world, node);
    const float length = AXIS_LENGTH * gesso_lens_measure_pixel(lens, origin);
    const char *name = gesso_model_get_node(posture->model, node)->name;
    GessoDiagram *diagram = gesso_diagram_new();
    if (name && *name)
        gesso_diagram_add_label(diagram, origin, name);
    for (size_t axis = 0; axis < 3; axis++) {
        const vec3s way = gesso_vec3_unit(gesso_matrix_apply(world, posture->matrices[node] + 4 * axis, 0));
        diagram->pen = axis_pens[axis];
        gesso_diagram_add_line(diagram, origin, gesso_vec3_add_scaled(origin, way, length));
    }
    return diagram;
}
