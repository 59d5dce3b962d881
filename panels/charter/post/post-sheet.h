/* The selected post effect as one sheet: the entity's own rows, and among them the parameters of its effect. */
#pragma once

#include "panels/charter/session/session.h"
#include "panels/widgets/sheet.h"

GessoSheet *gesso_post_sheet_new(GessoLevelSession *session, GessoSheet *entity); /* Refs both. */
