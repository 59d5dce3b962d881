#include "runtime/render/bones.h"

#include <cglm/mat4.h>
#include <string.h>

static uint32_t count_matrices(const GessoVariable *variable)
{
    return gesso_property_get_count(&variable->property) / MAX(variable->rows * variable->columns, 1);
}

static bool reads(const GessoMaterial *material, size_t variable)
{
    return material->technique < material->effect->technique_count && gesso_material_uses(material, variable);
}

uint32_t gesso_bones_count_room(const GessoMaterial *material)
{
    uint32_t room = 0;
    for (size_t i = 0; i < material->effect->variable_count; i++) {
        const GessoVariable *variable = &material->effect->variables[i];
        if (variable->supply.kind == GESSO_SUPPLY_BONES && reads(material, i))
            room = room ? MIN(room, count_matrices(variable)) : count_matrices(variable);
    }
    return room;
}

bool gesso_bones_replace_world(const GessoMaterial *material)
{
    for (size_t i = 0; i < material->effect->variable_count; i++) {
        const GessoSupplyKind kind = material->effect->variables[i].supply.kind;
        const bool has_world =
            kind == GESSO_SUPPLY_WORLD || kind == GESSO_SUPPLY_WORLD_VIEW || kind == GESSO_SUPPLY_WORLD_VIEW_PROJECTION;
        if (has_world && reads(material, i))
            return false;
    }
    return true;
}

void gesso_bones_supply(GBytes *bones, const GessoVariable *variable, double *numbers)
{
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(bones, &size);
    const int rows = CLAMP(variable->rows, 1, 4);
    const int columns = CLAMP(variable->columns, 1, 4);
    /* Three rows of four hold a translation only if it is in the last column, for mul(bone, position). */
    const bool transposes = variable->supply.transpose || (rows == 3 && columns == 4);
    for (size_t bone = 0; bone < MIN(size / sizeof(mat4), count_matrices(variable)); bone++) {
        mat4 matrix;
        memcpy(matrix, bytes + bone * sizeof matrix, sizeof matrix);
        if (variable->supply.inverse)
            glm_mat4_inv(matrix, matrix);
        if (transposes)
            glm_mat4_transpose(matrix);
        for (int i = 0; i < rows * columns; i++)
            *numbers++ = matrix[i / columns][i % columns];
    }
}
