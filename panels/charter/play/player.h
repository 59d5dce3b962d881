/* The designer in the level: the keys and the pointer that move them, and what they see. */
#pragma once

#include "panels/charter/play/runner.h"
#include "panels/charter/stage/stage.h"

typedef struct {
    GessoLevelSession *session;
    GessoLevelStage *stage;
    GessoRunner *runner;  /* NULL unless a run with a player is on. */
    float heading, pitch; /* Radians. */
    vec3s eye;
    bool is_looking; /* The stage shows their view. */
    bool has_turned; /* Since that was last moved. */
} GessoLevelPlayer;

/* Turns them, and gives the place of their feet. A level with no player start begins from the camera. */
vec3s gesso_level_player_place(GessoLevelPlayer *player, bool from_camera);

void gesso_level_player_take_view(GessoLevelPlayer *player, bool shows_overlays);
void gesso_level_player_leave_view(GessoLevelPlayer *player);
void gesso_level_player_show(GessoLevelPlayer *player);      /* Moves the stage's camera to their eye. */
void gesso_level_player_tell_keys(GessoLevelPlayer *player); /* In the stage's hint. */
void gesso_level_player_read_keys(GessoLevelPlayer *player); /* Passes those that are down to the run. */
