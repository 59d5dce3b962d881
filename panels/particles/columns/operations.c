/* What the user can do to the selected emitters and modules. */
#include "panels/particles/columns/columns-private.h"

#include "panels/particles/columns/arranging.h"
#include "panels/widgets/forms.h"
#include "resources/xml/xml.h"
#include "runtime/particles/editing/presets.h"

void gesso_columns_report(GessoEmitterColumns *columns, const GessoDiagnostics *problems)
{
    const GessoDiagnostic *error = gesso_diagnostics_get_first_error(problems);
    if (error && columns->page)
        gesso_page_announce_refusal(columns->page, error->message);
}

/* Takes `ids`, which is NULL after a failure. */
static void conclude(GessoEmitterColumns *columns, GArray *ids, const GessoDiagnostics *problems)
{
    g_autoptr(GArray) made = ids;
    if (made)
        gesso_particle_selection_set(columns->selection, (const GessoNodeId *)made->data, made->len);
    gesso_board_reveal(columns->board, gesso_board_find_active(columns->board));
    gesso_columns_report(columns, problems);
}

static void conclude_one(GessoEmitterColumns *columns, GessoNodeId id, const GessoDiagnostics *problems)
{
    conclude(columns, *id.text ? g_array_append_val(g_array_new(FALSE, FALSE, sizeof id), id) : NULL, problems);
}

static GessoNodeId get_id_at(GessoEmitterColumns *columns, GessoCell cell)
{
    GessoCard *card = gesso_board_get_card(columns->board, cell);
    return card && gesso_card_get_kind(card) != GESSO_CARD_ADD ? gesso_card_get_id(card) : (GessoNodeId){0};
}

/* Adding */

void gesso_columns_add_emitter(GessoEmitterColumns *columns)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    conclude_one(columns, gesso_particle_edit_add_starter(columns->document, NULL, problems), problems);
}

void gesso_columns_add_preset(GessoEmitterColumns *columns, const char *preset)
{
    if (*preset == '\0') {
        gesso_columns_add_emitter(columns);
        return;
    }
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoNode) root = gesso_particle_preset_read(preset, problems);
    g_autofree char *text = root ? gesso_xml_format(root, GESSO_ENCODING_UTF8) : NULL;
    gesso_document_begin(GESSO_DOCUMENT(columns->document), "Add Emitters");
    GArray *ids = text ? gesso_particle_edit_paste(columns->document, text, NULL, problems) : NULL;
    gesso_document_commit(GESSO_DOCUMENT(columns->document));
    conclude(columns, ids, problems);
}

void gesso_columns_add_module(GessoEmitterColumns *columns, const char *type)
{
    const GessoNode *emitter = gesso_columns_get_emitter(columns);
    if (!emitter)
        emitter = gesso_particle_selection_find(columns->selection, get_id_at(columns, (GessoCell){0, 0}));
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (emitter)
        conclude_one(columns, gesso_emitter_add_module(columns->document, emitter, type, problems), problems);
}

void gesso_columns_duplicate(GessoEmitterColumns *columns)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GPtrArray) nodes = gesso_particle_selection_list(columns->selection);
    conclude(columns, gesso_particle_edit_duplicate(columns->document, nodes, problems), problems);
}

bool gesso_columns_use_file(GessoEmitterColumns *columns, GessoNodeId node, const char *path)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoNode *found = gesso_particle_selection_find(columns->selection, node);
    const GessoNodeId taker =
        found ? gesso_emitter_use_file(columns->document, found, path, problems) : (GessoNodeId){0};
    conclude_one(columns, taker, problems);
    return *taker.text != '\0';
}

/* Removing, and the clipboard */

/* What moves into the gap is selected, so that the keys have somewhere to go on from. */
static void remove_selected(GessoEmitterColumns *columns, const char *label)
{
    g_autoptr(GArray) ids = gesso_columns_list_selected(columns);
    if (ids->len == 0)
        return;
    GessoCell cell = gesso_board_find(columns->board, g_array_index(ids, GessoNodeId, 0));
    gesso_particle_selection_set(columns->selection, NULL, 0);
    gesso_nodes_remove(columns->document, ids, label);
    cell.column = MIN(cell.column, gesso_board_count_columns(columns->board) - 1);
    cell.row = MIN(cell.row, gesso_board_count_modules(columns->board, cell.column));
    gesso_columns_select(columns, cell);
}

void gesso_columns_delete(GessoEmitterColumns *columns)
{
    remove_selected(columns, "Delete");
}

void gesso_columns_copy(GessoEmitterColumns *columns)
{
    g_autoptr(GPtrArray) nodes = gesso_particle_selection_list(columns->selection);
    g_autofree char *text = gesso_particle_edit_copy(columns->document, nodes);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(columns)), text);
}

void gesso_columns_cut(GessoEmitterColumns *columns)
{
    gesso_columns_copy(columns);
    remove_selected(columns, "Cut");
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GessoEmitterColumns) columns = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!gtk_widget_get_root(GTK_WIDGET(columns)))
        return;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoNode *beside = gesso_particle_selection_get_active(columns->selection);
    const bool fits = text && strlen(text) <= GESSO_MAX_TEXT_BYTES;
    conclude(columns, gesso_particle_edit_paste(columns->document, fits ? text : "", beside, problems), problems);
}

void gesso_columns_paste(GessoEmitterColumns *columns)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(columns)), NULL, on_pasted,
                                  g_object_ref(columns));
}

/* Moving */

void gesso_columns_place(GessoEmitterColumns *columns, const GArray *ids, GessoCell gap, bool copy)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoNodeId parent = gap.row == 0 ? gesso_node_get_id(gesso_property_document_get_root(columns->document))
                                            : get_id_at(columns, (GessoCell){gap.column, 0});
    conclude(columns, gesso_nodes_place(columns->document, ids, parent, get_id_at(columns, gap), copy, problems),
             problems);
}

void gesso_columns_move(GessoEmitterColumns *columns, const char *direction)
{
    const int across = g_str_equal(direction, "right") - g_str_equal(direction, "left");
    const int down = g_str_equal(direction, "down") - g_str_equal(direction, "up");
    g_autoptr(GArray) ids = gesso_columns_list_selected_like(columns, gesso_board_find_active(columns->board));
    if (ids->len == 0)
        return;
    const guint leader = across + down > 0 ? ids->len - 1 : 0;
    const GessoCell from = gesso_board_find(columns->board, g_array_index(ids, GessoNodeId, leader));
    GessoCell gap = {from.column + across, from.row + down};
    const int modules = gesso_board_count_modules(columns->board, gap.column);
    if (gap.column < 0 || gap.column >= gesso_board_count_columns(columns->board))
        return;
    if (down != 0 && (from.row == 0 || gap.row < 1 || gap.row > modules))
        return;
    /* Going forward, the gap lies after the neighbour. */
    if (from.row == 0)
        gap.column += across > 0;
    else
        gap.row = MIN(gap.row + (down > 0), modules + 1);
    gesso_columns_place(columns, ids, gap, false);
}

/* Switching */

void gesso_columns_toggle(GessoEmitterColumns *columns)
{
    g_autoptr(GArray) ids = gesso_columns_list_selected(columns);
    gesso_nodes_toggle(columns->document, ids);
}

void gesso_columns_solo(GessoEmitterColumns *columns, GessoNodeId emitter, bool beside_others)
{
    const bool solo = !gesso_particle_selection_is_solo(columns->selection, emitter);
    gesso_particle_selection_set_solo(columns->selection, emitter, solo);
    for (int column = 0; solo && !beside_others && column < gesso_board_count_columns(columns->board); column++) {
        const GessoNodeId other = get_id_at(columns, (GessoCell){column, 0});
        gesso_particle_selection_set_solo(columns->selection, other, gesso_node_id_equal(other, emitter));
    }
}

void gesso_columns_end_solo(GessoEmitterColumns *columns)
{
    for (int column = 0; column < gesso_board_count_columns(columns->board); column++)
        gesso_particle_selection_set_solo(columns->selection, get_id_at(columns, (GessoCell){column, 0}), false);
}

bool gesso_columns_have_solo(GessoEmitterColumns *columns)
{
    return !gesso_particle_selection_is_shown(columns->selection, (GessoNodeId){0});
}

/* Curves */

static bool has_curve(GessoSheet *sheet)
{
    const GessoSchema *schema = gesso_sheet_get_schema(sheet);
    for (size_t i = 0; schema && i < schema->property_count; i++) {
        g_autoptr(GessoDistribution) value = gesso_sheet_read_distribution(sheet, schema->properties[i].name);
        if (value && gesso_form_is_curve(value->form))
            return true;
    }
    return false;
}

static bool make_first_curve(GessoSheet *sheet)
{
    const GessoSchema *schema = gesso_sheet_get_schema(sheet);
    for (size_t i = 0; schema && i < schema->property_count; i++)
        if (gesso_sheet_make_curve(sheet, schema->properties[i].name))
            return true;
    return false;
}

/* An emitter stands for the curves that its modules have already. */
void gesso_columns_edit_curves(GessoEmitterColumns *columns)
{
    gesso_document_begin(GESSO_DOCUMENT(columns->document), "Make a Curve");
    for (GessoCell cell = GESSO_NO_CELL; gesso_board_next(columns->board, &cell);) {
        const GessoNodeId id = get_id_at(columns, cell);
        const GessoNodeId emitter = get_id_at(columns, (GessoCell){cell.column, 0});
        const bool selected = gesso_particle_selection_has(columns->selection, id);
        if (cell.row == 0 || !*id.text || !(selected || gesso_particle_selection_has(columns->selection, emitter)))
            continue;
        GessoSheet *sheet = gesso_particle_selection_get_sheet(columns->selection, id);
        if (has_curve(sheet) || (selected && make_first_curve(sheet)))
            g_signal_emit_by_name(columns, "curves-requested", sheet);
    }
    gesso_document_commit(GESSO_DOCUMENT(columns->document));
}
