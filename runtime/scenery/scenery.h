/* Turns a level into scenes. The editor and `gesso-cli render` share this, so they draw the same pixels. It keeps what
 * it made of each entity, so a scene after an edit costs little more than the edit. For one thread. */
#pragma once

#include "runtime/level/water.h"
#include "runtime/scenery/supplier.h"

/* An actor that a run has spawned. Scenery chooses its clip by its speed, and by the clips' names. */
typedef struct {
    const char *file; /* An actor or a model. NULL or "" gives the stock figure, at `height`. */
    vec3s position;   /* Of its feet. */
    float heading;    /* Radians from +Z towards +X. */
    float height;     /* Metres. */
    float speed;      /* Metres a second. */
    float walked;     /* Metres in all, which times its steps. */
    bool is_jumping;
    double seconds; /* Since it was spawned or, while it jumps, since it left the ground. */
} GessoWalker;

/* A box, ramp or sphere that has left its place, or a thrown ball. */
typedef struct {
    const GessoEntity *entity; /* NULL for a thrown ball. */
    float world[16];           /* In place of the entity's, so without its size. */
    float radius;              /* Of a thrown ball. */
    vec3s velocity, spin;      /* Metres a second; and radians a second about `centre`. */
    vec3s centre;
} GessoMovedShape;

/* What a script has made of a light's or a particle system's `enabled`. Any other entity that is off is not drawn. */
typedef struct {
    GessoNodeId id;
    bool is_on;
} GessoSwitched;

/* What a script has written in a text. Each is NULL where the entity's own stays. */
typedef struct {
    GessoNodeId id;
    const char *text, *colours;
} GessoWritten;

/* What differs from the level as it is written. All zero is the level at rest. All is borrowed. */
typedef struct {
    /* Seconds, for clips, materials and particles. Scenery steps the particles itself, against the level's geometry.
     * Endless ones are under way at 0, and all start again if the time goes back or `is_playing` changes. */
    double time;
    bool
        is_playing; /* What is hidden shows, nothing is highlighted, and systems that end are not held at their peak. */
    const GessoWalker *walkers;
    size_t walker_count;
    const GessoMovedShape *shapes;
    size_t shape_count;
    const GessoSwitched *switched;
    size_t switched_count;
    const GessoFade *fades;
    size_t fade_count;
    const GessoWritten *written;
    size_t written_count;
    const GessoSplash *splashes; /* The recent ones, in order. */
    size_t splash_count;
    double water_lead; /* Seconds by which ripples are ahead of `time`, so that they spread while all else stands. */
    GessoGeometry *geometry; /* A run's, with its craters, which is drawn in place of the level's; or NULL. */
    double hours_on;         /* By which a run has put the sky's clock on. */
} GessoLevelMoment;

typedef struct {
    const GessoNodeId *selected; /* These are highlighted, with all that they hold. */
    size_t selected_count;
    bool shows_hidden;
    bool omits_sky, omits_shadows, omits_particles, omits_post;
    bool ignores_sky, omits_haze; /* The first lights the level as if it had no `sky`. */
    bool readies_walkers;         /* What spawners would bring is asked for now, so that a run does not wait for it. */
    vec3s eye;                    /* For sorting particles. */
    double particle_limit;        /* Seconds that one call may spend on stepping particles; 0 for no limit. */
} GessoSceneryOptions;

typedef struct GessoScenery GessoScenery;

GessoScenery *gesso_scenery_new(GessoScenerySupplier supplier);
void gesso_scenery_free(GessoScenery *scenery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoScenery, gesso_scenery_free)

void gesso_scenery_forget_art(GessoScenery *scenery); /* When something of the supplier's has come or changed. */
struct GessoOutfitter *gesso_scenery_get_outfitter(GessoScenery *scenery); /* Borrowed until then. */
struct GessoLevelTexts *gesso_scenery_get_texts(GessoScenery *scenery);

/* Adds the level's items, lamps and particles to `scene`, and sets its light, its outdoors and its focus. The camera
 * is left. `moment` and `options` may be NULL. False if the particles have not reached the time yet, so call again. */
bool gesso_scenery_stage(GessoScenery *scenery, GessoScene *scene, GessoGeometry *geometry,
                         const GessoLevelMoment *moment, const GessoSceneryOptions *options);

/* Starts a ripple that no run knows of, at the time of the last scene. */
void gesso_scenery_splash(GessoScenery *scenery, GessoSplash splash);
/* Where a ray meets the ocean of the last scene from above, within `reach` and before any fixed solid. */
bool gesso_scenery_find_ocean(const GessoScenery *scenery, const GessoGeometry *geometry, vec3s from, vec3s direction,
                              float reach, vec3s *point);

bool gesso_scenery_is_lively(const GessoScenery *scenery); /* Its last scene would be another at another time. */

/* A warning for each actor whose `clip` is none of its own. */
void gesso_scenery_check_clips(GessoScenery *scenery, const GessoLevel *level, GessoFindings *findings);
/* Likewise for each post effect or terrain's material that compiles but cannot work. */
void gesso_scenery_check_post(GessoScenery *scenery, const GessoLevel *level, GessoFindings *findings);
/* And if the ocean's material is not one for an ocean. */
void gesso_scenery_check_ocean(GessoScenery *scenery, const GessoLevel *level, GessoFindings *findings);

/* Adds a see-through mesh in the world, such as a nav-mesh. It has GESSO_HAS_COLOUR: sRGB, with alpha. It is unlit,
 * two-sided, hidden by what is in front of it, and wins against a surface that it lies on. */
void gesso_scenery_add_overlay(GessoScenery *scenery, GessoScene *scene, GessoMesh *mesh);

/* A view from above that holds the whole of a staged level, in a picture of that width over height. */
GessoCamera gesso_scenery_frame(const GessoScene *scene, float aspect);
