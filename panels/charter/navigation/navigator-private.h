/* What the files of this folder share. */
#pragma once

#include "panels/charter/navigation/bakery.h"
#include "panels/charter/navigation/errand.h"
#include "panels/charter/navigation/navigator.h"

#define GESSO_TYPE_NAVIGATOR (gesso_navigator_get_type())
G_DECLARE_FINAL_TYPE(GessoNavigator, gesso_navigator, GESSO, NAVIGATOR, GObject)

typedef enum {
    GESSO_ERRAND_SHEET,
    GESSO_ERRAND_PATH,
    GESSO_ERRAND_WHY,
    GESSO_ERRAND_THREAT,
    GESSO_ERRAND_COVER,
    GESSO_ERRAND_EXPORT,
    GESSO_ERRAND_COUNT,
} GessoNavErrand;

extern const GessoErrandKind gesso_errand_sheet, gesso_errand_path, gesso_errand_why, gesso_errand_threat,
    gesso_errand_cover, gesso_errand_export;

typedef enum {
    GESSO_NOTE_MESH,
    GESSO_NOTE_TESTS,
    GESSO_NOTE_PATH,
    GESSO_NOTE_WHY,
    GESSO_NOTE_THREAT,
    GESSO_NOTE_COUNT,
} GessoNavNote;

/* A point that stays with an entity until it is dragged away. */
typedef struct {
    vec3s point;
    GessoNodeId entity;
    bool is_placed;
} GessoNavPin;

struct _GessoNavigator {
    GObject parent;
    GessoLevelSession *session; /* NULL once the tab has closed. */
    GessoLevelStage *stage;
    GActionMap *actions;
    GessoNavBakery *bakery;
    GessoErrand errands[GESSO_ERRAND_COUNT];
    GessoNodeId agent; /* If it is gone, the first is shown. */

    GessoMesh *sheet;
    uint64_t sheet_serial;
    uint32_t sheet_home; /* The island that is blue in it. */ /* Of the nav-mesh that it shows. */

    GessoNavPin ends[2];
    bool is_reached;
    double length;
    GessoNavPin threat;
    GessoNavPin asked;
    GessoNodeId culprit;

    /* What waits for the meshes to catch up with the level. */
    bool wants_cover;
    char *export_path;

    GtkWidget *panel, *agent_choice, *progress_bars[2]; /* In the panel and in the toolbar. */
    GtkWidget *bounds_row;
    GtkWidget *notes[GESSO_NOTE_COUNT];
    GArray *agent_ids; /* Of the choice's rows. */
};

/* The last bake, for a thread. */
typedef struct {
    GessoNavMeshes *meshes;
    const GessoGeometry *geometry;
    const GessoEntity *agent;
    const GessoNavMesh *mesh; /* May be NULL. */
} GessoNavView;

bool gesso_navigator_get_view(GessoNavigator *self, GessoNavView *view);  /* Borrowed. False before the first bake. */
bool gesso_navigator_hold_view(GessoNavigator *self, GessoNavView *view); /* Likewise; unref its meshes. */
const GessoEntity *gesso_navigator_find_agent(GessoNavigator *self, const GessoLevel *level);
void gesso_navigator_choose_agent(GessoNavigator *self, GessoNodeId agent);
void gesso_navigator_run(GessoNavigator *self, GessoNavErrand errand);
bool gesso_navigator_shows(GessoNavigator *self, const char *toggle); /* It is on, and no player's view hides it. */
void gesso_navigator_switch_on(GessoNavigator *self, const char *toggle);

vec3s gesso_navigator_find_ground_in_view(GessoNavigator *self, float aside, float lower);
/* On the ground in the view, and on the mesh if that is near: `aside` is from -1, to the left, to 1. */
GessoNavPin gesso_navigator_pin_in_view(GessoNavigator *self, float aside);
GessoNavPin gesso_nav_pin_at(const GessoEntity *entity); /* Not placed, if that is NULL or has no place. */
void gesso_nav_pin_follow(GessoNavPin *pin, const GessoLevel *level);
bool gesso_nav_pins_read(GVariant *text, GessoNavPin *pins, guint count);

void gesso_navigator_add_sheet(GessoScene *scene, gpointer self);
void gesso_navigator_add_bounds_actions(GessoNavigator *self);
void gesso_navigator_add_path_actions(GessoNavigator *self);
void gesso_navigator_add_why_actions(GessoNavigator *self);
void gesso_navigator_add_cover_actions(GessoNavigator *self);
void gesso_navigator_add_export_actions(GessoNavigator *self);

void gesso_navigator_build_panel(GessoNavigator *self);
void gesso_navigator_refresh_panel(GessoNavigator *self);
void gesso_navigator_show_progress(GessoNavigator *self);
/* `mood` is "success", "error" or NULL. NULL text gives the note's guidance. */
void gesso_navigator_set_note(GessoNavigator *self, GessoNavNote note, const char *text, const char *mood);

extern const float gesso_nav_good_colour[3], gesso_nav_bad_colour[3];

GessoPen gesso_nav_pen(const float colour[3], float width);
void gesso_nav_add_arc(GArray *points, vec3s from, vec3s to); /* Of vec3s: a jump, without its end. */
