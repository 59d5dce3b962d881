/* Plays a particle document: keeps its system and materials up to date, simulates it on a thread of its own, and makes
 * a scene of each moment. Any moment is exactly what playing from the start gives, after any edit too.
 *
 * Signals:
 *   scene-changed ()     there is a new scene, with its time and counts
 *   state-changed ()     the system, the materials, the length or a setting is another
 *   problems-changed ()
 */
#pragma once

#include "panels/particles/session/projector.h"
#include "panels/particles/session/selection.h"
#include "panels/particles/session/transport.h"
#include "panels/widgets/page.h"
#include "runtime/render/particles.h"

#define GESSO_TYPE_PARTICLE_PLAYER (gesso_particle_player_get_type())
G_DECLARE_FINAL_TYPE(GessoParticlePlayer, gesso_particle_player, GESSO, PARTICLE_PLAYER, GObject)

GessoParticlePlayer *gesso_particle_player_new(const GessoServices *services, GessoParticleSelection *selection);

GessoPlayback gesso_particle_player_get_playback(GessoParticlePlayer *player);
void gesso_particle_player_set_playback(GessoParticlePlayer *player, const GessoPlayback *playback);
void gesso_particle_player_set_wanted(GessoParticlePlayer *player, bool wanted); /* One that nobody sees rests. */
void gesso_particle_player_set_eye(GessoParticlePlayer *player, const float eye[3]);

double gesso_particle_player_get_length(GessoParticlePlayer *player); /* Of the timeline. */
double gesso_particle_player_get_round(GessoParticlePlayer *player);  /* In which all of the system is seen once. */
double gesso_particle_player_get_time(GessoParticlePlayer *player);   /* The latest that was asked for. */
void gesso_particle_player_seek(GessoParticlePlayer *player, double time);
void gesso_particle_player_step(GessoParticlePlayer *player, int steps); /* Pauses. Either way. */

/* While it plays, it makes the next scene only once the last has been shown, so it never works for nothing. */
void gesso_particle_player_note_shown(GessoParticlePlayer *player);

/* Each is borrowed until the next signal, and may be NULL. A scene has its particles, its time and its focus. */
GessoParticleSystem *gesso_particle_player_get_system(GessoParticlePlayer *player);
GessoScene *gesso_particle_player_get_scene(GessoParticlePlayer *player);
const GessoStill *gesso_particle_player_get_moment(GessoParticlePlayer *player);
GessoEmitterCounts gesso_particle_player_count(GessoParticlePlayer *player, GessoNodeId emitter);

/* For other projectors: the cue for the present moment, whose system is borrowed and may be NULL; and a new scene of
 * any moment, with the present materials and the default camera. */
void gesso_particle_player_fill_cue(GessoParticlePlayer *player, GessoCue *cue);
GessoScene *gesso_particle_player_dress(GessoParticlePlayer *player, const GessoStill *moment);

/* One emitter alone at a telling moment, with its camera. Another scene, and "state-changed", only once edits that
 * change its looks have paused. */
GessoScene *gesso_particle_player_get_portrait(GessoParticlePlayer *player, GessoNodeId emitter);

const GessoDiagnostics *gesso_particle_player_get_problems(GessoParticlePlayer *player);
GessoNodeId gesso_particle_player_get_problem_node(GessoParticlePlayer *player, size_t index); /* Empty for none. */
bool gesso_particle_player_is_busy(GessoParticlePlayer *player); /* Its scene is not yet of the present document. */
