/* Selecting cards. */
#include "panels/particles/columns/columns-private.h"

#include "resources/core/node-path.h"

static GArray *new_ids(void)
{
    return g_array_new(FALSE, FALSE, sizeof(GessoNodeId));
}

static void add_card(GessoEmitterColumns *columns, GArray *ids, GessoCell cell)
{
    GessoCard *card = gesso_board_get_card(columns->board, cell);
    if (card && gesso_card_get_kind(card) != GESSO_CARD_ADD) {
        const GessoNodeId id = gesso_card_get_id(card);
        g_array_append_val(ids, id);
    }
}

static void select_ids(GessoEmitterColumns *columns, const GArray *ids)
{
    gesso_particle_selection_set(columns->selection, (const GessoNodeId *)ids->data, ids->len);
}

void gesso_columns_select(GessoEmitterColumns *columns, GessoCell cell)
{
    g_autoptr(GArray) ids = new_ids();
    add_card(columns, ids, cell);
    columns->anchor = ids->len > 0 ? g_array_index(ids, GessoNodeId, 0) : (GessoNodeId){0};
    select_ids(columns, ids);
    gesso_board_reveal(columns->board, cell);
}

static int step_towards(int from, int to)
{
    return from + (to > from) - (to < from);
}

/* A run of emitters, or of one emitter's modules. */
void gesso_columns_select_up_to(GessoEmitterColumns *columns, GessoCell cell)
{
    if (!gesso_particle_selection_has(columns->selection, columns->anchor))
        columns->anchor = gesso_node_get_id(gesso_particle_selection_get_active(columns->selection));
    GessoCell at = gesso_board_find(columns->board, columns->anchor);
    const bool is_run = cell.row == 0 ? at.row == 0 : at.row > 0 && at.column == cell.column;
    if (!is_run) {
        gesso_columns_select(columns, cell);
        return;
    }
    g_autoptr(GArray) ids = new_ids();
    add_card(columns, ids, at);
    while (at.column != cell.column || at.row != cell.row) {
        at = (GessoCell){step_towards(at.column, cell.column), step_towards(at.row, cell.row)};
        add_card(columns, ids, at);
    }
    select_ids(columns, ids);
}

void gesso_columns_select_all(GessoEmitterColumns *columns)
{
    const GessoCell active = gesso_board_find_active(columns->board);
    g_autoptr(GArray) ids = new_ids();
    for (GessoCell cell = GESSO_NO_CELL; gesso_board_next(columns->board, &cell);) {
        const bool is_peer = active.row > 0 ? cell.row > 0 && cell.column == active.column : cell.row == 0;
        if (is_peer && (cell.column != active.column || cell.row != active.row))
            add_card(columns, ids, cell);
    }
    add_card(columns, ids, active);
    select_ids(columns, ids);
}

void gesso_columns_select_paths(GessoEmitterColumns *columns, const char *paths)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GArray) ids = new_ids();
    g_auto(GStrv) each = g_strsplit(paths, ";", -1);
    for (char **path = each; *path; path++) {
        const GessoNode *node =
            gesso_node_path_find(gesso_property_document_get_root(columns->document), *path, NULL, problems);
        if (node)
            add_card(columns, ids, gesso_board_find(columns->board, gesso_node_get_id(node)));
    }
    select_ids(columns, ids);
    gesso_columns_report(columns, problems);
}

static GArray *list_selected(GessoEmitterColumns *columns, bool emitters, bool modules)
{
    GArray *ids = new_ids();
    for (GessoCell cell = GESSO_NO_CELL; gesso_board_next(columns->board, &cell);) {
        const GessoNodeId id = gesso_card_get_id(gesso_board_get_card(columns->board, cell));
        if ((cell.row == 0 ? emitters : modules) && gesso_particle_selection_has(columns->selection, id))
            add_card(columns, ids, cell);
    }
    return ids;
}

GArray *gesso_columns_list_selected(GessoEmitterColumns *columns)
{
    return list_selected(columns, true, true);
}

GArray *gesso_columns_list_selected_like(GessoEmitterColumns *columns, GessoCell cell)
{
    return list_selected(columns, cell.row == 0, cell.row > 0);
}

const GessoNode *gesso_columns_get_emitter(GessoEmitterColumns *columns)
{
    const GessoNode *node = gesso_particle_selection_get_active(columns->selection);
    while (node && !gesso_node_is(node, "emitter"))
        node = node->parent;
    return node;
}
