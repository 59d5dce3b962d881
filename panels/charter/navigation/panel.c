/* The Navigation panel, and the buttons in the stage's toolbar. */
#include "panels/charter/navigation/navigator-private.h"
#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "runtime/navigation/arenas.h"
#include "runtime/navigation/figures.h"

static const char *const guidance[GESSO_NOTE_COUNT] = {
    [GESSO_NOTE_MESH] = "Baking…",
    [GESSO_NOTE_TESTS] = "The level has no tests yet. Keep a path as one.",
    [GESSO_NOTE_PATH] = "Drag two pins about, or select two entities.",
    [GESSO_NOTE_WHY] = "Click a gap in the nav-mesh to read its cause.",
    [GESSO_NOTE_THREAT] = "Generating again keeps your edits. A threat shows which points are exposed.",
};

void gesso_navigator_set_note(GessoNavigator *self, GessoNavNote note, const char *text, const char *mood)
{
    GtkWidget *label = self->notes[note];
    gesso_set_label_text(label, text ? text : guidance[note]);
    gesso_set_css_class(label, "dim-label", !text);
    gesso_set_css_class(label, "success", g_strcmp0(mood, "success") == 0);
    gesso_set_css_class(label, "error", g_strcmp0(mood, "error") == 0);
}

void gesso_navigator_show_progress(GessoNavigator *self)
{
    const float done = gesso_nav_bakery_get_progress(self->bakery);
    for (size_t i = 0; i < G_N_ELEMENTS(self->progress_bars); i++) {
        gtk_widget_set_opacity(self->progress_bars[i], done >= 0);
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress_bars[i]), MAX(done, 0));
    }
    g_autofree char *text = g_strdup_printf("Baking… %d%%\n", (int)(100 * MAX(done, 0)));
    if (done >= 0)
        gesso_navigator_set_note(self, GESSO_NOTE_MESH, text, NULL);
}

/* ---- What it says */

static void on_agent_chosen(GessoNavigator *self)
{
    const guint row = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->agent_choice));
    if (row < self->agent_ids->len)
        gesso_navigator_choose_agent(self, gesso_ids_get(self->agent_ids, row));
}

static bool has_strings(GtkStringList *list, const GPtrArray *strings)
{
    bool are_same = g_list_model_get_n_items(G_LIST_MODEL(list)) == strings->len;
    for (guint i = 0; are_same && i < strings->len; i++)
        are_same = g_str_equal(gtk_string_list_get_string(list, i), strings->pdata[i]);
    return are_same;
}

static void refresh_agents(GessoNavigator *self, const GessoLevel *level)
{
    GtkDropDown *choice = GTK_DROP_DOWN(self->agent_choice);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(4, NULL, true);
    guint shown = 0;
    g_array_set_size(self->agent_ids, 0);
    for (const GessoEntity *const *agent = gesso_level_list(level, GESSO_ENTITY_AGENT); *agent; agent++) {
        if (*agent == gesso_navigator_find_agent(self, level))
            shown = names->len;
        g_ptr_array_add(names, (gpointer)(*(*agent)->name ? (*agent)->name : "Agent"));
        g_array_append_val(self->agent_ids, (*agent)->id);
    }
    if (names->len == 0)
        g_ptr_array_add(names, (gpointer) "Default agent");
    GtkStringList *list = GTK_STRING_LIST(gtk_drop_down_get_model(choice));
    g_signal_handlers_block_by_func(choice, on_agent_chosen, self);
    if (!has_strings(list, names))
        gtk_string_list_splice(list, 0, g_list_model_get_n_items(G_LIST_MODEL(list)),
                               (const char *const *)names->pdata);
    gtk_drop_down_set_selected(choice, shown);
    g_signal_handlers_unblock_by_func(choice, on_agent_chosen, self);
}

static const char *plural(guint count)
{
    return count == 1 ? "" : "s";
}

static void refresh_mesh(GessoNavigator *self, const GessoNavView *view)
{
    if (!view->mesh && gesso_nav_is_only_scenery(view->geometry, view->agent)) {
        gesso_navigator_set_note(self, GESSO_NOTE_MESH,
                                 "Nothing is baked: a terrain this large gets a nav-mesh only where it is played.",
                                 NULL);
        return;
    }
    if (!view->mesh) {
        const GessoFindings *findings = gesso_nav_meshes_get_findings(view->meshes);
        const GessoFinding *cause = gesso_findings_get(findings, 0);
        for (guint i = 0; i < findings->len; i++)
            if (gesso_node_id_equal(gesso_findings_get(findings, i)->entity, view->agent->id))
                cause = gesso_findings_get(findings, i);
        gesso_navigator_set_note(self, GESSO_NOTE_MESH, cause->message, "error");
        return;
    }
    const GessoNavFacts *facts = gesso_nav_mesh_get_facts(view->mesh);
    const char *extent = gesso_nav_keeps_to_arenas(view->geometry, view->agent)
                             ? "\nWith no bounds, only the ground round spawners, routes and tests is baked."
                             : "";
    g_autofree char *text = g_strdup_printf("%.0f m² in %u island%s, with %u link%s\n%u polygon%s, in cells of %s m%s",
                                            facts->walkable_area, facts->islands, plural(facts->islands), facts->links,
                                            plural(facts->links), facts->polygons, plural(facts->polygons),
                                            GESSO_FINE_FIGURE(facts->cell_size), extent);
    gesso_navigator_set_note(self, GESSO_NOTE_MESH, text, NULL);
}

static void refresh_tests(GessoNavigator *self, const GessoLevel *level)
{
    const GessoFindings *findings = gesso_level_session_get_findings(self->session);
    g_autoptr(GHashTable) faulty = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < findings->len; i++)
        if (gesso_findings_get(findings, i)->severity == GESSO_SEVERITY_ERROR)
            g_hash_table_add(faulty, gesso_findings_get(findings, i)->entity.text);
    guint count = 0, failed = 0;
    for (GessoEntityKind kind = GESSO_ENTITY_EXPECT_PATH; kind <= GESSO_ENTITY_EXPECT_COVER; kind++)
        for (const GessoEntity *const *test = gesso_level_list(level, kind); *test; test++) {
            count++;
            failed += g_hash_table_contains(faulty, (*test)->id.text);
        }
    g_autofree char *text = g_strdup_printf("%u of %u test%s %s%s.", failed ? failed : count, count, plural(count),
                                            failed ? "fail" : "pass",
                                            (failed ? failed : count) > 1 ? ""
                                            : failed                      ? "s"
                                                                          : "es");
    gesso_navigator_set_note(self, GESSO_NOTE_TESTS, count ? text : NULL, failed ? "error" : count ? "success" : NULL);
}

void gesso_navigator_refresh_panel(GessoNavigator *self)
{
    GessoNavView view;
    refresh_agents(self, gesso_level_session_get_level(self->session));
    gesso_action_enable(self->actions, "next-agent", self->agent_ids->len > 1);
    gtk_widget_set_visible(self->notes[GESSO_NOTE_TESTS], gesso_navigator_get_view(self, &view));
    gtk_widget_set_visible(self->bounds_row, view.meshes && gesso_nav_has_terrain(view.geometry));
    if (!view.meshes)
        return;
    refresh_mesh(self, &view);
    refresh_tests(self, gesso_geometry_get_level(view.geometry));
}

/* ---- Its widgets */

static void add_heading(GtkBox *column, const char *title)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(label, "section");
    gtk_box_append(column, label);
}

static GtkBox *add_row(GtkBox *column)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append(column, row);
    return GTK_BOX(row);
}

static void add_button(GtkBox *row, GType type, const char *label, const char *tip, const char *action)
{
    GtkWidget *text = g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *button =
        g_object_new(type, "child", text, "tooltip-text", tip, "action-name", action, "hexpand", TRUE, NULL);
    gesso_set_accessible_name(button, label);
    gtk_box_append(row, button);
}

static void add_note(GessoNavigator *self, GtkBox *column, GessoNavNote note)
{
    self->notes[note] =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
    gtk_widget_add_css_class(self->notes[note], "note");
    gtk_box_append(column, self->notes[note]);
    gesso_navigator_set_note(self, note, NULL, NULL);
}

static GtkWidget *new_progress_bar(void)
{
    GtkWidget *bar =
        g_object_new(GTK_TYPE_PROGRESS_BAR, "opacity", 0.0, "valign", GTK_ALIGN_END, "can-target", FALSE, NULL);
    gtk_widget_add_css_class(bar, "baking");
    gesso_set_accessible_name(bar, "Baking");
    return bar;
}

static void add_mesh_section(GessoNavigator *self, GtkBox *column)
{
    GtkBox *row = add_row(column);
    self->agent_choice = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)), NULL);
    g_object_set(self->agent_choice, "hexpand", TRUE, "tooltip-text", "Whose nav-mesh is shown (Shift+N)", NULL);
    gesso_set_accessible_name(self->agent_choice, "Agent Shown");
    g_signal_connect_swapped(self->agent_choice, "notify::selected", G_CALLBACK(on_agent_chosen), self);
    gtk_box_append(row, self->agent_choice);
    gtk_box_append(row, gesso_icon_toggle_new("gesso-nav-mesh-symbolic", "Show Nav-Mesh", "page.show-nav-mesh"));
    gtk_box_append(row, gesso_icon_button_new("gesso-export-symbolic", "Export Nav-Mesh", "page.export-nav-mesh"));
    self->progress_bars[0] = new_progress_bar();
    gtk_box_append(column, self->progress_bars[0]);
    add_note(self, column, GESSO_NOTE_MESH);
    self->bounds_row = GTK_WIDGET(add_row(column));
    gtk_widget_set_margin_top(self->bounds_row, 4);
    add_button(GTK_BOX(self->bounds_row), GTK_TYPE_BUTTON, "Add Bounds Here",
               "Bake the ground in the middle of the view, and keep the nav-mesh to such bounds",
               "page.add-nav-bounds");
    add_note(self, column, GESSO_NOTE_TESTS);
}

static void add_tool_sections(GessoNavigator *self, GtkBox *column)
{
    add_heading(column, "Gaps");
    GtkBox *row = add_row(column);
    add_button(row, GTK_TYPE_TOGGLE_BUTTON, "Why Not Here?", "Ask why an agent cannot stand somewhere (Y)",
               "page.why-not-here");
    add_button(row, GTK_TYPE_BUTTON, "Select the Cause", "Select the entity that is in the way", "page.select-culprit");
    add_note(self, column, GESSO_NOTE_WHY);

    add_heading(column, "Path");
    row = add_row(column);
    add_button(row, GTK_TYPE_TOGGLE_BUTTON, "Test a Path", "Between two selected entities, or two pins (T)",
               "page.test-path");
    add_button(row, GTK_TYPE_BUTTON, "Keep as Test",
               "The level fails its check if this way is lost, or a missing one opens", "page.keep-path");
    gtk_box_append(row, gesso_icon_button_new("gesso-reverse-symbolic", "Swap the Ends", "page.swap-path-ends"));
    add_note(self, column, GESSO_NOTE_PATH);

    add_heading(column, "Cover");
    row = add_row(column);
    add_button(row, GTK_TYPE_BUTTON, "Generate Cover", "Put cover points along the nav-mesh's edges",
               "page.generate-cover");
    add_button(row, GTK_TYPE_TOGGLE_BUTTON, "Show a Threat", "Drag it about to see what it sees (Shift+T)",
               "page.show-threat");
    add_note(self, column, GESSO_NOTE_THREAT);
}

static void add_toolbar_controls(GessoNavigator *self)
{
    static const char *const toggles[][3] = {
        {"gesso-nav-mesh-symbolic", "Show Nav-Mesh (N)", "page.show-nav-mesh"},
        {"gesso-why-symbolic", "Why Not Here? (Y)", "page.why-not-here"},
        {"gesso-route-symbolic", "Test a Path (T)", "page.test-path"},
        {"gesso-target-symbolic", "Show a Threat (Shift+T)", "page.show-threat"},
    };
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", row, NULL);
    gtk_widget_add_css_class(row, "navigation-tools");
    for (size_t i = 0; i < G_N_ELEMENTS(toggles); i++) {
        GtkWidget *button = gesso_icon_toggle_new(toggles[i][0], toggles[i][1], toggles[i][2]);
        gtk_widget_set_focus_on_click(button, FALSE);
        gtk_box_append(GTK_BOX(row), button);
    }
    self->progress_bars[1] = new_progress_bar();
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->progress_bars[1]);
    gesso_level_stage_add_control(self->stage, GESSO_SLOT_NAVIGATION, overlay);
}

void gesso_navigator_build_panel(GessoNavigator *self)
{
    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_widget_add_css_class(GTK_WIDGET(column), "navigation-panel");
    add_mesh_section(self, column);
    add_tool_sections(self, column);
    add_toolbar_controls(self);
    self->panel = g_object_ref_sink(
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", column, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
    gtk_widget_insert_action_group(self->panel, "page", G_ACTION_GROUP(self->actions));
    gesso_navigator_refresh_panel(self);
    gesso_level_session_offer_panel(self->session, "navigation", self->panel);
}
