/* A nav-mesh for each agent of a level. */
#include "runtime/navigation/arenas.h"
#include "runtime/navigation/meshes-private.h"

#include <stdatomic.h>

/* Makes the progress of one agent's bake that of them all. */
typedef struct {
    const GessoNavOptions *options;
    guint done, count;
    atomic_bool is_given_up;
} Progress;

static bool tell_progress(float done, void *data)
{
    Progress *progress = data;
    const float whole = ((float)progress->done + done) / (float)progress->count;
    if (progress->options->progress && !progress->options->progress(whole, progress->options->data))
        progress->is_given_up = true;
    return !progress->is_given_up;
}

static GPtrArray *list_agents(const GessoLevel *level)
{
    GPtrArray *agents = g_ptr_array_new();
    for (const GessoEntity *const *agent = gesso_level_list(level, GESSO_ENTITY_AGENT); *agent; agent++)
        g_ptr_array_add(agents, (void *)*agent);
    if (agents->len == 0)
        g_ptr_array_add(agents, (void *)gesso_level_find_agent(level, NULL));
    return agents;
}

/* An agent whose id has changed, as it does with its name, may still have the tiles of the one that was in its place.
 */
static const GessoNavMesh *find_earlier(const GessoNavMeshes *earlier, const GessoEntity *agent, guint index)
{
    const GessoNavMesh *own = earlier ? gesso_nav_meshes_find(earlier, agent) : NULL;
    if (own || !earlier || earlier->entries->len == 0)
        return own;
    return g_array_index(earlier->entries, GessoAgentMesh, MIN(index, earlier->entries->len - 1)).mesh;
}

GessoNavMeshes *gesso_nav_meshes_new_empty(GessoGeometry *geometry)
{
    GessoNavMeshes *meshes = g_atomic_rc_box_new0(GessoNavMeshes);
    meshes->geometry = gesso_geometry_ref(geometry);
    meshes->entries = g_array_new(false, false, sizeof(GessoAgentMesh));
    meshes->findings = gesso_findings_new();
    return meshes;
}

GessoNavMeshes *gesso_nav_meshes_bake(GessoGeometry *geometry, const GessoNavMeshes *earlier,
                                      const GessoNavOptions *options)
{
    g_autoptr(GessoNavMeshes) meshes = gesso_nav_meshes_new_empty(geometry);
    g_autoptr(GPtrArray) agents = list_agents(gesso_geometry_get_level(geometry));
    const GessoNavOptions given = options ? *options : (GessoNavOptions){0};
    Progress progress = {.options = &given, .count = agents->len};
    const GessoNavOptions each = {given.threads, tell_progress, &progress};
    for (; progress.done < agents->len && !progress.is_given_up; progress.done++) {
        const GessoEntity *agent = agents->pdata[progress.done];
        const GessoNavMesh *was = find_earlier(earlier, agent, progress.done);
        GessoAgentMesh entry = {agent->id, NULL};
        if (!gesso_nav_is_only_scenery(geometry, agent))
            entry.mesh = gesso_nav_bake(geometry, agent, was, &each, meshes->findings);
        g_array_append_val(meshes->entries, entry);
        if (entry.mesh && entry.mesh != was)
            meshes->baked_tiles += gesso_nav_mesh_get_facts(entry.mesh)->baked_tiles;
    }
    return progress.is_given_up ? NULL : g_steal_pointer(&meshes);
}

GessoNavMeshes *gesso_nav_meshes_update(const GessoNavMeshes *earlier, GessoGeometry *geometry,
                                        const GessoNavOptions *options)
{
    return earlier && earlier->geometry == geometry ? gesso_nav_meshes_ref(earlier)
                                                    : gesso_nav_meshes_bake(geometry, earlier, options);
}

uint32_t gesso_nav_meshes_count_baked(const GessoNavMeshes *meshes)
{
    return meshes->baked_tiles;
}

static void clear_meshes(void *data)
{
    GessoNavMeshes *meshes = data;
    for (guint i = 0; i < meshes->entries->len; i++)
        g_clear_pointer(&g_array_index(meshes->entries, GessoAgentMesh, i).mesh, gesso_nav_mesh_unref);
    g_array_unref(meshes->entries);
    g_array_unref(meshes->findings);
    gesso_geometry_unref(meshes->geometry);
}

GessoNavMeshes *gesso_nav_meshes_ref(const GessoNavMeshes *meshes)
{
    return g_atomic_rc_box_acquire((GessoNavMeshes *)meshes);
}

void gesso_nav_meshes_unref(GessoNavMeshes *meshes)
{
    g_atomic_rc_box_release_full(meshes, clear_meshes);
}

GessoGeometry *gesso_nav_meshes_get_geometry(const GessoNavMeshes *meshes)
{
    return meshes->geometry;
}

const GessoNavMesh *gesso_nav_meshes_find(const GessoNavMeshes *meshes, const GessoEntity *agent)
{
    for (guint i = 0; i < meshes->entries->len; i++)
        if (gesso_node_id_equal(g_array_index(meshes->entries, GessoAgentMesh, i).agent, agent->id))
            return g_array_index(meshes->entries, GessoAgentMesh, i).mesh;
    return NULL;
}

const GessoFindings *gesso_nav_meshes_get_findings(const GessoNavMeshes *meshes)
{
    return meshes->findings;
}
