/* What the parts of the stage share. */
#pragma once

#include "panels/charter/stage/chart-painting.h"
#include "panels/charter/stage/geometry/knobs.h"
#include "panels/charter/stage/geometry/picking.h"
#include "panels/charter/stage/geometry/rig.h"
#include "panels/charter/stage/stage.h"
#include "panels/widgets/statistics-card.h"
#include "viewport/viewport.h"

#define GESSO_TYPE_STAGE_PANE (gesso_stage_pane_get_type())
G_DECLARE_FINAL_TYPE(GessoStagePane, gesso_stage_pane, GESSO, STAGE_PANE, GtkWidget)

/* One of the four views. */
struct _GessoStagePane {
    GtkWidget parent;
    GessoLevelStage *stage; /* NULL once that is disposed. */
    GessoViewSide side;
    GessoViewport *viewport;
    GessoCamera camera;
    bool is_framed; /* Else it frames the level when it first has a size. */
    GArray *spots;  /* Of the stage's chart; NULL once they are out of date. */
    GessoLens spots_lens;
    GskRenderNode *drawing;
    GessoLens drawn_for;
    bool is_drawn;
    uint64_t grid_origin;
};

typedef enum {
    GESSO_SWITCH_LOCAL,
    GESSO_SWITCH_SNAP_GRID,
    GESSO_SWITCH_SNAP_ANGLE,
    GESSO_SWITCH_SNAP_SURFACE,
    GESSO_SWITCH_TILT,
    GESSO_SWITCH_FOUR_VIEWS,
    GESSO_SWITCH_OVERLAYS,
    GESSO_SWITCH_GRID,
    GESSO_SWITCH_ICONS,
    GESSO_SWITCH_NAMES,
    GESSO_SWITCH_LINKS,
    GESSO_SWITCH_OUTLINES,
    GESSO_SWITCH_FACING,
    GESSO_SWITCH_RANGES,
    GESSO_SWITCH_SHADOWS,
    GESSO_SWITCH_PARTICLES,
    GESSO_SWITCH_ANIMATE,
    GESSO_SWITCH_POST,
    GESSO_SWITCH_SKY,
    GESSO_SWITCH_HAZE,
    GESSO_STAGE_SWITCH_COUNT,
} GessoStageSwitch;

typedef enum {
    GESSO_GRID_STEP,
    GESSO_ANGLE_STEP,
    GESSO_SCALE_STEP,
    GESSO_FLY_SPEED,
    GESSO_STAGE_NUMBER_COUNT
} GessoStageNumber;

extern const GessoProperty gesso_stage_numbers[GESSO_STAGE_NUMBER_COUNT]; /* Each has the action "set-NAME". */

/* What another part has given under one key. */
typedef struct {
    const char *key;
    GessoDiagram *overlay;
    GArray *pins, *tints;
    GessoPinMoved moved;
    GessoSceneFunc add;
    gpointer moved_data, add_data;
} GessoStageGift;

typedef enum { GESSO_AIM_NONE, GESSO_AIM_PIN, GESSO_AIM_KNOB, GESSO_AIM_PLUG, GESSO_AIM_GIZMO } GessoAimKind;

/* What a press would take hold of. */
typedef struct {
    GessoAimKind kind;
    GessoStageGift *gift;
    guint pin;
    GessoKnob knob;
    GessoGizmoGrip grip;
    GessoNodeId entity; /* With no kind: what a click would select. */
} GessoStageAim;

/* A drag with the primary button. */
typedef struct {
    void (*move)(GessoLevelStage *stage, const GessoStagePointer *pointer);
    void (*end)(GessoLevelStage *stage, bool keep);
    void (*paint)(GessoLevelStage *stage, GessoEasel *easel, bool is_its_pane); /* May be NULL. */
} GessoStageDrag;

typedef struct {
    GessoStagePane *pane; /* NULL while the button is up. */
    GessoLens lens;
    graphene_point_t place;
    GdkModifierType held;
    guint32 time;
    bool is_double, has_moved;
    bool is_spent; /* It was cancelled, or is the camera's. */
} GessoStagePress;

typedef enum { GESSO_STEER_NONE, GESSO_STEER_ORBIT, GESSO_STEER_PAN, GESSO_STEER_LOOK } GessoSteerKind;

typedef struct {
    GessoSteerKind kind;
    GessoStagePane *pane;
    guint button;
    vec3s anchor;
    graphene_point_t pressed, last;
    bool has_moved;
    guint held[GESSO_MOVE_COUNT]; /* The code of the key that is down for each, or 0. */
    guint tick;
    gint64 ticked;
    float pinched;
} GessoStageSteering;

/* A drag of the gizmo or a knob. */
typedef struct {
    GessoGrasp *grasp;
    GessoGizmoDrag gizmo;
    GessoIds *originals;     /* What was selected, if copies are being dragged. */
    graphene_point_t offset; /* From the pointer to where its ray should go. */
    vec3s start;             /* Of a pin, or the offset of `text`. */
    GessoNodeId text;        /* One on the screen. */
} GessoStageHandling;

/* Placing or drawing. */
typedef struct {
    char **recipe;
    GessoTrial *trial;
    GessoGeometry *ghost; /* The trial's. */
    GessoSurface pressed, pointed;
    bool is_on_terrain; /* The first of its points. */
    bool has_pointed;
    float fitting_scale; /* What a model of an unlikely size may need, or 0. */
    GArray *points;      /* vec3s */
    /* What was placed before its model had loaded, and so may not rest on its surface yet. */
    GessoNodeId waiting;
    GessoSurface waiting_on;
    uint64_t waiting_step;
} GessoStagePlacing;

typedef struct {
    GessoNodeId source, target;
    const GessoProperty *property; /* NULL while it fits nothing. */
    bool is_reversed;
    vec3s end;
} GessoStageWiring;

typedef struct {
    GtkWidget *badge;
    guint source;   /* It runs while a whole picture is awaited. */
    bool lacks_art; /* The latest scene does. */
} GessoStageLoading;

struct _GessoLevelStage {
    GtkBox parent;
    GessoLevelSession *session;
    GessoLevelScenery *scenery;
    GActionMap *actions;
    GessoStagePane *panes[GESSO_VIEW_COUNT];
    GessoViewSide active;
    GtkWidget *hint, *slots[GESSO_SLOT_COUNT], *fields[GESSO_STAGE_NUMBER_COUNT];
    GessoStatisticsCard *statistics;
    GtkWidget *steps_button, *keys_button;

    bool switches[GESSO_STAGE_SWITCH_COUNT];
    double numbers[GESSO_STAGE_NUMBER_COUNT];
    GessoGizmoKind gizmo_kind;

    GessoScene *scene; /* Of the level, before any view's grid. */
    guint scene_source;
    GessoMesh *veils; /* Of `veiled`; or NULL. */
    GessoLevel *veiled;
    uint64_t veils_origin;
    const GessoLevelMoment *moment;
    bool is_animated;
    bool is_taken;
    GessoCamera taken;
    GessoChart *chart; /* These two are made at need. */
    GessoGrasp *grasp;
    uint64_t faults; /* Tells one set of faulty entities from another. */
    GHashTable *sprites;
    GPtrArray *gifts;

    const GessoStageMode *mode;
    gpointer mode_data;
    GessoStagePane *pointed_pane; /* NULL while the pointer is elsewhere. */
    graphene_point_t pointed;
    GessoStageAim aim;
    GessoStagePress press;
    const GessoStageDrag *drag;
    char *readout;
    GessoKnob chosen; /* It has the arrow keys, and belongs to `chosen_of`. */
    GessoNodeId chosen_of;
    guint nudging_key; /* It is down, so its repeats join one undo step. */
    guint keyboard_layout;

    GessoStageSteering steering;
    GessoStageHandling handling;
    GessoStagePlacing placing;
    GessoStageWiring wiring;
    GessoStageLoading loading;
};

/* opening.c */
bool gesso_stage_aim_as_opened(GessoLevelStage *stage); /* False if the level has no opening view. */
void gesso_stage_go_to_opening_view(GessoLevelStage *stage);
void gesso_stage_keep_opening_view(GessoLevelStage *stage);

/* stage.c */
const GessoChart *gesso_stage_get_chart(GessoLevelStage *stage); /* Both are of the session as it now is. */
const GessoGrasp *gesso_stage_get_grasp(GessoLevelStage *stage);
GessoStagePane *gesso_stage_get_pane(GessoLevelStage *stage);                   /* The one that the keys are for. */
GessoSteps gesso_stage_get_steps(GessoLevelStage *stage, GdkModifierType held); /* Control turns snapping round. */
bool gesso_stage_shows(GessoLevelStage *stage, GessoStageSwitch which);
void gesso_stage_repaint(GessoLevelStage *stage);
void gesso_stage_arrange(GessoLevelStage *stage);                 /* Shows the panes that should be. */
void gesso_stage_set_readout(GessoLevelStage *stage, char *text); /* Takes it. It shows by the pointer. */
/* `origin` stays the same from one mesh to the next, so that the renderer knows them for one thing. */
void gesso_stage_add_mesh(GessoLevelStage *stage, GessoScene *scene, GessoMesh *mesh, uint64_t *origin);
void gesso_stage_frame_selection(GessoLevelStage *stage);
void gesso_stage_frame_level(GessoLevelStage *stage);
GArray *gesso_stage_list_extremes(GessoLevelStage *stage); /* vec3s: with these in sight, all the level is. */

/* pane.c */
GessoStagePane *gesso_stage_pane_new(GessoLevelStage *stage, GessoViewSide side);
GessoLens gesso_stage_pane_get_lens(GessoStagePane *pane);      /* Of the picture that is showing. */
GessoLens gesso_stage_pane_get_next_lens(GessoStagePane *pane); /* Of its camera. */
void gesso_stage_pane_show(GessoStagePane *pane);               /* The stage's scene, through its camera. */
void gesso_stage_pane_note_moved(GessoStagePane *pane);         /* By the user. */
GessoPicker gesso_stage_pane_get_picker(GessoStagePane *pane);  /* Good until anything changes. */
GessoStagePointer gesso_stage_pane_point(GessoStagePane *pane, graphene_point_t place, GdkModifierType held);

/* painting.c */
void gesso_stage_paint(GessoStagePane *pane, GessoEasel *easel);

/* gifts.c */
GPtrArray *gesso_stage_gifts_new(void);
bool gesso_stage_aim_at_pin(GessoLevelStage *stage, const GessoStagePointer *pointer, GessoStageAim *aim);
void gesso_stage_drag_pin(GessoLevelStage *stage);
GHashTable *gesso_stage_list_tints(GessoLevelStage *stage); /* As GessoChartView has them. */
void gesso_stage_paint_gifts(GessoLevelStage *stage, GessoEasel *easel);

/* input.c */
void gesso_stage_pane_add_input(GessoStagePane *pane);
void gesso_stage_let_go(GessoLevelStage *stage, bool keep); /* Ends what the primary button began. */
void gesso_stage_update_dragging(GessoLevelStage *stage);

/* steering.c. Those that return a bool tell whether they took it. */
extern const GessoStageMode gesso_flying_mode;
bool gesso_stage_steer_press(GessoStagePane *pane, guint button, graphene_point_t place, GdkModifierType held);
void gesso_stage_steer_move(GessoLevelStage *stage, graphene_point_t place);
bool gesso_stage_steer_release(GessoLevelStage *stage); /* True if it was only a click. */
void gesso_stage_steer_zoom(GessoStagePane *pane, graphene_point_t place, float notches);
bool gesso_stage_steer_hold(GessoLevelStage *stage, guint code, bool is_down);
void gesso_stage_steer_by_arrow(GessoStagePane *pane, vec3s way, bool pans);
void gesso_stage_steer_stop(GessoLevelStage *stage);

/* keys.c */
int gesso_stage_find_move_key(GessoLevelStage *stage, guint code); /* A GessoMoveKey, or -1. */
GtkWidget *gesso_stage_keys_new(GessoLevelStage *stage);

/* selecting.c */
GessoNodeId gesso_stage_pick(GessoStagePane *pane, graphene_point_t place, bool goes_inside);
void gesso_stage_click(GessoLevelStage *stage);
void gesso_stage_paint_texts(GessoLevelStage *stage, GessoEasel *easel);
bool gesso_stage_drag_screen_text(GessoLevelStage *stage); /* False unless one was pressed. */
void gesso_stage_drag_box(GessoLevelStage *stage);
bool gesso_stage_step_out(GessoLevelStage *stage); /* To the selection's group, or to nothing. */

/* handles.c */
GessoGizmo gesso_stage_get_gizmo(GessoLevelStage *stage);
const GessoEntity *gesso_stage_get_sole(GessoLevelStage *stage); /* The one entity that can be moved, or NULL. */
bool gesso_stage_find_chosen(GessoLevelStage *stage, GessoKnob *knob);
void gesso_stage_choose(GessoLevelStage *stage, const GessoKnob *knob); /* Or NULL. */
bool gesso_stage_aim_at_handle(GessoLevelStage *stage, const GessoStagePointer *pointer, GessoStageAim *aim);
void gesso_stage_make_room_for_handles(GessoLevelStage *stage, GessoEasel *easel);
void gesso_stage_paint_handles(GessoLevelStage *stage, GessoEasel *easel, bool is_pointed_at);

/* handling.c */
void gesso_stage_drag_gizmo(GessoLevelStage *stage);
void gesso_stage_drag_knob(GessoLevelStage *stage);

/* nudging.c. `way` is right, up and away in the picture. Those that return a bool tell whether they applied. */
bool gesso_stage_nudge(GessoStagePane *pane, vec3s way, GdkModifierType held, bool repeats);
void gesso_stage_choose_next(GessoLevelStage *stage, int step);
bool gesso_stage_add_point(GessoLevelStage *stage);
bool gesso_stage_remove_point(GessoLevelStage *stage);
void gesso_stage_drop_to_floor(GessoLevelStage *stage);
void gesso_stage_align_to_grid(GessoLevelStage *stage);

/* wiring.c */
extern const GessoStageMode gesso_wiring_mode;
void gesso_stage_drag_wire(GessoLevelStage *stage, GessoNodeId source);

/* placing.c */
void gesso_stage_pane_accept_drops(GessoStagePane *pane);
GessoSurface gesso_stage_find_spot(GessoLevelStage *stage, const GessoStagePointer *pointer); /* On the grid. */
bool gesso_stage_add(GessoLevelStage *stage, char **recipe);                                  /* And selects it. */
void gesso_stage_end_placing(gpointer data);                                                  /* That is the stage. */
void gesso_stage_follow_models(GessoLevelStage *stage);                                       /* One may have loaded. */
void gesso_stage_paint_placing(GessoLevelStage *stage, GessoEasel *easel);

/* drawing.c */
const GessoStageMode *gesso_stage_find_drawing_mode(const char *const *recipe); /* NULL for what is only placed. */
void gesso_stage_paint_drawing(GessoLevelStage *stage, GessoEasel *easel);

/* actions.c */
void gesso_stage_add_actions(GessoLevelStage *stage);
void gesso_stage_remove_actions(GessoLevelStage *stage);
void gesso_stage_show_states(GessoLevelStage *stage);
void gesso_stage_set_number(GessoLevelStage *stage, GessoStageNumber which, double value);

/* loading.c */
GtkWidget *gesso_stage_loading_new(GessoLevelStage *stage);
void gesso_stage_follow_loading(GessoLevelStage *stage); /* After each new scene. */

/* toolbar.c */
GtkWidget *gesso_stage_toolbar_new(GessoLevelStage *stage);
