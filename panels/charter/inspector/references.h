/* How the inspector names the entities that a reference can lead to, even those with no name of their own. */
#pragma once

#include "runtime/level/level.h"

/* Its name where that tells it from all others, and else its description. */
char *gesso_reference_label(const GessoLevel *level, const GessoEntity *target);

/* What `property` of `asker` may lead to: markers and their like first, and scenery only where it has a name. */
GPtrArray *gesso_reference_list_targets(const GessoLevel *level, const GessoEntity *asker,
                                        const GessoProperty *property);
const GessoEntity *gesso_reference_find_target(const GessoLevel *level, const GessoEntity *asker,
                                               const GessoProperty *property, const char *label); /* Or NULL. */
