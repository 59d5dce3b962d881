/* The game parameters of a system, each with its name and its numbers. */
#pragma once

#include "panels/particles/session/selection.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_PARAMETER_LIST (gesso_parameter_list_get_type())
G_DECLARE_FINAL_TYPE(GessoParameterList, gesso_parameter_list, GESSO, PARAMETER_LIST, GtkBox)

GtkWidget *gesso_parameter_list_new(GessoParticleSelection *selection);
