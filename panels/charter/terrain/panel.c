/* The Terrain panel: the brushes, their settings and the layers; or, with no terrain, the ways to make one. */
#include "panels/charter/terrain/sculptor-private.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/row.h"

static GtkBox *new_box(GtkOrientation orientation, const char *class)
{
    GtkWidget *box = gtk_box_new(orientation, 0);
    gtk_widget_add_css_class(box, class);
    return GTK_BOX(box);
}

static GtkWidget *append(GtkBox *box, gpointer child)
{
    gtk_box_append(box, child);
    return child;
}

static GtkWidget *new_scroller(gpointer child)
{
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", child, "scroll-to-focus", TRUE, NULL);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

/* An icon above a word. */
static GtkWidget *new_tile(GType type, const char *icon, const char *label, const char *tip, const char *action)
{
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    g_autofree char *icon_name = g_strdup_printf("gesso-%s-symbolic", icon);
    gtk_box_append(content, gesso_decoration_new(icon_name));
    gtk_box_append(content, g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    GtkWidget *button = g_object_new(type, "child", content, "tooltip-text", tip, "focus-on-click", FALSE, NULL);
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    gesso_set_accessible_name(button, label);
    return button;
}

static GtkGrid *add_tiles(GtkBox *column)
{
    GtkGrid *grid =
        g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 2, "row-spacing", 2, NULL);
    gtk_widget_add_css_class(append(column, grid), "tiles");
    return grid;
}

/* With no terrain */

static GtkWidget *add_check(GtkBox *column, const char *label)
{
    return append(column, g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "active", TRUE, NULL));
}

static GtkWidget *new_empty_state(GessoTerrainPanel *panel)
{
    static const char *const shapes[][4] = {
        {"island", "Island", "Two kilometres of land and shore", "page.new-terrain::island"},
        {"mountains", "Mountains", "Ridges and gullies", "page.new-terrain::mountains"},
        {"hills", "Hills", "A kilometre of rolling land", "page.new-terrain::hills"},
        {"mesas", "Mesas", "Flat tops and cliffs", "page.new-terrain::mesas"},
        {"flat", "Flat", "A level kilometre to sculpt", "page.new-terrain::flat"},
        {"import", "Height Map…", "A 16-bit PNG or RAW file", "page.import-height-map"},
    };
    GtkBox *column = new_box(GTK_ORIENTATION_VERTICAL, "starters");
    GtkWidget *guidance =
        gesso_empty_state_new("gesso-sculpt-symbolic", "Start a terrain to sculpt and paint.", NULL, NULL);
    gtk_widget_set_vexpand(append(column, guidance), FALSE);
    GtkGrid *grid = add_tiles(column);
    for (int i = 0; i < (int)G_N_ELEMENTS(shapes); i++)
        gtk_grid_attach(grid, new_tile(GTK_TYPE_BUTTON, shapes[i][0], shapes[i][1], shapes[i][2], shapes[i][3]), i % 3,
                        i / 3, 1, 1);
    panel->with_ocean = add_check(column, "With an ocean, for an island");
    panel->with_sky = add_check(column, "With a sky");
    return new_scroller(column);
}

/* With one */

static void add_heading(GessoTerrainPanel *panel, GtkBox *column)
{
    GtkBox *bar = GTK_BOX(append(column, new_box(GTK_ORIENTATION_HORIZONTAL, "heading-line")));
    panel->title = append(
        bar, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", TRUE, NULL));
    panel->add_ocean = append(bar, gesso_icon_button_new("gesso-ocean-symbolic", "Add an Ocean", "page.add-ocean"));
    panel->add_sky = append(bar, gesso_icon_button_new("gesso-sky-symbolic", "Add a Sky", "page.add-sky"));
    append(bar, gesso_icon_button_new("gesso-import-symbolic", "Import Height Map", "page.import-height-map"));
    append(bar, gesso_icon_button_new("gesso-export-symbolic", "Export Height Map", "page.export-height-map"));
}

static void add_brushes(GtkBox *column)
{
    enum { ACROSS = 5 };
    GtkGrid *grid = add_tiles(column);
    for (int kind = 0; kind < GESSO_BRUSH_KIND_COUNT; kind++) {
        const GessoBrushFace *face = &gesso_brush_faces[kind];
        g_autofree char *action = g_strconcat("page.brush::", face->name, NULL);
        gtk_grid_attach(grid, new_tile(GTK_TYPE_TOGGLE_BUTTON, face->name, face->label, face->tip, action),
                        kind % ACROSS, kind / ACROSS, 1, 1);
    }
    gtk_grid_attach(grid,
                    new_tile(GTK_TYPE_TOGGLE_BUTTON, "pick", "Pick",
                             "Take a height to flatten to from the ground or, while painting, a layer (I)",
                             "page.pick-from-ground"),
                    GESSO_BRUSH_KIND_COUNT % ACROSS, GESSO_BRUSH_KIND_COUNT / ACROSS, 1, 1);
}

static void on_layer_chosen(GessoSculptor *self)
{
    if (!self->session)
        return;
    self->kind = GESSO_BRUSH_PAINT;
    gesso_sculptor_refresh(self);
}

static GtkWidget *new_workbench(GessoSculptor *self)
{
    GessoTerrainPanel *panel = &self->panel;
    GtkBox *column = new_box(GTK_ORIENTATION_VERTICAL, "brushes");
    add_brushes(column);
    panel->note = append(
        column, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
    gtk_widget_set_css_classes(panel->note, (const char *[]){"note", "warning", NULL});
    for (int i = 0; i < GESSO_BRUSH_SETTING_COUNT; i++)
        panel->rows[i] = append(column, gesso_row_new(GESSO_SHEET(self->sheet), NULL, &gesso_brush_settings[i], false));
    panel->layers = GESSO_GROUND_LIST(gesso_ground_list_new(self->session, new_scroller(column)));
    g_signal_connect_object(panel->layers, "chosen", G_CALLBACK(on_layer_chosen), self, G_CONNECT_SWAPPED);
    GtkBox *both = new_box(GTK_ORIENTATION_VERTICAL, "workbench");
    add_heading(panel, both);
    append(both, panel->layers);
    return new_scroller(both);
}

void gesso_sculptor_build_panel(GessoSculptor *self)
{
    GessoTerrainPanel *panel = &self->panel;
    panel->whole = g_object_ref_sink(g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, NULL));
    gtk_widget_add_css_class(panel->whole, "terrain-panel");
    gtk_stack_add_named(GTK_STACK(panel->whole), new_empty_state(panel), "empty");
    gtk_stack_add_named(GTK_STACK(panel->whole), new_workbench(self), "workbench");
    gtk_widget_insert_action_group(panel->whole, "page", G_ACTION_GROUP(self->actions));
    /* The ring shows in the middle of the view while the pointer is here. */
    g_signal_connect_object(panel->whole, "state-flags-changed", G_CALLBACK(gesso_sculptor_show_spot), self,
                            G_CONNECT_SWAPPED);
    gesso_sculptor_refresh_panel(self);
    gesso_level_session_offer_panel(self->session, "terrain", panel->whole);
}

static char *find_note(GessoSculptor *self, const GessoEntity *terrain)
{
    char *obstacle = gesso_sculptor_find_obstacle(self, terrain, self->kind);
    if (obstacle)
        return obstacle;
    const GessoBrush brush = gesso_brush_sheet_make_brush(self->sheet, self->kind);
    const float radius =
        gesso_brush_fit_radius(brush.radius, gesso_terrain_get_grid(gesso_entity_get_terrain(terrain)));
    if (fabsf(radius - brush.radius) > 0.05F * radius)
        return g_strdup_printf("On this terrain, a radius is at %s %.3g m.", radius < brush.radius ? "most" : "least",
                               radius);
    if (gesso_brush_paints(self->kind) && !gesso_brush_allows_any(&brush))
        return g_strdup("A limit ends where it begins, or before, so the brush works nowhere.");
    return NULL;
}

void gesso_sculptor_refresh_panel(GessoSculptor *self)
{
    const GessoTerrainPanel *panel = &self->panel;
    const GessoLevel *level = gesso_level_session_get_level(self->session);
    const GessoEntity *terrain = gesso_sculptor_find_terrain(self);
    const bool lacks_ocean = !gesso_level_list(level, GESSO_ENTITY_OCEAN)[0];
    const bool lacks_sky = !gesso_level_list(level, GESSO_ENTITY_SKY)[0];
    /* Assistive technology would list a page that is only behind the other. */
    gtk_widget_set_visible(gtk_stack_get_child_by_name(GTK_STACK(panel->whole), "workbench"), terrain != NULL);
    gtk_stack_set_visible_child_name(GTK_STACK(panel->whole), terrain ? "workbench" : "empty");
    gtk_widget_set_visible(panel->with_ocean, lacks_ocean);
    gtk_widget_set_visible(panel->with_sky, lacks_sky);
    gesso_ground_list_set_terrain(panel->layers, terrain ? terrain->id : (GessoNodeId){0});
    if (!terrain)
        return;
    gtk_widget_set_visible(panel->add_ocean, lacks_ocean);
    gtk_widget_set_visible(panel->add_sky, lacks_sky);
    gesso_set_label_text(panel->title, *terrain->name ? terrain->name : "Terrain");
    g_autofree char *note = find_note(self, terrain);
    gesso_set_label_text(panel->note, note ? note : "");
    gtk_widget_set_visible(panel->note, note != NULL);
    for (int i = 0; i < GESSO_BRUSH_SETTING_COUNT; i++) {
        gtk_widget_set_visible(panel->rows[i], gesso_brush_sheet_applies(self->sheet, i, self->kind));
        gesso_row_refresh(GESSO_ROW(panel->rows[i]));
    }
}
