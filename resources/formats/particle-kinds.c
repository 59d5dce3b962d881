#include "resources/formats/particle-kinds.h"

#include "resources/formats/extensions.h"

bool gesso_path_is_foreign_particles(const char *path)
{
    return gesso_path_has_any_extension(path, (const char *const[]){"pex", "plist", NULL});
}
