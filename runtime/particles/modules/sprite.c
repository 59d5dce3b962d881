#include "runtime/particles/module.h"

#include <string.h>

enum { FACING, AXIS, ASPECT, STRETCH, PIVOT };

static const char *const facings[] = {[GESSO_FACING_CAMERA] = "camera",
                                      [GESSO_FACING_VELOCITY] = "velocity",
                                      [GESSO_FACING_AXIS] = "axis",
                                      [GESSO_FACING_FIXED] = "fixed",
                                      NULL};

static const GessoProperty properties[] = {
    [FACING] = {"facing", GESSO_VALUE_KEYWORD, .initial = "camera", .widget = GESSO_WIDGET_CHOICE, .options = facings,
                .label = "Facing",
                .tip = "Faces the camera, points along its velocity, stands along an axis, or lies fixed across it"},
    [AXIS] = {"axis", .count = 3, .initial = "0 1 0", .slider = {-1, 1}, .only_if = "facing=axis|fixed",
              .label = "Axis", .tip = "What it stands along, or lies across"},
    [ASPECT] = {"aspect", .initial = "1", .limits = {0.001, 1000}, .slider = {0.05, 4}, .label = "Aspect",
                .tip = "Its width over its height"},
    [STRETCH] = {"stretch", .initial = "0", .limits = {0, 100}, .slider = {0, 0.2}, .unit = "s",
                 .only_if = "facing=velocity", .label = "Stretch",
                 .tip = "Lengthens it by the way that it goes in this time"},
    [PIVOT] = {"pivot", .count = 2, .initial = "0 0", .limits = {-100, 100}, .slider = {-0.5, 0.5}, .label = "Pivot",
               .tip = "Where the particle is in the picture: right and up from the middle, in widths and heights"},
};

static void describe(const GessoModule *module, GessoParticleBatch *batch)
{
    batch->facing = (GessoFacing)gesso_module_get_choice(module, FACING);
    batch->aspect = gesso_module_get_number(module, ASPECT);
    batch->stretch = gesso_module_get_number(module, STRETCH);
    memcpy(batch->axis, gesso_module_get_numbers(module, AXIS), sizeof batch->axis);
    memcpy(batch->pivot, gesso_module_get_numbers(module, PIVOT), sizeof batch->pivot);
    if (batch->facing == GESSO_FACING_VELOCITY)
        batch->stride = sizeof(GessoLongParticleRecord);
}

GESSO_MODULE(sprite) = {
    .info = {GESSO_MODULE_SCHEMA("sprite", "Sprite", "Draws each particle as a flat picture", properties),
             GESSO_FAMILY_DRAW, "billboard quad streak align orientation stretch"},
    .draws = true,
    .describe = describe,
};
