/* The actor's own properties, or those of its selected clip, as rows edit them. */
#include "panels/model/actor/actor-private.h"

#include "resources/core/numbers.h"

G_DECLARE_FINAL_TYPE(GessoActorSheet, gesso_actor_sheet, GESSO, ACTOR_SHEET, GObject)

struct _GessoActorSheet {
    GObject parent;
    GessoActorSession *session;
    const GessoSchema *schema;
};

static void implement_sheet(GessoSheetInterface *sheet);

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoActorSheet, gesso_actor_sheet, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GESSO_TYPE_SHEET, implement_sheet))

static const GessoSchema *get_schema(GessoSheet *sheet)
{
    return GESSO_ACTOR_SHEET(sheet)->schema;
}

static char *format_clip_value(const GessoActorSession *session, const char *property)
{
    const GArray *clips = session->clip_files.clips;
    if (session->clip < 0 || session->clip >= (int)clips->len)
        return NULL;
    const GessoActorClip *clip = gesso_repertoire_get(clips, session->clip);
    if (g_str_equal(property, "speed"))
        return gesso_numbers_format(&clip->speed, 1);
    if (g_str_equal(property, "loop"))
        return g_strdup(clip->loops ? "true" : "false");
    return g_strdup(clip->clip.name);
}

static char *format_actor_value(GessoActorSession *session, const GessoProperty *property)
{
    if (property->type == GESSO_VALUE_PATH)
        return g_strdup(gesso_actor_session_get_model_path(session));
    const char *written = session->actor ? gesso_node_get(session->actor->root, property->name) : NULL;
    return written ? gesso_property_normalise(property, written, (GessoPlace){0}, NULL) : NULL;
}

static char *format_value(GessoSheet *base, const char *name)
{
    const GessoActorSheet *sheet = GESSO_ACTOR_SHEET(base);
    const GessoProperty *property = gesso_schema_find(sheet->schema, name);
    char *value = sheet->schema == &gesso_actor_schema ? format_actor_value(sheet->session, property)
                                                       : format_clip_value(sheet->session, name);
    return value ? value : g_strdup(property->initial ? property->initial : "");
}

static guint get_flags(GessoSheet *sheet, const char *name)
{
    const char *initial = gesso_schema_find(get_schema(sheet), name)->initial;
    g_autofree char *value = format_value(sheet, name);
    return initial && !g_str_equal(value, initial) ? GESSO_SHEET_CHANGED : 0;
}

static void set_value(GessoSheet *base, const char *property, const char *value)
{
    const GessoActorSheet *sheet = GESSO_ACTOR_SHEET(base);
    if (sheet->schema == &gesso_actor_schema)
        gesso_actor_set_value(sheet->session, property, value);
    else
        gesso_actor_set_clip_value(sheet->session, sheet->session->clip, property, value);
}

static GessoDocument *get_document(GessoSheet *sheet)
{
    return GESSO_DOCUMENT(gesso_actor_session_ensure_document(GESSO_ACTOR_SHEET(sheet)->session));
}

static void begin(GessoSheet *sheet, const char *label)
{
    gesso_document_begin(get_document(sheet), label);
}

static void end(GessoSheet *sheet, bool keep)
{
    (keep ? gesso_document_commit : gesso_document_cancel)(get_document(sheet));
}

static void implement_sheet(GessoSheetInterface *sheet)
{
    sheet->get_schema = get_schema;
    sheet->format_value = format_value;
    sheet->get_flags = get_flags;
    sheet->set_value = set_value;
    sheet->begin = begin;
    sheet->end = end;
}

static void finalize(GObject *object)
{
    g_object_unref(GESSO_ACTOR_SHEET(object)->session);
    G_OBJECT_CLASS(gesso_actor_sheet_parent_class)->finalize(object);
}

static void gesso_actor_sheet_class_init(GessoActorSheetClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_actor_sheet_init(GessoActorSheet *sheet)
{
}

GessoSheet *gesso_actor_sheet_new(GessoActorSession *session, const GessoSchema *schema)
{
    GessoActorSheet *sheet = g_object_new(gesso_actor_sheet_get_type(), NULL);
    sheet->session = g_object_ref(session);
    sheet->schema = schema;
    return GESSO_SHEET(sheet);
}
