#include "panels/charter/inspector/entity-sheet.h"

#include "panels/charter/inspector/fields.h"
#include "panels/charter/inspector/references.h"
#include "panels/charter/session/project-files.h"
#include "panels/widgets/row.h"
#include "resources/core/paths.h"
#include "runtime/level/editing/terrain-layers.h"

#include <math.h>

#define MOST_FILES_OFFERED 15

struct _GessoEntitySheet {
    GObject parent;
    GessoLevelSession *session;
    GessoIds *ids;
    GessoFields *fields;
    int open_drags;
};

static void implement_sheet(GessoSheetInterface *sheet);

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoEntitySheet, gesso_entity_sheet, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GESSO_TYPE_SHEET, implement_sheet))

static void rebuild(GessoEntitySheet *sheet)
{
    g_autoptr(GessoFields) old = sheet->fields;
    sheet->fields = gesso_fields_new(gesso_level_session_get_level(sheet->session), sheet->ids);
    const bool is_alike = old && gesso_fields_have_same_rows(old, sheet->fields);
    g_signal_emit_by_name(sheet, is_alike ? "values-changed" : "schema-changed");
}

void gesso_entity_sheet_follow_level(GessoEntitySheet *sheet)
{
    if (sheet->fields->level != gesso_level_session_get_level(sheet->session))
        rebuild(sheet);
}

void gesso_entity_sheet_follow_selection(GessoEntitySheet *sheet)
{
    const GessoIds *selection = gesso_level_session_get_selection(sheet->session);
    g_array_set_size(sheet->ids, 0);
    g_array_append_vals(sheet->ids, selection->data, selection->len);
    rebuild(sheet);
}

void gesso_entity_sheet_show_one(GessoEntitySheet *sheet, GessoNodeId id)
{
    g_array_set_size(sheet->ids, 0);
    g_array_append_val(sheet->ids, id);
    rebuild(sheet);
}

/* Reading */

static const GessoSchema *get_schema(GessoSheet *sheet)
{
    return &GESSO_ENTITY_SHEET(sheet)->fields->schema;
}

static const GessoEntity *get_shown(const GessoField *field)
{
    return field->entities->len > 0 ? field->entities->pdata[field->entities->len - 1] : NULL;
}

/* The text of the file, where the property cannot take that; else NULL. */
static const char *find_fault(GessoEntitySheet *sheet, const GessoField *field)
{
    const GessoProperty *property = field->property;
    const bool can_be_wrong = gesso_property_is_numeric(property) || property->type == GESSO_VALUE_KEYWORD;
    if (field->entities->len != 1 || !can_be_wrong)
        return NULL;
    const GessoNode *node =
        gesso_level_draft_find_node(gesso_level_session_get_draft(sheet->session), get_shown(field)->id);
    const char *stored = node ? gesso_node_get(node, property->name) : NULL;
    g_autofree char *value = stored ? gesso_property_normalise(property, stored, (GessoPlace){0}, NULL) : NULL;
    return value ? NULL : stored;
}

static char *format_value(GessoSheet *base, const char *row)
{
    GessoEntitySheet *sheet = GESSO_ENTITY_SHEET(base);
    const GessoField *field = gesso_fields_find(sheet->fields, row);
    if (!field)
        return NULL;
    const GessoProperty *property = field->property;
    const GessoEntity *entity = get_shown(field);
    if (!entity && !property->initial && !gesso_property_is_numeric(property))
        return g_strdup("");
    if (!entity)
        return gesso_property_normalise(property, property->initial ? property->initial : "0", (GessoPlace){0}, NULL);
    const char *fault = find_fault(sheet, field);
    if (fault)
        return g_strdup(fault);
    const GessoEntityValue *value = gesso_entity_get_value(entity, property->name);
    if (gesso_property_is_numeric(property))
        return gesso_property_format(property, value->numbers);
    const GessoLevel *level = sheet->fields->level;
    const GessoEntity *target =
        property->widget == GESSO_WIDGET_NAME ? gesso_level_follow(level, entity, property->name) : NULL;
    return target ? gesso_reference_label(level, target) : g_strdup(gesso_entity_get_text(entity, property->name));
}

static guint compare_values(const GessoProperty *property, const GessoEntityValue *a, const GessoEntityValue *b)
{
    if (!gesso_property_is_numeric(property))
        return g_strcmp0(a->text, b->text) != 0 ? GESSO_SHEET_MIXED : 0;
    guint flags = 0;
    for (int i = 0; i < gesso_property_get_count(property); i++)
        if (a->numbers[i] != b->numbers[i])
            flags |= GESSO_SHEET_MIXED | GESSO_SHEET_MIXED_NUMBER(i);
    return flags;
}

/* A property that has no effect gives none to those that depend on it. */
static bool applies(const GessoEntity *entity, const GessoProperty *property)
{
    if (!property || !property->only_if)
        return true;
    g_auto(GStrv) condition = g_strsplit_set(property->only_if, "=|", -1);
    const GessoProperty *ruler = gesso_schema_find(&entity->type->schema, condition[0]);
    if (ruler != property && !applies(entity, ruler))
        return false;
    for (char **keyword = condition + 1; *keyword; keyword++)
        if (g_str_equal(*keyword, "true") ? gesso_entity_get_flag(entity, condition[0])
                                          : gesso_entity_has_keyword(entity, condition[0], *keyword))
            return true;
    return false;
}

static bool is_unused(const GessoField *field)
{
    if (!field->property->only_if)
        return false;
    for (guint i = 0; i < field->entities->len; i++)
        if (applies(field->entities->pdata[i], field->property))
            return false;
    return true;
}

/* In a prefab, an override is what is marked. A name is no setting, and has no default to go back to. */
static guint find_origin(GessoEntitySheet *sheet, const GessoEntity *entity, const char *property,
                         const GessoEntityValue *value)
{
    if (!*entity->scope.text)
        return value->is_given && !g_str_equal(property, "name") ? GESSO_SHEET_CHANGED : 0;
    if (gesso_level_edit_is_stated(gesso_level_session_get_draft(sheet->session), entity->id, property))
        return GESSO_SHEET_CHANGED;
    return GESSO_SHEET_INHERITED;
}

static bool is_untitled(GessoEntitySheet *sheet, const char *path)
{
    GessoStore *store = gesso_level_session_get_services(sheet->session)->store;
    GessoDocument *document = *path ? gesso_store_find(store, path) : NULL;
    return document && gesso_document_is_untitled(document);
}

static guint get_flags(GessoSheet *base, const char *row)
{
    GessoEntitySheet *sheet = GESSO_ENTITY_SHEET(base);
    const GessoField *field = gesso_fields_find(sheet->fields, row);
    if (!field || !get_shown(field))
        return 0;
    if (find_fault(sheet, field))
        return GESSO_SHEET_CHANGED | GESSO_SHEET_FAULTY;
    const char *name = field->property->name;
    const GessoEntityValue *shown = gesso_entity_get_value(get_shown(field), name);
    guint flags = is_unused(field) ? GESSO_SHEET_UNUSED : 0;
    if (field->property->type == GESSO_VALUE_PATH && is_untitled(sheet, shown->text))
        flags |= GESSO_SHEET_UNSAVED;
    const GessoEntityType *type = NULL;
    ptrdiff_t slot = 0;
    for (guint i = 0; i < field->entities->len; i++) {
        const GessoEntity *entity = field->entities->pdata[i];
        if (entity->type != type)
            slot = gesso_entity_get_value(entity, name) - entity->values;
        type = entity->type;
        flags |= compare_values(field->property, shown, &entity->values[slot]);
        if (!(flags & GESSO_SHEET_CHANGED))
            flags |= find_origin(sheet, entity, name, &entity->values[slot]);
    }
    return flags;
}

static void add_stock_environments(GPtrArray *paths)
{
    static const char *const names[] = {"environments/studio.env", "environments/daylight.env",
                                        "environments/sunset.env", "environments/night.env"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_ptr_array_add(paths, gesso_path_in_stock(names[i]));
}

static void add_stock_lettering(GPtrArray *paths, const char *property)
{
    const bool is_font = g_str_equal(property, "font");
    g_ptr_array_add(
        paths, gesso_path_in_stock(is_font ? "textures/lettering/pixel-font.png" : "textures/lettering/board.png"));
}

static char **list_names(GessoSheet *base, const char *row)
{
    GessoEntitySheet *sheet = GESSO_ENTITY_SHEET(base);
    const GessoField *field = gesso_fields_find(sheet->fields, row);
    GPtrArray *names = g_ptr_array_new();
    if (field && field->property->type == GESSO_VALUE_PATH) {
        const char *const *path = gesso_project_files_list(gesso_project_files_of(sheet->session));
        for (; *path && names->len < MOST_FILES_OFFERED; path++)
            if (gesso_path_fits(*path, field->property->suffixes))
                g_ptr_array_add(names, g_strdup(*path));
        if (g_str_equal(field->property->name, "environment"))
            add_stock_environments(names);
        if (field->type->kind == GESSO_ENTITY_TEXT)
            add_stock_lettering(names, field->property->name);
    } else if (field) {
        const GessoLevel *level = sheet->fields->level;
        g_autoptr(GPtrArray) targets = gesso_reference_list_targets(level, get_shown(field), field->property);
        for (guint i = 0; i < targets->len; i++)
            g_ptr_array_add(names, gesso_reference_label(level, targets->pdata[i]));
    }
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}

/* Writing */

static char *name_step(const GessoField *field)
{
    g_autofree char *label = gesso_property_make_label(field->property);
    return g_strconcat("Change ", label, NULL);
}

static void assign(GessoEntitySheet *sheet, const GessoField *field, const char *value, GessoDiagnostics *problems)
{
    GessoLevelDraft *draft = gesso_level_session_get_draft(sheet->session);
    const GessoProperty *property = field->property;
    if (!get_shown(field)) {
        const char *const values[] = {property->name, value, NULL};
        gesso_level_edit_add(draft, (GessoNodeId){0}, field->type->schema.name, value ? values : NULL, problems);
        return;
    }
    g_autoptr(GessoIds) ids = gesso_ids_new();
    for (guint i = 0; i < field->entities->len; i++)
        g_array_append_val(ids, ((const GessoEntity *)field->entities->pdata[i])->id);
    const GessoEntity *target = value && property->widget == GESSO_WIDGET_NAME
                                    ? gesso_reference_find_target(sheet->fields->level, NULL, property, value)
                                    : NULL;
    /* In a prefab, nothing is a value too, which overrides the file's. */
    const bool is_cleared = value && !*value && !property->initial && !*get_shown(field)->scope.text;
    if (target)
        gesso_level_edit_link(draft, ids, property->name, target->id);
    else
        gesso_level_edit_set(draft, ids, property->name, is_cleared ? NULL : value, problems);
    for (guint i = 0; g_str_equal(property->name, "rule") && i < ids->len; i++)
        gesso_level_edit_start_rule(draft, gesso_ids_get(ids, i));
}

static void set_value(GessoSheet *base, const char *row, const char *value)
{
    GessoEntitySheet *sheet = GESSO_ENTITY_SHEET(base);
    const GessoField *field = gesso_fields_find(sheet->fields, row);
    if (!field || !gesso_level_session_get_page(sheet->session))
        return;
    GessoDocument *document = gesso_level_session_get_document(sheet->session);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autofree char *label = name_step(field);
    gesso_document_begin(document, label);
    assign(sheet, field, value, problems);
    gesso_document_commit(document);
    gesso_level_session_announce_error(sheet->session, problems);
    gesso_entity_sheet_follow_level(sheet);
}

static double fit(const GessoProperty *property, double number)
{
    const double rounded = round(number * 1e6) / 1e6;
    return gesso_range_is_set(property->limits) ? CLAMP(rounded, property->limits.min, property->limits.max) : rounded;
}

/* A typed number goes to all. A drag moves each by as much, so that they stay apart. */
static void set_number(GessoSheet *base, const char *row, int index, double number)
{
    GessoEntitySheet *sheet = GESSO_ENTITY_SHEET(base);
    const GessoField *field = gesso_fields_find(sheet->fields, row);
    if (!field || !get_shown(field) || !gesso_level_session_get_page(sheet->session))
        return;
    const GessoProperty *property = field->property;
    const double shift = number - gesso_entity_get_value(get_shown(field), property->name)->numbers[index];
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autofree GessoAssignment *assignments = g_new(GessoAssignment, field->entities->len);
    for (guint i = 0; i < field->entities->len; i++) {
        const GessoEntity *entity = field->entities->pdata[i];
        GessoEntityValue value = *gesso_entity_get_value(entity, property->name);
        value.numbers[index] = sheet->open_drags > 0 ? fit(property, value.numbers[index] + shift) : number;
        g_ptr_array_add(texts, gesso_property_format(property, value.numbers));
        assignments[i] = (GessoAssignment){entity->id, property->name, texts->pdata[i]};
    }
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autofree char *label = name_step(field);
    gesso_level_edit_assign(gesso_level_session_get_draft(sheet->session), label, assignments, texts->len, problems);
    gesso_level_session_announce_error(sheet->session, problems);
    gesso_entity_sheet_follow_level(sheet);
}

static void begin(GessoSheet *base, const char *label)
{
    GessoEntitySheet *sheet = GESSO_ENTITY_SHEET(base);
    sheet->open_drags++;
    gesso_document_begin(gesso_level_session_get_document(sheet->session), label);
}

static void end(GessoSheet *base, bool keep)
{
    GessoEntitySheet *sheet = GESSO_ENTITY_SHEET(base);
    GessoDocument *document = gesso_level_session_get_document(sheet->session);
    sheet->open_drags--;
    if (keep)
        gesso_document_commit(document);
    else
        gesso_document_cancel(document);
}

static void implement_sheet(GessoSheetInterface *sheet)
{
    sheet->get_schema = get_schema;
    sheet->format_value = format_value;
    sheet->get_flags = get_flags;
    sheet->set_value = set_value;
    sheet->set_number = set_number;
    sheet->begin = begin;
    sheet->end = end;
    sheet->list_names = list_names;
}

static void finalize(GObject *object)
{
    GessoEntitySheet *sheet = GESSO_ENTITY_SHEET(object);
    gesso_fields_free(sheet->fields);
    g_array_unref(sheet->ids);
    g_object_unref(sheet->session);
    G_OBJECT_CLASS(gesso_entity_sheet_parent_class)->finalize(object);
}

static void gesso_entity_sheet_class_init(GessoEntitySheetClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_entity_sheet_init(GessoEntitySheet *sheet)
{
    sheet->ids = gesso_ids_new();
}

GessoEntitySheet *gesso_entity_sheet_new(GessoLevelSession *session)
{
    GessoEntitySheet *sheet = g_object_new(GESSO_TYPE_ENTITY_SHEET, NULL);
    sheet->session = g_object_ref(session);
    gesso_entity_sheet_follow_selection(sheet);
    return sheet;
}
