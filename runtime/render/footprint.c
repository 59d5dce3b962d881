#include "runtime/render/footprint.h"
#include "runtime/render/lettering/lettering.h"

#include <cglm/mat4.h>
#include <string.h>

static const GessoFootprint everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};

/* A box that reaches behind the eye may cover anything. */
static void add_box(GessoFootprint *footprint, const GessoView *view, const GessoBounds *box)
{
    mat4 matrices[2];
    memcpy(matrices[0], view->view, sizeof view->view);
    memcpy(matrices[1], view->projection, sizeof view->projection);
    for (int corner = 0; corner < 8; corner++) {
        vec4 point = {0, 0, 0, 1};
        for (int axis = 0; axis < 3; axis++)
            point[axis] = corner >> axis & 1 ? box->max[axis] : box->min[axis];
        glm_mat4_mulv(matrices[0], point, point);
        glm_mat4_mulv(matrices[1], point, point);
        if (!(point[3] > 0)) {
            *footprint = everywhere;
            return;
        }
        const float place[] = {(1 + point[0] / point[3]) * (float)view->width / 2,
                               (1 - point[1] / point[3]) * (float)view->height / 2};
        for (int axis = 0; axis < 2; axis++) {
            footprint->least[axis] = fminf(footprint->least[axis], place[axis]);
            footprint->most[axis] = fmaxf(footprint->most[axis], place[axis]);
        }
    }
}

GessoFootprint gesso_view_find_footprint_of(const GessoView *view, const GessoBounds *box)
{
    GessoFootprint footprint = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    add_box(&footprint, view, box);
    return footprint;
}

static bool keep_shape(const GessoSceneParticles *particles)
{
    for (size_t i = 0; i < particles->look_count; i++)
        if (particles->looks[i].material && !gesso_material_keeps_shape(particles->looks[i].material))
            return false;
    return true;
}

GessoFootprint gesso_view_find_footprint(const GessoView *view)
{
    const GessoScene *scene = view->scene;
    GessoFootprint footprint = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    if (scene->lands || scene->sea || gesso_scene_has_signs(scene))
        return everywhere;
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        if (!item->keeps_shape || scene->outdoors)
            return everywhere;
        const GessoBounds box = gesso_item_get_bounds(item);
        if (!gesso_view_misses(view, box.centre, box.radius))
            add_box(&footprint, view, &box);
    }
    for (guint i = 0; i < scene->particles->len; i++) {
        const GessoSceneParticles *particles = &g_array_index(scene->particles, GessoSceneParticles, i);
        GessoBounds box;
        if (!keep_shape(particles))
            return everywhere;
        if (gesso_particle_frame_measure(particles->frame, &box) && !gesso_view_misses(view, box.centre, box.radius))
            add_box(&footprint, view, &box);
    }
    return footprint;
}

GessoArea gesso_footprint_get_area(const GessoFootprint *footprint, const GessoView *view, int margin)
{
    const int sides[] = {view->width, view->height};
    int first[2];
    int count[2];
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = (int)glm_clamp(footprint->least[axis] - (float)margin, 0, (float)sides[axis]);
        const int end = (int)glm_clamp(footprint->most[axis] + (float)margin + 1, 0, (float)sides[axis]);
        count[axis] = MAX(end - first[axis], 0);
    }
    return (GessoArea){first[0], first[1], count[0], count[1]};
}
