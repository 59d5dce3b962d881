/* The height maps and tiles of the level's terrains: reading them on another thread, and which of them to watch. */
#include "panels/charter/session/session-private.h"
#include "runtime/level/editing/tile-reserve.h"
#include "runtime/level/ground-checks.h"
#include "runtime/level/ground-source.h"
#include "runtime/level/terrains.h"
#include "runtime/terrain/files/tile-folders.h"

#define MOST_WATCHED 32 /* Lost tiles of one terrain. When any comes back, all are looked for. */

static void add_lost_tiles(GStrvBuilder *paths, const GessoEntity *terrain)
{
    g_autoptr(GArray) lost = gesso_terrain_list_lost_tiles(gesso_entity_get_terrain(terrain));
    g_autofree char *home = gesso_tiles_get_home(gesso_entity_get_tile_owner(terrain));
    for (guint i = 0; i < MIN(lost->len, MOST_WATCHED); i++) {
        GessoChecksum name;
        gesso_tile_get_name(g_array_index(lost, GessoPlacedTile, i).tile, &name);
        g_autofree char *path = gesso_tile_path_in(home, name);
        g_strv_builder_add(paths, path);
    }
}

char **gesso_level_list_ground_watches(const GessoLevel *level)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (const GessoEntity *const *terrain = gesso_level_list(level, GESSO_ENTITY_TERRAIN); *terrain; terrain++) {
        if (*gesso_entity_get_text(*terrain, "file"))
            g_strv_builder_add(paths, gesso_entity_get_text(*terrain, "file"));
        add_lost_tiles(paths, *terrain);
    }
    return g_strv_builder_end(paths);
}

typedef struct {
    GessoLevel *level, *earlier;
    bool awaits_map;
} Reading;

static void free_reading(gpointer data)
{
    Reading *reading = data;
    gesso_level_unref(reading->level);
    g_clear_pointer(&reading->earlier, gesso_level_unref);
    g_free(reading);
}

/* The claim lasts as long as the editor. */
static gpointer claim_reserve(gpointer unused)
{
    return GINT_TO_POINTER(gesso_tile_reserve_claim());
}

static void read_apart(GTask *task, gpointer session, gpointer data, GCancellable *cancellable)
{
    static GOnce claim = G_ONCE_INIT;
    const Reading *reading = data;
    gesso_level_read_ground_files(reading->level, reading->earlier);
    g_once(&claim, claim_reserve, NULL);
    g_task_return_boolean(task, TRUE);
}

static void on_read(GObject *unused, GAsyncResult *result, gpointer data)
{
    g_autoptr(GessoLevelSession) session = data;
    const Reading *reading = g_task_get_task_data(G_TASK(result));
    session->is_reading_ground = false;
    if (!session->page)
        return;
    gesso_level_session_set_busy(session, "ground", false);
    if (reading->awaits_map) {
        session->models_are_newer = true;
        gesso_level_session_queue(session, GESSO_NEWS_GEOMETRY);
    }
    gesso_level_session_queue_file_check(session);
}

void gesso_level_session_read_ground(GessoLevelSession *session, GessoLevel *level)
{
    bool is_new = false;
    bool awaits_map = false;
    for (const GessoEntity *const *terrain = gesso_level_list(level, GESSO_ENTITY_TERRAIN); *terrain; terrain++) {
        if (session->ground_level && gesso_level_find(session->ground_level, (*terrain)->id) == *terrain)
            continue;
        is_new = true;
        awaits_map = awaits_map || gesso_entity_get_map_relief(*terrain);
    }
    if (!is_new || session->is_reading_ground)
        return;
    Reading *reading = g_new(Reading, 1);
    *reading = (Reading){gesso_level_ref(level), session->ground_level, awaits_map};
    session->ground_level = gesso_level_ref(level);
    session->is_reading_ground = true;
    gesso_level_session_set_busy(session, "ground", true);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_read, g_object_ref(session));
    g_task_set_task_data(task, reading, free_reading);
    g_task_run_in_thread(task, read_apart);
}
