#include "panels/particles/columns/summary.h"
#include "resources/xml/xml.h"
#include "tests/panels/particles/stage.h"

#define AT_FIRST "A(spawn lifetime size) B(burst drag) C()"

static const char system_text[] = "<particles version=\"1\">\n"
                                  "  <parameter name=\"Power\" value=\"40\"/>\n"
                                  "  <emitter name=\"A\" texture=\"art/dot.png\">\n"
                                  "    <spawn rate=\"$Power\"/>\n"
                                  "    <!-- Short -->\n"
                                  "    <lifetime seconds=\"0.5 .. 1\"/>\n"
                                  "    <size value=\"0: 1; 1: 0\"/>\n"
                                  "  </emitter>\n"
                                  "  <emitter name=\"B\"><burst/><drag/></emitter>\n"
                                  "  <emitter name=\"C\"/>\n"
                                  "</particles>\n";

static void set_up(TestStage *stage, gconstpointer data)
{
    test_stage_open(stage, "first.particles.xml", system_text);
}

static void press(TestStage *stage, guint key, GdkModifierType modifiers)
{
    g_assert_true(test_press_key(stage->window, key, modifiers));
}

/* Offsets are from the top left of the cell. */
static graphene_point_t point_at(TestStage *stage, GessoCell cell, float across, float down)
{
    const graphene_point_t corner = gesso_board_locate(stage->board, cell).origin;
    return GRAPHENE_POINT_INIT(corner.x + across, corner.y + down);
}

static void click(TestStage *stage, GessoCell cell, float across, float down)
{
    const graphene_point_t point = point_at(stage, cell, across, down);
    test_drag(stage->board, "drag-begin", point.x, point.y);
    test_drag(stage->board, "drag-end", 0, 0);
}

/* To just inside the top left of `to`, and so before it. */
static void carry(TestStage *stage, GessoCell from, GessoCell to)
{
    const graphene_point_t start = point_at(stage, from, 100, 10);
    const graphene_point_t end = point_at(stage, to, 30, 3);
    test_drag(stage->board, "drag-begin", start.x, start.y);
    test_drag(stage->board, "drag-update", end.x - start.x, end.y - start.y);
}

static void let_go(TestStage *stage)
{
    test_drag(stage->board, "drag-end", 0, 0);
}

static void press_in_drag(TestStage *stage, guint key)
{
    gboolean taken = FALSE;
    g_signal_emit_by_name(test_find_controller(stage->columns, GTK_TYPE_EVENT_CONTROLLER_KEY), "key-pressed", key, 0, 0,
                          &taken);
}

static void assert_untouched(TestStage *stage)
{
    g_autofree char *text = gesso_document_to_text(GESSO_DOCUMENT(stage->document));
    g_assert_cmpstr(text, ==, system_text);
    g_assert_cmpuint(gesso_document_get_undo_order(GESSO_DOCUMENT(stage->document)), ==, 0);
}

static void test_keys_select(TestStage *stage, gconstpointer data)
{
    press(stage, GDK_KEY_Down, 0);
    press(stage, GDK_KEY_Down, 0);
    press(stage, GDK_KEY_Down, GDK_SHIFT_MASK);
    test_assert_outline(stage, "A(*spawn *lifetime size) B(burst drag) C()");
    press(stage, GDK_KEY_Right, 0);
    test_assert_outline(stage, "A(spawn lifetime size) B(burst *drag) C()");
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(gesso_board_get_card(stage->board, (GessoCell){1, 2}))));
    press(stage, GDK_KEY_Right, 0);
    press(stage, GDK_KEY_a, GDK_CONTROL_MASK);
    test_assert_outline(stage, "*A(spawn lifetime size) *B(burst drag) *C()");
    press(stage, GDK_KEY_Escape, 0);
    test_assert_outline(stage, AT_FIRST);
    assert_untouched(stage);
}

static void test_keys_move(TestStage *stage, gconstpointer data)
{
    test_stage_act(stage, "select", "A/spawn;A/lifetime");
    press(stage, GDK_KEY_Up, GDK_ALT_MASK);
    assert_untouched(stage);
    press(stage, GDK_KEY_Down, GDK_ALT_MASK);
    test_assert_outline(stage, "A(size *spawn *lifetime) B(burst drag) C()");
    press(stage, GDK_KEY_Right, GDK_ALT_MASK);
    test_assert_outline(stage, "A(size) B(burst drag *spawn *lifetime) C()");
    press(stage, GDK_KEY_Home, 0);
    press(stage, GDK_KEY_Right, GDK_ALT_MASK);
    test_assert_outline(stage, "A(size) C() *B(burst drag spawn lifetime)");
    for (int i = 0; i < 3; i++)
        test_stage_undo(stage);
    assert_untouched(stage);
}

static void test_dragging(TestStage *stage, gconstpointer data)
{
    const GessoNodeId size = gesso_node_get_id(test_stage_find(stage, "A/size"));
    carry(stage, (GessoCell){0, 3}, (GessoCell){1, 2});
    let_go(stage);
    test_assert_outline(stage, "A(spawn lifetime) B(burst *size drag) C()");
    g_assert_true(gesso_node_id_equal(size, gesso_node_get_id(test_stage_find(stage, "B/size"))));

    carry(stage, (GessoCell){0, 1}, (GessoCell){2, 6});
    press_in_drag(stage, GDK_KEY_Control_L);
    let_go(stage);
    test_assert_outline(stage, "A(spawn lifetime) B(burst size drag) C(*spawn)");

    carry(stage, (GessoCell){2, 0}, (GessoCell){0, 0});
    let_go(stage);
    test_assert_outline(stage, "*C(spawn) A(spawn lifetime) B(burst size drag)");
    for (int i = 0; i < 3; i++)
        test_stage_undo(stage);
    assert_untouched(stage);
}

static void test_drags_that_come_to_nothing(TestStage *stage, gconstpointer data)
{
    carry(stage, (GessoCell){0, 1}, (GessoCell){0, 2});
    let_go(stage);
    carry(stage, (GessoCell){0, 1}, (GessoCell){1, 1});
    press_in_drag(stage, GDK_KEY_Escape);
    let_go(stage);
    assert_untouched(stage);
}

static void test_switches(TestStage *stage, gconstpointer data)
{
    click(stage, (GessoCell){1, 2}, 12, 15);
    g_assert_cmpstr(test_stage_get(stage, "B/drag", "enabled"), ==, "false");
    test_assert_outline(stage, AT_FIRST);
    click(stage, (GessoCell){1, 2}, 12, 15);
    g_assert_null(test_stage_get(stage, "B/drag", "enabled"));

    const GessoNodeId first = gesso_node_get_id(test_stage_find(stage, "A"));
    click(stage, (GessoCell){0, 0}, 80, 38);
    g_assert_true(gesso_particle_selection_is_solo(stage->selection, first));
    click(stage, (GessoCell){1, 0}, 80, 38);
    g_assert_false(gesso_particle_selection_is_shown(stage->selection, first));
    test_click(stage->columns, "End Solo");
    g_assert_true(gesso_particle_selection_is_shown(stage->selection, first));
    test_stage_act(stage, "select", "B");
    press(stage, GDK_KEY_s, 0);
    g_assert_false(gesso_particle_selection_is_shown(stage->selection, first));
    press(stage, GDK_KEY_Delete, 0);
    g_assert_true(gesso_particle_selection_is_shown(stage->selection, first));
}

static void test_curve_button(TestStage *stage, gconstpointer data)
{
    click(stage, (GessoCell){0, 3}, GESSO_CARD_WIDTH - 8, 15);
    assert_untouched(stage);
    click(stage, (GessoCell){0, 2}, GESSO_CARD_WIDTH - 8, 15);
    g_assert_cmpstr(test_stage_get(stage, "A/lifetime", "seconds"), ==, "0: 0.5 .. 1; 1: 0.5 .. 1");
    g_assert_cmpstr(stage->heard->str, ==, "size\nlifetime\n");
}

static void test_adding_by_search(TestStage *stage, gconstpointer data)
{
    test_stage_act(stage, "select", "A");
    press(stage, GDK_KEY_Insert, 0);
    test_enter(stage->window, "Gravity");
    test_assert_outline(stage, "A(spawn lifetime *acceleration size) B(burst drag) C()");
    test_settle(stage->window);
    press(stage, GDK_KEY_Insert, 0);
    test_enter(stage->window, "color life");
    test_assert_outline(stage, "A(spawn lifetime acceleration size *colour-over-life) B(burst drag) C()");
    test_settle(stage->window);
    press(stage, GDK_KEY_Insert, 0);
    test_enter(stage->window, "zzz");
    test_stage_undo(stage);
    test_stage_undo(stage);
    assert_untouched(stage);
}

static void test_adding_emitters(TestStage *stage, gconstpointer data)
{
    test_stage_act(stage, "select-all", NULL);
    press(stage, GDK_KEY_Delete, 0);
    test_assert_outline(stage, "");
    g_assert_nonnull(test_find_label(stage->columns, "Add an Emitter…"));
    test_stage_act(stage, "add-emitter", NULL);
    g_assert_cmpint(gesso_board_count_columns(stage->board), ==, 1);
    g_assert_null(test_find_label(stage->columns, "Add an Emitter…"));
    test_stage_act(stage, "add-preset", "explosion");
    g_assert_cmpint(gesso_board_count_columns(stage->board), >, 2);
    for (int i = 0; i < 3; i++)
        test_stage_undo(stage);
    assert_untouched(stage);
}

static void test_renaming(TestStage *stage, gconstpointer data)
{
    test_stage_act(stage, "select", "B");
    press(stage, GDK_KEY_F2, 0);
    g_assert_false(test_press_key(stage->window, GDK_KEY_Delete, 0));
    test_enter(stage->window, "A");
    g_assert_cmpuint(stage->heard->len, >, 0);
    assert_untouched(stage);
    press(stage, GDK_KEY_F2, 0);
    test_enter(stage->window, " Smoke <2> ");
    test_assert_outline(stage, "A(spawn lifetime size) *Smoke <2>(burst drag) C()");
    press(stage, GDK_KEY_Delete, 0);
    test_assert_outline(stage, "A(spawn lifetime size) *C()");
}

static void test_ids_never_waver(TestStage *stage, gconstpointer data)
{
    const GessoNodeId emitter = gesso_node_get_id(test_stage_find(stage, "A"));
    GessoSheet *sheet =
        gesso_particle_selection_get_sheet(stage->selection, gesso_node_get_id(test_stage_find(stage, "A/size")));
    g_signal_connect(sheet, "schema-changed", G_CALLBACK(g_test_fail), NULL);
    gesso_particle_selection_set_solo(stage->selection, emitter, true);
    gesso_particle_edit_set(stage->document, test_stage_find(stage, "A"), "name", "Other", NULL);
    g_assert_true(gesso_particle_selection_is_solo(stage->selection, emitter));
    test_stage_undo(stage);
    g_assert_true(gesso_particle_selection_is_solo(stage->selection, emitter));
}

static void test_paste_into_another_file(TestStage *stage, gconstpointer data)
{
    test_stage_act(stage, "select", "A");
    press(stage, GDK_KEY_x, GDK_CONTROL_MASK);
    test_assert_outline(stage, "*B(burst drag) C()");
    TestStage other;
    test_stage_open(&other, "deeper/second.particles.xml", "<particles version=\"1\"/>");
    press(&other, GDK_KEY_v, GDK_CONTROL_MASK);
    test_wait_until(gesso_board_count_columns(other.board) == 1);
    test_assert_outline(&other, "*A(spawn lifetime size)");
    g_assert_cmpstr(test_stage_get(&other, "A", "texture"), ==, "../art/dot.png");
    g_assert_cmpstr(test_stage_get(&other, "Power", "value"), ==, "40");
    test_stage_close(&other, NULL);

    gdk_clipboard_set_text(gtk_widget_get_clipboard(stage->columns), "a shopping list");
    test_stage_act(stage, "paste", NULL);
    test_wait_until(strstr(stage->heard->str, "no emitter or module"));
}

static void test_dropped_files(TestStage *stage, gconstpointer data)
{
    const graphene_point_t point = point_at(stage, (GessoCell){1, 7}, 50, 5);
    g_assert_true(test_drop_file(stage->board, test_write("puff.PNG", ""), point.x, point.y));
    g_assert_true(test_drop_file(stage->board, test_write("glow.material.xml", ""), point.x, point.y));
    g_assert_cmpstr(test_stage_get(stage, "B", "texture"), ==, "puff.PNG");
    g_assert_cmpstr(test_stage_get(stage, "B", "material"), ==, "glow.material.xml");
    g_assert_true(test_drop_file(stage->board, test_write("rock.obj", ""), point.x, point.y));
    g_assert_cmpstr(test_stage_get(stage, "B/mesh", "file"), ==, "rock.obj");
    for (int i = 0; i < 3; i++)
        test_stage_undo(stage);
    assert_untouched(stage);
}

static void test_edits_keep_cards_and_scroll(TestStage *stage, gconstpointer data)
{
    for (int i = 0; i < 47; i++)
        test_stage_act(stage, "add-emitter", NULL);
    test_settle(stage->window);
    g_assert_true(gesso_board_shows_column(stage->board, 49));
    g_assert_false(gesso_board_shows_column(stage->board, 0));
    g_autoptr(GPtrArray) before = test_find_all(stage->board, GESSO_TYPE_CARD);
    GtkWidget *focus = gtk_window_get_focus(stage->window);

    gesso_particle_edit_set(stage->document, test_stage_find(stage, "B"), "name", "Other", NULL);
    gesso_particle_edit_set(stage->document, test_stage_find(stage, "A/size"), "value", "2", NULL);
    test_settle(stage->window);
    g_autoptr(GPtrArray) after = test_find_all(stage->board, GESSO_TYPE_CARD);
    g_assert_cmpmem(before->pdata, before->len * sizeof(gpointer), after->pdata, after->len * sizeof(gpointer));
    g_assert_cmpstr(gesso_card_get_title(gesso_board_get_card(stage->board, (GessoCell){1, 0})), ==, "Other");
    g_assert_true(gesso_board_shows_column(stage->board, 49));
    g_assert_true(focus == gtk_window_get_focus(stage->window));
}

static void test_summaries(void)
{
    static const char *const cases[][2] = {
        {"<lifetime seconds='1.5 .. 0.5'/>", "0.5–1.5 s"},
        {"<acceleration value='-1 -9.8 -3 .. 1 -9.8 -2'/>", "±1, -9.8, -3 to -2 m/s²"},
        {"<velocity-cone speed='2' angle='15'/>", "2 m/s · 15°"},
        {"<burst count='30'/>", "Count 30"},
        {"<spawn rate='$Power'/>", "$Power"},
        {"<spawn rate='lots'/>", "lots"},
        {"<from-the-future/>", "Unknown, and kept"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoNode) module = gesso_xml_parse(cases[i][0], NULL, NULL);
        GessoSummary summary = gesso_summary_of(module);
        g_assert_cmpstr(summary.text, ==, cases[i][1]);
        gesso_summary_clear(&summary);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(TestStage *stage, gconstpointer data);
    } tests[] = {
        {"/columns/keys-select", test_keys_select},
        {"/columns/keys-move", test_keys_move},
        {"/columns/dragging", test_dragging},
        {"/columns/drags-that-come-to-nothing", test_drags_that_come_to_nothing},
        {"/columns/switches", test_switches},
        {"/columns/curve-button", test_curve_button},
        {"/columns/adding-by-search", test_adding_by_search},
        {"/columns/adding-emitters", test_adding_emitters},
        {"/columns/renaming", test_renaming},
        {"/columns/ids-never-waver", test_ids_never_waver},
        {"/columns/paste-into-another-file", test_paste_into_another_file},
        {"/columns/edits-keep-cards-and-scroll", test_edits_keep_cards_and_scroll},
        {"/columns/dropped-files", test_dropped_files},
    };
    test_init_widgets(&argc, &argv);
    g_test_add_func("/columns/summaries", test_summaries);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add(tests[i].name, TestStage, NULL, set_up, tests[i].run, test_stage_close);
    return test_run();
}
