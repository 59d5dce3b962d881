#include "resources/import/chunk-vertices.h"
#include "resources/import/plain/common.h"
#include "resources/import/plain/ply-header.h"
#include "resources/import/plain/polygon.h"
#include "resources/import/readers.h"

#include <float.h>

#define STRIP_END UINT32_MAX

/* What a face gives to each of its corners. */
typedef struct {
    float uv[2], colour[4];
} Corner;

typedef struct {
    const GessoPlyHeader *header;
    GessoSpan body;
    GessoSpan row; /* The rest of the line, in a text file. */
    const char *fault;
    float values[GESSO_PLY_UNUSED + 1]; /* Of the row in hand, by role; as are the next two. */
    GessoIndexList outline;
    GArray *uvs;
    GessoMesh *mesh;
    GessoIndexList indices;
    GessoVertexFormat corner_format; /* The streams that faces give. */
    GArray *corners;                 /* Corner: one for each index, if there are such streams. */
    GessoPolygonCutter cutter;
} Reader;

static double fail(Reader *reader, const char *fault)
{
    reader->fault = reader->fault ? reader->fault : fault;
    return 0;
}

/* Such a word as "nan" is no fault in a property that is not needed. */
static double read_word(Reader *reader)
{
    double number = NAN;
    if (gesso_scan_number(&reader->row, &number))
        return number;
    const GessoSpan word = gesso_scan_word(&reader->row);
    if (word.at < word.end)
        return NAN;
    return fail(reader, reader->body.at == reader->body.end
                            ? GESSO_FAULT_CUT_OFF
                            : "this line has fewer numbers than the header says; export it again");
}

static inline double read_value(Reader *reader, GessoPlyType type)
{
    if (reader->header->is_text)
        return read_word(reader);
    const size_t size = gesso_ply_type_get_size(type);
    const size_t left = reader->body.end - reader->body.at;
    if (left < size)
        return fail(reader, GESSO_FAULT_CUT_OFF);
    union {
        uint64_t bits;
        float single;
        double twice;
    } value = {0};
    if (left >= sizeof value)
        memcpy(&value, reader->body.at, sizeof value);
    else
        memcpy(&value, reader->body.at, size);
    reader->body.at += size;
    if (reader->header->is_big_endian)
        value.bits = GUINT64_SWAP_LE_BE(value.bits) >> (64 - 8 * size);
    if (type >= GESSO_PLY_FLOAT)
        return type == GESSO_PLY_FLOAT ? value.single : value.twice;
    const uint64_t top = value.bits << (64 - 8 * size);
    const bool is_signed = type % 2 == 0;
    return (double)(is_signed ? (int64_t)top >> (64 - 8 * size) : (int64_t)(top >> (64 - 8 * size)));
}

static float to_float(double value)
{
    return fabs(value) <= FLT_MAX ? (float)value : NAN;
}

static void read_list(Reader *reader, const GessoPlyProperty *property, GessoPlyElementKind kind)
{
    const double count = read_value(reader, property->count_type);
    const GessoSpan *rest = reader->header->is_text ? &reader->row : &reader->body;
    if (!(count >= 0 && count <= (double)(rest->end - rest->at)))
        fail(reader, GESSO_FAULT_CUT_OFF);
    else if (count > GESSO_MAX_MODEL_VERTICES)
        fail(reader, GESSO_FAULT_TOO_LARGE);
    const bool is_outline =
        property->role == GESSO_PLY_CORNERS && (kind == GESSO_PLY_FACES || kind == GESSO_PLY_STRIPS);
    for (size_t i = 0; !reader->fault && i < (size_t)count; i++) {
        const double value = read_value(reader, property->type);
        if (is_outline && value >= 0 && value < reader->mesh->vertex_count)
            *gesso_index_list_add(&reader->outline, 1) = (uint32_t)value;
        else if (is_outline && value == -1 && kind == GESSO_PLY_STRIPS)
            *gesso_index_list_add(&reader->outline, 1) = STRIP_END;
        else if (is_outline)
            fail(reader, GESSO_FAULT_NO_VERTEX);
        else if (property->role == GESSO_PLY_CORNER_UVS)
            g_array_append_vals(reader->uvs, &(float){to_float(value)}, 1);
    }
}

static void read_row(Reader *reader, const GessoPlyElement *element)
{
    if (reader->header->is_text) {
        gesso_scan_spaces(&reader->body);
        reader->row = gesso_scan_line(&reader->body);
    }
    reader->outline.count = 0;
    if (reader->uvs->len > 0)
        g_array_set_size(reader->uvs, 0);
    const GessoPlyProperty *first =
        &g_array_index(reader->header->properties, GessoPlyProperty, element->first_property);
    for (const GessoPlyProperty *property = first; property < first + element->property_count; property++) {
        if (property->count_type == GESSO_PLY_NO_TYPE)
            reader->values[property->role] = to_float(read_value(reader, property->type) * property->scale);
        else
            read_list(reader, property, element->kind);
    }
}

static void store_uv(float *out, const float *uv)
{
    out[0] = isnan(uv[0]) ? 0 : uv[0];
    out[1] = isnan(uv[1]) ? 0 : 1 - uv[1];
}

static void add_vertex(Reader *reader, size_t index)
{
    const float *values = reader->values;
    float **streams = reader->mesh->streams;
    if (isnan(values[GESSO_PLY_X]) || isnan(values[GESSO_PLY_X + 1]) || isnan(values[GESSO_PLY_X + 2]))
        fail(reader, GESSO_FAULT_POSITION);
    memcpy(streams[GESSO_STREAM_POSITION] + 3 * index, values + GESSO_PLY_X, 3 * sizeof(float));
    if (streams[GESSO_STREAM_NORMAL] &&
        !isnan(values[GESSO_PLY_NX] + values[GESSO_PLY_NX + 1] + values[GESSO_PLY_NX + 2]))
        memcpy(streams[GESSO_STREAM_NORMAL] + 3 * index, values + GESSO_PLY_NX, 3 * sizeof(float));
    if (streams[GESSO_STREAM_UV])
        store_uv(streams[GESSO_STREAM_UV] + 2 * index, values + GESSO_PLY_U);
    if (streams[GESSO_STREAM_COLOUR])
        memcpy(streams[GESSO_STREAM_COLOUR] + 4 * index, values + GESSO_PLY_RED, 4 * sizeof(float));
}

/* `places` are in the outline. */
static inline void add_triangle(Reader *reader, const uint32_t places[3])
{
    if (reader->indices.count == GESSO_MAX_MODEL_VERTICES)
        fail(reader, GESSO_FAULT_TOO_LARGE);
    if (reader->fault)
        return;
    uint32_t *indices = gesso_index_list_add(&reader->indices, 3);
    for (int i = 0; i < 3; i++)
        indices[i] = reader->outline.items[places[i]];
    for (int i = 0; i < 3 && reader->corner_format; i++) {
        Corner corner = {0};
        if (2 * places[i] + 1 < reader->uvs->len)
            store_uv(corner.uv, &g_array_index(reader->uvs, float, 2 * places[i]));
        memcpy(corner.colour, reader->values + GESSO_PLY_RED, sizeof corner.colour);
        g_array_append_val(reader->corners, corner);
    }
}

static void add_face(Reader *reader)
{
    const uint32_t count = (uint32_t)reader->outline.count;
    if (count < 3)
        return;
    const uint32_t *places =
        gesso_polygon_cut(&reader->cutter, reader->mesh->streams[GESSO_STREAM_POSITION], reader->outline.items, count);
    for (size_t i = 0; i < count - 2; i++)
        add_triangle(reader, places + 3 * i);
}

static void add_strips(Reader *reader)
{
    for (uint32_t i = 0, length = 0; i < reader->outline.count; i++) {
        length = reader->outline.items[i] == STRIP_END ? 0 : length + 1;
        if (length >= 3)
            add_triangle(reader, (uint32_t[]){i - 1 - length % 2, i - 2 + length % 2, i});
    }
}

static void read_element(Reader *reader, const GessoPlyElement *element)
{
    for (int role = GESSO_PLY_RED; role <= GESSO_PLY_ALPHA; role++)
        reader->values[role] = 1;
    for (size_t i = 0; i < element->count && element->property_count > 0 && !reader->fault; i++) {
        read_row(reader, element);
        if (reader->fault)
            return;
        if (element->kind == GESSO_PLY_VERTICES)
            add_vertex(reader, i);
        else if (element->kind == GESSO_PLY_FACES)
            add_face(reader);
        else if (element->kind == GESSO_PLY_STRIPS)
            add_strips(reader);
    }
}

static bool has_roles(const GessoPlyElement *element, GessoPlyRole first, int count)
{
    const unsigned roles = ((1u << count) - 1) << first;
    return (element->roles & roles) == roles;
}

static void read_body(Reader *reader)
{
    const GessoPlyHeader *header = reader->header;
    const GessoVertexFormat format = (has_roles(&header->vertices, GESSO_PLY_NX, 3) ? GESSO_HAS_NORMAL : 0) |
                                     (has_roles(&header->vertices, GESSO_PLY_U, 2) ? GESSO_HAS_UV : 0) |
                                     (has_roles(&header->vertices, GESSO_PLY_RED, 3) ? GESSO_HAS_COLOUR : 0);
    reader->mesh = gesso_mesh_new(format, (uint32_t)header->vertices.count, 0);
    for (guint i = 0; i < header->elements->len; i++) {
        const GessoPlyElement *element = &g_array_index(header->elements, GessoPlyElement, i);
        if (element->kind == GESSO_PLY_FACES)
            reader->corner_format |= (has_roles(element, GESSO_PLY_CORNER_UVS, 1) ? GESSO_HAS_UV : 0) |
                                     (has_roles(element, GESSO_PLY_RED, 3) ? GESSO_HAS_COLOUR & ~format : 0);
    }
    for (guint i = 0; i < header->elements->len; i++)
        read_element(reader, &g_array_index(header->elements, GessoPlyElement, i));
    gesso_mesh_take_indices(reader->mesh, &reader->indices);
}

static void use_corners(const Reader *reader, GessoChunk *chunk)
{
    g_autoptr(GessoMesh) old = gesso_mesh_ref(chunk->mesh);
    uint32_t *indices = g_new(uint32_t, old->index_count);
    for (uint32_t i = 0; i < old->index_count; i++)
        indices[i] = i;
    gesso_chunk_pick_vertices(chunk, old->format | reader->corner_format, old->indices, old->index_count, indices);
    for (size_t i = 0; i < old->index_count; i++) {
        const Corner *corner = &g_array_index(reader->corners, Corner, i);
        if (reader->corner_format & GESSO_HAS_UV)
            memcpy(chunk->mesh->streams[GESSO_STREAM_UV] + 2 * i, corner->uv, sizeof corner->uv);
        if (reader->corner_format & GESSO_HAS_COLOUR)
            memcpy(chunk->mesh->streams[GESSO_STREAM_COLOUR] + 4 * i, corner->colour, sizeof corner->colour);
    }
    gesso_chunk_weld(chunk);
}

static GessoModel *make_model(Reader *reader)
{
    GessoModel *model = gesso_model_new();
    const GessoChunk fresh = {.name = g_strdup(""), .mesh = g_steal_pointer(&reader->mesh), .material = -1};
    GessoChunk *chunk = gesso_model_add_part(model, gesso_model_add_root(model, ""), fresh);
    if (reader->corner_format)
        use_corners(reader, chunk);
    gesso_mesh_tidy_colours(chunk->mesh);
    const char *texture = reader->header->texture;
    if (texture && *texture && (chunk->mesh->format & GESSO_HAS_UV)) {
        GessoModelMaterial material = gesso_model_material_get_plain();
        material.name = g_strdup(texture);
        material.maps[GESSO_MAP_COLOUR].image = gesso_model_add_image(model, texture);
        g_array_append_val(model->materials, material);
        chunk->material = 0;
    }
    return model;
}

static GessoModel *read_model(Reader *reader, GessoSpan file, const char *path, GessoDiagnostics *problems)
{
    read_body(reader);
    const bool is_text = reader->header->is_text;
    if (reader->fault) {
        const GessoPlace place = is_text ? gesso_span_find_place(file, reader->row.at, path) : GESSO_IN_FILE(path);
        gesso_diagnostics_error(problems, place, "%s", reader->fault);
        return NULL;
    }
    if (reader->mesh->index_count == 0) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), GESSO_FAULT_NO_TRIANGLES);
        return NULL;
    }
    if (gesso_scan_spaces(&reader->body))
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                  "this model is longer than its header says, so some of it may be missing");
    return make_model(reader);
}

GessoModel *gesso_ply_read(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) prepared = gesso_scan_prepare(bytes, path, problems);
    if (!prepared)
        return NULL;
    const GessoSpan file = gesso_span_of(prepared);
    g_auto(GessoPlyHeader) header = {0};
    Reader reader = {.header = &header, .body = file};
    const char *fault = gesso_ply_header_read(&header, &reader.body);
    if (fault) {
        gesso_diagnostics_error(problems, gesso_span_find_place(file, reader.body.at, path), "%s", fault);
        return NULL;
    }
    reader.uvs = g_array_new(FALSE, FALSE, sizeof(float));
    reader.corners = g_array_new(FALSE, FALSE, sizeof(Corner));
    GessoModel *model = read_model(&reader, file, path, problems);
    gesso_polygon_cutter_finish(&reader.cutter, path, problems);
    gesso_mesh_unref(reader.mesh);
    g_free(reader.outline.items);
    g_array_unref(reader.uvs);
    g_array_unref(reader.corners);
    return model;
}
