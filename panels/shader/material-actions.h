/* What the user can do to a tab's material as a whole: export it, derive from it, reset it, give it another effect. */
#pragma once

#include "panels/widgets/session/session.h"

/* Adds them to the page's actions, and keeps them enabled where they apply. */
void gesso_material_actions_add(GessoPage *page, const GessoServices *services, GessoSession *session);
