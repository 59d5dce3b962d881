/* Says over the picture when it is not what the documents now say, and why. */
#pragma once

#include "panels/shader/preview/staging.h"
#include "panels/shader/session/session.h"

#define GESSO_TYPE_STATUS_BADGE (gesso_status_badge_get_type())
G_DECLARE_FINAL_TYPE(GessoStatusBadge, gesso_status_badge, GESSO, STATUS_BADGE, AdwBin)

GtkWidget *gesso_status_badge_new(GessoSession *session, GessoStaging *staging);
