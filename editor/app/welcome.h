/* A page with no documents, of ways to begin: templates, examples, the gallery, and recent files or those of a folder.
 */
#pragma once

#include "editor/app/recent.h"
#include "editor/app/tools.h"

#define GESSO_TYPE_WELCOME (gesso_welcome_get_type())
G_DECLARE_FINAL_TYPE(GessoWelcome, gesso_welcome, GESSO, WELCOME, GessoPage)

GessoPage *gesso_welcome_new(const GessoServices *services, GessoTools tools, GessoRecent *recent,
                             GessoRecent *projects, const char *folder);
const char *gesso_welcome_get_folder(GessoWelcome *welcome); /* NULL if it lists recent files. */
bool gesso_page_is_plain_welcome(GessoPage *page);           /* A welcome page with no folder. */
void gesso_welcome_show_gallery(GessoWelcome *welcome);
