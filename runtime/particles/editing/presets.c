#include "runtime/particles/editing/presets.h"

#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/particles/catalogue.h"

const GessoParticlePreset gesso_particle_presets[] = {
    {"fire", "Fire", "Flames, embers and smoke"},
    {"smoke", "Smoke", "A rolling column in a light wind"},
    {"sparks", "Sparks", "A grinder's spray that bounces"},
    {"explosion", "Explosion", "Flash, fireball, debris and smoke"},
    {"rocket", "Rocket", "Its flight, its trail and its impact"},
    {"rain", "Rain", "Streaks, splashes and ripples"},
    {"snow", "Snow", "Flakes that drift and settle"},
    {"magic", "Magic", "Wisps that circle an orb"},
    {"lightning", "Lightning", "A forked bolt and its sparks"},
    {"water", "Water", "A stream that pours from a pipe"},
    {"basic", "Basic", "One plain emitter to build on"},
    {0},
};

GessoNode *gesso_particle_preset_read(const char *name, GessoDiagnostics *problems)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const GessoParticlePreset *preset = gesso_particle_presets; preset->name; preset++) {
        if (g_ascii_strcasecmp(preset->name, name) == 0) {
            g_autofree char *file = g_strconcat("particles/", preset->name, GESSO_PARTICLES_SUFFIX, NULL);
            g_autofree char *path = gesso_path_in_stock(file);
            return gesso_xml_read(NULL, path, (GessoPlace){0}, problems);
        }
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", preset->name);
    }
    gesso_diagnostics_error(problems, (GessoPlace){0}, "there is no preset '%s'; the presets are %s", name, names->str);
    return NULL;
}
