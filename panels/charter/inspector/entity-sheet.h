/* The selected entities as one sheet. With none selected, the level's sun and agents. */
#pragma once

#include "panels/charter/session/session.h"
#include "panels/widgets/sheet.h"

#define GESSO_TYPE_ENTITY_SHEET (gesso_entity_sheet_get_type())
G_DECLARE_FINAL_TYPE(GessoEntitySheet, gesso_entity_sheet, GESSO, ENTITY_SHEET, GObject)

GessoEntitySheet *gesso_entity_sheet_new(GessoLevelSession *session);

/* Between calls of these it keeps its entities, so that what is being typed can still go to them. */
void gesso_entity_sheet_follow_level(GessoEntitySheet *sheet);
void gesso_entity_sheet_follow_selection(GessoEntitySheet *sheet);
void gesso_entity_sheet_show_one(GessoEntitySheet *sheet, GessoNodeId id); /* Whatever is selected. */
