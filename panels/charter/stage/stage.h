/* The pictures of a level with their toolbar: looking round, selecting, moving, placing and drawing. Other parts of
 * Charter add modes, overlays and things to see. Main thread only.
 *
 * Signals:
 *   view-changed ()   the user moved a camera
 *   mode-changed ()
 *   picture-shown ()  a new picture is in the widget: the moment to offer the next frame of an animation
 *   menu-wanted (double x, double y)  a click of the secondary button, which has selected what it was on; in the
 *                                     stage's own coordinates
 */
#pragma once

#include "panels/charter/scenery/level-scenery.h"
#include "panels/charter/stage/easel.h"
#include "panels/charter/stage/geometry/recipe.h"
#include "panels/charter/stage/keys.h"
#include "viewport/overlay/diagram.h"

#define GESSO_TYPE_LEVEL_STAGE (gesso_level_stage_get_type())
G_DECLARE_FINAL_TYPE(GessoLevelStage, gesso_level_stage, GESSO, LEVEL_STAGE, GtkBox)

/* Adds the actions of commands.h to the session's page. */
GtkWidget *gesso_level_stage_new(GessoLevelSession *session);

void gesso_level_stage_save_view(GessoLevelStage *stage, GVariantDict *view);
void gesso_level_stage_restore_view(GessoLevelStage *stage, GVariantDict *view);
bool gesso_level_stage_is_settled(GessoLevelStage *stage);
void gesso_level_stage_focus(GessoLevelStage *stage); /* Gives the keys to the picture. */

typedef enum { GESSO_SLOT_NAVIGATION, GESSO_SLOT_PLAY, GESSO_SLOT_COUNT } GessoToolbarSlot;

void gesso_level_stage_add_control(GessoLevelStage *stage, GessoToolbarSlot slot, GtkWidget *control);

/* ---- Modes */

/* Where the pointer is, and what it points at. */
typedef struct {
    GessoLens lens;
    graphene_point_t place;    /* In the picture. */
    vec3s from, direction;     /* Its ray. */
    const GessoEntity *entity; /* Whose surface the ray meets first, passing what is hidden; or NULL. */
    vec3s point, normal;       /* There. With no entity, on the plane y = 0, or else some way along the ray. */
    GdkModifierType held;
} GessoStagePointer;

/* What the primary button and the keys do in place of selecting. The other buttons and the wheel still move the
 * camera, and pins can still be dragged. Any callback may be NULL. */
typedef struct {
    const char *label;
    const char *icon; /* A whole name: "gesso-route-symbolic". */
    const char *hint; /* One line, shown over the picture. */
    bool is_bare;     /* No icons, labels, outlines or grid are drawn. Overlays and pins still are. */
    bool stays;       /* Escape goes to `key` and does not leave it. */

    void (*press)(const GessoStagePointer *pointer, gpointer data);
    void (*move)(const GessoStagePointer *pointer, bool is_pressed, gpointer data);
    void (*release)(const GessoStagePointer *pointer, bool was_dragged, gpointer data);
    bool (*key)(guint key, GdkModifierType held, gpointer data); /* A press. True if it took it. */
    void (*key_up)(guint key, GdkModifierType held, gpointer data);
    void (*let_go)(bool keep, gpointer data);        /* Ends what gesso_level_stage_hold began. */
    void (*paint)(GessoEasel *easel, gpointer data); /* Over each view. */
    /* While the camera is taken, a drag with any button turns the head: radians right and up. */
    void (*look)(float turn, float rise, gpointer data);
    void (*leave)(gpointer data); /* For any reason but that the stage is disposed. */
} GessoStageMode;

/* `mode` is static; NULL goes back to selecting. It takes the focus. */
void gesso_level_stage_set_mode(GessoLevelStage *stage, const GessoStageMode *mode, gpointer data);
const GessoStageMode *gesso_level_stage_get_mode(GessoLevelStage *stage);
void gesso_level_stage_set_hint(GessoLevelStage *stage, const char *text);     /* Until the mode changes. Copied. */
void gesso_level_stage_show_readout(GessoLevelStage *stage, const char *text); /* By the pointer, until it moves. */
void gesso_level_stage_repaint(GessoLevelStage *stage);                        /* What lies over the pictures. */

/* The mode begins a drag, and gets every move and key until `let_go`: at the release, a command, the loss of the focus,
 * Escape (which does not keep it), or its own call of the second. */
void gesso_level_stage_hold(GessoLevelStage *stage);
void gesso_level_stage_let_go(GessoLevelStage *stage);

/* The view that has the pointer, and the place in it. False while it is elsewhere or steers the camera; then they are
 * the active view and its middle. */
bool gesso_level_stage_find_pointer(GessoLevelStage *stage, GessoLens *lens, graphene_point_t *place);

/* ---- Things to see. A `key` is a static name of the caller's choice; setting it again replaces what it had. */

/* Lines and labels over every view, which nothing hides. Its handles are not used. Refs it; NULL removes it.
 * A label may have several lines. */
void gesso_level_stage_set_overlay(GessoLevelStage *stage, const char *key, GessoDiagram *overlay);

/* A point that the user drags over the level's surfaces. */
typedef struct {
    vec3s point;
    float colour[3];   /* sRGB */
    const char *icon;  /* Static, a whole name; or NULL. */
    const char *label; /* Static, or NULL. */
} GessoStagePin;

/* Answer by setting the pins again. After Escape it is called with the point where the drag began. */
typedef void (*GessoPinMoved)(guint index, vec3s point, gpointer data);

void gesso_level_stage_set_pins(GessoLevelStage *stage, const char *key, const GessoStagePin *pins, guint count,
                                GessoPinMoved moved, gpointer data); /* Copies them. None removes them. */

/* Colours the icons of those entities, such as cover points that are exposed. None removes them. */
typedef struct {
    GessoNodeId id;
    float colour[3];
} GessoStageTint;

void gesso_level_stage_set_tints(GessoLevelStage *stage, const char *key, const GessoStageTint *tints, guint count);

/* `add` is called with each new scene of the level, before it is shared, to add items to it. NULL removes it. */
typedef void (*GessoSceneFunc)(GessoScene *scene, gpointer data);

void gesso_level_stage_set_extra(GessoLevelStage *stage, const char *key, GessoSceneFunc add, gpointer data);
/* Shows the level as it is being played, and redraws. Borrowed until the next call; NULL shows it at rest. */
void gesso_level_stage_set_moment(GessoLevelStage *stage, const GessoLevelMoment *moment);
void gesso_level_stage_redraw(GessoLevelStage *stage); /* Makes a new scene, once for a burst of calls. */
void gesso_level_stage_set_animated(GessoLevelStage *stage, bool animated); /* Scenes will keep coming. */

/* ---- The camera of the perspective view */

GessoCamera gesso_level_stage_get_camera(GessoLevelStage *stage);
/* Shows that view alone, through `camera`; call it again to move. NULL gives the user's views back as they were. */
void gesso_level_stage_take_camera(GessoLevelStage *stage, const GessoCamera *camera);
void gesso_level_stage_frame(GessoLevelStage *stage, const GessoBounds *bounds); /* In every view. */

/* Whether the key that the user has bound to that is down. They are followed while flying and while the camera is
 * taken, and then run no shortcuts. */
bool gesso_level_stage_is_held(GessoLevelStage *stage, GessoMoveKey key);
char *gesso_level_stage_name_key(GessoLevelStage *stage, GessoMoveKey key); /* As this keyboard has it: "Z". */

/* ---- Placing. A recipe (geometry/recipe.h) dropped on the stage as a G_TYPE_STRV, or a file dropped on it, lands on
 * the surface under the pointer. */

/* The next click places it, or begins to draw it if it is a route, a jump link or has the shape "polygon". A type that
 * has no place is added at once. */
void gesso_level_stage_begin_placing(GessoLevelStage *stage, const char *const *recipe);
void gesso_level_stage_place(GessoLevelStage *stage, const char *const *recipe); /* At once, in the view's middle. */
