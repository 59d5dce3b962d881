#include "runtime/navigation/file.h"

#include "resources/core/files.h"
#include "runtime/navigation/mesh-private.h"

#include <string.h>

enum { SET_MAGIC = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T', SET_VERSION = 1, MOST_LAYERS = 32 };

typedef struct {
    int32_t magic, version, tiles;
    GessoTileLayout layout;
} SetHeader;

/* Each tile follows its reference and its size. With 64-bit references, that record and each link are padded. */
typedef struct {
    size_t reference, record, link;
} Widths;

static const Widths narrow = {4, 8, sizeof(GessoTileLink)}, wide = {8, 16, 16};

GBytes *gesso_nav_mesh_encode(const GessoNavMesh *mesh)
{
    GByteArray *out = g_byte_array_new();
    const SetHeader header = {SET_MAGIC, SET_VERSION, (int32_t)mesh->facts.tiles, mesh->layout};
    g_byte_array_append(out, (const guint8 *)&header, sizeof header);
    for (uint32_t i = 0; i < mesh->facts.tiles; i++) {
        GBytes *bytes = mesh->tiles[i].bytes;
        const uint32_t record[] = {mesh->tiles[i].reference, (uint32_t)g_bytes_get_size(bytes)};
        g_byte_array_append(out, (const guint8 *)record, sizeof record);
        g_byte_array_append(out, g_bytes_get_data(bytes, NULL), record[1]);
    }
    return g_byte_array_free_to_bytes(out);
}

static uint32_t read_word(const char *data)
{
    uint32_t word = 0;
    memcpy(&word, data, sizeof word);
    return word;
}

static bool is_sound_layout(const GessoTileLayout *layout)
{
    return isfinite(layout->origin[0] + layout->origin[1] + layout->origin[2]) && layout->tile_width >= 0.01F &&
           layout->tile_depth >= 0.01F && isfinite(layout->tile_width + layout->tile_depth);
}

static char *read_header(const char *data, size_t size, SetHeader *header)
{
    if (size == 0)
        return g_strdup("the file is empty");
    if (size < 4 || read_word(data) != SET_MAGIC)
        return g_strdup("this is no nav-mesh: it does not begin as a Detour tile set (MSET) does");
    if (size < sizeof *header)
        return g_strdup("the nav-mesh is cut off in its header");
    memcpy(header, data, sizeof *header);
    if (header->version != SET_VERSION)
        return g_strdup_printf("the nav-mesh is a tile set of version %d, and this Gesso reads version %d",
                               header->version, SET_VERSION);
    if (header->tiles < 0 || header->tiles > header->layout.most_tiles || !is_sound_layout(&header->layout))
        return g_strdup("the nav-mesh is damaged: its header makes no sense");
    return NULL;
}

/* Detour finds neighbours by a tile's place, and spots are sought by it. */
static bool is_in_its_place(const GessoTileHeader *tile, const GessoTileLayout *layout)
{
    return fabs((tile->min[0] - (double)layout->origin[0]) / layout->tile_width - tile->x) < 0.5 &&
           fabs((tile->min[2] - (double)layout->origin[2]) / layout->tile_depth - tile->z) < 0.5 &&
           tile->layer < MOST_LAYERS;
}

static char *read_tile(const char *data, size_t size, const Widths *widths, const SetHeader *set, GPtrArray *tiles)
{
    GessoTileParts tile = {0};
    const char *fault = NULL;
    const bool is_whole = gesso_tile_open(data, size, widths->link, &tile);
    const GessoTileHeader *header = &tile.header;
    if (header->magic != GESSO_TILE_MAGIC)
        fault = "it is no Detour tile";
    else if (header->version != GESSO_TILE_VERSION)
        return g_strdup_printf("the nav-mesh has Detour tiles of version %d, and this Gesso reads version %d",
                               header->version, GESSO_TILE_VERSION);
    else if ((header->user & ~0xffU) == GESSO_TILE_MAKER && (header->user & 0xff) > GESSO_TILE_MAKER_VERSION)
        return g_strdup_printf("the nav-mesh is of version %u, from a newer Gesso; this one reads version %d",
                               header->user & 0xff, GESSO_TILE_MAKER_VERSION);
    else if (!is_whole)
        fault = "its length is not that of its parts";
    else if (!is_in_its_place(header, &set->layout))
        fault = "it does not lie where it says";
    else
        fault = gesso_tile_find_fault(&tile);
    if (fault)
        return g_strdup_printf("the nav-mesh is damaged in tile %u of %d: %s", tiles->len + 1, set->tiles, fault);
    g_ptr_array_add(tiles, gesso_tile_pack(&tile));
    return NULL;
}

static char *read_tiles(const char *data, size_t size, const SetHeader *set, GPtrArray *tiles)
{
    size_t at = sizeof *set;
    const bool is_wide = size - at >= wide.record + 4 && read_word(data + at + narrow.record) != GESSO_TILE_MAGIC &&
                         read_word(data + at + wide.record) == GESSO_TILE_MAGIC;
    const Widths *widths = is_wide ? &wide : &narrow;
    for (int32_t i = 0; i < set->tiles; i++) {
        if (size - at < widths->record || read_word(data + at + widths->reference) > size - at - widths->record)
            return g_strdup_printf("the nav-mesh is cut off in tile %d of %d", i + 1, set->tiles);
        const size_t length = read_word(data + at + widths->reference);
        char *fault = read_tile(data + at + widths->record, length, widths, set, tiles);
        if (fault)
            return fault;
        at += widths->record + length;
    }
    /* Others may keep data of their own there, but one more tile means that the count is wrong. */
    if (size - at >= widths->record + 4 && read_word(data + at + widths->record) == GESSO_TILE_MAGIC)
        return g_strdup_printf("the nav-mesh is damaged: it holds more tiles than the %d of its header", set->tiles);
    return NULL;
}

GessoNavMesh *gesso_nav_mesh_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autoptr(GPtrArray) tiles = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    SetHeader header = {0};
    g_autofree char *fault = read_header(data, size, &header);
    if (!fault)
        fault = read_tiles(data, size, &header, tiles);
    if (fault) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "%s", fault);
        return NULL;
    }
    const char *refusal = NULL;
    GessoNavMesh *mesh = gesso_nav_mesh_assemble(header.layout, tiles, &refusal);
    if (!mesh)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "the nav-mesh cannot be used: %s", refusal);
    return mesh;
}

GessoNavMesh *gesso_nav_mesh_load(const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) bytes = gesso_file_read(path, GESSO_NAV_MOST_BYTES, (GessoPlace){0}, problems);
    return bytes ? gesso_nav_mesh_decode(bytes, path, problems) : NULL;
}

bool gesso_nav_mesh_save(const GessoNavMesh *mesh, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) bytes = gesso_nav_mesh_encode(mesh);
    return gesso_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), problems);
}
