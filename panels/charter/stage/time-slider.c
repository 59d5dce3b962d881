#include "panels/charter/stage/time-slider.h"

#include "panels/widgets/number-field.h"
#include "resources/core/numbers.h"
#include "runtime/level/sky.h"

#define STEP "Set Time of Day"
#define WIDTH 76

static void follow_level(GtkWidget *field, GessoLevelSession *session)
{
    const GessoEntity *sky = gesso_level_find_sky(gesso_level_session_get_level(session));
    gtk_widget_set_visible(gtk_widget_get_parent(field), sky != NULL);
    if (sky)
        gesso_number_field_set_value(GESSO_NUMBER_FIELD(field), gesso_entity_get_value(sky, "time")->numbers[0]);
}

static void on_edited(GessoLevelSession *session, GessoNumberField *field)
{
    const GessoEntity *sky = gesso_level_find_sky(gesso_level_session_get_level(session));
    if (!sky || !gesso_level_session_get_page(session))
        return;
    const double hour = gesso_number_field_get_value(field);
    g_autofree char *text = gesso_numbers_format(&hour, 1);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_level_edit_assign(gesso_level_session_get_draft(session), STEP, &(GessoAssignment){sky->id, "time", text}, 1,
                            problems);
    gesso_level_session_announce_error(session, problems);
}

static void on_drag_begun(GessoLevelSession *session)
{
    gesso_document_begin(gesso_level_session_get_document(session), STEP);
}

static void on_drag_ended(GessoLevelSession *session, gboolean keeps)
{
    GessoDocument *document = gesso_level_session_get_document(session);
    if (keeps)
        gesso_document_commit(document);
    else
        gesso_document_cancel(document);
}

void gesso_time_slider_add(GtkBox *group, GessoLevelSession *session)
{
    const GessoProperty *time = gesso_schema_find(&gesso_entity_type_of_kind(GESSO_ENTITY_SKY)->schema, "time");
    GtkWidget *field = gesso_number_field_new(time, "Sky's Time of Day");
    g_object_set(field, "width-request", WIDTH, "valign", GTK_ALIGN_CENTER, "hexpand", FALSE, "tooltip-text",
                 "Time of Day: drag it, with Shift for minutes, or click to type", NULL);
    gtk_box_append(group, field);
    g_signal_connect_object(field, "edited", G_CALLBACK(on_edited), session, G_CONNECT_SWAPPED);
    g_signal_connect_object(field, "drag-begun", G_CALLBACK(on_drag_begun), session, G_CONNECT_SWAPPED);
    g_signal_connect_object(field, "drag-ended", G_CALLBACK(on_drag_ended), session, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "level-changed", G_CALLBACK(follow_level), field, G_CONNECT_SWAPPED);
    follow_level(field, session);
}
