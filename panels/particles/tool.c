#include "panels/particles/tool.h"

#include "panels/particles/commands.h"
#include "panels/particles/particle-page.h"
#include "resources/core/paths.h"
#include "runtime/particles/catalogue.h"

static bool opens(const GessoServices *services, const char *path)
{
    return gesso_path_has_suffix(path, GESSO_PARTICLES_SUFFIX);
}

static GessoPage *open_page(const GessoServices *services, const char *path, GessoPage *opener,
                            GessoDiagnostics *problems)
{
    return gesso_particle_page_open(services, path, problems);
}

static const GessoStarter *list_starters(void)
{
    static const GessoStarter starters[] = {{0}};
    return starters;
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
    .list_starters = list_starters,
    .opens = opens,
    .open = open_page,
};
