/* The scenery of one Charter tab: it loads and compiles what the level names, and keeps that up to date. Files that
 * cannot be used are among the session's findings. Main thread only.
 *
 * Signals:
 *   changed ()  a new scene would differ though the session does not: art has come, or live particles and clips moved
 */
#pragma once

#include "panels/charter/session/session.h"
#include "runtime/scenery/scenery.h"

#define GESSO_TYPE_LEVEL_SCENERY (gesso_level_scenery_get_type())
G_DECLARE_FINAL_TYPE(GessoLevelScenery, gesso_level_scenery, GESSO, LEVEL_SCENERY, GObject)

GessoLevelScenery *gesso_level_scenery_of(GessoLevelSession *session); /* Made at first need; the session owns it. */

/* The session's level with its selection highlighted, seen by `camera`. `moment` is NULL unless it is being played.
 * Add to it before it is shared. For another view, copy it and change the camera. */
GessoScene *gesso_level_scenery_new_scene(GessoLevelScenery *scenery, const GessoLevelMoment *moment,
                                          GessoCamera camera);

/* As gesso_scenery_add_overlay. */
void gesso_level_scenery_add_overlay(GessoLevelScenery *scenery, GessoScene *scene, GessoMesh *mesh);

/* Starts a ripple where that ray meets water, if it does. The level is left as it is. */
void gesso_level_scenery_touch_water(GessoLevelScenery *scenery, vec3s from, vec3s direction);

typedef enum {
    GESSO_SCENERY_SHADOWS,
    GESSO_SCENERY_PARTICLES,
    GESSO_SCENERY_POST, /* While editing; a run always has its post effects. */
    GESSO_SCENERY_SKY,  /* Likewise. Without it, the level is lit as if it had no `sky`. */
    GESSO_SCENERY_HAZE, /* Likewise. */
    GESSO_SCENERY_LIVE, /* Particles and clips go on while editing. It alone is off at first. */
    GESSO_SCENERY_SWITCH_COUNT,
} GessoScenerySwitch;

void gesso_level_scenery_set_switch(GessoLevelScenery *scenery, GessoScenerySwitch which, bool on);
bool gesso_level_scenery_is_moving(
    GessoLevelScenery *scenery); /* It is live and has something to move, or water has been clicked. */
bool gesso_level_scenery_is_loading(GessoLevelScenery *scenery); /* Art or an effect is on its way. */
