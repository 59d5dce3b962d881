/* The level's post stack, as a list to switch, try and arrange. Choosing a line selects its entity. */
#pragma once

#include "panels/charter/session/session.h"

GtkWidget *gesso_post_list_new(GessoLevelSession *session);
