#include "panels/charter/scenery/store-room.h"

#include "panels/charter/scenery/stored-art.h"
#include "panels/charter/scenery/stored-type.h"
#include "panels/widgets/session/effect-shelf.h"
#include "resources/core/paths.h"
#include "runtime/level/ocean.h"

struct _GessoStoreRoom {
    GObject parent;
    const GessoServices *services;
    GessoEffectShelf *shelf;
    GessoPostSessions *posts;
    GHashTable *stored[GESSO_STORED_KINDS]; /* Of GessoStoredArt, by path. */
    GessoStoredType *type;
    GessoDiagnostics *effect_problems;
    bool awaits_effect;
};

G_DEFINE_FINAL_TYPE(GessoStoreRoom, gesso_store_room, G_TYPE_OBJECT)

static guint changed_signal;

/* Whoever hears this asks for all that it needs again. */
static void announce(GessoStoreRoom *room)
{
    room->awaits_effect = false;
    g_signal_emit(room, changed_signal, 0);
}

static void on_shelf_changed(GessoStoreRoom *room)
{
    gesso_diagnostics_free(room->effect_problems);
    room->effect_problems = gesso_diagnostics_new();
    announce(room);
}

static GPtrArray *list_stored(GessoStoreRoom *room)
{
    GPtrArray *all = g_ptr_array_new();
    for (int kind = 0; kind < GESSO_STORED_KINDS; kind++) {
        GHashTableIter each;
        gpointer stored = NULL;
        g_hash_table_iter_init(&each, room->stored[kind]);
        while (g_hash_table_iter_next(&each, NULL, &stored))
            g_ptr_array_add(all, stored);
    }
    return all;
}

static void follow(GessoStoreRoom *room, const char *path, bool (*tell)(GessoStoredArt *, const char *))
{
    g_autoptr(GPtrArray) all = list_stored(room);
    bool has_changed = false;
    for (guint i = 0; i < all->len; i++)
        has_changed |= tell(all->pdata[i], path);
    if (has_changed)
        announce(room);
}

static void on_file_changed(GessoStoreRoom *room, const char *path)
{
    gesso_stored_type_follow_file(room->type, path);
    follow(room, path, gesso_stored_art_follow_file);
}

static void on_asset_changed(GessoStoreRoom *room, const char *path)
{
    gesso_stored_type_follow_asset(room->type, path);
    follow(room, path, gesso_stored_art_follow_asset);
}

static GessoStoredArt *find(GessoStoreRoom *room, GessoStoredKind kind, const char *path)
{
    GessoStoredArt *stored = g_hash_table_lookup(room->stored[kind], path);
    if (!stored) {
        stored = gesso_stored_art_new(room->services, kind, path, G_CALLBACK(announce), room);
        g_hash_table_insert(room->stored[kind], g_strdup(path), stored);
    }
    return stored;
}

static GessoEffect *find_effect(const char *path, const char *const *defines, GessoVertexFormat format, void *data)
{
    GessoStoreRoom *room = data;
    return gesso_effect_shelf_find(room->shelf, path, defines, format, &room->awaits_effect, room->effect_problems);
}

static GessoMaterial *find_material(const char *path, void *data)
{
    return gesso_stored_art_get_material(find(data, GESSO_STORED_MATERIAL, path));
}

static GessoArtState find_art(const char *path, GessoArt *art, void *data)
{
    return gesso_stored_art_get_figure(find(data, GESSO_STORED_FIGURE, path), art);
}

static GessoArtState find_particles(const char *path, GessoParticleArt *art, void *data)
{
    return gesso_stored_art_get_particles(find(data, GESSO_STORED_PARTICLES, path), art);
}

static GessoEnvironment *find_environment(const char *path, void *data)
{
    return gesso_stored_art_get_environment(find(data, GESSO_STORED_ENVIRONMENT, path));
}

static GessoMaterial *find_post(const GessoEntity *post, void *room)
{
    return gesso_post_sessions_find_material(((GessoStoreRoom *)room)->posts, post);
}

static GessoFont *find_font(const char *path, void *data)
{
    return gesso_stored_type_find_font(((GessoStoreRoom *)data)->type, path);
}

static GessoImage *find_image(const char *path, void *data)
{
    return gesso_stored_type_find_image(((GessoStoreRoom *)data)->type, path);
}

GessoScenerySupplier gesso_store_room_get_supplier(GessoStoreRoom *room)
{
    return (GessoScenerySupplier){find_effect, find_material, find_art,  find_particles, find_environment,
                                  find_post,   room,          find_font, find_image};
}

bool gesso_store_room_is_busy(GessoStoreRoom *room)
{
    g_autoptr(GPtrArray) all = list_stored(room);
    for (guint i = 0; i < all->len; i++)
        if (gesso_stored_art_is_busy(all->pdata[i]))
            return true;
    return room->awaits_effect || gesso_post_sessions_are_busy(room->posts) || gesso_stored_type_is_busy(room->type);
}

static const GessoEntity *find_user(const GessoLevel *level, const char *path)
{
    static const char *const properties[] = {"file", "material", "actor", "environment"};
    for (size_t i = 0; i < gesso_level_count(level); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(properties); j++)
            if (g_str_equal(gesso_entity_get_text(gesso_level_get(level, i), properties[j]), path))
                return gesso_level_get(level, i);
    g_autofree char *ocean = gesso_path_in_stock(GESSO_STOCK_OCEAN);
    return g_str_equal(path, ocean) ? gesso_level_find_ocean(level) : NULL;
}

static void add_failure(GessoStoreRoom *room, const GessoEntity *text, const char *property, GessoFindings *findings)
{
    const char *path = gesso_entity_get_text(text, property);
    const char *failure = gesso_stored_type_get_failure(room->type, path);
    g_autofree char *name = failure ? g_filename_display_basename(path) : NULL;
    if (failure)
        gesso_findings_error(findings, text, "it is drawn without '%s': %s", name, failure);
}

void gesso_store_room_add_findings(GessoStoreRoom *room, const GessoLevel *level, GessoFindings *findings)
{
    gesso_findings_adopt(findings, NULL, room->effect_problems);
    gesso_post_sessions_add_findings(room->posts, findings);
    for (const GessoEntity *const *text = gesso_level_list(level, GESSO_ENTITY_TEXT); *text; text++) {
        add_failure(room, *text, "font", findings);
        add_failure(room, *text, "texture", findings);
    }
    for (int kind = 0; kind < GESSO_STORED_KINDS; kind++) {
        GHashTableIter each;
        gpointer path = NULL;
        gpointer stored = NULL;
        g_hash_table_iter_init(&each, room->stored[kind]);
        while (g_hash_table_iter_next(&each, &path, &stored)) {
            g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
            gesso_stored_art_add_problems(stored, problems);
            const GessoEntity *user = gesso_diagnostics_count(problems) > 0 ? find_user(level, path) : NULL;
            if (user)
                gesso_findings_adopt(findings, user, problems);
        }
    }
}

static void finalize(GObject *object)
{
    GessoStoreRoom *room = GESSO_STORE_ROOM(object);
    for (int kind = 0; kind < GESSO_STORED_KINDS; kind++)
        g_hash_table_unref(room->stored[kind]);
    gesso_stored_type_free(room->type);
    g_object_unref(room->shelf);
    gesso_diagnostics_free(room->effect_problems);
    G_OBJECT_CLASS(gesso_store_room_parent_class)->finalize(object);
}

static void gesso_store_room_class_init(GessoStoreRoomClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", GESSO_TYPE_STORE_ROOM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_store_room_init(GessoStoreRoom *room)
{
    room->effect_problems = gesso_diagnostics_new();
    for (int kind = 0; kind < GESSO_STORED_KINDS; kind++)
        room->stored[kind] =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)gesso_stored_art_free);
}

GessoStoreRoom *gesso_store_room_new(const GessoServices *services, GessoPostSessions *posts)
{
    GessoStoreRoom *room = g_object_new(GESSO_TYPE_STORE_ROOM, NULL);
    room->services = services;
    room->posts = posts;
    room->type = gesso_stored_type_new(services, (void (*)(gpointer))announce, room);
    room->shelf = gesso_effect_shelf_open(services);
    g_signal_connect_object(room->shelf, "changed", G_CALLBACK(on_shelf_changed), room, G_CONNECT_SWAPPED);
    g_signal_connect_object(services->store, "file-changed", G_CALLBACK(on_file_changed), room, G_CONNECT_SWAPPED);
    g_signal_connect_object(services->assets, "changed", G_CALLBACK(on_asset_changed), room, G_CONNECT_SWAPPED);
    return room;
}
