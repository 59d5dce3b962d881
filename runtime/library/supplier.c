/* A library, as scenery asks of it. */
#include "runtime/library/library-private.h"

static GessoEffect *find_effect(const char *path, const char *const *defines, GessoVertexFormat format, void *library)
{
    return gesso_library_find_effect(library, path, defines, format);
}

static GessoMaterial *find_material(const char *path, void *library)
{
    return gesso_library_find_material(library, path, GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL);
}

static GessoArtState find_art(const char *path, GessoArt *art, void *library)
{
    const GessoArt *found = gesso_library_find_art(library, path);
    if (found)
        *art = *found;
    return found ? GESSO_ART_READY : GESSO_ART_MISSING;
}

static GessoArtState find_particles(const char *path, GessoParticleArt *art, void *library)
{
    const GessoParticleArt *found = gesso_library_find_particle_art(library, path);
    if (found)
        *art = *found;
    return found ? GESSO_ART_READY : GESSO_ART_MISSING;
}

static GessoEnvironment *find_environment(const char *path, void *library)
{
    return gesso_library_find_environment(library, path);
}

static GessoMaterial *find_post(const GessoEntity *post, void *library)
{
    return gesso_library_find_post(library, gesso_post_get_look(post));
}

static struct GessoFont *find_font(const char *path, void *library)
{
    return gesso_library_find_font(library, path);
}

static GessoImage *find_image(const char *path, void *library)
{
    return gesso_library_find_image(library, path);
}

GessoScenerySupplier gesso_library_get_supplier(GessoLibrary *library)
{
    return (GessoScenerySupplier){find_effect, find_material, find_art,  find_particles, find_environment,
                                  find_post,   library,       find_font, find_image};
}
