/* What the player does over a terrain and under a sky: flying, digging, and moving the sun. */
#pragma once

#include "game.h"

void outdoors_survey(Game *game); /* Whether the level now has a terrain, and a sky. */

void outdoors_begin_in_flight(Game *game);                   /* At the level's view, or else over its first terrain. */
void outdoors_change_flight(Game *game, const float eye[3]); /* Takes off, or lands if anything lies beneath. */
void outdoors_fly(Game *game, const Wishes *wishes, const float look[3], float seconds);
float outdoors_find_nearest(Game *game, const float eye[3]); /* The camera's near plane. */

void outdoors_dig(Game *game, const float eye[3], const float look[3]);
void outdoors_pass_time(Game *game, float hours);
