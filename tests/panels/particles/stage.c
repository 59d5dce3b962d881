#include "tests/panels/particles/stage.h"

#include "panels/particles/columns/columns.h"
#include "panels/particles/properties-panel.h"
#include "resources/core/node-path.h"

G_DECLARE_FINAL_TYPE(TestBarePage, test_bare_page, TEST, BARE_PAGE, GessoPage)

struct _TestBarePage {
    GessoPage parent;
};

G_DEFINE_FINAL_TYPE(TestBarePage, test_bare_page, GESSO_TYPE_PAGE)

static void test_bare_page_class_init(TestBarePageClass *class)
{
}

static void test_bare_page_init(TestBarePage *page)
{
}

static void hear_text(GString *heard, const char *text)
{
    g_string_append_printf(heard, "%s\n", text);
}

static void hear_curves(GString *heard, GessoSheet *sheet)
{
    hear_text(heard, gesso_sheet_get_schema(sheet)->name);
}

static void hear_curve(GString *heard, GessoSheet *sheet, const char *property)
{
    hear_text(heard, property);
}

void test_stage_open(TestStage *stage, const char *name, const char *text)
{
    GessoStore *store = gesso_store_new(test_path("state"));
    stage->services = (GessoServices){.store = store, .assets = gesso_assets_new(store)};
    stage->document = gesso_property_document_open(test_write(name, text), gesso_particle_schemas_get(), NULL);
    stage->selection = gesso_particle_selection_new(stage->document);
    stage->page = g_object_new(test_bare_page_get_type(), NULL);
    stage->columns = gesso_emitter_columns_new(stage->page, &stage->services, stage->selection, NULL);
    stage->properties = gesso_particle_properties_new(stage->page, &stage->services, stage->selection);
    stage->board = test_find(stage->columns, GESSO_TYPE_BOARD, 0);
    stage->heard = g_string_new(NULL);
    g_signal_connect_swapped(stage->page, "announced", G_CALLBACK(hear_text), stage->heard);
    g_signal_connect_swapped(stage->columns, "curves-requested", G_CALLBACK(hear_curves), stage->heard);
    g_signal_connect_swapped(stage->properties, "curve-requested", G_CALLBACK(hear_curve), stage->heard);
    adw_bin_set_child(ADW_BIN(stage->page), g_object_new(GTK_TYPE_PANED, "start-child", stage->columns, "end-child",
                                                         stage->properties, "position", 600, NULL));
    stage->window = test_show(GTK_WIDGET(stage->page), 911, 420);
    gesso_board_take_focus(stage->board);
}

void test_stage_close(TestStage *stage, gconstpointer unused)
{
    gtk_window_destroy(stage->window);
    g_object_unref(stage->selection);
    g_object_unref(stage->document);
    g_object_unref(stage->services.assets);
    g_object_unref(stage->services.store);
    g_string_free(stage->heard, TRUE);
}

void test_stage_act(TestStage *stage, const char *action, const char *target)
{
    g_action_group_activate_action(G_ACTION_GROUP(gesso_page_get_actions(stage->page)), action,
                                   target ? g_variant_new_string(target) : NULL);
}

const GessoNode *test_stage_find(TestStage *stage, const char *path)
{
    const GessoNode *node = gesso_node_path_find(gesso_property_document_get_root(stage->document), path, NULL, NULL);
    g_assert_nonnull(node);
    return node;
}

const char *test_stage_get(TestStage *stage, const char *path, const char *attribute)
{
    return gesso_node_get(test_stage_find(stage, path), attribute);
}

void test_stage_undo(TestStage *stage)
{
    g_assert_true(gesso_document_undo(GESSO_DOCUMENT(stage->document)));
}

static void outline_children(TestStage *stage, const GessoNode *parent, GString *text)
{
    const char *gap = "";
    for (guint i = 0; i < parent->children->len; i++) {
        const GessoNode *node = parent->children->pdata[i];
        const bool is_emitter = gesso_node_is(node, "emitter");
        if (node->kind != GESSO_NODE_ELEMENT || gesso_node_is(node, "parameter"))
            continue;
        const bool selected = gesso_particle_selection_has(stage->selection, gesso_node_get_id(node));
        g_string_append_printf(text, "%s%s%s", gap, selected ? "*" : "",
                               is_emitter ? gesso_node_get(node, "name") : node->type);
        gap = " ";
        if (is_emitter) {
            outline_children(stage, node, g_string_append_c(text, '('));
            g_string_append_c(text, ')');
        }
    }
}

char *test_stage_outline(TestStage *stage)
{
    GString *text = g_string_new(NULL);
    outline_children(stage, gesso_property_document_get_root(stage->document), text);
    return g_string_free(text, FALSE);
}
