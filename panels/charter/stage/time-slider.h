/* The time of day, for the stage's toolbar. */
#pragma once

#include "panels/charter/session/session.h"

/* Fills `group`, and shows it only while the level has a sky. A drag is one undo step. */
void gesso_time_slider_add(GtkBox *group, GessoLevelSession *session);
