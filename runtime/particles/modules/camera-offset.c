#include "runtime/particles/module.h"

enum { DISTANCE };

static const GessoProperty properties[] = {
    [DISTANCE] = {"distance", .initial = "0.5", .forms = GESSO_ALL_FORMS, .slider = {-2, 2}, .unit = "m",
                  .label = "Distance", .tip = "Towards the camera, but never past it. Below 0, away from it"},
};

static void look(GessoSpan *span)
{
    const GessoValues distance = gesso_span_sample(span, DISTANCE);
    const GessoValues position = gesso_total_open(span, &span->position);
    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 to_eye = gesso_wide3_subtract(gesso_wide3_from(span->eye), gesso_get3(position, i));
        const GessoWide way = gesso_wide_max(gesso_wide3_length(to_eye), gesso_wide(1e-6F));
        gesso_add3(position, i,
                   gesso_wide3_scale(to_eye, gesso_wide_min(gesso_get(distance, i) / way, gesso_wide(0.9F))));
    }
}

GESSO_MODULE(camera_offset) = {
    .info = {GESSO_MODULE_SCHEMA("camera-offset", "Camera Offset",
                                 "Draws particles nearer the camera, so that a glow is not cut by a wall", properties),
             GESSO_FAMILY_DRAW, "depth bias push pull clipping z"},
    .look = look,
};
