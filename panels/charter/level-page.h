/* The tab of a level. While its file cannot be read as one, it says why, and waits for the file to be mended. */
#pragma once

#include "panels/charter/session/session.h"

#define GESSO_TYPE_LEVEL_PAGE (gesso_level_page_get_type())
G_DECLARE_FINAL_TYPE(GessoLevelPage, gesso_level_page, GESSO, LEVEL_PAGE, GessoPage)

GessoPage *gesso_level_page_open(const GessoServices *services, const char *path, GessoDiagnostics *problems);
GessoLevelSession *gesso_level_page_get_session(GessoLevelPage *page); /* NULL while it is no level. */
