#include "runtime/particles/loading/loader.h"

#include <string.h>

static bool check_version(const GessoNode *root, const char *path, GessoDiagnostics *problems)
{
    const GessoPlace place = {path, root->line, 0};
    if (!gesso_node_is(root, gesso_particles_schema.name)) {
        gesso_diagnostics_error(problems, place, "this is no particle system: it starts with <%.80s>, not <particles>",
                                root->type);
        return false;
    }
    const char *text = gesso_node_get(root, "version");
    double version = GESSO_PARTICLES_VERSION;
    if (text && !gesso_property_parse(&gesso_particles_schema.properties[GESSO_SYSTEM_VERSION], text, &version, place,
                                      problems))
        return false;
    if (version > GESSO_PARTICLES_VERSION)
        gesso_diagnostics_error(
            problems, place, "this particle system is of version %.0f, and this Gesso knows only %d; use a newer Gesso",
            version, GESSO_PARTICLES_VERSION);
    return version <= GESSO_PARTICLES_VERSION;
}

static void read_root(GessoLoader *loader, const GessoNode *root)
{
    GessoModuleLoad load = {loader, .line = root->line};
    GessoSetting *settings = gesso_load_settings(&load, root, &gesso_particles_schema);
    loader->system->step_rate = (int)settings[GESSO_SYSTEM_STEP_RATE].extent.min;
    loader->system->is_flat = settings[GESSO_SYSTEM_VIEW].choice == 1;
    for (size_t i = 0; i < gesso_particles_schema.property_count; i++)
        gesso_setting_clear(&settings[i]);
    g_free(settings);

    /* A setting's floats could not tell large seeds apart. */
    const char *text = gesso_node_get(root, "seed");
    double seed = 0;
    if (text)
        gesso_property_parse(&gesso_particles_schema.properties[GESSO_SYSTEM_SEED], text, &seed, (GessoPlace){0}, NULL);
    loader->system->seed = (uint64_t)seed;
}

static bool parse_parameter_value(const char *text, GessoParameterInfo *parameter)
{
    for (int count = 1; count <= 4; count++) {
        const GessoProperty property = {"value", .count = count, .limits = {-GESSO_LARGEST, GESSO_LARGEST}};
        double numbers[4] = {0};
        if (!gesso_property_parse(&property, text, numbers, (GessoPlace){0}, NULL))
            continue;
        parameter->count = count;
        for (int i = 0; i < count; i++)
            parameter->value[i] = (float)numbers[i];
        return true;
    }
    const GessoProperty colour = {"value", .count = 4, .widget = GESSO_WIDGET_COLOUR, .linear = true};
    double numbers[4] = {0};
    if (*text != '#' || !gesso_property_parse(&colour, text, numbers, (GessoPlace){0}, NULL))
        return false;
    *parameter = (GessoParameterInfo){
        parameter->name, 4, {(float)numbers[0], (float)numbers[1], (float)numbers[2], (float)numbers[3]}};
    return true;
}

static bool check_parameter_name(GessoModuleLoad *load, const char *name)
{
    const GessoParticleSystem *system = load->loader->system;
    if (!name || !gesso_parameter_name_is_valid(name)) {
        gesso_load_complain(load, GESSO_SEVERITY_ERROR,
                            "a parameter's name must be one word, such as Power, not '%.80s'", name ? name : "");
        return false;
    }
    for (guint i = 0; i < system->parameters->len; i++)
        if (strcmp(gesso_particle_system_get_parameter(system, i)->name, name) == 0) {
            gesso_load_complain(load, GESSO_SEVERITY_ERROR, "Parameter \"%s\": another has the same name; rename one",
                                name);
            return false;
        }
    return true;
}

static void read_parameter(GessoModuleLoad *load, const GessoNode *node)
{
    GessoParticleSystem *system = load->loader->system;
    const char *name = gesso_node_get(node, "name");
    if (system->parameters->len == GESSO_MAX_PARAMETERS) {
        gesso_load_complain(load, GESSO_SEVERITY_ERROR, "a system can have only %d parameters", GESSO_MAX_PARAMETERS);
        return;
    }
    if (!check_parameter_name(load, name))
        return;
    gesso_load_check_attributes(load, node, &gesso_parameter_schema);
    GessoParameterInfo parameter = {g_string_chunk_insert(system->strings, name), 1, {1}};
    const char *text = gesso_node_get(node, "value");
    if (text && !parse_parameter_value(text, &parameter))
        gesso_load_complain(load, GESSO_SEVERITY_ERROR,
                            "Parameter \"%s\": value must be one to four numbers within a billion of 0, not '%.80s'",
                            name, text);
    g_array_append_val(system->parameters, parameter);
}

static void complain_of_stranger(GessoModuleLoad *load, const GessoNode *node)
{
    GPtrArray *names = g_ptr_array_new();
    g_ptr_array_add(names, (gpointer)gesso_emitter_schema.name);
    g_ptr_array_add(names, (gpointer)gesso_parameter_schema.name);
    g_autofree char *suggestion = gesso_load_suggest(node->type, names);
    gesso_load_complain(load, GESSO_SEVERITY_WARNING, "<%.80s> has no effect here%s", node->type,
                        gesso_modules_find(node->type) ? "; put it in an emitter" : suggestion);
}

/* Returns how many emitters there are. */
static size_t read_all_but_emitters(GessoLoader *loader, const GessoNode *root)
{
    size_t emitters = 0;
    for (guint i = 0; i < root->children->len; i++) {
        const GessoNode *node = root->children->pdata[i];
        GessoModuleLoad load = {loader, .line = node->line};
        if (gesso_node_is(node, gesso_parameter_schema.name))
            read_parameter(&load, node);
        else if (node->kind == GESSO_NODE_ELEMENT && !gesso_node_is(node, gesso_emitter_schema.name))
            complain_of_stranger(&load, node);
        else if (node->kind == GESSO_NODE_ELEMENT && ++emitters == GESSO_MAX_EMITTERS + 1)
            gesso_load_complain(&load, GESSO_SEVERITY_ERROR,
                                "a system can have only %d emitters, so the rest do not run; split it in two",
                                GESSO_MAX_EMITTERS);
    }
    return MIN(emitters, GESSO_MAX_EMITTERS);
}

static void read_emitters(GessoLoader *loader, const GessoNode *root, size_t count)
{
    GessoParticleSystem *system = loader->system;
    system->emitters = g_new0(GessoEmitter, count);
    g_autofree GessoNodeId *ids = gesso_node_list_child_ids(root);
    for (guint i = 0; system->emitter_count < count; i++) {
        const GessoNode *node = root->children->pdata[i];
        if (!gesso_node_is(node, gesso_emitter_schema.name))
            continue;
        loader->emitter_nodes[system->emitter_count] = node;
        gesso_load_emitter(loader, &system->emitters[system->emitter_count], node, ids[i]);
        system->emitter_count++;
    }
}

GessoParticleSystem *gesso_particle_system_new(const GessoNode *root, const char *path, GessoMeshFinder find_mesh,
                                               void *data, GessoDiagnostics *problems)
{
    if (!check_version(root, path, problems))
        return NULL;
    GessoParticleSystem *system = g_atomic_rc_box_new0(GessoParticleSystem);
    system->strings = g_string_chunk_new(512);
    system->parameters = g_array_new(FALSE, FALSE, sizeof(GessoParameterInfo));
    system->event_names = g_ptr_array_new();

    g_autoptr(GHashTable) seeds = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) dormant_events = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GessoLoader loader = {system,
                          path ? g_string_chunk_insert(system->strings, path) : NULL,
                          find_mesh,
                          data,
                          problems,
                          .seeds = seeds,
                          .dormant_events = dormant_events};
    read_root(&loader, root);
    read_emitters(&loader, root, read_all_but_emitters(&loader, root));
    gesso_load_links(&loader);
    gesso_load_forecasts(&loader);
    for (size_t i = 0; i < system->emitter_count; i++)
        gesso_load_arrangement(&loader, &system->emitters[i]);
    return system;
}
