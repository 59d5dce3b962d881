/* A tab of the model viewer. It shows one model or actor at a time, and steps through the others in its folder. */
#pragma once

#include "panels/widgets/page.h"

#define GESSO_TYPE_MODEL_PAGE (gesso_model_page_get_type())
G_DECLARE_FINAL_TYPE(GessoModelPage, gesso_model_page, GESSO, MODEL_PAGE, GessoPage)

bool gesso_model_page_can_show(const char *path); /* A model or an actor. Any thread. */

GessoPage *gesso_model_page_new(const GessoServices *services, const char *path); /* A bad file is told of in it. */

/* For a new page: the same view, light and direction of the camera. */
void gesso_model_page_look_like(GessoModelPage *page, GessoModelPage *other);
