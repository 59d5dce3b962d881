/* A simulation that can be wound to any moment, either way, with exactly the particles that playing from the start
 * gives. It keeps copies of itself along the way, so that winding back is quick. Use it on one thread at a time. */
#pragma once

#include "runtime/particles/rehearsal.h"

typedef struct GessoReel GessoReel;

typedef struct {
    size_t bytes;   /* For all the copies together. */
    double spacing; /* Seconds of work between one copy and the next, at least. */
} GessoReelBudget;

extern const GessoReelBudget gesso_default_reel_budget;

GessoReel *gesso_reel_new(GessoParticleSystem *system, const GessoRehearsal *rehearsal, GessoReelBudget budget);
void gesso_reel_free(GessoReel *reel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoReel, gesso_reel_free)

bool gesso_rehearsal_equal(const GessoRehearsal *a, const GessoRehearsal *b);
bool gesso_reel_plays(const GessoReel *reel, const GessoParticleSystem *system, const GessoRehearsal *rehearsal);

/* Goes at most one step of the simulation nearer to `time`. True once it is there. */
bool gesso_reel_wind(GessoReel *reel, double time);

GessoSimulation *gesso_reel_get_simulation(GessoReel *reel); /* Good until it is next wound. */
double gesso_reel_get_time(const GessoReel *reel);
double gesso_reel_get_work(const GessoReel *reel);      /* Seconds that it takes to get here from the start. */
double gesso_reel_get_step_cost(const GessoReel *reel); /* Seconds that a step lately took. */

size_t gesso_reel_measure_copies(const GessoReel *reel); /* Bytes. */
void gesso_reel_forget_copies(GessoReel *reel);
