/* What a system is tried out in: the backdrop and the switches of its preview, its motion path, and the distance for
 * its LODs. None of it is in the document. It adds an action for each.
 *
 * Signals:
 *   changed ()         a switch, the backdrop or the motion
 *   motion-changed ()  so that the system needs other room
 */
#pragma once

#include "panels/particles/session/player.h"

#define GESSO_TYPE_PARTICLE_SCENERY (gesso_particle_scenery_get_type())
G_DECLARE_FINAL_TYPE(GessoParticleScenery, gesso_particle_scenery, GESSO, PARTICLE_SCENERY, GObject)

GessoParticleScenery *gesso_particle_scenery_new(GActionMap *actions, GessoParticleSelection *selection,
                                                 GessoParticlePlayer *player);

bool gesso_particle_scenery_is_on(GessoParticleScenery *scenery, const char *action);
GessoPlayback gesso_particle_scenery_get_playback(GessoParticleScenery *scenery);
GessoScene *gesso_particle_scenery_dress(GessoParticleScenery *scenery, const GessoScene *scene); /* A copy. */

/* Of the motion path, in metres and metres a second. */
extern const GessoProperty gesso_path_radius_property, gesso_path_speed_property;
void gesso_particle_scenery_set_path(GessoParticleScenery *scenery, double radius, double speed);

/* LODs go by the camera's distance from the origin, or by one that is set. The simulation is told only of the furthest
 * LOD within that, so it starts again only when another applies. */
extern const GessoProperty gesso_lod_distance_property;
void gesso_particle_scenery_set_eye(GessoParticleScenery *scenery, const float eye[3]);
void gesso_particle_scenery_set_distance(GessoParticleScenery *scenery,
                                         double metres); /* It follows the camera no more. */
double gesso_particle_scenery_get_distance(GessoParticleScenery *scenery);
char *gesso_particle_scenery_describe_lod(GessoParticleScenery *scenery); /* NULL if the system has none. */

void gesso_particle_scenery_save(GessoParticleScenery *scenery, GVariantDict *view);
void gesso_particle_scenery_restore(GessoParticleScenery *scenery, GVariantDict *view);
