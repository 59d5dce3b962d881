/* Writes the bust as a GLB, 2 m tall like the other shapes, with meshoptimizer's compression. */
#include "data/models/bust/bust.h"

#include <meshoptimizer.h>
#include <stdint.h>

enum { TRIANGLES = 32000 };

#define SCALE (2 / (FIGURE_TOP - FIGURE_BOTTOM)) /* Metres of the model for a centimetre of the figure. */

/* The second UV set holds these as skin.fx reads them: from 0 to 1, in millimetres of a life-size head. */
#define TIGHTEST_RADIUS 2.0f
#define GREATEST_THICKNESS 30.0f

typedef struct {
    int16_t place[4], normal[4];
    float uv[2];
    uint8_t baked[4], colour[4];
} Packed;

static uint8_t to_byte(float value)
{
    return (uint8_t)lrintf(255 * glm_clamp_zo(value));
}

static Packed pack(const Vertex *vertex)
{
    const vec3s middle = gesso_vec3(0, (FIGURE_TOP + FIGURE_BOTTOM) / 2, 0);
    const vec3s place = glms_vec3_scale(glms_vec3_sub(vertex->place, middle), SCALE);
    Packed packed = {.uv = {roundf(vertex->uv.x * 8192) / 8192, roundf(vertex->uv.y * 8192) / 8192},
                     .baked = {to_byte(vertex->curvature / 10 * TIGHTEST_RADIUS),
                               to_byte(vertex->thickness * 10 / GREATEST_THICKNESS)},
                     .colour[3] = to_byte(vertex->openness)};
    for (int axis = 0; axis < 3; axis++) {
        packed.place[axis] = (int16_t)lrintf(glm_clamp(place.raw[axis], -1, 1) * INT16_MAX);
        packed.normal[axis] = (int16_t)lrintf(vertex->normal.raw[axis] * INT16_MAX);
        packed.colour[axis] = to_byte(vertex->tint.raw[axis]);
    }
    return packed;
}

static void pad(GByteArray *bytes, guint8 filler)
{
    while (bytes->len % 4)
        g_byte_array_append(bytes, &filler, 1);
}

static void append_view(GString *json, size_t offset, size_t size, size_t count, bool of_vertices)
{
    const size_t stride = of_vertices ? sizeof(Packed) : sizeof(uint16_t);
    g_string_append_printf(json,
                           "'byteLength':%zu,'buffer':1,'extensions':{'EXT_meshopt_compression':{'buffer':0,"
                           "'byteOffset':%zu,'byteLength':%zu,'byteStride':%zu,'count':%zu,'mode':'%s'}}}",
                           count * stride, offset, size, stride, count, of_vertices ? "ATTRIBUTES" : "TRIANGLES");
}

static void append_accessors(GString *json, const Packed *vertices, size_t count, size_t index_count)
{
    int least[3] = {0};
    int most[3] = {0};
    for (size_t i = 0; i < 3 * count; i++) {
        least[i % 3] = MIN(least[i % 3], vertices[i / 3].place[i % 3]);
        most[i % 3] = MAX(most[i % 3], vertices[i / 3].place[i % 3]);
    }
    g_autofree char *place = g_strdup_printf("'VEC3','componentType':5122,'normalized':true,"
                                             "'min':[%d,%d,%d],'max':[%d,%d,%d]",
                                             least[0], least[1], least[2], most[0], most[1], most[2]);
    const char *const types[] = {place, "'VEC3','componentType':5122,'normalized':true", "'VEC2','componentType':5126",
                                 "'VEC2','componentType':5121,'normalized':true",
                                 "'VEC4','componentType':5121,'normalized':true"};
    const size_t offsets[] = {offsetof(Packed, place), offsetof(Packed, normal), offsetof(Packed, uv),
                              offsetof(Packed, baked), offsetof(Packed, colour)};
    g_string_append(json, "'accessors':[");
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        g_string_append_printf(json, "{'bufferView':0,'byteOffset':%zu,'count':%zu,'type':%s},", offsets[i], count,
                               types[i]);
    g_string_append_printf(json, "{'bufferView':1,'count':%zu,'type':'SCALAR','componentType':5123}],", index_count);
}

static const char opening[] = "{'asset':{'version':'2.0','generator':'Gesso'},"
                              "'extensionsUsed':['KHR_mesh_quantization','EXT_meshopt_compression'],"
                              "'extensionsRequired':['KHR_mesh_quantization','EXT_meshopt_compression'],"
                              "'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'name':'Bust','mesh':0}],"
                              "'materials':[{'name':'Skin','pbrMetallicRoughness':"
                              "{'baseColorFactor':[0.55,0.32,0.22,1],'metallicFactor':0,'roughnessFactor':0.55}}],"
                              "'meshes':[{'name':'Bust','primitives':[{'material':0,'indices':5,"
                              "'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'TEXCOORD_1':3,'COLOR_0':4}}]}],";

/* Fills the two chunks of the file. */
static void encode(const Bust *bust, GString *json, GByteArray *data)
{
    const size_t count = bust->vertices->len;
    const size_t index_count = bust->indices->len;
    g_autofree Packed *vertices = g_new(Packed, count);
    for (size_t i = 0; i < count; i++)
        vertices[i] = pack(&g_array_index(bust->vertices, Vertex, i));
    const size_t room =
        meshopt_encodeVertexBufferBound(count, sizeof(Packed)) + meshopt_encodeIndexBufferBound(index_count, count);
    g_autofree guint8 *scratch = g_malloc(room);
    const size_t vertex_bytes = meshopt_encodeVertexBuffer(scratch, room, vertices, count, sizeof(Packed));
    pad(g_byte_array_append(data, scratch, vertex_bytes), 0);
    const size_t index_start = data->len;
    meshopt_encodeIndexVersion(1);
    const size_t index_bytes =
        meshopt_encodeIndexBuffer(scratch, room, &g_array_index(bust->indices, unsigned, 0), index_count);
    pad(g_byte_array_append(data, scratch, index_bytes), 0);

    g_string_append(json, opening);
    append_accessors(json, vertices, count, index_count);
    g_string_append_printf(json, "'bufferViews':[{'byteStride':%zu,", sizeof(Packed));
    append_view(json, 0, vertex_bytes, count, true);
    g_string_append_printf(json, ",{'byteOffset':%zu,", count * sizeof(Packed));
    append_view(json, index_start, index_bytes, index_count, false);
    g_string_append_printf(json,
                           "],'buffers':[{'byteLength':%u},"
                           "{'byteLength':%zu,'extensions':{'EXT_meshopt_compression':{'fallback':true}}}]}",
                           data->len, count * sizeof(Packed) + index_count * sizeof(uint16_t));
    g_strdelimit(json->str, "'", '"');
    while (json->len % 4)
        g_string_append_c(json, ' ');
}

static bool write_glb(const Bust *bust, const char *path, GError **error)
{
    g_autoptr(GString) json = g_string_new(NULL);
    g_autoptr(GByteArray) data = g_byte_array_new();
    encode(bust, json, data);
    const uint32_t start[] = {GUINT32_TO_LE(0x46546c67), GUINT32_TO_LE(2), GUINT32_TO_LE(28 + json->len + data->len),
                              GUINT32_TO_LE(json->len), GUINT32_TO_LE(0x4e4f534a)}; /* "glTF" and "JSON" */
    const uint32_t between[] = {GUINT32_TO_LE(data->len), GUINT32_TO_LE(0x4e4942)}; /* "BIN" */
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, (const guint8 *)start, sizeof start);
    g_byte_array_append(file, (const guint8 *)json->str, json->len);
    g_byte_array_append(file, (const guint8 *)between, sizeof between);
    g_byte_array_append(file, data->data, data->len);
    return g_file_set_contents(path, (const char *)file->data, file->len, error);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        g_printerr("usage: make-bust OUT.glb\n");
        return 2;
    }
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(unsigned));
    Bust bust = {vertices, indices};
    bust_mesh(&bust, TRIANGLES);
    bust_bake(&bust);
    g_autoptr(GError) error = NULL;
    if (write_glb(&bust, argv[1], &error))
        return 0;
    g_printerr("%s\n", error->message);
    return 1;
}
