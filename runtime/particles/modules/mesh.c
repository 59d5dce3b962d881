#include "runtime/particles/modules/mesh-choice.h"

#include <string.h>

enum { SHAPE, MODEL, FACING, AXIS };

static const char *const facings[] = {
    [GESSO_FACING_CAMERA] = "tumble", [GESSO_FACING_VELOCITY] = "velocity", [GESSO_FACING_AXIS] = "axis", NULL};

static const GessoProperty properties[] = {
    [SHAPE] = GESSO_SHAPE_PROPERTY("rock"),
    [MODEL] = GESSO_MODEL_PROPERTY,
    [FACING] = GESSO_CHOICE_PROPERTY(
        "facing", "Facing", facings, "tumble",
        "Each turns about an axis of its own, points along its velocity, or stands along one axis"),
    [AXIS] = {"axis", .count = 3, .initial = "0 1 0", .slider = {-1, 1}, .only_if = "facing=axis", .label = "Axis",
              .tip = "Where the mesh's top points, and what it turns about"},
};

static bool prepare(GessoModule *module, GessoModuleLoad *load)
{
    module->baked = gesso_module_choose_mesh(module, load, SHAPE, MODEL);
    return true;
}

static void describe(const GessoModule *module, GessoParticleBatch *batch)
{
    batch->drawn_as = GESSO_DRAWN_MESHES;
    batch->mesh = module->baked;
    batch->facing = (GessoFacing)gesso_module_get_choice(module, FACING);
    memcpy(batch->axis, gesso_module_get_numbers(module, AXIS), sizeof batch->axis);
    if (batch->facing != GESSO_FACING_AXIS)
        batch->stride = sizeof(GessoLongParticleRecord);
}

/* One that tumbles starts at any angle, or all would be born upright. */
static void look(GessoSpan *span)
{
    if (gesso_module_get_choice(span->module, FACING) != GESSO_FACING_CAMERA)
        return;
    const GessoValues height = gesso_span_draw_lots(span, 0);
    const GessoValues round = gesso_span_draw_lots(span, 1);
    const GessoValues turns = gesso_span_draw_lots(span, 2);
    const GessoValues axis = gesso_values_new(span, 3);
    const GessoValues angle = gesso_values_new(span, 1);
    for (int i = 0; i < span->groups; i++) {
        gesso_put3(axis, i, gesso_wide3_on_sphere(gesso_get(height, i), gesso_get(round, i)));
        gesso_put(angle, i, 360.0F * gesso_get(turns, i));
    }
    gesso_total_add(span, &span->direction, axis);
    gesso_total_add(span, &span->rotation, angle);
}

GESSO_MODULE(mesh) = {
    .info = {GESSO_MODULE_SCHEMA("mesh", "Mesh", "Draws each particle as a solid shape or a model", properties),
             GESSO_FAMILY_DRAW, "model debris chunk rock geometry instance 3d"},
    .draws = true,
    .prepare = prepare,
    .free_baked = (GDestroyNotify)gesso_mesh_unref,
    .describe = describe,
    .look = look,
};
