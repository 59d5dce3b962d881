#include "resources/import/gltf/file.h"

#include "resources/import/readers.h"

#include <string.h>

#define DRACO "KHR_draco_mesh_compression"

void gesso_gltf_fail(GessoGltf *gltf, const char *format, ...)
{
    if (gltf->failed)
        return;
    gltf->failed = true;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *subject =
        gltf->subject ? g_strdup_printf(" at %s[%d]", gltf->subject, gltf->subject_index) : g_strdup("");
    gesso_diagnostics_error(gltf->problems, GESSO_IN_FILE(gltf->path), "this model is damaged%s: %s; export it again",
                            subject, fault);
}

bool gesso_gltf_check_count(GessoGltf *gltf, uint64_t count, uint64_t limit, const char *what)
{
    gltf->failed = gltf->failed || !gesso_model_check_count(count, limit, what, gltf->path, gltf->problems);
    return !gltf->failed;
}

bool gesso_gltf_spend(GessoGltf *gltf, uint64_t bytes)
{
    const uint64_t mebibyte = 1 << 20;
    const uint64_t allowed = MIN(64 * mebibyte + 64 * gltf->bytes_in, 2048 * mebibyte);
    gltf->bytes_out += MIN(bytes, 2 * allowed);
    return gesso_gltf_check_count(gltf, gltf->bytes_out / mebibyte, allowed / mebibyte,
                                  "MiB in memory, which is the most for a file of its size");
}

int *gesso_gltf_new_indices(int count)
{
    int *indices = g_new(int, count + 1);
    for (int i = 0; i <= count; i++)
        indices[i] = -1;
    return indices;
}

char *gesso_gltf_copy_name(const char *name)
{
    const size_t longest = 1024;
    return name ? g_utf8_make_valid(name, (gssize)strnlen(name, longest)) : NULL;
}

static size_t load_length(GBytes *bytes, size_t offset)
{
    uint32_t length = 0;
    memcpy(&length, (const char *)g_bytes_get_data(bytes, NULL) + offset, sizeof length);
    return GUINT32_FROM_LE(length);
}

static bool has_tag(GBytes *bytes, size_t offset, const char tag[4])
{
    return g_bytes_get_size(bytes) >= offset + 4 &&
           memcmp((const char *)g_bytes_get_data(bytes, NULL) + offset, tag, 4) == 0;
}

/* Gives its JSON. */
static GBytes *open_container(GessoGltf *gltf, GBytes *bytes)
{
    enum { VERSION = 4, LENGTH = 8, FIRST_CHUNK = 12, CHUNK_HEADER = 8, JSON = FIRST_CHUNK + CHUNK_HEADER };
    const size_t size = g_bytes_get_size(bytes);
    if (size < JSON || load_length(bytes, LENGTH) > size || load_length(bytes, FIRST_CHUNK) > size - JSON)
        gesso_gltf_fail(gltf, "it is cut off, or its header gives a false size");
    else if (load_length(bytes, VERSION) != 2)
        gesso_gltf_fail(gltf, "it is a GLB of version %zu, and Gesso reads version 2", load_length(bytes, VERSION));
    else if (!has_tag(bytes, FIRST_CHUNK + 4, "JSON"))
        gesso_gltf_fail(gltf, "it does not begin with JSON");
    if (gltf->failed)
        return NULL;
    size_t length = load_length(bytes, FIRST_CHUNK);
    const size_t next = JSON + length;
    if (has_tag(bytes, next + 4, "BIN")) {
        if (load_length(bytes, next) > size - next - CHUNK_HEADER) {
            gesso_gltf_fail(gltf, "its binary part is cut off, or gives a false size");
            return NULL;
        }
        gltf->binary = g_bytes_new_from_bytes(bytes, next + CHUNK_HEADER, load_length(bytes, next));
    }
    const char *text = (const char *)g_bytes_get_data(bytes, NULL) + JSON;
    while (length > 0 && text[length - 1] == '\0') /* Padding should be spaces. */
        length--;
    return g_bytes_new_from_bytes(bytes, JSON, length);
}

static bool is_known_extension(const char *name)
{
    static const char *const known[] = {
        DRACO,
        "EXT_mesh_gpu_instancing",
        "EXT_meshopt_compression",
        "KHR_materials_clearcoat",
        "KHR_materials_emissive_strength",
        "KHR_materials_ior",
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_sheen",
        "KHR_materials_transmission",
        "KHR_materials_unlit",
        "KHR_materials_volume",
        "KHR_mesh_quantization",
        "KHR_texture_transform",
        "KHR_xmp",
        "KHR_xmp_json_ld",
        "MSFT_texture_dds",
        NULL,
    };
    return !name || g_strv_contains(known, name);
}

/* NULL if all are known. */
static char *list_unknown_extensions(JsonArray *names)
{
    const size_t longest = 400;
    GString *list = g_string_new(NULL);
    for (int i = 0; i < gesso_gltf_count(names) && list->len < longest; i++) {
        g_autofree char *name = gesso_gltf_copy_name(gesso_gltf_get_text_at(names, i));
        if (!is_known_extension(name))
            g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", name);
    }
    return g_string_free(list, list->len == 0);
}

static bool check_abilities(GessoGltf *gltf)
{
    const char *version = gesso_gltf_get_text(gesso_gltf_get_object(gltf->root, "asset"), "version");
    g_autofree char *required = list_unknown_extensions(gesso_gltf_get_array(gltf->root, "extensionsRequired"));
    g_autofree char *used = list_unknown_extensions(gesso_gltf_get_array(gltf->root, "extensionsUsed"));
    g_autofree char *shown = gesso_gltf_copy_name(version);
    const GessoPlace place = GESSO_IN_FILE(gltf->path);
    const bool is_version_2 = version && version[0] == '2' && !g_ascii_isdigit(version[1]);
    if (!version)
        gesso_diagnostics_error(gltf->problems, place, "this JSON is not a glTF model: it has no asset version");
    else if (!is_version_2)
        gesso_diagnostics_error(gltf->problems, place, "this is glTF %s, and Gesso reads glTF 2; export it so", shown);
    else if (required)
        gesso_diagnostics_error(gltf->problems, place, "this model requires %s, which Gesso lacks; export it without",
                                required);
    else if (used)
        gesso_diagnostics_warning(gltf->problems, place, "this model uses %s, which Gesso leaves out", used);
    return is_version_2 && !required;
}

static bool requires_draco(const GessoGltf *gltf)
{
    JsonArray *names = gesso_gltf_get_array(gltf->root, "extensionsRequired");
    for (int i = 0; i < gesso_gltf_count(names); i++) {
        if (g_strcmp0(gesso_gltf_get_text_at(names, i), DRACO) == 0)
            return true;
    }
    return false;
}

static GessoModel *read_content(GessoGltf *gltf)
{
    g_autoptr(GessoModel) model = gltf->model = gesso_model_new();
    g_autoptr(GHashTable) buffers = gltf->buffers = g_hash_table_new_full(NULL, NULL, NULL, (GFreeFunc)g_bytes_unref);
    g_autoptr(GHashTable) views = gltf->views = g_hash_table_new_full(NULL, NULL, NULL, (GFreeFunc)g_bytes_unref);
    g_autoptr(GHashTable) files = gltf->files = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree int *nodes = gltf->nodes = gesso_gltf_new_indices(gesso_gltf_count_items(gltf, "nodes"));
    g_autofree int *materials = gltf->materials = gesso_gltf_new_indices(gesso_gltf_count_items(gltf, "materials"));
    g_autofree int *images = gltf->images = gesso_gltf_new_indices(gesso_gltf_count_items(gltf, "images"));
    gesso_gltf_read_scene(gltf);
    gesso_gltf_read_clips(gltf);
    return gltf->failed ? NULL : g_steal_pointer(&model);
}

GessoModel *gesso_gltf_read(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    GessoGltf gltf = {.path = path, .problems = problems, .bytes_in = g_bytes_get_size(bytes)};
    g_autoptr(GBytes) text = has_tag(bytes, 0, "glTF") ? open_container(&gltf, bytes) : g_bytes_ref(bytes);
    g_autoptr(GBytes) binary = gltf.binary;
    g_autoptr(JsonObject) root = gltf.root = text ? gesso_gltf_parse(&gltf, text) : NULL;
    if (!root || !check_abilities(&gltf))
        return NULL;
    return requires_draco(&gltf) ? gesso_assimp_read(bytes, path, problems) : read_content(&gltf);
}
