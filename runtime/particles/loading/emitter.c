#include "runtime/particles/loading/loader.h"

#include "runtime/particles/module-list.h"

#include <string.h>

/* Nodes that were copied by hand share an id, and must not share their draws too. */
static uint64_t claim_seed(GessoModuleLoad *load, const GessoNode *node, GessoNodeId id)
{
    GHashTable *seeds = load->loader->seeds;
    uint64_t seed = gesso_node_id_to_seed(id);
    const guint twins = GPOINTER_TO_UINT(g_hash_table_lookup(seeds, &seed));
    g_hash_table_insert(seeds, g_memdup2(&seed, sizeof seed), GUINT_TO_POINTER(twins + 1));
    if (twins == 0)
        return seed;
    if (gesso_node_get(node, "id"))
        gesso_load_complain(load, GESSO_SEVERITY_WARNING,
                            "another node has the id '%.80s' too; remove one of the two ids",
                            gesso_node_get(node, "id"));
    return gesso_seed_mix(seed, twins);
}

static int find_kind(GessoModuleLoad *load, const char *type)
{
    for (int kind = 0; gesso_module_types_portable[kind]; kind++)
        if (strcmp(gesso_module_types_portable[kind]->info.schema.name, type) == 0)
            return kind;
    GPtrArray *names = g_ptr_array_new();
    for (const GessoModuleInfo *const *info = gesso_modules_get_all(); *info; info++)
        g_ptr_array_add(names, (gpointer)(*info)->schema.name);
    g_autofree char *suggestion = gesso_load_suggest(type, names);
    gesso_load_complain(load, GESSO_SEVERITY_WARNING, "there is no module '%.80s', so it has no effect%s", type,
                        suggestion);
    return -1;
}

static void check_childless(GessoModuleLoad *load, const GessoNode *node)
{
    for (guint i = 0; i < node->children->len; i++) {
        const GessoNode *child = node->children->pdata[i];
        if (child->kind == GESSO_NODE_ELEMENT)
            gesso_load_complain(load, GESSO_SEVERITY_WARNING, "<%.80s> has no effect inside a module", child->type);
    }
}

static void add_by_family(GessoModuleList *list, GessoModule *module)
{
    list->items = g_renew(GessoModule *, list->items, (size_t)list->count + 1);
    int place = list->count++;
    for (; place > 0 && list->items[place - 1]->type->info.family > module->type->info.family; place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = module;
}

static void read_module(GessoLoader *loader, GessoEmitter *emitter, const GessoNode *node, GessoNodeId id)
{
    GessoModuleLoad load = {loader, emitter, .line = node->line};
    const int kind = find_kind(&load, node->type);
    if (kind < 0)
        return;
    GessoModule *module = g_new0(GessoModule, 1);
    module->type = gesso_module_types_portable[kind];
    module->kind = kind;
    module->place = (GessoPlace){loader->path, node->line, 0};
    load.module = module;
    module->seed = claim_seed(&load, node, id);
    module->settings = gesso_load_settings(&load, node, &module->type->info.schema);
    check_childless(&load, node);

    GessoSetting enabled;
    gesso_load_setting(&load, node, &gesso_module_base_schema.properties[0], &enabled);
    const bool runs = emitter->info.enabled && enabled.extent.max != 0;
    if (runs && (!module->type->prepare || module->type->prepare(module, &load))) {
        add_by_family(&emitter->modules, module);
        return;
    }
    for (int i = 0; module->type->notice && i < (int)module->type->info.schema.property_count; i++)
        if (module->settings[i].property->type == GESSO_VALUE_TEXT)
            g_hash_table_add(loader->dormant_events, g_strdup(gesso_module_get_text(module, i)));
    gesso_module_free(module);
}

static void read_modules(GessoLoader *loader, GessoEmitter *emitter, const GessoNode *node)
{
    g_autofree GessoNodeId *ids = gesso_node_list_child_ids(node);
    int count = 0;
    for (guint i = 0; i < node->children->len; i++) {
        const GessoNode *child = node->children->pdata[i];
        if (child->kind != GESSO_NODE_ELEMENT)
            continue;
        if (++count > GESSO_MAX_MODULES) {
            gesso_load_complain(&(GessoModuleLoad){loader, emitter, .line = child->line}, GESSO_SEVERITY_ERROR,
                                "an emitter can have only %d modules, so the rest have no effect", GESSO_MAX_MODULES);
            return;
        }
        read_module(loader, emitter, child, ids[i]);
    }
}

static void name_emitter(GessoModuleLoad *load, const GessoNode *node)
{
    GessoParticleSystem *system = load->loader->system;
    const char *name = gesso_node_get(node, "name");
    g_autofree char *numbered = g_strdup_printf("Emitter %zu", system->emitter_count + 1);
    load->emitter->info.name = g_string_chunk_insert(system->strings, name && *name ? name : numbered);
    for (size_t i = 0; name && *name && i < system->emitter_count; i++)
        if (strcmp(system->emitters[i].info.name, name) == 0) {
            gesso_load_complain(load, GESSO_SEVERITY_WARNING,
                                "another emitter has the same name, so nothing can refer to either by it; rename one");
            return;
        }
}

void gesso_load_emitter(GessoLoader *loader, GessoEmitter *emitter, const GessoNode *node, GessoNodeId id)
{
    GessoModuleLoad load = {loader, emitter, .line = node->line};
    emitter->info.id = id;
    emitter->info.place = (GessoPlace){loader->path, node->line, 0};
    name_emitter(&load, node);
    emitter->seed = claim_seed(&load, node, id);

    const GessoSetting *settings = emitter->settings = gesso_load_settings(&load, node, &gesso_emitter_schema);
    emitter->info.enabled = settings[GESSO_EMITTER_ENABLED].extent.max != 0;
    emitter->info.material = settings[GESSO_EMITTER_MATERIAL].text;
    emitter->info.texture = settings[GESSO_EMITTER_TEXTURE].text;
    emitter->is_local = settings[GESSO_EMITTER_SPACE].choice == 1;
    emitter->loops =
        settings[GESSO_EMITTER_LOOP].extent.max != 0 ? (uint32_t)settings[GESSO_EMITTER_LOOPS].extent.max : 1;
    emitter->capacity = (uint32_t)settings[GESSO_EMITTER_CAPACITY].extent.max;
    emitter->warm_up = emitter->info.enabled ? settings[GESSO_EMITTER_WARM_UP].extent.max : 0;
    read_modules(loader, emitter, node);
}

void gesso_emitter_drop_module(GessoEmitter *emitter, int index)
{
    GessoModuleList *list = &emitter->modules;
    gesso_module_free(list->items[index]);
    list->count--;
    memmove(&list->items[index], &list->items[index + 1], (size_t)(list->count - index) * sizeof *list->items);
}

int gesso_module_find_reference(const GessoModule *module, const char *kind)
{
    const GessoSchema *schema = &module->type->info.schema;
    for (size_t i = 0; i < schema->property_count; i++)
        if (g_strcmp0(schema->properties[i].refers_to, kind) == 0)
            return (int)i;
    return -1;
}

void gesso_module_forecast(GessoModuleLoad *load, GessoForecast forecast)
{
    load->module->forecast = forecast;
}

double gesso_module_get_longest_loop(const GessoModuleLoad *load)
{
    return load->emitter->settings[GESSO_EMITTER_DURATION].extent.max;
}
