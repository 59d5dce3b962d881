#include "panels/charter/commands.h"

const GessoCommand gesso_charter_commands[] = {
    GESSO_ITEM("export-json", "Export as JSON…", "File", 0, "<Control>e"),
    {0},
};
