/* A run goes on in an edited level. Whatever pointed to an entity is led to the one that now has its id. */
#include "runtime/level/sky.h"
#include "runtime/play/play-private.h"

const GessoEntity *gesso_play_find_successor(const GessoPlay *play, const GessoEntity *entity)
{
    const GessoEntity *successor = entity ? gesso_level_find(play->level, entity->id) : NULL;
    return successor && successor->kind == entity->kind ? successor : NULL;
}

/* What a script has made of `enabled` holds until that is edited. */
static void follow_switches(GessoPlay *play, const GessoLevel *former)
{
    for (guint i = play->switches->len; i > 0; i--) {
        const GessoEntity *before = gesso_level_find(former, g_array_index(play->switches, GessoPlaySwitch, i - 1).id);
        const GessoEntity *after = gesso_play_find_successor(play, before);
        if (!after || gesso_entity_get_flag(before, "enabled") != gesso_entity_get_flag(after, "enabled"))
            g_array_remove_index(play->switches, i - 1);
    }
}

/* So does a time of day that was set. */
static void follow_clock(GessoPlay *play, const GessoLevel *former)
{
    const GessoEntity *before = gesso_level_find_sky(former);
    const GessoEntity *after = gesso_level_find_sky(play->level);
    if (!before || !after || gesso_entity_get_number(before, "time") != gesso_entity_get_number(after, "time"))
        play->world->hours_on = 0;
}

static gboolean has_changed(gpointer entity, gpointer unused, gpointer play)
{
    return gesso_play_find_successor(play, entity) != entity;
}

static void take_level(GessoPlay *play, GessoGeometry *edited, const GessoPlayEdit *edit)
{
    GessoGeometry *geometry = gesso_ground_carry(play, edited);
    const bool knows_better = play->has_altered_ground && play->meshes;
    const GessoNavMeshes *earlier = edit->meshes && !knows_better ? edit->meshes : play->meshes;
    GessoNavMeshes *meshes = gesso_play_needs_meshes(play, gesso_geometry_get_level(geometry))
                                 ? gesso_nav_meshes_update(earlier, geometry, NULL)
                                 : NULL;
    g_clear_pointer(&play->meshes, gesso_nav_meshes_unref);
    play->meshes = meshes;
    play->world->geometry = play->geometry = geometry;
    play->is_ground_unsettled = false;
    play->level = play->world->level = gesso_geometry_get_level(geometry);
    if (meshes)
        gesso_findings_append(play->findings, gesso_nav_meshes_get_findings(meshes));
}

void gesso_play_follow(GessoPlay *play, GessoGeometry *geometry, const GessoPlayEdit *edit)
{
    g_autoptr(GessoGeometry) former = play->geometry;
    const GessoLevel *former_level = play->level;
    take_level(play, geometry, edit);
    g_hash_table_foreach_remove(play->warned, has_changed, play);
    follow_switches(play, former_level);
    follow_clock(play, former_level);
    gesso_writings_follow(play->writings, former_level, play->level);
    gesso_physics_follow(play->physics, play->geometry, edit->put_back, play->findings);
    gesso_regions_take_successors(play);
    const bool has_new_player = play->capsule && gesso_play_refit_player(play);
    gesso_actors_take_successors(play, former_level);
    gesso_troops_refit(play, former_level, has_new_player);
    if (gesso_level_list(play->level, GESSO_ENTITY_TERRAIN)[0])
        gesso_actors_find_footing(play);
    gesso_spawners_prepare(play);
    gesso_regions_renew_scripts(play, edit->overlay, edit->changed);
    if (play->capsule)
        gesso_regions_follow(play, 0, gesso_play_get_person(play, 0)->feet, play->player_size.height);
    for (guint i = 0; i < play->actors->len; i++) {
        const GessoPlayActor *actor = &g_array_index(play->actors, GessoPlayActor, i);
        gesso_regions_follow(play, actor->person, actor->state.feet, actor->troop->height);
    }
    gesso_fades_step(play, 0);
}

static void take_actors_away(GessoPlay *play, GHashTable *spawner_ids)
{
    g_autoptr(GArray) gone = g_array_new(false, false, sizeof(guint));
    for (guint i = play->actors->len; i > 0; i--) {
        const GessoPlayActor *actor = &g_array_index(play->actors, GessoPlayActor, i - 1);
        if (!g_hash_table_contains(spawner_ids, actor->state.spawner->id.text) ||
            gesso_play_find_successor(play, actor->state.spawner) != actor->state.spawner)
            continue;
        g_array_prepend_val(gone, actor->person);
        gesso_physics_remove_figure(play->physics, actor->figure);
        g_array_remove_index(play->actors, i - 1);
    }
    if (gone->len > 0)
        gesso_troops_close_up(play);
    for (guint i = 0; i < gone->len; i++) {
        gesso_regions_let_go(play, g_array_index(gone, guint, i));
        gesso_play_get_person(play, g_array_index(gone, guint, i))->spawner = NULL;
    }
}

void gesso_play_restart_spawners(GessoPlay *play, GHashTable *ids)
{
    take_actors_away(play, ids);
    for (guint i = 0; i < play->spawners->len; i++) {
        GessoSpawner *spawner = &g_array_index(play->spawners, GessoSpawner, i);
        if (g_hash_table_contains(ids, spawner->entity->id.text))
            gesso_spawner_restart(play, spawner);
    }
}
