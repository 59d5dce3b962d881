/* The commands that write or open other files. Private to this folder. */
#pragma once

#include "panels/charter/session/session.h"

void gesso_charter_make_prefab(GessoLevelSession *session, const GessoIds *selection);
void gesso_charter_open_prefab(GessoLevelSession *session, const GessoIds *selection);
void gesso_charter_edit_types(GessoLevelSession *session, const GessoIds *selection);
void gesso_charter_export_json(GessoLevelSession *session, const GessoIds *selection);

void gesso_charter_add_file_actions(GessoLevelSession *session); /* Those that take a path in place of asking. */
