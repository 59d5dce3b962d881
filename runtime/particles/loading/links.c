#include "runtime/particles/loading/loader.h"

#include <string.h>

typedef enum { UNSEEN, OPEN, ORDERED } Progress;

typedef struct {
    bool has[GESSO_MAX_EMITTERS];
} EmitterSet;

typedef struct {
    GessoLoader *loader;
    GHashTable *event_numbers; /* From 1, by name. */
    GArray *raisers;           /* An EmitterSet for each event. */
    Progress progress[GESSO_MAX_EMITTERS];
    int ordered;
    const GessoEmitter *follower; /* The last that is waiting for a sibling that it follows, or NULL. */
} Linker;

static void number_event(Linker *linker, size_t emitter, GessoModule *module)
{
    GessoParticleSystem *system = linker->loader->system;
    const char *name = gesso_module_get_text(module, module->forecast.property);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(linker->event_numbers, name));
    if (number == 0) {
        char *kept = g_string_chunk_insert(system->strings, name);
        g_ptr_array_add(system->event_names, kept);
        number = system->event_names->len;
        g_hash_table_insert(linker->event_numbers, kept, GUINT_TO_POINTER(number));
        g_array_set_size(linker->raisers, number);
    }
    module->settings[module->forecast.property].referent = (int)number - 1;
    g_array_index(linker->raisers, EmitterSet, number - 1).has[emitter] = true;
}

static bool resolve_event(Linker *linker, GessoModuleLoad *load, int property)
{
    const char *name = gesso_module_get_text(load->module, property);
    const int number = GPOINTER_TO_INT(g_hash_table_lookup(linker->event_numbers, name));
    load->module->settings[property].referent = number - 1;
    if (number > 0 || g_hash_table_contains(linker->loader->dormant_events, name))
        return number > 0;
    g_autofree char *suggestion =
        gesso_load_suggest(name, g_ptr_array_copy(linker->loader->system->event_names, NULL, NULL));
    gesso_module_complain(load, GESSO_SEVERITY_WARNING, property, "nothing raises '%.80s'%s", name,
                          *suggestion ? suggestion : "; add an Event module of that name to another emitter");
    return false;
}

/* By its id, or failing that by its name. Returns how many answer to it. */
static int find_emitter(const GessoLoader *loader, const char *reference, int *found)
{
    for (int by_name = 0; by_name < 2; by_name++) {
        int matches = 0;
        for (size_t i = 0; i < loader->system->emitter_count; i++) {
            const char *own =
                by_name ? loader->system->emitters[i].info.name : gesso_node_get(loader->emitter_nodes[i], "id");
            if (g_strcmp0(own, reference) == 0 && matches++ == 0)
                *found = (int)i;
        }
        if (matches > 0)
            return by_name ? matches : 1;
    }
    return 0;
}

static bool resolve_emitter(GessoModuleLoad *load, int property)
{
    const GessoParticleSystem *system = load->loader->system;
    const char *reference = gesso_module_get_text(load->module, property);
    if (!*reference) {
        gesso_module_complain(load, GESSO_SEVERITY_WARNING, property,
                              "it has no effect until you choose another emitter");
        return false;
    }
    const int matches = find_emitter(load->loader, reference, &load->module->settings[property].referent);
    if (matches > 1)
        gesso_module_complain(load, GESSO_SEVERITY_ERROR, property, "several emitters are named '%.80s'; rename one",
                              reference);
    if (matches > 0)
        return matches == 1;
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < system->emitter_count; i++)
        g_ptr_array_add(names, (gpointer)system->emitters[i].info.name);
    g_autofree char *suggestion = gesso_load_suggest(reference, names);
    gesso_module_complain(load, GESSO_SEVERITY_ERROR, property, "there is no emitter '%.80s'%s", reference, suggestion);
    return false;
}

static void order_emitter(Linker *linker, int index);

/* False if `source` is waiting for the emitter that needs it. */
static bool order_source(Linker *linker, int source)
{
    if (linker->progress[source] == UNSEEN)
        order_emitter(linker, source);
    return linker->progress[source] == ORDERED;
}

static void complain_of_loop(const Linker *linker, GessoModuleLoad *load, int property, const GessoEmitter *raiser)
{
    const char *event = gesso_module_get_text(load->module, property);
    if (linker->follower && raiser != load->emitter)
        gesso_module_complain(load, GESSO_SEVERITY_ERROR, property,
                              "'%.80s' closes a cycle, because \"%s\" follows or is attracted to particles that "
                              "depend on it; remove one of the two links",
                              event, linker->follower->info.name);
    else
        gesso_module_complain(load, GESSO_SEVERITY_ERROR, property,
                              "'%.80s' feeds itself, because these particles lead to \"%s\" raising it again; "
                              "give each generation an emitter and an event of its own",
                              event, raiser->info.name);
}

static bool link_listener(Linker *linker, GessoModuleLoad *load, int property)
{
    if (!resolve_event(linker, load, property))
        return false;
    const GessoParticleSystem *system = linker->loader->system;
    const EmitterSet *raisers = &g_array_index(linker->raisers, EmitterSet, load->module->settings[property].referent);
    for (size_t i = 0; i < system->emitter_count; i++)
        if (raisers->has[i] && !order_source(linker, (int)i)) {
            complain_of_loop(linker, load, property, &system->emitters[i]);
            return false;
        }
    return true;
}

static bool link_watcher(Linker *linker, GessoModuleLoad *load, int property)
{
    if (!resolve_emitter(load, property))
        return false;
    const int source = load->module->settings[property].referent;
    GessoEmitter *watched = &linker->loader->system->emitters[source];
    const GessoEmitter *outer = linker->follower;
    linker->follower = load->emitter;
    const bool is_ordered = order_source(linker, source);
    linker->follower = outer;
    if (is_ordered) {
        watched->is_watched = true;
        return true;
    }
    if (watched == load->emitter)
        gesso_module_complain(load, GESSO_SEVERITY_ERROR, property, "an emitter cannot follow itself; choose another");
    else
        gesso_module_complain(load, GESSO_SEVERITY_ERROR, property,
                              "\"%s\" depends on this emitter in its turn, which makes a cycle; choose another",
                              watched->info.name);
    return false;
}

static void order_emitter(Linker *linker, int index)
{
    GessoEmitter *emitter = &linker->loader->system->emitters[index];
    linker->progress[index] = OPEN;
    for (int i = 0; i < emitter->modules.count; i++) {
        GessoModuleLoad load = gesso_loader_focus(linker->loader, emitter, emitter->modules.items[i]);
        const int event = gesso_module_find_reference(load.module, "event");
        const int sibling = gesso_module_find_reference(load.module, "emitter");
        if ((event >= 0 && !link_listener(linker, &load, event)) ||
            (sibling >= 0 && !link_watcher(linker, &load, sibling)))
            gesso_emitter_drop_module(emitter, i--);
    }
    linker->progress[index] = ORDERED;
    linker->loader->system->order[linker->ordered++] = index;
}

void gesso_load_links(GessoLoader *loader)
{
    const GessoParticleSystem *system = loader->system;
    g_autoptr(GHashTable) event_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) raisers = g_array_new(FALSE, TRUE, sizeof(EmitterSet));
    Linker linker = {loader, event_numbers, .raisers = raisers};
    for (size_t i = 0; i < system->emitter_count; i++)
        for (int j = 0; j < system->emitters[i].modules.count; j++)
            if (system->emitters[i].modules.items[j]->forecast.occasion)
                number_event(&linker, i, system->emitters[i].modules.items[j]);
    for (size_t i = 0; i < system->emitter_count; i++)
        order_source(&linker, (int)i);
}
