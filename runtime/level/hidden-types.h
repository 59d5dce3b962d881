/* A project's own type of entity hides a newer one of Gesso's that has the same name. */
#pragma once

#include "runtime/level/level.h"

char *gesso_entity_types_explain_hidden(const GessoEntityTypes *types, GessoEntityKind kind); /* NULL unless it is. */
bool gesso_level_check_stock_type(const GessoLevel *level, GessoEntityKind kind, GessoDiagnostics *problems);
