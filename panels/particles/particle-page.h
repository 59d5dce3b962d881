/* The tab of a particle system. It shows the editor or, while there is nothing that it can edit, why not. */
#pragma once

#include "panels/widgets/page.h"

#define GESSO_TYPE_PARTICLE_PAGE (gesso_particle_page_get_type())
G_DECLARE_FINAL_TYPE(GessoParticlePage, gesso_particle_page, GESSO, PARTICLE_PAGE, GessoPage)

/* NULL with an error if the file cannot be read. */
GessoPage *gesso_particle_page_open(const GessoServices *services, const char *path, GessoDiagnostics *problems);
