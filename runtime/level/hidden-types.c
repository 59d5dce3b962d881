#include "runtime/level/hidden-types.h"

char *gesso_entity_types_explain_hidden(const GessoEntityTypes *types, GessoEntityKind kind)
{
    const GessoEntityType *stock = gesso_entity_type_of_kind(kind);
    if (gesso_entity_types_find(types, stock->schema.name) == stock)
        return NULL;
    return g_strdup_printf(
        "the project declares its own type '%s', which hides Gesso's; rename it in " GESSO_PROJECT_FILE,
        stock->schema.name);
}

bool gesso_level_check_stock_type(const GessoLevel *level, GessoEntityKind kind, GessoDiagnostics *problems)
{
    g_autofree char *clash = gesso_entity_types_explain_hidden(gesso_level_get_types(level), kind);
    if (clash)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(gesso_level_get_path(level)), "%s", clash);
    return !clash;
}
