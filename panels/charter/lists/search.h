/* What is typed in a search field: words, each of which must occur, in any letter case and with or without accents. */
#pragma once

#include "runtime/level/entity.h"

char **gesso_search_new(const char *text); /* A GStrv, which is empty if there is nothing to seek. */

bool gesso_search_finds_text(char *const *words, const char *text);

/* In its name, type, tags, layer or file. A word that begins "name:", "type:", "tag:" or "layer:" looks only there. */
bool gesso_search_finds_entity(char *const *words, const GessoEntity *entity);
