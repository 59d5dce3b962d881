/* Packs and loose files, from the disk or through the game's hooks. */
#include "runtime/world/world-private.h"

#include "resources/xml/xml.h"

#include <string.h>

typedef struct {
    const GessoWorldOptions *hooks;
    void *file;
} HostFile;

static bool read_host_file(uint64_t offset, void *buffer, size_t size, void *data)
{
    const HostFile *file = data;
    return size == 0 || file->hooks->read_file(file->file, offset, buffer, size, file->hooks->data);
}

static void close_host_file(void *data)
{
    HostFile *file = data;
    file->hooks->close_file(file->file, file->hooks->data);
    g_free(file);
}

static bool has_file_hooks(const GessoWorld *world)
{
    const GessoWorldOptions *hooks = &world->options;
    return hooks->open_file || hooks->size_file || hooks->read_file || hooks->close_file;
}

static bool fail_on_file(GessoWorld *world, GessoErrorCode code, const char *path, const char *fault)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "%s", fault);
    return gesso_world_fail_with(world, code, problems);
}

static bool open_host_file(GessoWorld *world, const char *path, GessoByteSource *source)
{
    const GessoWorldOptions *hooks = &world->options;
    if (!hooks->open_file || !hooks->size_file || !hooks->read_file || !hooks->close_file) {
        gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "a world needs all four hooks for files, or none");
        return false;
    }
    const HostFile file = {hooks, hooks->open_file(path, hooks->data)};
    if (!file.file) {
        fail_on_file(world, GESSO_ERROR_NOT_FOUND, path, "the game has no such file");
        return false;
    }
    *source = (GessoByteSource){hooks->size_file(file.file, hooks->data), read_host_file, close_host_file,
                                g_memdup2(&file, sizeof file)};
    return true;
}

static bool is_newer(const GessoByteSource *source)
{
    uint8_t start[GESSO_PACK_SIGNATURE_SIZE + sizeof(uint32_t)];
    if (source->size < sizeof start || !source->read(0, start, sizeof start, source->data))
        return false;
    GessoReader version = {.data = start + GESSO_PACK_SIGNATURE_SIZE, .left = sizeof(uint32_t)};
    return memcmp(start, GESSO_PACK_SIGNATURE, GESSO_PACK_SIGNATURE_SIZE) == 0 &&
           gesso_read_u32(&version) > GESSO_PACK_VERSION;
}

static GessoErrorCode classify_unread(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS) ? GESSO_ERROR_BAD_FILE : GESSO_ERROR_NOT_FOUND;
}

static GessoPack *open_pack(GessoWorld *world, const char *path)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoByteSource source = {0};
    if (has_file_hooks(world)) {
        if (!open_host_file(world, path, &source))
            return NULL;
    } else if (!gesso_byte_source_open(path, &source, problems)) {
        gesso_world_fail_with(world, classify_unread(path), problems);
        return NULL;
    }
    const GessoErrorCode fault = is_newer(&source) ? GESSO_ERROR_NEWER : GESSO_ERROR_BAD_FILE;
    GessoPack *pack = gesso_pack_open_source(source, path, problems);
    if (!pack)
        gesso_world_fail_with(world, fault, problems);
    else if (has_file_hooks(world) && !world->options.reads_on_any_thread)
        gesso_pack_hold_streamed(pack);
    return pack;
}

bool gesso_world_open_pack(GessoWorld *world, const char *path)
{
    if (!world || !path)
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "no pack is named");
    GESSO_WORLD_CALL(world);
    GessoPack *pack = open_pack(world, path);
    if (!pack)
        return false;
    gesso_library_add_pack(world->library, pack);
    gesso_library_retry(world->library, NULL);
    gesso_world_follow_changes(world, GESSO_CHANGED_BY_GAME);
    return true;
}

static GBytes *read_whole(const GessoByteSource *source, const char *path, GessoDiagnostics *problems)
{
    if (source->size > GESSO_MAX_TEXT_BYTES) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "this file is larger than the limit of %zu MiB",
                                GESSO_MAX_TEXT_BYTES >> 20);
        return NULL;
    }
    g_autofree void *bytes = g_malloc(source->size + 1);
    if (source->read(0, bytes, source->size, source->data))
        return g_bytes_new_take(g_steal_pointer(&bytes), source->size);
    gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "the game could not read this file");
    return NULL;
}

GessoNode *gesso_world_read_loose_tree(GessoWorld *world, const char *path, const char *absolute,
                                       GessoDiagnostics *problems)
{
    if (!has_file_hooks(world)) {
        GessoNode *root = gesso_xml_read(NULL, absolute, (GessoPlace){0}, problems);
        if (!root)
            gesso_world_fail_with(world, classify_unread(absolute), problems);
        return root;
    }
    GessoByteSource source = {0};
    if (!open_host_file(world, path, &source))
        return NULL;
    g_autoptr(GBytes) bytes = read_whole(&source, absolute, problems);
    source.close(source.data);
    GessoTextStyle style;
    g_autofree char *text = bytes ? gesso_xml_decode(bytes, absolute, &style, problems) : NULL;
    GessoNode *root = text ? gesso_xml_parse(text, absolute, problems) : NULL;
    if (!root)
        gesso_world_fail_with(world, GESSO_ERROR_BAD_FILE, problems);
    return root;
}
