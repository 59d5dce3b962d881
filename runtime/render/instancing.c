#include "runtime/render/instancing.h"

#include "materials/vertex-sources.h"
#include "resources/core/serial.h"
#include "runtime/render/placement.h"

#include <cglm/vec3.h>

#define OWN_WORLD "gessoOwnWorld" /* The matrices of gesso.fxh that an instance's placement stands in for. */

/* On llvmpipe a draw's own cost is lost beside so many triangles, and drawing from near to far saves more. */
#define MOST_TRIANGLES 20000

static bool reads_placements(const GessoPass *pass)
{
    const GessoStage *stage = &pass->stages[GESSO_STAGE_VERTEX];
    for (size_t i = 0; i < stage->input_count; i++)
        if (gesso_vertex_source_find_placement(stage->inputs[i].semantic) >= 0)
            return true;
    return false;
}

static bool depends_on_place(GessoSupply supply)
{
    return supply.kind == GESSO_SUPPLY_WORLD || supply.kind == GESSO_SUPPLY_WORLD_VIEW ||
           supply.kind == GESSO_SUPPLY_WORLD_VIEW_PROJECTION || supply.kind == GESSO_SUPPLY_BONES ||
           supply.space == GESSO_SPACE_OBJECT;
}

static bool reads_place(const GessoVariable *variable)
{
    bool reads = depends_on_place(variable->supply);
    for (size_t i = 0; i < variable->member_count; i++)
        reads |= depends_on_place(variable->members[i].supply);
    return reads && variable->used && !g_str_has_prefix(variable->property.name, OWN_WORLD);
}

/* It learns its place from GessoVS alone. */
static bool takes_instances(const GessoQueued *entry)
{
    const GessoMaterial *material = entry->item->material;
    for (size_t i = 0; i < entry->technique->pass_count; i++)
        if (!reads_placements(&entry->technique->passes[i]))
            return false;
    for (size_t i = 0; i < material->effect->variable_count; i++)
        if (material->bindings[i].fillings || reads_place(&material->effect->variables[i]))
            return false;
    return entry->technique->pass_count > 0;
}

static bool may_be_instance(const GessoQueued *entry)
{
    const GessoDrawItem *item = entry->item;
    return entry->turn == GESSO_TURN_OPAQUE && item->keeps_shape && !item->bones && !item->patches &&
           item->mesh->index_count <= 3 * MOST_TRIANGLES;
}

static guint hash_entry(gconstpointer entry)
{
    const GessoDrawItem *item = ((const GessoQueued *)entry)->item;
    return g_direct_hash(item->mesh) ^ 31 * g_direct_hash(item->material);
}

static gboolean are_alike(gconstpointer first, gconstpointer second)
{
    const GessoDrawItem *a = ((const GessoQueued *)first)->item;
    const GessoDrawItem *b = ((const GessoQueued *)second)->item;
    return a->mesh == b->mesh && a->material == b->material && gesso_item_is_mirrored(a) == gesso_item_is_mirrored(b);
}

/* For each entry, the index of the first that it is drawn with. Counts the instances of those. */
static size_t *find_leaders(GessoQueue *queue)
{
    size_t *leaders = g_new(size_t, queue->count);
    g_autoptr(GHashTable) firsts = g_hash_table_new(hash_entry, are_alike);
    g_autoptr(GHashTable) refused = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < queue->count; i++) {
        GessoQueued *entry = &queue->entries[i];
        leaders[i] = i;
        if (!may_be_instance(entry) || g_hash_table_contains(refused, entry->item->material))
            continue;
        GessoQueued *first = g_hash_table_lookup(firsts, entry);
        if (!first) {
            g_hash_table_add(firsts, entry);
        } else if (first->instances > 0 || takes_instances(first)) {
            first->instances = MAX(first->instances, 1) + 1;
            leaders[i] = (size_t)(first - queue->entries);
        } else {
            g_hash_table_add(refused, entry->item->material);
        }
    }
    return leaders;
}

static void join(GessoQueued *leader, const GessoQueued *entry, float *rows)
{
    float *own = &rows[(leader->first_instance + leader->instances++) * 4 * GESSO_PLACEMENT_ROWS];
    for (size_t i = 0; i < (size_t)4 * GESSO_PLACEMENT_ROWS; i++)
        own[i] = entry->item->world[4 * (i % 4) + i / 4];
    GessoBounds *all = &leader->bounds;
    for (int axis = 0; axis < 3; axis++) {
        all->min[axis] = fminf(all->min[axis], entry->bounds.min[axis]);
        all->max[axis] = fmaxf(all->max[axis], entry->bounds.max[axis]);
    }
    glm_vec3_center(all->min, all->max, all->centre);
    all->radius = glm_vec3_distance(all->min, all->max) / 2;
}

void gesso_queue_gather_instances(GessoQueue *queue)
{
    g_autofree size_t *leaders = find_leaders(queue);
    size_t total = 0;
    for (size_t i = 0; i < queue->count; i++)
        total += queue->entries[i].instances;
    if (total == 0)
        return;

    float *rows = g_new(float, total * 4 * GESSO_PLACEMENT_ROWS);
    queue->placements = (GessoTable){gesso_next_serial(), rows, GESSO_PLACEMENT_ROWS * total};
    size_t kept = 0;
    size_t placed = 0;
    for (size_t i = 0; i < queue->count; i++) {
        const GessoQueued entry = queue->entries[i];
        if (leaders[i] != i) {
            join(&queue->entries[leaders[leaders[i]]], &entry, rows);
            continue;
        }
        leaders[i] = kept; /* Where it has gone. */
        GessoQueued *leader = &queue->entries[kept++];
        *leader = entry;
        if (entry.instances == 0)
            continue;
        leader->placements = &queue->placements;
        leader->first_instance = placed;
        leader->instances = 0;
        placed += entry.instances;
        join(leader, &entry, rows);
    }
    queue->count = kept;
}

GessoQueued gesso_queued_get_instance(const GessoQueued *entry, size_t index)
{
    GessoQueued single = *entry;
    single.first_instance += index;
    single.instances = 1;
    GessoDrawItem placed = *entry->item;
    const float *own = &entry->placements->rows[single.first_instance * 4 * GESSO_PLACEMENT_ROWS];
    for (size_t i = 0; i < (size_t)4 * GESSO_PLACEMENT_ROWS; i++)
        placed.world[4 * (i % 4) + i / 4] = own[i];
    single.bounds = gesso_item_get_bounds(&placed);
    return single;
}
