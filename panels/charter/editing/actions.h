/* The commands that act on the selected entities, with their keys and their context menu. */
#pragma once

#include "panels/charter/session/session.h"
#include "panels/widgets/tool.h"

/* clang-format off */
#define GESSO_LEVEL_EDITING_COMMANDS \
    GESSO_ITEM("cut", "Cut", "Edit", 0, "~<Control>x"), \
    GESSO_ITEM("copy", "Copy", "Edit", 0, "~<Control>c"), \
    GESSO_ITEM("paste", "Paste", "Edit", 0, "~<Control>v"), \
    GESSO_ITEM("duplicate", "Duplicate", "Edit", 0, "~<Control>d"), \
    GESSO_ITEM("rename", "Rename", "Edit", 0, "~F2"), \
    GESSO_ITEM("delete", "Delete", "Edit", 0, "~Delete"), \
    GESSO_ITEM("select-all", "Select All", "Edit", 1, "~<Control>a"), \
    GESSO_ITEM("select-none", "Select Nothing", "Edit", 1, "~<Control><Shift>a"), \
    GESSO_ITEM("invert-selection", "Invert Selection", "Edit", 1, "~<Control>i"), \
    GESSO_ITEM("select-alike", "Select All of This Type", "Edit", 1, NULL), \
    GESSO_ITEM("find-entity", "Find Entities", "Edit", 1, "~<Control>f"), \
    GESSO_ITEM("group", "Group", "Level", 0, "~<Control>g"), \
    GESSO_ITEM("ungroup", "Ungroup", "Level", 0, "~<Control><Shift>g"), \
    GESSO_ITEM("new-layer", "New Layer", "Level", 0, NULL), \
    GESSO_ITEM("hide", "Hide or Show", "Level", 1, "~h"), \
    GESSO_ITEM("show-all", "Show All", "Level", 1, "~<Shift>h"), \
    GESSO_ITEM("lock", "Lock or Unlock", "Level", 1, "~<Control>l"), \
    GESSO_ITEM("unlock-all", "Unlock All", "Level", 1, "~<Control><Shift>l"), \
    GESSO_ITEM("make-prefab", "Make Prefab…", "Level", 2, NULL), \
    GESSO_ITEM("open-prefab", "Open Prefab", "Level", 2, NULL), \
    GESSO_ITEM("unpack-prefab", "Unpack Prefab", "Level", 2, NULL), \
    GESSO_ITEM("reset-overrides", "Reset Overrides", "Level", 2, NULL), \
    GESSO_ITEM("edit-types", "Edit Entity Types", "Level", 3, NULL), \
    GESSO_ITEM("next-problem", "Go to Next Problem", "Level", 3, "F8"), \
    GESSO_ITEM("find-in-palette", "Find in Palette", "Place", -1, "~<Shift>a"), \
    GESSO_ITEM("export-json", "Export as JSON…", "File", 0, "<Control>e"), \
    GESSO_SCRIPTED("select", "s"), \
    GESSO_SCRIPTED("make-prefab-to", "s"), \
    GESSO_SCRIPTED("export-json-to", "s")
/* clang-format on */

/* Those that the lists do not add. */
void gesso_charter_add_actions(GessoLevelSession *session);

/* Has `widget` answer the keys of those commands, after whatever has the focus in it. */
void gesso_charter_add_keys(GtkWidget *widget);
void gesso_charter_show_menu(GessoLevelSession *session, GtkWidget *widget, double x, double y);

void gesso_charter_run(GessoLevelSession *session, const char *action);
void gesso_charter_raise_panel(GessoLevelSession *session, const char *id);
void gesso_charter_show_entity(GessoLevelSession *session, GessoNodeId id); /* Selects it; frames what has a place. */

/* Tells the user why `entity`, which is of a prefab's file, cannot be removed, moved or renamed, and what to do. */
void gesso_charter_explain_prefab(GessoLevelSession *session, const GessoEntity *entity);
void gesso_charter_explain_left_out(GessoLevelSession *session); /* The same of the selection, if it holds one. */

GessoIds *gesso_charter_copy_selection(GessoLevelSession *session); /* Which outlasts an edit. */
void gesso_charter_switch(GessoLevelSession *session, const GessoIds *ids, const char *property, bool on);
void gesso_charter_rename(GessoLevelSession *session, GessoNodeId id, const char *name);
