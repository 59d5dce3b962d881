#include "resources/import/plain/ply-header.h"

#include "resources/import/plain/common.h"

#define BAD_LINE "cannot read this line of the header; export it again"

static GessoPlyType find_type(GessoSpan word)
{
    static const char *const names[GESSO_PLY_NO_TYPE][2] = {
        {"char", "int8"}, {"uchar", "uint8"}, {"short", "int16"},   {"ushort", "uint16"},
        {"int", "int32"}, {"uint", "uint32"}, {"float", "float32"}, {"double", "float64"}};
    GessoPlyType type = 0;
    while (type < GESSO_PLY_NO_TYPE && !gesso_span_is(word, names[type][0]) && !gesso_span_is(word, names[type][1]))
        type++;
    return type;
}

static GessoPlyRole find_role(GessoSpan word, bool is_list)
{
    static const char *const names[GESSO_PLY_UNUSED][5] = {{"x"},
                                                           {"y"},
                                                           {"z"},
                                                           {"nx", "normal_x"},
                                                           {"ny", "normal_y"},
                                                           {"nz", "normal_z"},
                                                           {"s", "u", "texture_u", "texture_s"},
                                                           {"t", "v", "texture_v", "texture_t"},
                                                           {"red", "r", "diffuse_red"},
                                                           {"green", "g", "diffuse_green"},
                                                           {"blue", "b", "diffuse_blue"},
                                                           {"alpha", "a", "diffuse_alpha"},
                                                           {"vertex_indices", "vertex_index"},
                                                           {"texcoord"}};
    for (GessoPlyRole role = 0; role < GESSO_PLY_UNUSED; role++) {
        for (const char *const *name = names[role]; *name; name++) {
            if (gesso_span_is(word, *name) && is_list == (role >= GESSO_PLY_CORNERS))
                return role;
        }
    }
    return GESSO_PLY_UNUSED;
}

static bool read_property(GessoPlyHeader *header, GessoSpan line)
{
    GessoPlyProperty property = {.count_type = GESSO_PLY_NO_TYPE, .scale = 1};
    GessoSpan word = gesso_scan_word(&line);
    const bool is_list = gesso_span_is(word, "list");
    if (is_list) {
        property.count_type = find_type(gesso_scan_word(&line));
        word = gesso_scan_word(&line);
    }
    property.type = find_type(word);
    property.role = find_role(gesso_scan_word(&line), is_list);
    if (header->elements->len == 0 || property.type == GESSO_PLY_NO_TYPE ||
        (is_list && property.count_type == GESSO_PLY_NO_TYPE))
        return false;
    if (property.role >= GESSO_PLY_RED && property.role <= GESSO_PLY_ALPHA && property.type < GESSO_PLY_FLOAT)
        property.scale = property.type == GESSO_PLY_UINT16 ? 1 / 65535.0 : 1 / 255.0;
    g_array_append_val(header->properties, property);
    GessoPlyElement *element = &g_array_index(header->elements, GessoPlyElement, header->elements->len - 1);
    element->property_count++;
    element->roles |= 1u << property.role;
    return true;
}

static bool read_element(GessoPlyHeader *header, GessoSpan line)
{
    static const char *const names[GESSO_PLY_OTHERS] = {"vertex", "face", "tristrips"};
    const GessoSpan word = gesso_scan_word(&line);
    GessoPlyElement element = {.first_property = header->properties->len};
    while (element.kind < GESSO_PLY_OTHERS && !gesso_span_is(word, names[element.kind]))
        element.kind++;
    double count = 0;
    if (!gesso_scan_number(&line, &count) || count < 0)
        return false;
    element.count = (size_t)MIN(count, G_MAXUINT32);
    g_array_append_val(header->elements, element);
    return true;
}

static bool read_statement(GessoPlyHeader *header, GessoSpan keyword, GessoSpan line)
{
    if (gesso_span_is(keyword, "element"))
        return read_element(header, line);
    if (gesso_span_is(keyword, "property"))
        return read_property(header, line);
    const GessoSpan word = gesso_scan_word(&line);
    if (gesso_span_is(keyword, "format")) {
        header->is_text = gesso_span_is(word, "ascii");
        header->is_big_endian = gesso_span_is(word, "binary_big_endian");
        return header->is_text || header->is_big_endian || gesso_span_is(word, "binary_little_endian");
    }
    if (gesso_span_is(keyword, "comment") && gesso_span_is(word, "TextureFile") && !header->texture)
        header->texture = gesso_scan_name(line);
    return true;
}

/* Even the shortest rows must fit in what is left, so that a false count costs no memory. */
static const char *check_counts(GessoPlyHeader *header, size_t left)
{
    double needed = 0;
    int vertex_lists = 0;
    for (guint i = 0; i < header->elements->len; i++) {
        const GessoPlyElement *element = &g_array_index(header->elements, GessoPlyElement, i);
        for (guint each = 0; each < element->property_count; each++) {
            const GessoPlyProperty *property =
                &g_array_index(header->properties, GessoPlyProperty, element->first_property + each);
            const size_t size = gesso_ply_type_get_size(
                property->count_type == GESSO_PLY_NO_TYPE ? property->type : property->count_type);
            needed += (double)element->count * (double)(header->is_text ? 2 : size);
        }
        if (element->kind == GESSO_PLY_VERTICES) {
            header->vertices = *element;
            vertex_lists++;
        }
    }
    const unsigned position = 7u << GESSO_PLY_X;
    if (vertex_lists != 1 || (header->vertices.roles & position) != position)
        return "the header must have one element 'vertex', with x, y and z; export it again";
    if (needed > (double)left + header->is_text)
        return GESSO_FAULT_CUT_OFF;
    return header->vertices.count > GESSO_MAX_MODEL_VERTICES ? GESSO_FAULT_TOO_LARGE : NULL;
}

const char *gesso_ply_header_read(GessoPlyHeader *header, GessoSpan *file)
{
    header->elements = g_array_new(FALSE, FALSE, sizeof(GessoPlyElement));
    header->properties = g_array_new(FALSE, FALSE, sizeof(GessoPlyProperty));
    if (!gesso_span_is(gesso_scan_word(file), "ply"))
        return "this is not a PLY model; export it again";
    while (file->at < file->end) {
        GessoSpan line = gesso_scan_line(file);
        const bool is_last = file->at == file->end;
        const GessoSpan keyword = gesso_scan_word(&line);
        const bool is_end = gesso_span_is(keyword, "end_header");
        const char *fault = is_end ? check_counts(header, file->end - file->at) : NULL;
        if (!is_end && !is_last && !read_statement(header, keyword, line))
            fault = BAD_LINE;
        if (fault)
            file->at = keyword.at;
        if (fault || is_end)
            return fault;
    }
    return GESSO_FAULT_CUT_OFF;
}

void gesso_ply_header_clear(GessoPlyHeader *header)
{
    g_clear_pointer(&header->elements, g_array_unref);
    g_clear_pointer(&header->properties, g_array_unref);
    g_free(header->texture);
}
