/* The outliner, the layers, the palette, the inspector and the commands, in a real tab. */
#include "panels/charter/level-page.h"
#include "panels/charter/lists/line-list.h"
#include "panels/charter/lists/outline.h"
#include "panels/charter/lists/wares.h"
#include "panels/charter/terrain/layer-list.h"
#include "panels/widgets/number-field.h"
#include "panels/widgets/row.h"
#include "tests/panels/widgets/driving.h"

static const char yard[] = "<level version='1'>\n"
                           "  <layer name='Props'/>\n"
                           "  <box name='Floor' position='0 -0.5 0' size='20 1 20'/>\n"
                           "  <group name='Café' position='5 0 0'>\n"
                           "    <box name='Table' position='1 2 3' tags='wood'/>\n"
                           "    <group name='Corner'><sphere name='Ball' position='4 2 6' layer='Props'/></group>\n"
                           "  </group>\n"
                           "  <marker name='Exit' position='8 0 0'/>\n"
                           "  <region position='0 1 0'/>\n"
                           "  <spawner name='Wave' goal='Exit' position='-5 0 0'/>\n"
                           "  <prefab name='Post' file='post.level.xml' position='0 0 8'/>\n"
                           "</level>\n";
static const char post[] = "<level version='1'><light name='Lamp' intensity='7' hidden='true'/></level>";

static GessoServices services;

typedef struct {
    GtkWindow *window;
    GessoPage *page;
    GessoLevelSession *session;
    GtkWidget *outliner, *layers, *palette, *properties;
} Tab;

static void settle(Tab *tab)
{
    gesso_level_session_flush(tab->session);
    for (int i = 0; i < 4; i++) /* The inspector adds a few rows in each frame. */
        test_settle(tab->window);
}

/* The picture stays out of the window, so that nothing is drawn. */
static void open_text(Tab *tab, const char *name, const char *text)
{
    tab->page = g_object_ref_sink(gesso_level_page_open(&services, test_write(name, text), NULL));
    tab->session = gesso_level_page_get_session(GESSO_LEVEL_PAGE(tab->page));
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    GtkWidget **panels[] = {&tab->outliner, &tab->layers, &tab->palette, &tab->properties};
    const char *ids[] = {"outliner", "layers", "palette", "properties"};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        gtk_box_append(GTK_BOX(row), *panels[i] = gesso_page_get_panel(tab->page, ids[i]));
    tab->window = test_show(row, 1200, 500);
    settle(tab);
}

static void open_yard(Tab *tab, gconstpointer unused)
{
    test_write("post.level.xml", post);
    open_text(tab, "yard.level.xml", yard);
}

static void close_tab(Tab *tab, gconstpointer unused)
{
    GessoDocument *document = gesso_level_session_get_document(tab->session);
    g_object_add_weak_pointer(G_OBJECT(document), (gpointer *)&document);
    gtk_window_destroy(tab->window);
    g_object_unref(tab->page);
    test_wait_until(!document);
}

static void act(Tab *tab, const char *action, const char *target)
{
    g_action_group_activate_action(G_ACTION_GROUP(gesso_page_get_actions(tab->page)), action,
                                   target ? g_variant_new_string(target) : NULL);
    settle(tab);
}

static void undo(Tab *tab)
{
    g_assert_true(gesso_document_undo(gesso_level_session_get_document(tab->session)));
    settle(tab);
}

static const GessoEntity *find(Tab *tab, const char *name)
{
    return gesso_level_resolve(gesso_level_session_get_level(tab->session), NULL, name);
}

static void assert_vector(vec3s vector, float x, float y, float z)
{
    g_assert_cmpfloat_with_epsilon(vector.x, x, 1e-4);
    g_assert_cmpfloat_with_epsilon(vector.y, y, 1e-4);
    g_assert_cmpfloat_with_epsilon(vector.z, z, 1e-4);
}

static GessoRow *find_row(Tab *tab, const char *label)
{
    GtkStack *inspectors = test_find(tab->properties, GTK_TYPE_STACK, 0);
    g_autoptr(GPtrArray) rows = test_find_all(gtk_stack_get_visible_child(inspectors), GESSO_TYPE_ROW);
    for (guint i = 0; i < rows->len; i++)
        if (g_str_equal(gesso_row_get_label(rows->pdata[i]), label))
            return rows->pdata[i];
    return NULL;
}

static void type_number(Tab *tab, const char *label, guint index, const char *text)
{
    gtk_widget_grab_focus(test_find(find_row(tab, label), GESSO_TYPE_NUMBER_FIELD, index));
    test_press_key(tab->window, GDK_KEY_Return, 0);
    test_enter(tab->window, text);
    settle(tab);
}

static void assert_selection(Tab *tab, const char *wanted)
{
    const GessoIds *ids = gesso_level_session_get_selection(tab->session);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < ids->len; i++)
        g_string_append_printf(
            names, "%s%s", i ? "," : "",
            gesso_level_find(gesso_level_session_get_level(tab->session), gesso_ids_get(ids, i))->name);
    g_assert_cmpstr(names->str, ==, wanted);
}

/* The outline */

static void assert_outline(GessoEntityTree *outline, GessoLevel *level, const char *search, const char *wanted)
{
    gesso_entity_tree_set_search(outline, search);
    gesso_entity_tree_build(outline, level);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < (int)outline->rows->len; i++) {
        const GessoTreeRow *row = gesso_entity_tree_get_row(outline, i);
        const GessoEntity *entity = gesso_entity_tree_get_entity(outline, i);
        g_string_append_printf(text, row->is_found ? "%.*s%s " : "%.*s(%s) ", row->depth, ">>>>", entity->name);
        g_assert_cmpint(gesso_entity_tree_find_row(outline, entity->id), ==, i);
    }
    g_assert_cmpstr(g_strchomp(text->str), ==, wanted);
}

static void test_folds_and_search(Tab *tab, gconstpointer unused)
{
    GessoLevel *level = gesso_level_session_get_level(tab->session);
    g_autoptr(GessoEntityTree) outline = gesso_entity_tree_new();
    assert_outline(outline, level, "", "Floor Café Exit  Wave Post");
    gesso_entity_tree_set_open(outline, find(tab, "Corner")->id, true);
    assert_outline(outline, level, " ", "Floor Café Exit  Wave Post");
    g_assert_true(gesso_entity_tree_open_up_to(outline, find(tab, "Ball")));
    assert_outline(outline, level, "", "Floor Café >Table >Corner >>Ball Exit  Wave Post");
    assert_outline(outline, level, "CAFE", "Café");
    assert_outline(outline, level, "sphere", "(Café) >(Corner) >>Ball");
    assert_outline(outline, level, "box wood", "(Café) >Table");
    assert_outline(outline, level, "tag:table", "");
    assert_outline(outline, level, "type:light", "(Post) >Post/Lamp");
}

static void click_line(Tab *tab, GtkWidget *panel, int line, double x)
{
    GtkWidget *list = test_find(panel, GESSO_TYPE_LINE_LIST, 0);
    const double y = (line + 0.5) * GESSO_LINE_HEIGHT;
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(list);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) each = g_list_model_get_item(controllers, i);
        if (GTK_IS_GESTURE_CLICK(each) && gtk_gesture_single_get_button(GTK_GESTURE_SINGLE(each)) == 1)
            g_signal_emit_by_name(each, "pressed", 1, x < 0 ? gtk_widget_get_width(list) + x : x, y);
    }
    settle(tab);
}

static void press(Tab *tab, guint key, GdkModifierType held)
{
    g_assert_true(test_press_key(tab->window, key, held));
    settle(tab);
}

static void test_outliner_keys(Tab *tab, gconstpointer unused)
{
    click_line(tab, tab->outliner, 1, 100);
    assert_selection(tab, "Café");
    press(tab, GDK_KEY_Right, 0);
    press(tab, GDK_KEY_Down, 0);
    press(tab, GDK_KEY_Down, GDK_SHIFT_MASK);
    press(tab, GDK_KEY_Down, GDK_SHIFT_MASK);
    assert_selection(tab, "Table,Corner,Exit");
    press(tab, GDK_KEY_Down, 0);
    press(tab, GDK_KEY_Up, 0);
    act(tab, "rename", NULL);
    test_enter(tab->window, "Way <out> & away");
    g_assert_true(gesso_level_follow(gesso_level_session_get_level(tab->session), find(tab, "Wave"), "goal") ==
                  find(tab, "Way <out> & away"));
    settle(tab);
    assert_selection(tab, "Way <out> & away");

    act(tab, "select", "Ball");
    press(tab, GDK_KEY_Left, 0);
    assert_selection(tab, "Corner");
}

static void test_thousands_of_lines(Tab *unused, gconstpointer data)
{
    g_autoptr(GString) text = g_string_new("<level version='1'>");
    for (int i = 0; i < 5000; i++)
        g_string_append_printf(text, "<marker name='M%d'/>", i);
    Tab tab;
    open_text(&tab, "many.level.xml", g_string_append(text, "</level>")->str);
    act(&tab, "select", "M4000");
    g_assert_cmpuint(test_count(tab.outliner, GESSO_TYPE_LINE), <, 100);
    const int middle = gtk_widget_get_height(test_find(tab.outliner, GESSO_TYPE_LINE_LIST, 0)) / GESSO_LINE_HEIGHT / 2;
    click_line(&tab, tab.outliner, middle + 2, 100);
    g_assert_true(g_str_has_prefix(gesso_level_session_get_active(tab.session)->name, "M400"));
    g_assert_cmpstr(gesso_level_session_get_active(tab.session)->name, !=, "M4000");
    close_tab(&tab, NULL);
}

static bool is_hidden(Tab *tab, const char *name)
{
    const GessoLevel *level = gesso_level_session_get_level(tab->session);
    return gesso_level_is_hidden(level, (size_t)gesso_level_find_index(level, find(tab, name)->id));
}

static void test_hiding_and_layers(Tab *tab, gconstpointer unused)
{
    click_line(tab, tab->layers, 0, -40);
    g_assert_true(is_hidden(tab, "Ball") && !is_hidden(tab, "Table"));
    click_line(tab, tab->outliner, 0, -18);
    act(tab, "select-all", NULL);
    assert_selection(tab, "Café,Exit,,Wave,Post");
    act(tab, "select", "Exit");
    click_line(tab, tab->layers, 0, 100);
    GtkWidget *row = gtk_widget_get_parent(tab->layers); /* As on a switch to another tab and back. */
    gtk_box_remove(GTK_BOX(row), tab->layers);
    gtk_box_append(GTK_BOX(row), gesso_page_get_panel(tab->page, "layers"));
    GtkWidget *take = test_find(tab->layers, GTK_TYPE_BUTTON, 1);
    g_assert_true(gtk_widget_is_sensitive(take));
    g_signal_emit_by_name(take, "clicked");
    g_assert_true(is_hidden(tab, "Exit") && is_hidden(tab, "Post/Lamp"));
    act(tab, "show-all", NULL);
    g_assert_false(is_hidden(tab, "Exit") || is_hidden(tab, "Ball") || is_hidden(tab, "Post/Lamp"));
    undo(tab);
    g_assert_true(is_hidden(tab, "Exit") && is_hidden(tab, "Post/Lamp"));
}

/* The inspector */

static void test_many_at_once(Tab *tab, gconstpointer unused)
{
    act(tab, "select", "Table,Ball");
    g_assert_true(!find_row(tab, "Name") && !find_row(tab, "Size") && !find_row(tab, "Radius"));
    GessoRow *row = find_row(tab, "Position");
    g_assert_true(gesso_row_is_number_mixed(row, 0) && !gesso_row_is_number_mixed(row, 1));
    g_assert_true(gesso_row_is_mixed(find_row(tab, "Tags")) && !gesso_row_is_mixed(find_row(tab, "Mass")));

    type_number(tab, "Position", 1, "9");
    assert_vector(gesso_entity_get_vector(find(tab, "Table"), "position"), 1, 9, 3);
    assert_vector(gesso_entity_get_vector(find(tab, "Ball"), "position"), 4, 9, 6);
    type_number(tab, "Position", 0, "");
    type_number(tab, "Position", 2, "6"); /* Which the last of them has already. */
    assert_vector(gesso_entity_get_vector(find(tab, "Table"), "position"), 1, 9, 6);

    GtkWidget *x = test_find(row, GESSO_TYPE_NUMBER_FIELD, 0);
    test_drag(x, "drag-begin", 5, 5);
    test_drag(x, "drag-update", 20, 0);
    test_drag(x, "drag-update", 40, 0);
    test_drag(x, "drag-end", 40, 0);
    const float moved = gesso_entity_get_vector(find(tab, "Table"), "position").x;
    g_assert_cmpfloat(moved, >, 1);
    assert_vector(gesso_entity_get_vector(find(tab, "Ball"), "position"), moved + 3, 9, 6);
    undo(tab);
    assert_vector(gesso_entity_get_vector(find(tab, "Table"), "position"), 1, 9, 6);

    gtk_widget_grab_focus(test_find(find_row(tab, "Tags"), GTK_TYPE_ENTRY, 0));
    gtk_widget_grab_focus(x);
    g_assert_cmpstr(gesso_entity_get_text(find(tab, "Table"), "tags"), ==, "wood");
}

static void test_typing_stays_with_its_entity(Tab *tab, gconstpointer unused)
{
    act(tab, "select", "Table");
    gtk_widget_grab_focus(test_find(find_row(tab, "Tags"), GTK_TYPE_ENTRY, 0));
    test_set_typed(tab->window, "oak");
    gesso_level_session_select_one(tab->session, find(tab, "Floor")->id, GESSO_SELECT_ONLY);
    settle(tab);
    g_assert_cmpstr(gesso_entity_get_text(find(tab, "Table"), "tags"), ==, "oak");
    g_assert_cmpstr(gesso_row_get_value(find_row(tab, "Tags")), ==, "");
}

static void test_references(Tab *tab, gconstpointer unused)
{
    act(tab, "select", "Wave");
    GessoRow *trigger = find_row(tab, "Trigger");
    g_auto(GStrv) names = gesso_sheet_list_names(gesso_row_get_sheet(trigger), "trigger");
    g_assert_cmpstrv(names, ((const char *[]){"Region at 0, 1, 0", NULL}));
    gesso_row_set_value(trigger, names[0]);
    const GessoEntity *region =
        gesso_level_follow(gesso_level_session_get_level(tab->session), find(tab, "Wave"), "trigger");
    g_assert_cmpint(region->kind, ==, GESSO_ENTITY_REGION);

    gesso_row_set_value(find_row(tab, "Goal"), "Nowhere");
    act(tab, "select-none", NULL);
    const GessoDiagnostic *problem = gesso_diagnostics_get_first_error(gesso_page_get_problems(tab->page));
    g_assert_nonnull(strstr(problem->message, "Nowhere"));
    g_autoptr(GessoDiagnostics) copy = gesso_diagnostics_new();
    gesso_diagnostics_add(copy, problem);
    g_assert_true(gesso_page_show_problem(tab->page, gesso_diagnostics_get(copy, 0)));
    assert_selection(tab, "Wave");
}

static void test_overrides(Tab *tab, gconstpointer unused)
{
    act(tab, "select", "Post/Lamp");
    g_assert_false(gesso_row_is_changed(find_row(tab, "Intensity")));
    type_number(tab, "Intensity", 0, "3");
    type_number(tab, "Range", 0, "2");
    g_assert_true(gesso_row_is_changed(find_row(tab, "Intensity")));
    gtk_widget_activate_action(GTK_WIDGET(find_row(tab, "Intensity")), "row.reset", NULL);
    g_assert_cmpstr(gesso_row_get_value(find_row(tab, "Intensity")), ==, "7");

    test_write("post.level.xml", "<level version='1'><light name='Lamp' intensity='5' range='30'/></level>");
    test_wait_until(g_str_equal(gesso_row_get_value(find_row(tab, "Intensity")), "5"));
    g_assert_cmpfloat(gesso_entity_get_number(find(tab, "Post/Lamp"), "range"), ==, 2);
    act(tab, "select", "Post");
    act(tab, "reset-overrides", NULL);
    g_assert_cmpfloat(gesso_entity_get_number(find(tab, "Post/Lamp"), "range"), ==, 30);
}

static void test_the_level_itself(Tab *tab, gconstpointer unused)
{
    type_number(tab, "Elevation", 0, "20");
    type_number(tab, "Heading", 0, "10");
    const GessoEntity *const *suns = gesso_level_list(gesso_level_session_get_level(tab->session), GESSO_ENTITY_SUN);
    g_assert_true(suns[0] && !suns[1]);
    g_assert_cmpfloat(gesso_entity_get_number(suns[0], "elevation"), ==, 20);
    g_assert_cmpfloat(gesso_entity_get_number(suns[0], "heading"), ==, 10);

    g_assert_cmpstr(gesso_row_get_value(find_row(tab, "Environment")), ==, "");
    gesso_row_set_value(find_row(tab, "Way"), "deferred");
    settle(tab);
    g_assert_true(gesso_entity_has_keyword(find(tab, "Lighting"), "way", "deferred"));
    undo(tab);
    g_assert_null(find(tab, "Lighting"));
    g_assert_cmpstr(gesso_row_get_value(find_row(tab, "Way")), ==, "tiled");
}

/* Commands */

static void test_selection_returns_with_undo(Tab *tab, gconstpointer unused)
{
    act(tab, "select", "Exit,Wave");
    act(tab, "delete", NULL);
    assert_selection(tab, "");
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(gesso_page_get_actions(tab->page)), "delete"));
    undo(tab);
    assert_selection(tab, "Exit,Wave");

    act(tab, "group", NULL);
    act(tab, "duplicate", NULL);
    const GessoNodeId copy = gesso_level_session_get_active(tab->session)->id;
    undo(tab);
    g_assert_cmpint(gesso_level_session_get_active(tab->session)->kind, ==, GESSO_ENTITY_GROUP);
    undo(tab);
    assert_selection(tab, "Exit,Wave");
    for (int i = 0; i < 2; i++)
        g_assert_true(gesso_document_redo(gesso_level_session_get_document(tab->session)));
    g_assert_true(gesso_level_session_is_selected(tab->session, copy));

    undo(tab);
    act(tab, "select", "Floor");
    act(tab, "hide", NULL);
    assert_selection(tab, "Floor");
}

static void keep_message(GString *told, const char *message)
{
    g_string_assign(told, message);
}

static void test_parts_of_prefabs_say_why_not(Tab *tab, gconstpointer unused)
{
    static const char *const refused[] = {"delete", "cut", "copy", "duplicate", "group", "rename", "make-prefab"};
    g_autoptr(GString) told = g_string_new(NULL);
    g_signal_connect_swapped(tab->page, "announced", G_CALLBACK(keep_message), told);
    act(tab, "select", "Post/Lamp");
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_string_truncate(told, 0);
        act(tab, refused[i], NULL);
        g_assert_nonnull(strstr(told->str, "“Lamp” is part of a prefab"));
    }
    g_assert_false(gesso_document_is_modified(gesso_level_session_get_document(tab->session)));
    g_string_truncate(told, 0);
    act(tab, "select", "Post,Post/Lamp");
    act(tab, "delete", NULL);
    g_assert_true(!find(tab, "Post") && told->len == 0);
    g_signal_handlers_disconnect_by_data(tab->page, told);
}

static void test_namesakes_in_the_palette(Tab *tab, gconstpointer unused)
{
    static const char *const files[] = {"/g/art/keg.glb", "/g/old/keg.glb", "/g/cup.glb", "/g/cup.obj",
                                        "/g/a/x/pot.glb", "/g/b/x/pot.glb", "/g/jug.glb", NULL};
    static const char *const labels[] = {"keg (art)",     "keg (old)",     "cup.glb", "cup.obj",
                                         "pot.glb (a/x)", "pot.glb (b/x)", "jug"};
    g_autoptr(GPtrArray) wares =
        gesso_wares_list(gesso_level_get_types(gesso_level_session_get_level(tab->session)), files);
    GessoWare **models = (GessoWare **)wares->pdata + wares->len - G_N_ELEMENTS(labels);
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        g_assert_cmpstr(models[i]->label, ==, labels[i]);
}

static void test_paste_in_another_tab(Tab *tab, gconstpointer unused)
{
    act(tab, "select", "Exit,Wave,Post");
    act(tab, "cut", NULL);
    Tab other;
    open_text(&other, "deep/other.level.xml", "<level version='1'/>");
    act(&other, "paste", NULL);
    test_wait_until(find(&other, "Post/Lamp"));
    assert_selection(&other, "Exit,Wave,Post");
    g_assert_true(gesso_level_follow(gesso_level_session_get_level(other.session), find(&other, "Wave"), "goal"));
    g_assert_null(find(tab, "Wave"));
    close_tab(&other, NULL);
}

static void test_prefab_reaches_the_palette(Tab *tab, gconstpointer unused)
{
    act(tab, "select", "Café");
    act(tab, "make-prefab-to", test_path("stall.level.xml"));
    test_wait_until(test_find_label(tab->palette, "stall"));
    g_assert_cmpint(gesso_level_session_get_active(tab->session)->kind, ==, GESSO_ENTITY_PREFAB);
    act(tab, "unpack-prefab", NULL);
    assert_vector(find(tab, "Ball")->position, 9, 2, 6);
}

static void test_palette_keys(Tab *tab, gconstpointer unused)
{
    static const guint keys[] = {GDK_KEY_Down, GDK_KEY_Down, GDK_KEY_Down, GDK_KEY_Down, GDK_KEY_Right, GDK_KEY_Return};
    test_wait_until(test_find_label(tab->palette, "post"));
    act(tab, "find-in-palette", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        g_signal_emit_by_name(test_find_controller(tab->palette, GTK_TYPE_EVENT_CONTROLLER_KEY), "key-pressed", keys[i],
                              0, 0, &(gboolean){FALSE});
    g_assert_cmpint(gesso_level_session_get_active(tab->session)->kind, ==, GESSO_ENTITY_START);
}

static void test_types_appear_live(Tab *tab, gconstpointer unused)
{
    test_wait_until(!gesso_level_session_is_busy(tab->session));
    act(tab, "edit-types", NULL);
    test_wait_until(test_find_label(tab->palette, "Pickup"));
    g_autoptr(GessoTextDocument) project = gesso_store_open_text(services.store, test_path("project.xml"), NULL);
    const char *text = gesso_text_document_get_text(project);
    gesso_text_document_splice(project, (guint)g_utf8_pointer_to_offset(text, strstr(text, "\"Pickup\"") + 1), 6,
                               "Gem");
    test_wait_until(test_find_label(tab->palette, "Gem"));
    g_assert_false(gesso_diagnostics_count_errors(gesso_page_get_problems(tab->page)));
}

static void test_only_the_look_is_edited_in_a_run(Tab *tab, gconstpointer unused)
{
    test_wait_until(!gesso_level_session_is_loading(tab->session));
    act(tab, "watch-level", NULL);
    type_number(tab, "Heading", 0, "52");
    g_autofree char *tip = gesso_row_describe(find_row(tab, "Heading"));
    g_assert_nonnull(strstr(tip, "Name: heading\n"));
    undo(tab);
    g_assert_true(gesso_level_session_is_playing(tab->session));
    act(tab, "select", "Exit");
    type_number(tab, "Position", 0, "7");
    g_assert_false(gesso_level_session_is_playing(tab->session));
}

static void test_stock_effects_go_where_they_work(Tab *tab, gconstpointer unused)
{
    act(tab, "add-post", test_write("mine.fx", ""));
    act(tab, "add-post", "frost");
    act(tab, "add-post", "bloom");
    const GessoEntity *const *posts = gesso_level_list(gesso_level_session_get_level(tab->session), GESSO_ENTITY_POST);
    g_assert_cmpstr(posts[0]->name, ==, "Bloom");
    g_assert_cmpstr(posts[1]->name, ==, "Mine");
    g_assert_cmpstr(posts[2]->name, ==, "Frost");
}

static void test_a_broken_file_opens_once_mended(void)
{
    const char *path = test_write("torn.level.xml", "<level version='1'>\n<box");
    g_autoptr(GessoPage) page = g_object_ref_sink(gesso_level_page_open(&services, path, NULL));
    test_assert_problem(gesso_page_get_problems(page), "torn.level.xml:2");
    test_write("torn.level.xml", "<level version='99'/>");
    test_wait_until(strstr(gesso_diagnostics_get(gesso_page_get_problems(page), 0)->message, "99"));
    test_write("torn.level.xml", "<level version='1'><box/></level>");
    test_wait_until(gesso_level_page_get_session(GESSO_LEVEL_PAGE(page)));
}

static void test_a_terrain_s_layers_are_listed(Tab *tab, gconstpointer unused)
{
    open_text(tab, "field.level.xml", "<level version='1'><terrain name='Field' shape='flat' resolution='9'/></level>");
    GtkWidget *widget = gesso_ground_list_new(tab->session, gtk_label_new("Brushes"));
    GessoGroundList *list = GESSO_GROUND_LIST(widget);
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(tab->outliner)), widget);
    gesso_ground_list_set_terrain(list, find(tab, "Field")->id);
    test_click(widget, "Add the Stock Layers");
    settle(tab);
    g_assert_nonnull(test_find_label(widget, "over 35°"));

    test_write("moss_nor_gl_1k.png", "");
    g_assert_true(test_drop_file(gtk_widget_get_first_child(widget), test_write("moss_diff_1k.png", ""), 1, 1));
    g_assert_cmpstr(gesso_entity_get_text(find(tab, "Moss"), "normal-map"), ==, test_path("moss_nor_gl_1k.png"));
    g_assert_cmpstr(gesso_ground_list_get_chosen(list).text, ==, find(tab, "Moss")->id.text);
    gtk_widget_activate_action(widget, "grounds.lower", NULL);
    g_assert_cmpstr(gesso_level_get(gesso_level_session_get_level(tab->session), 5)->name, ==, "Moss");
    gtk_widget_activate_action(widget, "grounds.remove", NULL);
    settle(tab);
    g_assert_null(test_find_label(widget, "Moss"));
    g_assert_cmpstr(gesso_ground_list_get_chosen(list).text, ==, find(tab, "Sand")->id.text);
    undo(tab);
    g_assert_nonnull(test_find_label(widget, "Moss"));
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(Tab *tab, gconstpointer unused);
    } cases[] = {
        {"/outliner/folds-and-search", test_folds_and_search},
        {"/outliner/keys", test_outliner_keys},
        {"/outliner/hiding-and-layers", test_hiding_and_layers},
        {"/inspector/many-at-once", test_many_at_once},
        {"/inspector/typing-stays-with-its-entity", test_typing_stays_with_its_entity},
        {"/inspector/references", test_references},
        {"/inspector/overrides", test_overrides},
        {"/inspector/the-level-itself", test_the_level_itself},
        {"/commands/selection-returns-with-undo", test_selection_returns_with_undo},
        {"/commands/parts-of-prefabs-say-why-not", test_parts_of_prefabs_say_why_not},
        {"/commands/namesakes-in-the-palette", test_namesakes_in_the_palette},
        {"/commands/paste-in-another-tab", test_paste_in_another_tab},
        {"/commands/prefab-reaches-the-palette", test_prefab_reaches_the_palette},
        {"/commands/palette-keys", test_palette_keys},
        {"/commands/types-appear-live", test_types_appear_live},
        {"/commands/only-the-look-is-edited-in-a-run", test_only_the_look_is_edited_in_a_run},
        {"/commands/stock-effects-go-where-they-work", test_stock_effects_go_where_they_work},
    };
    test_init_widgets(&argc, &argv);
    g_autofree char *state = g_build_filename(g_get_user_state_dir(), "gesso", NULL);
    services.store = gesso_store_new(state);
    services.assets = gesso_assets_new(services.store);
    services.render_thread = gesso_render_thread_new();
    services.preferences = gesso_preferences_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add(cases[i].name, Tab, NULL, open_yard, cases[i].run, close_tab);
    g_test_add("/outliner/thousands-of-lines", Tab, NULL, NULL, test_thousands_of_lines, NULL);
    g_test_add("/terrain/layers-are-listed", Tab, NULL, NULL, test_a_terrain_s_layers_are_listed, close_tab);
    g_test_add_func("/page/a-broken-file-opens-once-mended", test_a_broken_file_opens_once_mended);
    return test_run();
}
