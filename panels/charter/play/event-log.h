/* The Events panel: what has happened in the present or the last run. A line leads to its entity, or to its script. */
#pragma once

#include "panels/charter/play/runner.h"
#include "panels/charter/session/session.h"

#define GESSO_TYPE_EVENT_LOG (gesso_event_log_get_type())
G_DECLARE_FINAL_TYPE(GessoEventLog, gesso_event_log, GESSO, EVENT_LOG, AdwBin)

GtkWidget *gesso_event_log_new(GessoLevelSession *session);

void gesso_event_log_begin(GessoEventLog *log); /* Empties it for a new run. */
void gesso_event_log_add(GessoEventLog *log, const GArray *notes);
void gesso_event_log_set_status(GessoEventLog *log, const char *text);
