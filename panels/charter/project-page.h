/* The tab of a project.xml, as text. Open levels follow it as it is typed. */
#pragma once

#include "panels/widgets/tool.h"

extern const GessoTool gesso_project_tool;
