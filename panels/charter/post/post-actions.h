/* The commands that make and arrange a level's post stack. */
#pragma once

#include "panels/charter/session/session.h"
#include "panels/widgets/tool.h"

/* ROW(file, label, section), in the order in which they belong in a stack. Section 2 holds the screen states. */
/* clang-format off */
#define GESSO_STOCK_POST_EFFECTS(ROW) \
    ROW("distortion", "Distortion", 0), \
    ROW("depth-of-field", "Depth of Field", 0), \
    ROW("motion-blur", "Motion Blur", 0), \
    ROW("bloom", "Bloom", 0), \
    ROW("tone-map", "Tone Map", 1), \
    ROW("colour-grade", "Colour Grade", 1), \
    ROW("antialiasing", "Antialiasing", 1), \
    ROW("frost", "Frost", 2), \
    ROW("injured", "Injured", 2), \
    ROW("infected", "Infected", 2)

/* The target of add-post is one of those files, or the path of any effect or material. */
#define GESSO_ADD_POST(file, label, section) {"add-post::" file, label, "Level/Add Post Effect", section, NULL, "s", NULL}

#define GESSO_POST_COMMANDS \
    GESSO_STOCK_POST_EFFECTS(GESSO_ADD_POST), \
    GESSO_ITEM("choose-post", "Other Effect…", "Level/Add Post Effect", 3, NULL), \
    GESSO_ITEM("raise-post", "Run It Earlier", "Level/Post Effect", 3, NULL), \
    GESSO_ITEM("lower-post", "Run It Later", "Level/Post Effect", 3, NULL), \
    GESSO_ITEM("try-post", "Try It or Stop Trying", "Level/Post Effect", 3, NULL), \
    GESSO_ITEM("open-post", "Open Its Code", "Level/Post Effect", 3, NULL)
/* clang-format on */

void gesso_charter_add_post_actions(GessoLevelSession *session);
GMenuModel *gesso_post_menu_new(void); /* Of what can be added. */

const GessoEntity *gesso_charter_get_selected_post(GessoLevelSession *session); /* NULL unless it is all that is. */
bool gesso_charter_add_post(GessoLevelSession *session, const char *path);      /* False if that is no such file. */
void gesso_charter_move_post(GessoLevelSession *session, GessoNodeId id, int index); /* Its place afterwards. */
