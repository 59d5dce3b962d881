#include "resources/import/gltf/accessor.h"

#include <stdlib.h>
#include <string.h>

enum { INT8 = 5120, UINT8, INT16, UINT16, UINT32 = 5125, FLOAT };

static size_t get_type_size(uint32_t type)
{
    static const size_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return type >= INT8 && type <= FLOAT ? sizes[type - INT8] : 0;
}

static bool is_index_type(uint32_t type)
{
    return type == UINT8 || type == UINT16 || type == UINT32;
}

static uint32_t find_width(const char *shape)
{
    static const struct {
        const char *name;
        uint32_t width;
    } shapes[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        if (g_strcmp0(shape, shapes[i].name) == 0)
            return shapes[i].width;
    }
    return 0;
}

static uint32_t load_index(GessoGltfColumn column, size_t place)
{
    uint32_t index = 0;
    const uint8_t *at = column.data + place * column.stride;
    if (column.type == UINT8)
        return at[0];
    if (column.type == UINT16)
        return at[0] | (uint32_t)at[1] << 8;
    memcpy(&index, at, sizeof index);
    return index;
}

static GessoGltfColumn open_column(GessoGltf *gltf, JsonObject *object, uint32_t type, uint64_t count, size_t width)
{
    const size_t size = get_type_size(type) * width;
    const int index = gesso_gltf_get_index(gltf, object, "bufferView", "bufferViews");
    const uint64_t offset = gesso_gltf_get_size(gltf, object, "byteOffset");
    const uint32_t given = gesso_gltf_get_size(gltf, gesso_gltf_get_item(gltf, "bufferViews", index), "byteStride");
    GessoGltfColumn column = {.stride = given > 0 ? given : size, .type = type};
    if (size == 0)
        gesso_gltf_fail(gltf, "its componentType is unknown");
    else if (column.stride < size)
        gesso_gltf_fail(gltf, "its elements are larger than the byteStride of its view");
    GBytes *view = index >= 0 && count > 0 && !gltf->failed ? gesso_gltf_get_view(gltf, index) : NULL;
    if (view && offset + (count - 1) * column.stride + size > g_bytes_get_size(view))
        gesso_gltf_fail(gltf, "its %u elements do not fit the %zu bytes of its view", (unsigned)count,
                        g_bytes_get_size(view));
    else if (view)
        column.data = (const uint8_t *)g_bytes_get_data(view, NULL) + offset;
    return column;
}

static void open_sparse(GessoGltf *gltf, JsonObject *sparse, GessoAccessor *accessor)
{
    JsonObject *places = gesso_gltf_get_object(sparse, "indices");
    const uint32_t count = gesso_gltf_get_size(gltf, sparse, "count");
    if (count == 0)
        return;
    accessor->sparse_count = count;
    accessor->sparse_places = open_column(gltf, places, gesso_gltf_get_size(gltf, places, "componentType"), count, 1);
    accessor->sparse_values =
        open_column(gltf, gesso_gltf_get_object(sparse, "values"), accessor->values.type, count, accessor->width);
    if (!accessor->sparse_places.data || !accessor->sparse_values.data || !is_index_type(accessor->sparse_places.type))
        gesso_gltf_fail(gltf, "its sparse part lacks indices or values");
    if (!accessor->sparse_places.data || !gesso_gltf_spend(gltf, count * sizeof(uint32_t)))
        return;
    for (uint32_t i = 0; i < count; i++) {
        if (load_index(accessor->sparse_places, i) >= accessor->count)
            gesso_gltf_fail(gltf, "a sparse index is out of range");
    }
}

GessoAccessor gesso_accessor_open(GessoGltf *gltf, JsonObject *object, const char *key, uint32_t narrowest,
                                  uint32_t widest)
{
    const int index = gesso_gltf_get_index(gltf, object, key, "accessors");
    if (index < 0 || gltf->failed)
        return (GessoAccessor){0};
    const GessoGltf asker = *gltf;
    JsonObject *source = gesso_gltf_visit(gltf, "accessors", index);
    GessoAccessor accessor = {.count = gesso_gltf_get_size(gltf, source, "count"),
                              .width = find_width(gesso_gltf_get_text(source, "type")),
                              .is_normalised = gesso_gltf_get_flag(source, "normalized")};
    if (accessor.width < narrowest || accessor.width > widest)
        gesso_gltf_fail(gltf, "its type does not suit \"%s\"", key);
    const uint32_t type = gesso_gltf_get_size(gltf, source, "componentType");
    accessor.values = open_column(gltf, source, type, accessor.count, accessor.width);
    open_sparse(gltf, gesso_gltf_get_object(source, "sparse"), &accessor);
    gesso_gltf_visit(gltf, asker.subject, asker.subject_index);
    return gltf->failed ? (GessoAccessor){0} : accessor;
}

static float load_integer(const uint8_t *at, uint32_t type, bool is_normalised)
{
    const GessoGltfColumn unsigned_form = {at, 0, type == INT8 || type == INT16 ? type + 1 : type};
    const uint32_t bits = load_index(unsigned_form, 0);
    switch (type) {
    case INT8:
        return is_normalised ? MAX((float)(int8_t)bits / G_MAXINT8, -1) : (float)(int8_t)bits;
    case INT16:
        return is_normalised ? MAX((float)(int16_t)bits / G_MAXINT16, -1) : (float)(int16_t)bits;
    case UINT8:
        return (float)bits / (is_normalised ? G_MAXUINT8 : 1);
    default:
        return (float)bits / (is_normalised ? G_MAXUINT16 : 1);
    }
}

static void load_element(const GessoAccessor *accessor, GessoGltfColumn column, size_t place, float *out)
{
    const uint8_t *at = column.data + place * column.stride;
    for (size_t i = 0; i < accessor->width; i++) {
        if (column.type == FLOAT)
            memcpy(&out[i], at + i * sizeof(float), sizeof(float));
        else
            out[i] = load_integer(at + i * get_type_size(column.type), column.type, accessor->is_normalised);
    }
}

static int compare_places(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* At least picks.count if `place` is not among them. */
static size_t find_pick(GessoPicks picks, uint32_t place)
{
    if (!picks.places)
        return place;
    const uint32_t *found = bsearch(&place, picks.places, picks.count, sizeof place, compare_places);
    return found ? (size_t)(found - picks.places) : picks.count;
}

void gesso_accessor_read(const GessoAccessor *accessor, GessoPicks picks, float *out, size_t width)
{
    const GessoGltfColumn values = accessor->values;
    if (values.data && values.type == FLOAT && !picks.places && accessor->width == width &&
        values.stride == sizeof(float) * width) {
        memcpy(out, values.data, values.stride * picks.count);
    } else if (values.data) {
        for (size_t i = 0; i < picks.count; i++)
            load_element(accessor, values, picks.places ? picks.places[i] : i, &out[i * width]);
    }
    for (size_t i = 0; i < accessor->sparse_count; i++) {
        const size_t pick = find_pick(picks, load_index(accessor->sparse_places, i));
        if (pick < picks.count)
            load_element(accessor, accessor->sparse_values, i, &out[pick * width]);
    }
}

float *gesso_accessor_read_all(GessoGltf *gltf, const GessoAccessor *accessor)
{
    const size_t count = (size_t)accessor->count * accessor->width;
    if (count == 0 || !gesso_gltf_spend(gltf, count * sizeof(float)))
        return NULL;
    float *values = g_new0(float, count);
    gesso_accessor_read(accessor, (GessoPicks){.count = accessor->count}, values, accessor->width);
    return values;
}

void gesso_accessor_read_indices(GessoGltf *gltf, const GessoAccessor *accessor, uint32_t *out)
{
    const GessoGltfColumn values = accessor->values;
    if (!is_index_type(values.type)) {
        gesso_gltf_fail(gltf, "its indices are not unsigned whole numbers");
        return;
    }
    if (values.data && values.type == UINT32 && values.stride == sizeof *out) {
        memcpy(out, values.data, sizeof *out * accessor->count);
    } else if (values.data) {
        for (size_t i = 0; i < accessor->count; i++)
            out[i] = load_index(values, i);
    }
    for (size_t i = 0; i < accessor->sparse_count; i++)
        out[load_index(accessor->sparse_places, i)] = load_index(accessor->sparse_values, i);
}
