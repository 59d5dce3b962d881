#include "runtime/particles/modules/bouncing.h"

enum { HEIGHT = GESSO_HIT_OWN, NORMAL };

static const GessoProperty properties[] = {
    GESSO_COLLISION_PROPERTIES,
    [HEIGHT] = {"height", .initial = "0", .forms = GESSO_ALL_FORMS, .slider = {-10, 10}, .unit = "m", .label = "Height",
                .tip = "How far the plane is from the world's origin, along its normal"},
    [NORMAL] = {"normal", .count = 3, .initial = "0 1 0", .forms = GESSO_ALL_FORMS, .slider = {-1, 1},
                .label = "Normal", .tip = "The way that it faces in the world. All that is behind it is solid"},
};

static void constrain(GessoSpan *span)
{
    const GessoCollider collider = gesso_collider_begin(span);
    const GessoValues height = gesso_span_sample(span, HEIGHT);
    const GessoValues normals = gesso_span_sample(span, NORMAL);
    GessoWide *resting = collider.state.of[GESSO_KEPT_SUPPORT];
    GessoSurface plane = {.is_there = ~(GessoWideMask){0}};

    for (int i = 0; i < span->groups; i++) {
        if (i == 0 || normals.varies)
            plane.normal = gesso_wide3_normalise(gesso_get3(normals, i), gesso_wide3(0, 1, 0));
        plane.level = gesso_get(height, i) + gesso_get(collider.radius, i);
        const GessoMove move = gesso_collider_get_move(&collider, i);
        GessoWideMask rests = {0};
        if (gesso_wide_any(gesso_wide3_dot(move.to, plane.normal) < plane.level))
            rests = gesso_collider_meet(&collider, i, move, plane, resting[i] != 0.0F).rests;
        resting[i] = gesso_wide_from_int(rests);
    }
    gesso_collider_end(&collider);
}

GESSO_MODULE(collide_plane) = {
    .info = {GESSO_MODULE_SCHEMA("collide-plane", "Collide with Plane", "Particles bounce off a floor or a wall",
                                 properties),
             GESSO_FAMILY_COLLISION,
             "collision ground floor wall bounce stick",
             {GESSO_GUIDE_PLANE, .in_world = true, .axis = "normal", .height = "height"}},
    .state_count = GESSO_KEPT_COUNT,
    .kills = true,
    .constrain = constrain,
    .look = gesso_collider_look,
};
