#include "runtime/level/entity.h"

#include "resources/core/numbers.h"
#include "runtime/animation/matrices.h"
#include "runtime/level/level-private.h"

GessoEntity *gesso_entity_ref(const GessoEntity *entity)
{
    return g_atomic_rc_box_acquire((gpointer)entity);
}

static void clear_entity(gpointer data)
{
    GessoFullEntity *full = data;
    GessoEntity *entity = &full->entity;
    const size_t count = gesso_schema_count_all(&entity->type->schema);
    for (size_t i = 0; i < count; i++)
        g_free(entity->values[i].text);
    g_free(entity->values);
    g_free(entity->points);
    g_free(entity->name);
    g_free(entity->written_id);
    g_free(full->name_key);
    g_free(full->id_key);
    g_free(full->target);
    g_free(full->name_in_instance);
    g_free(full->links);
    g_clear_pointer(&full->look, gesso_post_look_free);
    g_clear_pointer(&full->ground, gesso_ground_free);
    g_clear_pointer(&full->findings, g_array_unref);
    gesso_entity_types_unref(full->types);
}

void gesso_entity_unref(GessoEntity *entity)
{
    g_atomic_rc_box_release_full(entity, clear_entity);
}

const GessoEntityValue *gesso_entity_get_value(const GessoEntity *entity, const char *property)
{
    static const GessoEntityValue nothing = {0};
    for (const GessoSchema *part = &entity->type->schema; part; part = part->base)
        for (size_t i = 0; i < part->property_count; i++)
            if (*part->properties[i].name == *property && strcmp(part->properties[i].name, property) == 0)
                return &entity->values[gesso_schema_count_all(part->base) + i];
    return &nothing;
}

float gesso_entity_get_number(const GessoEntity *entity, const char *property)
{
    return (float)gesso_entity_get_value(entity, property)->numbers[0];
}

bool gesso_entity_get_flag(const GessoEntity *entity, const char *property)
{
    return gesso_entity_get_value(entity, property)->numbers[0] != 0;
}

vec3s gesso_entity_get_vector(const GessoEntity *entity, const char *property)
{
    const double *numbers = gesso_entity_get_value(entity, property)->numbers;
    return gesso_vec3((float)numbers[0], (float)numbers[1], (float)numbers[2]);
}

const char *gesso_entity_get_text(const GessoEntity *entity, const char *property)
{
    const char *text = gesso_entity_get_value(entity, property)->text;
    return text ? text : "";
}

bool gesso_entity_has_keyword(const GessoEntity *entity, const char *property, const char *keyword)
{
    return g_str_equal(gesso_entity_get_text(entity, property), keyword);
}

bool gesso_entity_has_tag(const GessoEntity *entity, const char *tag)
{
    const char *word = gesso_entity_get_text(entity, "tags");
    while (*word) {
        const size_t length = strcspn(word, GESSO_TAG_SEPARATORS);
        if (length > 0 && length == strlen(tag) && strncmp(word, tag, length) == 0)
            return true;
        word += length + strspn(word + length, GESSO_TAG_SEPARATORS);
    }
    return false;
}

vec3s gesso_entity_to_world(const GessoEntity *entity, vec3s point)
{
    return gesso_matrix_apply(entity->world, point.raw, 1);
}

vec3s gesso_entity_get_facing(const GessoEntity *entity)
{
    const vec3s facing = gesso_vec3_unit(gesso_vec3_load(&entity->world[8]));
    return glms_vec3_norm2(facing) > 0 ? facing : gesso_vec3(0, 0, 1);
}

char *gesso_entity_describe(const GessoEntity *entity)
{
    const char *label = entity->type->schema.label;
    if (*entity->name)
        return g_strdup_printf("%s \"%s\"", label, entity->name);
    if (!gesso_entity_type_is_placed(entity->type))
        return g_strdup(label);
    GString *text = g_string_new(label);
    for (int axis = 0; axis < 3; axis++) {
        const double rounded = round(entity->position.raw[axis] * 100.0) / 100 + 0.0;
        g_autofree char *number = gesso_numbers_format(&rounded, 1);
        g_string_append_printf(text, "%s%s", axis == 0 ? " at " : ", ", number);
    }
    return g_string_free(text, FALSE);
}
