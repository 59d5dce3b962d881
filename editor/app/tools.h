/* Questions about a list of tools, which ends with NULL. */
#pragma once

#include "panels/widgets/tool.h"

typedef const GessoTool *const *GessoTools;

const GessoTool *gesso_tools_find_opener(GessoTools tools, const GessoServices *services, const char *path);
const GessoTool *gesso_tools_find_starter(GessoTools tools, const char *id);
const GessoTool *gesso_tools_find_owner(GessoTools tools, GessoPage *page); /* NULL for a page of the window's own. */

const GessoStarter *gesso_tool_get_starters(const GessoTool *tool);        /* Ends with an empty row. */
GPtrArray *gesso_tool_list_starters(const GessoTool *tool, bool examples); /* Of borrowed GessoStarter. */
const char *gesso_tools_get_first_example(GessoTools tools);               /* Its id, or NULL. */
GStrv gesso_tools_list_suffixes(GessoTools tools);
