#include "resources/import/plain/common.h"
#include "resources/import/plain/scanner.h"
#include "resources/import/readers.h"

#include <float.h>

enum { COUNT_OFFSET = 80, HEADER_SIZE = 84, FACET_SIZE = 50, NORMAL_SIZE = 12 };

/* An STL writes a point again for each of its triangles. */
typedef struct {
    GessoIndexList points; /* The bits of three floats each. */
    GessoIndexList indices;
    uint32_t *slots; /* A point plus 1, or 0. */
    int slot_bits;
} Welder;

static inline uint32_t *find_slot(const Welder *welder, const uint32_t point[3])
{
    const uint64_t hash =
        (((uint64_t)point[0] << 32 | point[1]) * 0x9e3779b97f4a7c15u + point[2]) * 0xbf58476d1ce4e5b9u;
    const size_t mask = ((size_t)1 << welder->slot_bits) - 1;
    size_t slot = hash >> (64 - welder->slot_bits);
    while (welder->slots[slot] &&
           memcmp(welder->points.items + 3 * (size_t)(welder->slots[slot] - 1), point, 3 * sizeof *point) != 0)
        slot = (slot + 1) & mask;
    return &welder->slots[slot];
}

static void make_slots(Welder *welder, size_t point_count)
{
    g_free(welder->slots);
    welder->slot_bits = (int)g_bit_storage(MAX(2 * point_count, 8));
    welder->slots = g_new0(uint32_t, (size_t)1 << welder->slot_bits);
    for (size_t i = 0; i < welder->points.count / 3; i++)
        *find_slot(welder, welder->points.items + 3 * i) = (uint32_t)i + 1;
}

/* False if it is not finite. */
static inline bool add_corner(Welder *welder, const uint32_t bits[3])
{
    const uint32_t minus_zero = 0x80000000;
    const uint32_t exponent = 0x7f800000;
    uint32_t point[3];
    for (int axis = 0; axis < 3; axis++) {
        if ((bits[axis] & exponent) == exponent)
            return false;
        point[axis] = bits[axis] == minus_zero ? 0 : bits[axis];
    }
    if (welder->points.count / 2 >= ((size_t)1 << welder->slot_bits) || !welder->slots)
        make_slots(welder, welder->points.count / 3);
    uint32_t *slot = find_slot(welder, point);
    if (!*slot) {
        memcpy(gesso_index_list_add(&welder->points, 3), point, sizeof point);
        *slot = (uint32_t)(welder->points.count / 3);
    }
    *gesso_index_list_add(&welder->indices, 1) = *slot - 1;
    return true;
}

static void clear_welder(Welder *welder)
{
    g_free(welder->points.items);
    g_free(welder->indices.items);
    g_free(welder->slots);
    *welder = (Welder){0};
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Welder, clear_welder)

/* The file's own normals are often zero or stale, so they are left to be made from the corners. */
static void add_solid(GessoModel *model, Welder *welder, const char *name)
{
    if (welder->indices.count == 0)
        return;
    GessoMesh *mesh = gesso_mesh_new(0, (uint32_t)(welder->points.count / 3), 0);
    memcpy(mesh->streams[GESSO_STREAM_POSITION], welder->points.items, sizeof(float) * welder->points.count);
    gesso_mesh_take_indices(mesh, &welder->indices);
    clear_welder(welder);
    gesso_model_add_part(model, gesso_model_add_root(model, name),
                         (GessoChunk){.name = g_strdup(name), .mesh = mesh, .material = -1});
}

/* How long a binary file would be, by its header. */
static guint64 get_stated_size(GessoSpan file)
{
    uint32_t count = G_MAXUINT32;
    if (file.end - file.at >= HEADER_SIZE)
        memcpy(&count, file.at + COUNT_OFFSET, sizeof count);
    return HEADER_SIZE + (guint64)FACET_SIZE * count;
}

static const char *read_binary(GessoModel *model, GessoSpan file, const char *path, GessoDiagnostics *problems)
{
    const guint64 size = get_stated_size(file);
    if (size > (guint64)(file.end - file.at))
        return GESSO_FAULT_CUT_OFF;
    const size_t count = (size - HEADER_SIZE) / FACET_SIZE;
    if (count > GESSO_MAX_MODEL_TRIANGLES)
        return GESSO_FAULT_TOO_LARGE;
    if (file.end - file.at - size >= FACET_SIZE)
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                  "this model is longer than its header says, so some of it may be missing");
    g_auto(Welder) welder = {0};
    make_slots(&welder, count / 2);
    gesso_index_list_grow(&welder.indices, 3 * count);
    for (const char *facet = file.at + HEADER_SIZE; facet < file.at + size; facet += FACET_SIZE) {
        uint32_t corners[3][3];
        memcpy(corners, facet + NORMAL_SIZE, sizeof corners);
        for (int i = 0; i < 3; i++) {
            if (!add_corner(&welder, corners[i]))
                return GESSO_FAULT_POSITION;
        }
    }
    add_solid(model, &welder, "");
    return NULL;
}

static bool read_vertex(Welder *welder, GessoSpan *text)
{
    uint32_t bits[3];
    for (int axis = 0; axis < 3; axis++) {
        double number = 0;
        if (!gesso_scan_number(text, &number) || fabs(number) > FLT_MAX)
            return false;
        memcpy(&bits[axis], &(float){(float)number}, sizeof(float));
    }
    return add_corner(welder, bits);
}

/* Leaves `text` where it finds a fault. */
static const char *read_text(GessoModel *model, GessoSpan *text)
{
    g_auto(Welder) welder = {0};
    g_autofree char *name = NULL;
    size_t corner_count = 0;
    size_t facet_start = 0;
    while (gesso_scan_spaces(text)) {
        const GessoSpan word = gesso_scan_word(text);
        if (gesso_span_is(word, "vertex")) {
            if (!read_vertex(&welder, text))
                return memchr(text->at, '\n', text->end - text->at) ? GESSO_FAULT_POSITION : GESSO_FAULT_CUT_OFF;
            if (++corner_count > GESSO_MAX_MODEL_VERTICES)
                return GESSO_FAULT_TOO_LARGE;
        } else if (gesso_span_is(word, "endfacet")) {
            if (corner_count != facet_start + 3)
                return "this facet does not have three vertices; export it again";
            facet_start = corner_count;
        } else if (gesso_span_is(word, "solid") && !name) {
            name = gesso_scan_name(gesso_scan_line(text));
        } else if (gesso_span_is(word, "endsolid") && corner_count == facet_start) {
            if (model->chunks->len > GESSO_MAX_MODEL_NODES)
                return "this model has too many solids; join them";
            gesso_scan_line(text);
            add_solid(model, &welder, name ? name : "");
            g_clear_pointer(&name, g_free);
        }
    }
    return name || welder.indices.count > 0 ? GESSO_FAULT_CUT_OFF : NULL;
}

/* A binary file may begin with "solid" too, but its count and its facets have zeros among them. */
static GBytes *find_text(GBytes *bytes)
{
    const GessoSpan file = gesso_span_of(bytes);
    if (get_stated_size(file) == (guint64)(file.end - file.at))
        return NULL;
    g_autoptr(GBytes) prepared = gesso_scan_prepare(bytes, NULL, NULL);
    if (!prepared)
        return NULL;
    GessoSpan text = gesso_span_of(prepared);
    if (memchr(text.at, 0, MIN(text.end - text.at, HEADER_SIZE + FACET_SIZE)))
        return NULL;
    return gesso_span_is(gesso_scan_word(&text), "solid") ? g_steal_pointer(&prepared) : NULL;
}

GessoModel *gesso_stl_read(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoModel) model = gesso_model_new();
    g_autoptr(GBytes) text = find_text(bytes);
    GessoSpan rest = gesso_span_of(text ? text : bytes);
    const char *fault = text ? read_text(model, &rest) : read_binary(model, rest, path, problems);
    if (fault && text)
        gesso_diagnostics_error(problems, gesso_span_find_place(gesso_span_of(text), rest.at, path), "%s", fault);
    else if (fault || model->chunks->len == 0)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "%s", fault ? fault : GESSO_FAULT_NO_TRIANGLES);
    else
        return g_steal_pointer(&model);
    return NULL;
}
