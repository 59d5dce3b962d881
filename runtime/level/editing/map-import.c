#include "runtime/level/editing/map-import.h"

#include "runtime/level/editing/draft-private.h"
#include "runtime/level/ground-source.h"
#include "runtime/terrain/files/map-rows.h"

#define LEAST_SIZE 256 /* Metres. */

static void add_number(GStrvBuilder *values, const char *property, int number)
{
    g_autofree char *text = g_strdup_printf("%d", number);
    g_strv_builder_add_many(values, property, text, NULL);
}

char **gesso_height_map_suggest_terrain(const GessoHeightMap *map)
{
    g_autoptr(GessoRelief) relief = gesso_height_map_open(map, NULL);
    const GessoSampleArea area = relief ? gesso_relief_get_area(relief) : (GessoSampleArea){0, 0, 1025, 1025};
    const int size = MAX(MAX(area.width, area.depth) - 1, LEAST_SIZE);
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    g_strv_builder_add_many(values, "file", map->path, "lowest", "0", NULL);
    add_number(values, "highest", size / 8);
    add_number(values, "size", size);
    if (map->raw_width > 0)
        add_number(values, "raw-width", map->raw_width);
    if (map->raw_bits > 0)
        add_number(values, "raw-bits", map->raw_bits);
    if (map->is_big_endian)
        g_strv_builder_add_many(values, "raw-byte-order", "big", NULL);
    return g_strv_builder_end(values);
}

static bool may_import(const GessoHeightMap *map, GessoDiagnostics *problems)
{
    if (gesso_path_is_raw_map(map->path) && gesso_file_exists(NULL, map->path))
        return true;
    g_autoptr(GessoRelief) relief = gesso_height_map_open(map, problems);
    return relief;
}

/* What was stated of the last RAW file stays only if it suits this one. */
static bool give_map(GessoLevelDraft *draft, const GessoEntity *terrain, const char *path, GessoDiagnostics *problems)
{
    GessoHeightMap map;
    gesso_entity_get_height_map(terrain, &map);
    map.path = path;
    g_autoptr(GessoRelief) as_stated = gesso_height_map_open(&map, NULL);
    g_autoptr(GessoRelief) as_square = gesso_height_map_open(&(GessoHeightMap){.path = path}, NULL);
    const GessoAssignment assignments[] = {
        {terrain->id, "file", path}, {terrain->id, "raw-width", NULL}, {terrain->id, "raw-bits", NULL}};
    const size_t count = as_stated && !as_square ? 1 : G_N_ELEMENTS(assignments);
    return gesso_level_edit_assign(draft, "Import Height Map", assignments, count, problems);
}

GessoNodeId gesso_level_edit_import_map(GessoLevelDraft *draft, GessoNodeId id, const char *path,
                                        GessoDiagnostics *problems)
{
    const GessoHeightMap map = {.path = path};
    const GessoNodeId none = {{0}};
    if (!may_import(&map, problems))
        return none;
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    const GessoEntity *terrain = gesso_level_find(level, id);
    if (terrain)
        return give_map(draft, terrain, path, problems) ? id : none;
    g_auto(GStrv) values = gesso_height_map_suggest_terrain(&map);
    gesso_level_draft_begin(draft, "Import Height Map");
    id = gesso_level_edit_add(draft, none, "terrain", (const char *const *)values, problems);
    gesso_level_draft_end(draft, *id.text != '\0');
    return id;
}
