#include "runtime/level/editing/json.h"

#include "resources/core/numbers.h"
#include "resources/core/paths.h"
#include "resources/formats/model-rest.h"
#include "runtime/level/post.h"
#include "runtime/level/terrains.h"

/* Written here rather than by a library, so that 0.1 stays 0.1 and each entity keeps to a line. */

static void write_text(GString *json, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(json, '"');
    for (const char *at = valid; *at; at++) {
        if (*at == '"' || *at == '\\')
            g_string_append_c(json, '\\');
        if ((guchar)*at < ' ')
            g_string_append_printf(json, "\\u%04x", *at);
        else
            g_string_append_c(json, *at);
    }
    g_string_append_c(json, '"');
}

static void write_text_or_null(GString *json, const char *text)
{
    if (text && *text)
        write_text(json, text);
    else
        g_string_append(json, "null");
}

static void separate(GString *json)
{
    const char last = json->str[json->len - 1];
    if (last != '{' && last != '[')
        g_string_append(json, ", ");
}

static void write_key(GString *json, const char *key)
{
    separate(json);
    write_text(json, key);
    g_string_append(json, ": ");
}

static void write_numbers(GString *json, const double *numbers, size_t count)
{
    g_string_append(json, count > 1 ? "[" : "");
    for (size_t i = 0; i < count; i++) {
        g_autofree char *text = gesso_numbers_format(&numbers[i], 1);
        g_string_append_printf(json, "%s%s", i > 0 ? ", " : "", text);
    }
    g_string_append(json, count > 1 ? "]" : "");
}

static void write_floats(GString *json, const float *floats, size_t count)
{
    double numbers[16];
    for (size_t i = 0; i < count; i++)
        numbers[i] = floats[i] + 0.0;
    write_numbers(json, numbers, count);
}

static void write_points(GString *json, const char *text, int width)
{
    g_autoptr(GArray) points = gesso_points_parse(text, width);
    g_string_append_c(json, '[');
    for (guint i = 0; i < points->len; i++) {
        const vec3s point = g_array_index(points, vec3s, i);
        separate(json);
        write_floats(json, width == 2 ? (const float[]){point.x, point.z} : point.raw, (size_t)width);
    }
    g_string_append_c(json, ']');
}

static void write_tags(GString *json, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, GESSO_TAG_SEPARATORS, -1);
    g_string_append_c(json, '[');
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        separate(json);
        write_text(json, *word);
    }
    g_string_append_c(json, ']');
}

static void write_path(GString *json, const char *file, const char *owner)
{
    g_autofree char *stored = file && *file ? gesso_path_to_stored(file, owner) : NULL;
    write_text_or_null(json, stored);
}

static void write_value(GString *json, const GessoLevel *level, const GessoEntity *entity, size_t index,
                        const char *path)
{
    const GessoProperty *property = gesso_schema_get_nth(&entity->type->schema, index);
    const GessoEntityValue *value = &entity->values[index];
    const GessoEntity *target = property->refers_to ? gesso_level_follow(level, entity, property->name) : NULL;
    if (property->widget == GESSO_WIDGET_HIDDEN || g_str_equal(property->name, "name"))
        return;
    write_key(json, property->name);
    if (property->refers_to)
        write_text_or_null(json, target ? target->id.text : NULL);
    else if (property->type == GESSO_VALUE_BOOL)
        g_string_append(json, value->numbers[0] != 0 ? "true" : "false");
    else if (gesso_property_is_numeric(property))
        write_numbers(json, value->numbers, (size_t)gesso_property_get_count(property));
    else if (property->type == GESSO_VALUE_PATH)
        write_path(json, value->text, path);
    else if (gesso_property_get_point_width(property) > 0)
        write_points(json, value->text, gesso_property_get_point_width(property));
    else if (g_str_equal(property->name, "tags"))
        write_tags(json, value->text);
    else
        write_text(json, value->text);
}

static void write_world(GString *json, const GessoEntity *entity)
{
    const GessoLocalTransform split = gesso_rest_matrix_split(gesso_rest_matrix_load(entity->world));
    write_key(json, "world");
    g_string_append_c(json, '{');
    write_key(json, "position");
    write_floats(json, split.translation, 3);
    write_key(json, "quaternion");
    write_floats(json, split.rotation, 4);
    write_key(json, "scale");
    write_floats(json, split.scale, 3);
    write_key(json, "matrix");
    write_floats(json, entity->world, 16);
    g_string_append_c(json, '}');
}

static void write_post_values(GString *json, const GessoPostLook *look, const char *path)
{
    write_key(json, "values");
    g_string_append_c(json, '{');
    for (guint i = 0; look->wearer && i < look->wearer->children->len; i++) {
        const GessoNode *child = look->wearer->children->pdata[i];
        const char *name = gesso_node_get(child, "name");
        const char *stored = gesso_node_get(child, "file");
        if (!name || (!stored && !gesso_node_get(child, "value")))
            continue;
        g_autofree char *file = stored && *stored ? gesso_path_resolve(stored, look->file) : NULL;
        write_key(json, name);
        if (stored)
            write_path(json, file, path);
        else
            write_text(json, gesso_node_get(child, "value"));
    }
    g_string_append_c(json, '}');
}

static void write_grid(GString *json, const GessoTerrain *terrain)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    g_autoptr(GArray) tiles = gesso_terrain_list_changes(terrain, NULL);
    write_key(json, "grid");
    g_string_append_c(json, '{');
    write_key(json, "samples");
    write_numbers(json, (const double[]){grid->width, grid->depth}, 2);
    write_key(json, "corner");
    write_floats(json, grid->corner.raw, 3);
    write_key(json, "spacing");
    write_floats(json, &grid->spacing, 1);
    write_key(json, "sculpted");
    g_string_append(json, tiles->len > 0 ? "true}" : "false}");
}

static void write_entity(GString *json, const GessoLevel *level, const GessoEntity *entity, const char *path)
{
    g_string_append_c(json, '{');
    write_key(json, "id");
    write_text(json, entity->id.text);
    write_key(json, "type");
    write_text(json, entity->type->schema.name);
    write_key(json, "name");
    write_text(json, entity->name);
    write_key(json, "parent");
    write_text_or_null(json, entity->parent.text);
    if (gesso_entity_type_is_placed(entity->type))
        write_world(json, entity);
    if (entity->kind == GESSO_ENTITY_POST)
        write_post_values(json, gesso_post_get_look(entity), path);
    if (entity->kind == GESSO_ENTITY_TERRAIN)
        write_grid(json, gesso_entity_get_terrain(entity));
    write_key(json, "properties");
    g_string_append_c(json, '{');
    for (size_t i = 0; i < gesso_schema_count_all(&entity->type->schema); i++)
        write_value(json, level, entity, i, path);
    g_string_append(json, "}}");
}

char *gesso_level_to_json(const GessoLevel *level, const char *path)
{
    GString *json = g_string_new(NULL);
    g_string_append_printf(json, "{\n  \"kind\": \"level\",\n  \"version\": %d,\n  \"entities\": [",
                           GESSO_LEVEL_JSON_VERSION);
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        g_string_append(json, i > 0 ? ",\n    " : "\n    ");
        write_entity(json, level, gesso_level_get(level, i), path);
    }
    g_string_append(json, "\n  ]\n}\n");
    return g_string_free(json, FALSE);
}
