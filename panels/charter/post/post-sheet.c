#include "panels/charter/post/post-sheet.h"

#include "panels/charter/post/post-actions.h"
#include "panels/charter/post/post-sessions.h"
#include "panels/widgets/session/material-sheet.h"

#define OWN "post" GESSO_SHEET_OWNER_END /* Before the names of the entity's rows. */

#define GESSO_TYPE_POST_SHEET (gesso_post_sheet_get_type())
G_DECLARE_FINAL_TYPE(GessoPostSheet, gesso_post_sheet, GESSO, POST_SHEET, GObject)

struct _GessoPostSheet {
    GObject parent;
    GessoLevelSession *session;
    GessoSheet *entity;
    GessoSheet *material;   /* May be NULL. */
    GessoSession *followed; /* By that, which keeps it alive. */
    GessoSchema schema;
    GArray *rows; /* GessoProperty */
    GStringChunk *names;
};

static void implement_sheet(GessoSheetInterface *sheet);

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoPostSheet, gesso_post_sheet, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GESSO_TYPE_SHEET, implement_sheet))

/* Those that say how it blends in, or else the others. */
static void add_entity_rows(GessoPostSheet *sheet, bool of_blending)
{
    const GessoSchema *schema = gesso_sheet_get_schema(sheet->entity);
    for (size_t i = 0; i < schema->property_count; i++) {
        GessoProperty row = schema->properties[i];
        if ((g_strcmp0(row.group, "Blending") == 0) != of_blending)
            continue;
        g_autofree char *name = g_strconcat(OWN, row.name, NULL);
        row.name = g_string_chunk_insert_const(sheet->names, name);
        row.group = of_blending ? row.group : NULL;
        g_array_append_val(sheet->rows, row);
    }
}

static void rebuild(GessoPostSheet *sheet)
{
    g_autoptr(GArray) old = sheet->rows;
    sheet->rows = g_array_new(FALSE, FALSE, sizeof(GessoProperty));
    add_entity_rows(sheet, false);
    const GessoSchema *parameters = sheet->material ? gesso_sheet_get_schema(sheet->material) : NULL;
    for (size_t i = 0; parameters && i < parameters->property_count; i++) {
        GessoProperty row = parameters->properties[i];
        row.group = row.group ? row.group : "Parameters";
        g_array_append_val(sheet->rows, row);
    }
    add_entity_rows(sheet, true);
    sheet->schema = (GessoSchema){.name = "post",
                                  .properties = &g_array_index(sheet->rows, GessoProperty, 0),
                                  .property_count = sheet->rows->len};
    g_signal_emit_by_name(sheet, "schema-changed");
}

static void tell_of_values(GessoPostSheet *sheet)
{
    g_signal_emit_by_name(sheet, "values-changed");
}

static void follow_material(GessoPostSheet *sheet)
{
    const GessoEntity *post = gesso_charter_get_selected_post(sheet->session);
    const bool is_own = post && !*post->scope.text;
    GessoSession *made = is_own ? gesso_post_sessions_find(gesso_post_sessions_of(sheet->session), post) : NULL;
    if (made == sheet->followed)
        return;
    g_autoptr(GessoSheet) old = sheet->material;
    if (old)
        g_signal_handlers_disconnect_by_data(old, sheet);
    sheet->followed = made;
    sheet->material = made ? gesso_material_sheet_new(made) : NULL;
    if (made) {
        g_signal_connect_object(sheet->material, "schema-changed", G_CALLBACK(rebuild), sheet, G_CONNECT_SWAPPED);
        g_signal_connect_object(sheet->material, "values-changed", G_CALLBACK(tell_of_values), sheet,
                                G_CONNECT_SWAPPED);
    }
    rebuild(sheet);
}

/* The sheet that has that row, and its name there. NULL for a row that is on its way out. */
static GessoSheet *route(GessoSheet *base, const char **row)
{
    GessoPostSheet *sheet = GESSO_POST_SHEET(base);
    if (g_str_has_prefix(*row, OWN)) {
        *row += strlen(OWN);
        return sheet->entity;
    }
    const GessoSchema *parameters = sheet->material ? gesso_sheet_get_schema(sheet->material) : NULL;
    return parameters && gesso_schema_find(parameters, *row) ? sheet->material : NULL;
}

static const GessoSchema *get_schema(GessoSheet *base)
{
    return &GESSO_POST_SHEET(base)->schema;
}

static char *format_value(GessoSheet *base, const char *row)
{
    GessoSheet *owner = route(base, &row);
    return owner ? gesso_sheet_format_value(owner, row) : NULL;
}

static guint get_flags(GessoSheet *base, const char *row)
{
    GessoSheet *owner = route(base, &row);
    return owner ? gesso_sheet_get_flags(owner, row) : 0;
}

static char **list_names(GessoSheet *base, const char *row)
{
    GessoSheet *owner = route(base, &row);
    return owner ? gesso_sheet_list_names(owner, row) : NULL;
}

static void set_value(GessoSheet *base, const char *row, const char *value)
{
    GessoPostSheet *sheet = GESSO_POST_SHEET(base);
    GessoSheet *owner = route(base, &row);
    if (!owner || !gesso_level_session_get_page(sheet->session))
        return;
    g_autoptr(GessoSheet) held = g_object_ref(owner);
    gesso_sheet_set_value(held, row, value);
    /* The row reads its value back at once. */
    const GessoEntity *post = gesso_charter_get_selected_post(sheet->session);
    if (post)
        gesso_post_sessions_find(gesso_post_sessions_of(sheet->session), post);
}

static void begin(GessoSheet *base, const char *label)
{
    gesso_sheet_begin(GESSO_POST_SHEET(base)->entity, label);
}

static void end(GessoSheet *base, bool keep)
{
    gesso_sheet_end(GESSO_POST_SHEET(base)->entity, keep);
}

static void implement_sheet(GessoSheetInterface *sheet)
{
    sheet->get_schema = get_schema;
    sheet->format_value = format_value;
    sheet->get_flags = get_flags;
    sheet->set_value = set_value;
    sheet->begin = begin;
    sheet->end = end;
    sheet->list_names = list_names;
}

static void finalize(GObject *object)
{
    GessoPostSheet *sheet = GESSO_POST_SHEET(object);
    g_array_unref(sheet->rows);
    g_string_chunk_free(sheet->names);
    g_clear_object(&sheet->material);
    g_object_unref(sheet->entity);
    g_object_unref(sheet->session);
    G_OBJECT_CLASS(gesso_post_sheet_parent_class)->finalize(object);
}

static void gesso_post_sheet_class_init(GessoPostSheetClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_post_sheet_init(GessoPostSheet *sheet)
{
    sheet->names = g_string_chunk_new(256);
}

/* They come after the panel's own handlers, which hand in what is being typed. */
GessoSheet *gesso_post_sheet_new(GessoLevelSession *session, GessoSheet *entity)
{
    GessoPostSheet *sheet = g_object_new(GESSO_TYPE_POST_SHEET, NULL);
    sheet->session = g_object_ref(session);
    sheet->entity = g_object_ref(entity);
    g_signal_connect_object(entity, "schema-changed", G_CALLBACK(rebuild), sheet, G_CONNECT_SWAPPED);
    g_signal_connect_object(entity, "values-changed", G_CALLBACK(tell_of_values), sheet, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "selection-changed", G_CALLBACK(follow_material), sheet, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "level-changed", G_CALLBACK(follow_material), sheet, G_CONNECT_SWAPPED);
    rebuild(sheet);
    follow_material(sheet);
    return GESSO_SHEET(sheet);
}
