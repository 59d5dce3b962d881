/* A viewport's camera and light. */
#include "viewport/orbit.h"
#include "viewport/viewport-private.h"

#include <math.h>
#include <string.h>

static void fit_camera(GessoViewport *self)
{
    const graphene_size_t size = gesso_viewport_get_area(self, false).size;
    self->camera =
        self->fit(self->camera, size.width > 0 && size.height > 0 ? size.width / size.height : 1, self->fit_data);
    self->fitted = self->camera;
}

static bool is_fitted(GessoViewport *self)
{
    bool is_same = self->fit && self->scene;
    for (int axis = 0; axis < 3; axis++)
        is_same &=
            self->camera.eye[axis] == self->fitted.eye[axis] && self->camera.target[axis] == self->fitted.target[axis];
    return is_same;
}

void gesso_viewport_refit(GessoViewport *viewport)
{
    if (is_fitted(viewport))
        fit_camera(viewport);
}

static GessoCamera get_home(GessoViewport *self)
{
    const GessoBounds bounds = self->scene ? gesso_scene_get_bounds(self->scene) : (GessoBounds){.radius = 1};
    return self->has_home ? self->home : gesso_camera_framing(&bounds);
}

void gesso_viewport_go_home(GessoViewport *viewport)
{
    viewport->camera = get_home(viewport);
    viewport->has_camera = true;
}

void gesso_viewport_set_home(GessoViewport *viewport, GessoCamera home)
{
    viewport->home = home;
    viewport->has_home = true;
}

void gesso_viewport_set_fit(GessoViewport *viewport, GessoCameraFit fit, gpointer data)
{
    viewport->fit = fit;
    viewport->fit_data = data;
}

void gesso_viewport_keep_camera(GessoViewport *viewport)
{
    viewport->fitted = (GessoCamera){0};
}

GessoCameraAxes gesso_viewport_get_axes(GessoViewport *viewport)
{
    const GessoCamera flat = {.eye = {0, 0, 1}};
    GessoCameraAxes axes =
        gesso_camera_get_axes(viewport->scene && viewport->scene->fill_picture ? &flat : &viewport->camera);
    for (int i = 0; i < 3; i++)
        axes.right[i] *= gesso_viewport_get_handedness(viewport);
    return axes;
}

void gesso_viewport_frame(GessoViewport *viewport)
{
    if (!viewport->scene)
        return;
    if (viewport->fit) {
        fit_camera(viewport);
        gesso_viewport_note_view_changed(viewport);
        return;
    }
    const GessoCameraAxes axes = gesso_camera_get_axes(&viewport->camera);
    viewport->camera = get_home(viewport);
    gesso_viewport_look_from(viewport, axes.back);
}

void gesso_viewport_look_from(GessoViewport *viewport, const float side[3])
{
    gesso_camera_look_from(&viewport->camera, side);
    gesso_viewport_note_view_changed(viewport);
}

void gesso_viewport_reset_view(GessoViewport *viewport)
{
    viewport->camera = get_home(viewport);
    viewport->has_camera = viewport->scene != NULL;
    if (viewport->fit && viewport->scene)
        fit_camera(viewport);
    const GessoLight *light = viewport->scene ? &viewport->scene->light : &gesso_default_light;
    memcpy(viewport->to_light, light->to_light, sizeof viewport->to_light);
    gesso_viewport_note_view_changed(viewport);
}

GessoCamera gesso_viewport_get_camera(GessoViewport *viewport)
{
    return viewport->camera;
}

void gesso_viewport_set_camera(GessoViewport *viewport, GessoCamera camera)
{
    bool usable = camera.field_of_view >= 1 && camera.field_of_view <= 170;
    for (int axis = 0; axis < 3; axis++)
        usable &= isfinite(camera.eye[axis] - camera.target[axis]) != 0;
    if (!usable)
        return;
    viewport->camera = camera;
    viewport->has_camera = true;
    gesso_viewport_redraw(viewport);
}

void gesso_viewport_get_light(GessoViewport *viewport, float to_light[3])
{
    memcpy(to_light, viewport->to_light, sizeof viewport->to_light);
}

void gesso_viewport_set_light(GessoViewport *viewport, const float to_light[3])
{
    const float length = hypotf(hypotf(to_light[0], to_light[1]), to_light[2]);
    if (!isnormal(length))
        return;
    /* A unit vector stays as it is to the last bit, so that a restored view gives the same picture. */
    const float divisor = fabsf(length - 1) < 1e-6f ? 1 : length;
    for (int axis = 0; axis < 3; axis++)
        viewport->to_light[axis] = to_light[axis] / divisor;
    gesso_viewport_redraw(viewport);
}

void gesso_viewport_save_view(GessoViewport *viewport, GVariantDict *view)
{
    const GessoCamera camera = viewport->camera;
    const float *light = viewport->to_light;
    if (viewport->has_camera)
        g_variant_dict_insert(view, "camera", "(ddddddd)", camera.eye[0], camera.eye[1], camera.eye[2],
                              camera.target[0], camera.target[1], camera.target[2], camera.field_of_view);
    g_variant_dict_insert(view, "light", "(ddd)", light[0], light[1], light[2]);
    gesso_viewport_save_filters(viewport, view);
}

void gesso_viewport_restore_view(GessoViewport *viewport, GVariantDict *view)
{
    double n[7];
    if (g_variant_dict_lookup(view, "camera", "(ddddddd)", n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6)) {
        const GessoCamera camera = {
            {(float)n[0], (float)n[1], (float)n[2]}, {(float)n[3], (float)n[4], (float)n[5]}, (float)n[6], false};
        gesso_viewport_set_camera(viewport, camera);
    }
    if (g_variant_dict_lookup(view, "light", "(ddd)", n, n + 1, n + 2))
        gesso_viewport_set_light(viewport, (float[]){(float)n[0], (float)n[1], (float)n[2]});
    gesso_viewport_restore_filters(viewport, view);
}
