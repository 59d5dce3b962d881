/* The tab of a particle system. It shows the editor or, while there is nothing that it can edit, why not. */
#pragma once

#include "panels/widgets/page.h"

#define GESSO_TYPE_PARTICLE_PAGE (gesso_particle_page_get_type())
G_DECLARE_FINAL_TYPE(GessoParticlePage, gesso_particle_page, GESSO, PARTICLE_PAGE, GessoPage)

/* NULL with an error if the file cannot be read as text. One that is not well-formed opens once it is mended. */
GessoPage *gesso_particle_page_open(const GessoServices *services, const char *path, GessoDiagnostics *problems);

/* The page has no document until the file is converted, and then an untitled one. */
GessoPage *gesso_particle_page_import(const GessoServices *services, const char *path);
