#include "panels/particles/tool.h"

#include "panels/particles/commands.h"
#include "panels/particles/import.h"
#include "panels/particles/particle-page.h"
#include "panels/particles/starters.h"
#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"
#include "runtime/particles/catalogue.h"

static bool opens(const GessoServices *services, const char *path)
{
    return gesso_path_has_suffix(path, GESSO_PARTICLES_SUFFIX) || gesso_path_is_foreign_particles(path) ||
           gesso_file_has_root(services->store, path, "particles");
}

static GessoPage *open_page(const GessoServices *services, const char *path, GessoPage *opener,
                            GessoDiagnostics *problems)
{
    if (gesso_path_is_foreign_particles(path) && !gesso_file_has_root(services->store, path, "particles"))
        return gesso_particle_page_import(services, path);
    return gesso_particle_page_open(services, path, problems);
}

static const GessoToolPanel panels[] = {
    {"properties", "Properties", "The properties of an emitter or a module appear here."},
    {"curves", "Curves", "The curves of a particle system appear here."},
    {0},
};

const GessoTool gesso_particle_tool = {
    .id = "particles",
    .product = "Particle System",
    .name = "Particle systems",
    .suffixes = (const char *const[]){"particles.xml", "pex", "plist", NULL},
    .commands = gesso_particle_commands,
    .panels = panels,
    .get_page_type = gesso_particle_page_get_type,
    .list_starters = gesso_particle_list_starters,
    .opens = opens,
    .open = open_page,
    .start = gesso_particle_start,
};
