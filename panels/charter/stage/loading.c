/* Says that the picture is not yet whole, from when art is asked for until a picture has all of it. */
#include "panels/charter/stage/stage-private.h"

#define PATIENCE_MS 200 /* A shorter wait is not told of. */

static void stop(GessoStageLoading *loading)
{
    g_clear_handle_id(&loading->source, g_source_remove);
    gtk_widget_set_visible(loading->badge, FALSE);
}

/* A scene that looks like the one before it may bring no new picture. */
static gboolean look_again(gpointer data)
{
    GessoLevelStage *stage = data;
    const bool is_over = !stage->loading.lacks_art && gesso_viewport_is_settled(gesso_stage_get_pane(stage)->viewport);
    if (is_over || !gtk_widget_get_mapped(GTK_WIDGET(stage)))
        stop(&stage->loading);
    else
        gtk_widget_set_visible(stage->loading.badge, TRUE);
    return G_SOURCE_CONTINUE;
}

static void on_picture_shown(GessoLevelStage *stage)
{
    if (!stage->loading.lacks_art)
        stop(&stage->loading);
}

void gesso_stage_follow_loading(GessoLevelStage *stage)
{
    GessoStageLoading *loading = &stage->loading;
    const bool has_picture = gesso_viewport_get_shown(gesso_stage_get_pane(stage)->viewport) != NULL;
    loading->lacks_art =
        gesso_level_session_is_loading(stage->session) || gesso_level_scenery_is_loading(stage->scenery);
    if ((loading->lacks_art || !has_picture) && !loading->source)
        loading->source = g_timeout_add(PATIENCE_MS, look_again, stage);
}

GtkWidget *gesso_stage_loading_new(GessoLevelStage *stage)
{
    GtkBox *badge = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START, "can-target",
                                 FALSE, "visible", FALSE, NULL);
    gtk_box_append(badge, g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, NULL));
    gtk_box_append(badge, gtk_label_new("Loading…"));
    stage->loading.badge = GTK_WIDGET(badge);
    gtk_widget_add_css_class(stage->loading.badge, "gesso-badge");
    gtk_widget_add_css_class(stage->loading.badge, "stage-loading");
    g_signal_connect(stage, "picture-shown", G_CALLBACK(on_picture_shown), NULL);
    return stage->loading.badge;
}
