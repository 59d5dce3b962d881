/* How models are looked at: the view, the light and what stands around them. These belong to the tab and not to a file,
 * so they stay while the user steps through a folder. Each setting is the state of an action.
 *
 * Signals:
 *   changed ()
 *   rig-chosen ()  the light should go where the rig has it
 */
#pragma once

#include "resources/worker/assets.h"
#include "runtime/render/scene.h"

#include <gio/gio.h>

#define GESSO_TYPE_MODEL_LOOK (gesso_model_look_get_type())
G_DECLARE_FINAL_TYPE(GessoModelLook, gesso_model_look, GESSO, MODEL_LOOK, GObject)

#define GESSO_MOST_EXPOSURE 16

typedef struct {
    const char *name, *label;
    GessoBackdrop backdrop;
    float grey;
} GessoModelBackdrop;

extern const GessoModelBackdrop gesso_model_backdrops[]; /* Ends with an empty row. */

/* Others read its fields. */
struct _GessoModelLook {
    GObject parent;
    GessoAssets *assets;
    GActionMap *actions;
    int view, rig, tone_map, backdrop; /* Each in its table. */
    double exposure;
    bool wireframe, shadow, figure, grid, skeleton, review;
    GessoEnvironment *rig_environment;
    GessoAsset *panorama; /* In place of the rig, or NULL. */
};

GessoModelLook *gesso_model_look_new(GessoAssets *assets, GActionMap *actions);

GessoScene *gesso_model_look_new_scene(GessoModelLook *look); /* With nothing in it. */
bool gesso_model_look_is_loading(GessoModelLook *look);
void gesso_model_look_add_problems(GessoModelLook *look, GessoDiagnostics *problems);

void gesso_model_look_save(GessoModelLook *look, GVariantDict *view);
void gesso_model_look_restore(GessoModelLook *look, GVariantDict *view);
