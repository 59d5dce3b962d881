#include "panels/particles/preview/markings.h"

#include "panels/particles/preview/guides.h"
#include "panels/widgets/pending.h"

#include <math.h>

#define REACH_SHARE 0.12f /* Of the camera's distance: some 75 pixels. */
#define PATH_PIECES 96
#define MEASURING_SHARE 0.05 /* Of the time, what finding the bounds may take while it plays. */

struct _GessoMarkings {
    GObject parent;
    GessoViewport *viewport;
    GessoParticleScenery *scenery;
    GessoParticleSelection *selection;
    GessoGuides *guides;
    GessoCamera drawn_camera;

    GessoBounds bounds;
    bool has_bounds;
    gint64 next_measuring;

    /* While a handle is held. */
    GessoGuides *grabbed; /* As they were. */
    GessoSheet *sheet;
};

G_DEFINE_FINAL_TYPE(GessoMarkings, gesso_markings, G_TYPE_OBJECT)

static const GessoPen bounds_pen = {.colour = {1, 0.85f, 0.5f, 0.6f}, .width = 1};
static const GessoPen path_pen = {.colour = {1, 1, 1, 0.7f}, .width = 1, .dashed = true};

static void measure(GessoMarkings *self, const GessoScene *scene)
{
    const gint64 began = g_get_monotonic_time();
    if (gesso_particle_scenery_get_playback(self->scenery).playing && began < self->next_measuring)
        return;
    self->has_bounds =
        scene->particles->len > 0 &&
        gesso_particle_frame_measure(g_array_index(scene->particles, GessoSceneParticles, 0).frame, &self->bounds);
    self->next_measuring = began + (gint64)((double)(g_get_monotonic_time() - began) / MEASURING_SHARE);
}

static void draw_bounds(GessoDiagram *diagram, const GessoBounds *bounds)
{
    char sides[3][G_ASCII_DTOSTR_BUF_SIZE];
    for (int axis = 0; axis < 3; axis++)
        g_ascii_formatd(sides[axis], sizeof sides[axis], bounds->radius < 1 ? "%.2f" : "%.1f",
                        bounds->max[axis] - bounds->min[axis]);
    g_autofree char *size = g_strdup_printf("%s × %s × %s m", sides[0], sides[1], sides[2]);
    diagram->pen = bounds_pen;
    gesso_diagram_add_box(diagram, gesso_vector_from(bounds->min), gesso_vector_from(bounds->max));
    gesso_diagram_add_label(diagram, (vec3s){{bounds->centre[0], bounds->min[1], bounds->centre[2]}}, size);
}

static void draw_path(GessoDiagram *diagram, const GessoRehearsal *rehearsal)
{
    /* The way back along a line would fill the gaps between its dashes. */
    const bool returns = rehearsal->motion == GESSO_MOTION_LINE;
    const double period = gesso_rehearsal_get_period(rehearsal);
    vec3s points[PATH_PIECES + 1];
    for (int i = 0; i <= PATH_PIECES; i++) {
        const double round = (double)i / PATH_PIECES;
        const GessoPose pose = gesso_rehearsal_get_pose(rehearsal, period * (returns ? 0.25 + round / 2 : round));
        points[i] = gesso_vector_from(pose.position);
    }
    diagram->pen = path_pen;
    gesso_diagram_add_path(diagram, points, G_N_ELEMENTS(points));
}

static void draw(GessoMarkings *self)
{
    const GessoScene *scene = gesso_viewport_get_shown(self->viewport);
    if (!scene)
        return;
    const GessoRehearsal rehearsal = gesso_particle_scenery_get_playback(self->scenery).rehearsal;
    const GessoPose pose = gesso_rehearsal_get_pose(&rehearsal, scene->time);
    const GessoSpace system = gesso_space_at(pose.position, pose.rotation);
    const float distance =
        glms_vec3_distance(gesso_vector_from(scene->camera.eye), gesso_vector_from(scene->camera.target));
    const bool shows_handles = gesso_particle_scenery_is_on(self->scenery, "show-handles");
    g_autoptr(GessoDiagram) diagram = gesso_diagram_new();
    if (self->has_bounds && gesso_particle_scenery_is_on(self->scenery, "show-bounds"))
        draw_bounds(diagram, &self->bounds);
    if (shows_handles && gesso_rehearsal_get_period(&rehearsal) > 0)
        draw_path(diagram, &rehearsal);
    if (shows_handles)
        gesso_guides_draw(self->guides, diagram, &system, REACH_SHARE * distance);
    gesso_viewport_set_overlay(self->viewport, diagram->strokes->len > 0 ? diagram : NULL);
    self->drawn_camera = scene->camera;
}

static void on_picture_shown(GessoMarkings *self)
{
    const GessoScene *scene = gesso_viewport_get_shown(self->viewport);
    const bool shows_bounds = gesso_particle_scenery_is_on(self->scenery, "show-bounds");
    const bool moves = gesso_particle_scenery_get_playback(self->scenery).rehearsal.motion != GESSO_MOTION_STILL;
    if (shows_bounds)
        measure(self, scene);
    if (shows_bounds || moves ||
        !glms_vec3_eqv(gesso_vector_from(scene->camera.eye), gesso_vector_from(self->drawn_camera.eye)))
        draw(self);
}

static void on_scenery_changed(GessoMarkings *self)
{
    self->has_bounds &= gesso_particle_scenery_is_on(self->scenery, "show-bounds");
    draw(self);
}

static void read_guides(GessoMarkings *self)
{
    g_clear_pointer(&self->guides, gesso_guides_free);
    self->guides = gesso_guides_new(gesso_particle_selection_get_active(self->selection));
    draw(self);
}

static void on_grabbed(GessoMarkings *self, const GessoHandle *handle)
{
    const GessoNode *module = gesso_particle_selection_get_active(self->selection);
    g_autofree char *label = g_strdup_printf("Change %s", handle->name);
    self->grabbed = gesso_guides_new(module);
    self->sheet = g_object_ref(gesso_particle_selection_get_sheet(self->selection, gesso_node_get_id(module)));
    gesso_sheet_begin(self->sheet, label);
}

static void on_moved(GessoMarkings *self, const GessoHandle *handle)
{
    const char *property = NULL;
    g_autofree char *value = gesso_guides_follow(self->grabbed, handle, &property);
    if (value)
        gesso_sheet_set_value(self->sheet, property, value);
}

static void on_released(GessoMarkings *self, gboolean keep)
{
    g_autoptr(GessoSheet) sheet = g_steal_pointer(&self->sheet);
    g_clear_pointer(&self->grabbed, gesso_guides_free);
    if (sheet)
        gesso_sheet_end(sheet, keep);
}

/* A command in the middle of a drag must not become part of its undo step. */
static void let_go(GtkWidget *viewport)
{
    gesso_viewport_end_handling(GESSO_VIEWPORT(viewport), true);
}

static void on_stroke_clicked(GessoMarkings *self, guint tag)
{
    const GessoNodeId module = gesso_guides_get_module(self->guides, tag);
    if (module.text[0])
        gesso_particle_selection_set(self->selection, &module, 1);
}

static void finalize(GObject *object)
{
    GessoMarkings *self = GESSO_MARKINGS(object);
    on_released(self, true);
    gesso_guides_free(self->guides);
    g_object_unref(self->viewport);
    g_object_unref(self->scenery);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(gesso_markings_parent_class)->finalize(object);
}

static void gesso_markings_class_init(GessoMarkingsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_markings_init(GessoMarkings *self)
{
}

GessoMarkings *gesso_markings_new(GessoViewport *viewport, GessoParticleScenery *scenery,
                                  GessoParticleSelection *selection)
{
    const GConnectFlags swapped = G_CONNECT_SWAPPED;
    GessoMarkings *self = g_object_new(GESSO_TYPE_MARKINGS, NULL);
    self->viewport = g_object_ref(viewport);
    self->scenery = g_object_ref(scenery);
    self->selection = g_object_ref(selection);
    g_signal_connect_object(viewport, "picture-shown", G_CALLBACK(on_picture_shown), self, swapped);
    g_signal_connect_object(viewport, "handle-grabbed", G_CALLBACK(on_grabbed), self, swapped);
    g_signal_connect_object(viewport, "handle-moved", G_CALLBACK(on_moved), self, swapped);
    g_signal_connect_object(viewport, "handle-released", G_CALLBACK(on_released), self, swapped);
    g_signal_connect_object(viewport, "stroke-clicked", G_CALLBACK(on_stroke_clicked), self, swapped);
    g_signal_connect_object(scenery, "changed", G_CALLBACK(on_scenery_changed), self, swapped);
    g_signal_connect_object(selection, "changed", G_CALLBACK(read_guides), self, swapped);
    g_signal_connect_object(gesso_particle_selection_get_document(selection), "changed", G_CALLBACK(read_guides), self,
                            swapped | G_CONNECT_AFTER);
    gesso_set_hand_in(GTK_WIDGET(viewport), let_go);
    read_guides(self);
    return self;
}
