#include "runtime/render/framing.h"

#include "runtime/render/land/lands.h"
#include "runtime/render/placement.h"

#include <cglm/vec3.h>

#define MARGIN 1.12f
#define LEAST_GAP 0.1f /* Between the eye and the subject, in depths of the subject. */
#define RUN 1024       /* Vertices at a time. */

GessoFraming gesso_framing_begin(const GessoCamera *camera, float aspect)
{
    const float spread = tanf(glm_rad(glm_clamp(camera->field_of_view, 1, 170)) / 2) / MARGIN;
    return (GessoFraming){
        .camera = *camera,
        .axes = gesso_camera_get_axes(camera),
        .spread = {spread * fmaxf(aspect, 1), spread * fmaxf(1 / aspect, 1)},
        .reach = {{-INFINITY, -INFINITY}, {-INFINITY, -INFINITY}, {-INFINITY, -INFINITY}},
    };
}

static void add_places(GessoFraming *whole, float *places, uint32_t count)
{
    GessoFraming framing = *whole;
    if (!framing.has_subject)
        glm_vec3_copy(places, framing.origin);
    framing.has_subject = true;
    for (size_t i = 0; i < count; i++) {
        vec3 place;
        glm_vec3_sub(places + 3 * i, framing.origin, place);
        const float back = glm_vec3_dot(place, framing.axes.back);
        const float along[] = {glm_vec3_dot(place, framing.axes.right), glm_vec3_dot(place, framing.axes.up), back};
        const float lean[] = {framing.spread[0] * back, framing.spread[1] * back, 0};
        for (int axis = 0; axis < 3; axis++) {
            framing.reach[axis][0] = MAX(lean[axis] - along[axis], framing.reach[axis][0]);
            framing.reach[axis][1] = MAX(lean[axis] + along[axis], framing.reach[axis][1]);
        }
    }
    *whole = framing;
}

void gesso_framing_add(GessoFraming *framing, const GessoScene *scene)
{
    float places[3 * RUN];
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        for (uint32_t first = 0; item->layer == GESSO_LAYER_SUBJECT && first < item->mesh->vertex_count; first += RUN) {
            const uint32_t count = MIN(RUN, item->mesh->vertex_count - first);
            gesso_item_place_vertices(item, first, count, places);
            add_places(framing, places, count);
        }
    }
    for (size_t i = 0; scene->lands && i < scene->lands->count; i++) {
        float outline[GESSO_LAND_OUTLINE * GESSO_LAND_OUTLINE][3];
        gesso_land_outline(&scene->lands->each[i], outline);
        add_places(framing, &outline[0][0], G_N_ELEMENTS(outline));
    }
}

/* Each pair of opposite sides, pushed up to the subject, meets in a line. The eye goes to the further of the two. */
GessoCamera gesso_framing_finish(const GessoFraming *framing)
{
    if (!framing->has_subject)
        return framing->camera;
    const float(*reach)[2] = framing->reach;
    float middle[3];
    for (int axis = 0; axis < 3; axis++)
        middle[axis] = (reach[axis][1] - reach[axis][0]) / 2;
    float eye = reach[2][1] + LEAST_GAP * (reach[2][0] + reach[2][1]);
    for (int axis = 0; axis < 2; axis++)
        eye = fmaxf(eye, (reach[axis][0] + reach[axis][1]) / (2 * framing->spread[axis]));
    const float distance = isnormal(eye - middle[2]) ? eye - middle[2] : 1;

    GessoCamera camera = framing->camera;
    const GessoCameraAxes *axes = &framing->axes;
    for (int i = 0; i < 3; i++) {
        camera.target[i] =
            framing->origin[i] + middle[0] * axes->right[i] + middle[1] * axes->up[i] + middle[2] * axes->back[i];
        camera.eye[i] = camera.target[i] + distance * axes->back[i];
    }
    return camera;
}
