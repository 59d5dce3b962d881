#include "editor/app/page-panels.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/problem-list.h"

/* The title of Problems grows with its count, and would move the tabs after it as a reviewer steps through files. */
enum {
    PROPERTIES,
    BINDINGS,
    FIT,
    NODES,
    CHUNKS,
    TEXTURES,
    FOLDER,
    PROBLEMS,
    ASSEMBLY,
    CURVES,
    OUTLINER,
    LAYERS,
    PALETTE,
    NAVIGATION,
    TERRAIN,
    EVENTS,
    SCRIPT,
    GAME,
    ASSETS,
    PANEL_COUNT
};

#define PROBLEMS_TITLE "Problems"

const char *const gesso_page_panel_ids[] = {
    [PROPERTIES] = "properties", [PROBLEMS] = "problems", [ASSEMBLY] = "assembly",
    [CURVES] = "curves",         [NODES] = "nodes",       [CHUNKS] = "chunks",
    [TEXTURES] = "textures",     [FOLDER] = "folder",     [OUTLINER] = "outliner",
    [LAYERS] = "layers",         [PALETTE] = "palette",   [NAVIGATION] = "navigation",
    [EVENTS] = "events",         [SCRIPT] = "script",     [GAME] = "game",
    [ASSETS] = "assets",         [FIT] = "fit",           [BINDINGS] = "bindings",
    [TERRAIN] = "terrain",       [PANEL_COUNT] = NULL,
};

static const struct {
    const char *icon;
    PanelArea home;
    int height; /* The least that it is of use in. */
    bool leads;
    const char *own_title; /* Of one that the window fills, whatever the page. */
} kinds[PANEL_COUNT] = {
    [PROPERTIES] = {"gesso-properties-symbolic", PANEL_AREA_END, 0, false, NULL},
    [PROBLEMS] = {"gesso-problems-symbolic", PANEL_AREA_BOTTOM, 0, false, NULL},
    [ASSEMBLY] = {"gesso-assembly-symbolic", PANEL_AREA_BOTTOM, 260, false, NULL},
    [CURVES] = {"gesso-curves-panel-symbolic", PANEL_AREA_BOTTOM, 230, true, NULL},
    [FIT] = {"gesso-target-symbolic", PANEL_AREA_END, 0, false, NULL},
    [NODES] = {"gesso-nodes-symbolic", PANEL_AREA_END, 0, false, NULL},
    [CHUNKS] = {"gesso-model-symbolic", PANEL_AREA_BOTTOM, 190, true, NULL},
    [TEXTURES] = {"gesso-maps-symbolic", PANEL_AREA_BOTTOM, 190, false, NULL},
    [FOLDER] = {"gesso-review-symbolic", PANEL_AREA_BOTTOM, 260, false, NULL},
    [OUTLINER] = {"gesso-nodes-symbolic", PANEL_AREA_START, 260, false, NULL},
    [LAYERS] = {"gesso-layer-symbolic", PANEL_AREA_START, 0, false, NULL},
    [PALETTE] = {"gesso-palette-symbolic", PANEL_AREA_START, 190, false, NULL},
    [NAVIGATION] = {"gesso-agent-symbolic", PANEL_AREA_END, 0, false, NULL},
    [TERRAIN] = {"gesso-sculpt-symbolic", PANEL_AREA_END, 0, false, NULL},
    [EVENTS] = {"gesso-bolt-symbolic", PANEL_AREA_BOTTOM, 0, false, NULL},
    [SCRIPT] = {"gesso-snippet-symbolic", PANEL_AREA_BOTTOM, 260, false, NULL},
    [GAME] = {"gesso-game-symbolic", PANEL_AREA_BOTTOM, 230, false, "Game"},
    [ASSETS] = {"folder-symbolic", PANEL_AREA_BOTTOM, 230, true, "Assets"},
    [BINDINGS] = {"gesso-bound-symbolic", PANEL_AREA_END, 0, false, NULL},
};

struct GessoPagePanels {
    GessoDock *dock;
    PanelWidget *widgets[PANEL_COUNT];         /* The dock's. */
    const GessoToolPanel *wanted[PANEL_COUNT]; /* By the active tool, or NULL. */
    GtkWidget *empty_states[PANEL_COUNT];
    GtkWidget *problem_list;
};

GessoPagePanels *gesso_page_panels_new(GessoDock *dock, GCallback problem_chosen, gpointer data)
{
    GessoPagePanels *panels = g_new0(GessoPagePanels, 1);
    panels->dock = dock;
    for (size_t i = 0; i < PANEL_COUNT; i++) {
        panels->widgets[i] = g_object_new(PANEL_TYPE_WIDGET, "id", gesso_page_panel_ids[i], "icon-name", kinds[i].icon,
                                          "kind", PANEL_WIDGET_KIND_UTILITY, NULL);
        gesso_dock_add_panel(dock, panels->widgets[i], kinds[i].home, kinds[i].height);
        if (kinds[i].own_title) {
            panel_widget_set_title(panels->widgets[i], kinds[i].own_title);
            gesso_dock_offer_panel(dock, gesso_page_panel_ids[i], false, false);
        }
    }
    panel_widget_set_title(panels->widgets[PROBLEMS], PROBLEMS_TITLE);
    panels->problem_list = gesso_problem_list_new();
    g_signal_connect_swapped(panels->problem_list, "problem-chosen", problem_chosen, data);
    panel_widget_set_child(panels->widgets[PROBLEMS], panels->problem_list);
    return panels;
}

void gesso_page_panels_free(GessoPagePanels *panels)
{
    for (size_t i = 0; i < PANEL_COUNT; i++) {
        panel_widget_set_child(panels->widgets[i], NULL);
        g_clear_object(&panels->empty_states[i]);
    }
    g_free(panels);
}

static const GessoToolPanel *find_wanted(const GessoTool *tool, const char *id)
{
    for (const GessoToolPanel *panel = tool->panels; panel->id; panel++)
        if (g_str_equal(panel->id, id))
            return panel;
    return NULL;
}

static GVariant *describe_frame(const GessoToolFrame *frame)
{
    GVariantBuilder ids = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("av"));
    g_auto(GStrv) names = g_strsplit(frame->panels, " ", -1);
    for (char **name = names; *name; name++)
        g_variant_builder_add(&ids, "v", g_variant_new_string(*name));
    return g_variant_new(GESSO_FRAME_TYPE, frame->size, 0U, &ids);
}

/* As the dock stores one. */
static GVariant *describe_layout(const GessoToolFrame *frame)
{
    GVariantBuilder edges = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(GESSO_DOCK_TYPE));
    while (frame && frame->edge) {
        const GessoToolFrame *first = frame;
        GVariantBuilder frames = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" GESSO_FRAME_TYPE));
        for (; g_strcmp0(frame->edge, first->edge) == 0; frame++)
            g_variant_builder_add_value(&frames, describe_frame(frame));
        g_variant_builder_add(&edges, "{s(bia" GESSO_FRAME_TYPE "as)}", first->edge, (gboolean)!first->is_closed,
                              first->edge_size, &frames, NULL);
    }
    return g_variant_builder_end(&edges);
}

void gesso_page_panels_set_tool(GessoPagePanels *panels, const GessoTool *tool)
{
    gesso_dock_set_first_layout(panels->dock, describe_layout(tool->layout));
    for (size_t i = 0; i < PANEL_COUNT; i++) {
        if (kinds[i].own_title)
            continue;
        panels->wanted[i] = find_wanted(tool, gesso_page_panel_ids[i]);
        g_clear_object(&panels->empty_states[i]);
        if (panels->wanted[i])
            panel_widget_set_title(panels->widgets[i], panels->wanted[i]->title);
        gesso_dock_offer_panel(panels->dock, gesso_page_panel_ids[i], i == PROBLEMS || panels->wanted[i],
                               kinds[i].leads);
    }
}

void gesso_page_panels_set_own(GessoPagePanels *panels, const char *id, GtkWidget *content)
{
    for (size_t i = 0; i < PANEL_COUNT; i++) {
        if (!g_str_equal(gesso_page_panel_ids[i], id))
            continue;
        panel_widget_set_child(panels->widgets[i], content);
        gesso_dock_offer_panel(panels->dock, id, content, kinds[i].leads);
    }
}

static void show_content(GessoPagePanels *panels, size_t index, GessoPage *page)
{
    const bool is_wanted = page && panels->wanted[index];
    GtkWidget *content = is_wanted ? gesso_page_get_panel(page, gesso_page_panel_ids[index]) : NULL;
    if (!content && is_wanted && !panels->empty_states[index]) {
        GtkWidget *empty = gesso_empty_state_new(kinds[index].icon, panels->wanted[index]->guidance, NULL, NULL);
        panels->empty_states[index] = g_object_ref_sink(empty);
    }
    panel_widget_set_child(panels->widgets[index], content ? content : panels->empty_states[index]);
}

char *gesso_count_problems(size_t errors, size_t warnings)
{
    GString *text = g_string_new(NULL);
    if (errors > 0)
        g_string_printf(text, "%zu error%s%s", errors, errors == 1 ? "" : "s", warnings > 0 ? ", " : "");
    if (warnings > 0)
        g_string_append_printf(text, "%zu warning%s", warnings, warnings == 1 ? "" : "s");
    return g_string_free(text, FALSE);
}

void gesso_page_panels_show_problems(GessoPagePanels *panels, const GessoDiagnostics *problems)
{
    const size_t errors = gesso_diagnostics_count_errors(problems);
    const size_t count = gesso_diagnostics_count(problems);
    const bool is_narrow = gesso_dock_is_panel_at_side(panels->dock, gesso_page_panel_ids[PROBLEMS]);
    g_autofree char *counts =
        is_narrow && count > 0 ? g_strdup_printf("%zu", count) : gesso_count_problems(errors, count - errors);
    g_autofree char *title = g_strdup_printf(*counts ? "%s (%s)" : "%s", PROBLEMS_TITLE, counts);
    panel_widget_set_title(panels->widgets[PROBLEMS], title);
    panel_widget_set_needs_attention(panels->widgets[PROBLEMS], errors > 0);
    gesso_problem_list_set_narrow(GESSO_PROBLEM_LIST(panels->problem_list), is_narrow);
    gesso_problem_list_set(GESSO_PROBLEM_LIST(panels->problem_list), problems);
}

void gesso_page_panels_follow(GessoPagePanels *panels, GessoPage *page)
{
    for (size_t i = 0; i < PANEL_COUNT; i++)
        if (i != PROBLEMS && !kinds[i].own_title)
            show_content(panels, i, page);
}
