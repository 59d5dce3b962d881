/* What is played: a level that is walked through, or one asset that the camera circles. All use of a world is here. */
#pragma once

#include "options.h"

#include <gesso/gesso.h>

/* What the player asks for in one frame. */
typedef struct {
    float forward, right; /* From -1 to 1. */
    float turn, rise;     /* Radians, to the left and up. */
    float zoom;           /* Steps of the wheel. */
    float upward;         /* From -1 to 1, in flight. */
    float hours;          /* By which the time of day moves on. */
    bool runs, jumps, throws, pauses, restarts;
    bool digs, changes_flight;
    bool clicks;
    float clicked[2]; /* Right and up from the picture's middle, in halves of its shorter side. */
} Wishes;

typedef struct {
    const Options *options;
    GessoWorld *world;
    GessoLink *link;
    GessoPackedAsset asset;
    GessoParticlesId particles;
    GessoActorId actor;
    bool is_paused;
    bool is_walking; /* Or flying. */
    bool is_flying, has_terrain, has_sky;
    float flier[3];            /* The eye, in flight. */
    float heading, pitch;      /* Of the look. Radians from +Z towards +X, and above the horizon. */
    float middle[3], distance; /* Of what the camera circles. */
    char last_error[1024];     /* That the log has shown. */
} Game;

bool game_start(Game *game, const Options *options); /* False after saying why. End it either way. */
void game_end(Game *game);
bool game_is_sound(const Game *game); /* It has logged no error, or an editor may have mended it. */
void game_report_failure(Game *game);

void game_advance(Game *game, const Wishes *wishes, double seconds);
bool game_tell_event(Game *game, size_t index, char *line, size_t size); /* Of the last advance; "" if it is dull. */
void game_aim(Game *game, float aspect, GessoDrawOptions *options);
