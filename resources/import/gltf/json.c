#include "resources/core/text.h"
#include "resources/import/gltf/file.h"

#include <math.h>
#include <string.h>

enum { MAX_DEPTH = 100, MAX_VALUES = 4000000 };

typedef struct {
    const char *at;
    int line, depth;
    size_t values;
} Scan;

static gunichar read_escape(const char *at)
{
    gunichar code = 0;
    if (at[0] != '\\' || at[1] != 'u')
        return 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return 0;
        code = code * 16 + (gunichar)g_ascii_xdigit_value(at[i]);
    }
    return code;
}

static const char *skip_escape(Scan *scan)
{
    const gunichar code = read_escape(scan->at);
    if (code >> 10 == 0xd800 >> 10 && read_escape(scan->at + 6) >> 10 == 0xdc00 >> 10)
        scan->at += 12;
    else if (scan->at[1] == 'u' && (code == 0 || !g_unichar_validate(code)))
        return "a \\u escape is not a character";
    else
        scan->at += scan->at[1] ? 2 : 1;
    return NULL;
}

static const char *skip_string(Scan *scan)
{
    const char *fault = NULL;
    while (!fault) {
        scan->at += strcspn(scan->at, "\"\\");
        if (*scan->at != '\\')
            break;
        fault = skip_escape(scan);
    }
    if (*scan->at == '\0')
        return "it is cut off";
    scan->at++;
    return fault;
}

/* json-glib recurses without limit, aborts on some escapes, and takes much that is not JSON. */
static const char *find_fault(Scan *scan)
{
    const char *fault = NULL;
    while (*scan->at && !fault) {
        const char c = *scan->at++;
        scan->line += c == '\n';
        scan->depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        scan->values += c == ',' || c == '{' || c == '[';
        if (c == '"')
            fault = skip_string(scan);
        else if (scan->depth > MAX_DEPTH)
            fault = "it is nested more than 100 deep";
        else if (scan->values > MAX_VALUES)
            fault = "it is past the limit of 4 million values";
        else if (!g_ascii_isalnum(c) && !g_ascii_isspace(c) && !strchr("{}[],:.+-", c))
            fault = "it has a stray character";
        else if (scan->depth <= 0 && !g_ascii_isspace(c) && (c != '}' || scan->at[strspn(scan->at, " \t\r\n")]))
            fault = "it is not one object";
    }
    return !fault && scan->depth > 0 ? "it is cut off" : fault;
}

static void note_line(JsonParser *parser, gpointer error, gpointer scan)
{
    ((Scan *)scan)->line = (int)json_parser_get_current_line(parser);
}

JsonObject *gesso_gltf_parse(GessoGltf *gltf, GBytes *text)
{
    g_autofree char *json = gesso_text_decode(text, gltf->path, NULL, gltf->problems);
    gltf->failed = !json;
    if (!json)
        return NULL;
    Scan scan = {.at = json, .line = 1};
    const char *fault = find_fault(&scan);
    g_autoptr(JsonParser) parser = json_parser_new();
    g_signal_connect(parser, "error", G_CALLBACK(note_line), &scan);
    if (!fault && json_parser_load_from_data(parser, json, -1, NULL) && json_parser_get_root(parser) &&
        JSON_NODE_HOLDS_OBJECT(json_parser_get_root(parser)))
        return json_node_dup_object(json_parser_get_root(parser));
    gltf->failed = true;
    gesso_diagnostics_error(gltf->problems, (GessoPlace){gltf->path, gltf->binary ? 0 : scan.line, 0},
                            "the JSON of this model cannot be read: %s; export it again",
                            fault ? fault : "it has a mistake of syntax");
    return NULL;
}

static JsonNode *get_member(JsonObject *object, const char *key)
{
    return object ? json_object_get_member(object, key) : NULL;
}

static JsonNode *get_element(JsonArray *array, int index)
{
    return index >= 0 && index < gesso_gltf_count(array) ? json_array_get_element(array, (guint)index) : NULL;
}

static bool holds(JsonNode *node, GType type)
{
    return node && JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == type;
}

static JsonObject *as_object(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

static const char *as_text(JsonNode *node)
{
    return holds(node, G_TYPE_STRING) ? json_node_get_string(node) : NULL;
}

static double as_number(JsonNode *node)
{
    return holds(node, G_TYPE_INT64) || holds(node, G_TYPE_DOUBLE) ? json_node_get_double(node) : NAN;
}

JsonObject *gesso_gltf_get_object(JsonObject *object, const char *key)
{
    return as_object(get_member(object, key));
}

JsonObject *gesso_gltf_get_extension(JsonObject *object, const char *name)
{
    return gesso_gltf_get_object(gesso_gltf_get_object(object, "extensions"), name);
}

JsonArray *gesso_gltf_get_array(JsonObject *object, const char *key)
{
    JsonNode *node = get_member(object, key);
    return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

int gesso_gltf_count(JsonArray *array)
{
    return array ? (int)json_array_get_length(array) : 0;
}

JsonObject *gesso_gltf_get_object_at(JsonArray *array, int index)
{
    return as_object(get_element(array, index));
}

const char *gesso_gltf_get_text_at(JsonArray *array, int index)
{
    return as_text(get_element(array, index));
}

const char *gesso_gltf_get_text(JsonObject *object, const char *key)
{
    return as_text(get_member(object, key));
}

bool gesso_gltf_get_flag(JsonObject *object, const char *key)
{
    JsonNode *node = get_member(object, key);
    return holds(node, G_TYPE_BOOLEAN) && json_node_get_boolean(node);
}

static float as_float(JsonNode *node, float otherwise)
{
    const double number = as_number(node);
    return isnan(number) ? otherwise : (float)CLAMP(number, -G_MAXFLOAT, G_MAXFLOAT);
}

float gesso_gltf_get_float(JsonObject *object, const char *key, float otherwise)
{
    return as_float(get_member(object, key), otherwise);
}

bool gesso_gltf_get_floats(JsonObject *object, const char *key, float *values, int count)
{
    JsonArray *array = gesso_gltf_get_array(object, key);
    if (!array || gesso_gltf_count(array) < count)
        return false;
    for (int i = 0; i < count; i++)
        values[i] = as_float(get_element(array, i), values[i]);
    return true;
}

static bool is_whole_below(double number, double limit)
{
    return number >= 0 && number < limit && number == floor(number);
}

uint32_t gesso_gltf_get_size(GessoGltf *gltf, JsonObject *object, const char *key)
{
    JsonNode *node = get_member(object, key);
    if (is_whole_below(as_number(node), G_MAXUINT32))
        return (uint32_t)as_number(node);
    if (node)
        gesso_gltf_fail(gltf, "its \"%s\" is not a whole number from 0 to 4 billion", key);
    return 0;
}

static int as_index(GessoGltf *gltf, JsonNode *node, const char *list)
{
    const int count = gesso_gltf_count_items(gltf, list);
    if (is_whole_below(as_number(node), count))
        return (int)as_number(node);
    if (node && isnan(as_number(node)))
        gesso_gltf_fail(gltf, "it names one of the %s by something that is not a number", list);
    else if (node)
        gesso_gltf_fail(gltf, "it names %s[%g], and the file has %d of them", list, as_number(node), count);
    return -1;
}

int gesso_gltf_get_index(GessoGltf *gltf, JsonObject *object, const char *key, const char *list)
{
    return as_index(gltf, get_member(object, key), list);
}

int gesso_gltf_get_index_at(GessoGltf *gltf, JsonArray *array, int index, const char *list)
{
    return as_index(gltf, get_element(array, index), list);
}

int gesso_gltf_count_items(const GessoGltf *gltf, const char *list)
{
    return gesso_gltf_count(gesso_gltf_get_array(gltf->root, list));
}

JsonObject *gesso_gltf_get_item(const GessoGltf *gltf, const char *list, int index)
{
    return gesso_gltf_get_object_at(gesso_gltf_get_array(gltf->root, list), index);
}

JsonObject *gesso_gltf_visit(GessoGltf *gltf, const char *list, int index)
{
    gltf->subject = list;
    gltf->subject_index = index;
    return gesso_gltf_get_item(gltf, list, index);
}
