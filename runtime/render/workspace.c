#include "runtime/render/workspace.h"

#include "resources/core/serial.h"

#define KEPT_SAMPLES 64 /* A pass that is left out during a drag finds its targets again afterwards. */

typedef struct {
    void *state;
    GDestroyNotify clear;
    uint64_t last_use;
} Kept;

typedef struct {
    GessoDrawArgument argument;
    GessoTable table;
    void *copy;
    size_t count; /* Of its numbers. */
} Offer;

struct GessoWorkspace {
    GHashTable *kept, *offers; /* By name. */
    uint64_t samples;
};

static void free_kept(gpointer data)
{
    Kept *kept = data;
    if (kept->clear)
        kept->clear(kept->state);
    g_free(kept->state);
    g_free(kept);
}

static void free_offer(gpointer data)
{
    Offer *offer = data;
    g_free(offer->copy);
    g_free(offer);
}

GessoWorkspace *gesso_workspace_new(void)
{
    GessoWorkspace *workspace = g_new0(GessoWorkspace, 1);
    workspace->kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_kept);
    workspace->offers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_offer);
    return workspace;
}

void gesso_workspace_free(GessoWorkspace *workspace)
{
    g_hash_table_unref(workspace->offers);
    g_hash_table_unref(workspace->kept);
    g_free(workspace);
}

static gboolean is_stale(gpointer name, gpointer kept, gpointer workspace)
{
    return ((GessoWorkspace *)workspace)->samples - ((Kept *)kept)->last_use > KEPT_SAMPLES;
}

void gesso_workspace_begin(GessoWorkspace *workspace)
{
    workspace->samples++;
    g_hash_table_remove_all(workspace->offers);
    g_hash_table_foreach_remove(workspace->kept, is_stale, workspace);
}

void *gesso_workspace_keep(GessoWorkspace *workspace, const char *name, size_t size, GDestroyNotify clear)
{
    Kept *kept = g_hash_table_lookup(workspace->kept, name);
    if (!kept) {
        kept = g_new0(Kept, 1);
        kept->state = g_malloc0(size);
        kept->clear = clear;
        g_hash_table_insert(workspace->kept, g_strdup(name), kept);
    }
    kept->last_use = workspace->samples;
    return kept->state;
}

GessoTarget *gesso_workspace_keep_target(GessoWorkspace *workspace, const char *name)
{
    return gesso_workspace_keep(workspace, name, sizeof(GessoTarget), (GDestroyNotify)gesso_target_release);
}

static Offer *add_offer(GessoWorkspace *workspace, const char *name)
{
    Offer *offer = g_new0(Offer, 1);
    g_hash_table_insert(workspace->offers, g_strdup(name), offer);
    return offer;
}

void gesso_workspace_offer_texture(GessoWorkspace *workspace, const char *name, GessoDrawArgument texture)
{
    add_offer(workspace, name)->argument = texture;
}

void gesso_workspace_offer_numbers(GessoWorkspace *workspace, const char *name, const double *numbers, size_t count)
{
    Offer *offer = add_offer(workspace, name);
    offer->copy = g_memdup2(numbers, count * sizeof *numbers);
    offer->count = count;
    offer->argument.numbers = offer->copy;
}

void gesso_workspace_offer_table(GessoWorkspace *workspace, const char *name, const float *rows, size_t count)
{
    Offer *offer = add_offer(workspace, name);
    offer->copy = g_memdup2(rows, 4 * count * sizeof *rows);
    offer->table = (GessoTable){gesso_next_serial(), offer->copy, count};
    offer->argument.table = &offer->table;
}

void gesso_workspace_withdraw(GessoWorkspace *workspace, const char *name)
{
    g_hash_table_remove(workspace->offers, name);
}

const GessoDrawArgument *gesso_workspace_find(const GessoWorkspace *workspace, const GessoVariable *variable)
{
    const Offer *offer = g_hash_table_lookup(workspace->offers, variable->property.name);
    if (!offer)
        return NULL;
    const GessoDrawArgument *argument = &offer->argument;
    if (variable->kind == GESSO_VARIABLE_NUMBERS)
        return offer->count == (size_t)gesso_property_get_count(&variable->property) ? argument : NULL;
    const bool is_buffer = variable->shape == GESSO_TEXTURE_BUFFER;
    return variable->kind == GESSO_VARIABLE_TEXTURE && !argument->numbers && is_buffer == (argument->table != NULL)
               ? argument
               : NULL;
}

bool gesso_effect_reads_offer(const GessoEffect *effect, const char *name)
{
    const int index = gesso_effect_find_variable(effect, name);
    return index >= 0 && effect->variables[index].used && effect->variables[index].supply.kind == GESSO_SUPPLY_FRAME;
}
