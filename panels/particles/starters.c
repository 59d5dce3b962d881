#include "panels/particles/starters.h"

#include "panels/particles/particle-page.h"
#include "panels/widgets/file-names.h"
#include "runtime/particles/catalogue.h"
#include "runtime/particles/editing/presets.h"

#define PREFIX "particles-"

const GessoStarter *gesso_particle_list_starters(void)
{
    static GArray *starters;
    if (starters)
        return &g_array_index(starters, GessoStarter, 0);
    starters = g_array_new(TRUE, TRUE, sizeof(GessoStarter));
    for (const GessoParticlePreset *preset = gesso_particle_presets; preset->name; preset++) {
        const GessoStarter starter = {
            .id = g_strconcat(PREFIX, preset->name, NULL),
            .label = preset->label,
            .description = preset->description,
            .picture = g_strdup_printf("thumbnails/" PREFIX "%s.png", preset->name),
        };
        g_array_append_val(starters, starter);
    }
    return &g_array_index(starters, GessoStarter, 0);
}

GessoPage *gesso_particle_start(const GessoServices *services, const char *id, GessoDiagnostics *problems)
{
    const char *preset = g_str_has_prefix(id, PREFIX) ? id + strlen(PREFIX) : id;
    GessoNode *root = gesso_particle_preset_read(preset, problems);
    if (!root)
        return NULL;
    g_autofree char *name = g_strconcat(preset, GESSO_PARTICLES_SUFFIX, NULL);
    g_autofree char *path = gesso_make_numbered_untitled_path(services->store, name);
    g_autoptr(GessoPropertyDocument) document =
        gesso_property_document_new_untitled(path, gesso_particle_schemas_get(), root);
    gesso_store_add(services->store, GESSO_DOCUMENT(document));
    return gesso_particle_page_open(services, path, problems);
}
