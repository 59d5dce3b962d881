/* What the parts of the terrain tool share. */
#pragma once

#include "panels/charter/terrain/brush-sheet.h"
#include "panels/charter/terrain/layer-list.h"
#include "panels/charter/terrain/sculptor.h"
#include "panels/charter/terrain/stroke.h"
#include "runtime/level/terrains.h"

typedef struct {
    const char *name; /* The target of its action; its icon is "gesso-NAME-symbolic". */
    const char *label, *tip;
    const char *step; /* The label of its undo step. */
    const char *hint;
    float colour[3]; /* Of its ring. */
} GessoBrushFace;

extern const GessoBrushFace gesso_brush_faces[GESSO_BRUSH_KIND_COUNT];

#define GESSO_TYPE_SCULPTOR (gesso_sculptor_get_type())
G_DECLARE_FINAL_TYPE(GessoSculptor, gesso_sculptor, GESSO, SCULPTOR, GObject)

/* Where the brush is. */
typedef struct {
    GessoNodeId terrain; /* Empty while it is on none. */
    vec3s point;
} GessoBrushSpot;

typedef struct {
    GtkWidget *whole; /* A stack. */
    GtkWidget *rows[GESSO_BRUSH_SETTING_COUNT];
    GtkWidget *title, *note, *add_ocean, *add_sky, *with_ocean, *with_sky;
    GessoGroundList *layers;
} GessoTerrainPanel;

struct _GessoSculptor {
    GObject parent;
    GessoLevelSession *session; /* NULL once the tab has closed. */
    GessoLevelStage *stage;
    GActionMap *actions;
    GessoBrushSheet *sheet;
    GessoBrushKind kind;
    GessoNodeId terrain; /* That was last chosen. */
    uint32_t serial;
    GessoNodeId newcomer;            /* A new terrain whose heights are not read yet. */
    uint64_t newcomer_step;          /* The undo order of the step that added it. */
    GtkEventController *window_keys; /* While the stage shows. */

    GdkModifierType held;
    bool is_keyed;            /* The arrow keys have the brush, and not the pointer. */
    bool is_entering;         /* Enter is down, and its repeats begin no other stroke. */
    GessoBrushSpot spot;      /* While they do, or a stroke is under way. */
    graphene_point_t stroked; /* The pointer's place at that spot. */
    GessoLiveStroke *stroke;
    GessoTerrainPanel panel;
};

/* sculptor.c */
const GessoEntity *gesso_sculptor_find_terrain(GessoSculptor *self); /* The one that the panel is of, or NULL. */
bool gesso_sculptor_is_on(GessoSculptor *self);
void gesso_sculptor_switch_on(GessoSculptor *self);
void gesso_sculptor_choose_brush(GessoSculptor *self, GessoBrushKind kind);      /* And switches on. */
void gesso_sculptor_choose_layer(GessoSculptor *self, const GessoEntity *layer); /* And the brush that paints it. */
void gesso_sculptor_refresh(GessoSculptor *self);
/* Why that brush cannot be used on that terrain, which may be NULL; or NULL if it can. */
char *gesso_sculptor_find_obstacle(GessoSculptor *self, const GessoEntity *terrain, GessoBrushKind kind);

/* brushing.c */
extern const GessoStageMode gesso_brushing_mode;
void gesso_sculptor_show_readout(GessoSculptor *self);
void gesso_sculptor_show_spot(GessoSculptor *self); /* The readout and the ring. */
void gesso_sculptor_watch_window_keys(GessoSculptor *self);
void gesso_sculptor_end_stroke(GessoSculptor *self, bool keep);
void gesso_sculptor_stroke_along(GessoSculptor *self, const GArray *points);

/* creating.c */
void gesso_sculptor_add_creating_actions(GessoSculptor *self);

/* panel.c */
void gesso_sculptor_build_panel(GessoSculptor *self);
void gesso_sculptor_refresh_panel(GessoSculptor *self);
