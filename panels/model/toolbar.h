#pragma once

#include "panels/model/session/look.h"

#include <gtk/gtk.h>

GtkWidget *gesso_model_toolbar_new(GessoModelLook *look, GtkWidget *stepper);
