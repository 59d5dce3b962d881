/* The tab of the texture viewer. */
#pragma once

#include "panels/widgets/page.h"

#define GESSO_TYPE_TEXTURE_PAGE (gesso_texture_page_get_type())
G_DECLARE_FINAL_TYPE(GessoTexturePage, gesso_texture_page, GESSO, TEXTURE_PAGE, GessoPage)

/* `path` is an image or a .texture.xml. Floating; or NULL with an error. */
GessoPage *gesso_texture_page_open(const GessoServices *services, const char *path, GessoDiagnostics *problems);
