#include "panels/shader/preview/preview.h"

#include "materials/fillings.h"
#include "panels/shader/judge/comparison.h"
#include "panels/shader/judge/drop-zone.h"
#include "panels/shader/judge/menu.h"
#include "panels/shader/judge/rig-review.h"
#include "panels/shader/passes/pass-picker.h"
#include "panels/shader/passes/script-feed.h"
#include "panels/shader/preview/rippling.h"
#include "panels/shader/preview/status.h"
#include "panels/shader/preview/technique-picker.h"
#include "panels/shader/preview/time-bar.h"
#include "panels/shader/preview/toolbar.h"
#include "panels/shader/session/export.h"
#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/save-picture.h"
#include "panels/widgets/statistics-card.h"
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "resources/formats/model-kinds.h"
#include "runtime/render/missing-inputs.h"

struct _GessoPreview {
    GtkBox parent;
    GessoPage *page;
    GActionMap *actions;
    const GessoServices *services;
    GessoSession *session;
    GessoPreviewSetup *setup;
    GessoViewport *viewport;
    GessoTimeBar *time_bar;
    GessoReference *reference;
    GessoComparison *comparison;
    GessoRigReview *review;
    GessoScriptFeed *feed;
    GtkWidget *toolbar, *overlay, *bottom_bar, *no_picture, *status, *notices;
    GessoMaterial *shown;
    GessoScene *plain; /* What the viewport has, before it was amended. */
    bool scene_is_stale;
    char *framed_model; /* What the camera was placed for: a model's path, or "" for the shapes. NULL at first. */
    char *draw_failure;
};

G_DEFINE_FINAL_TYPE(GessoPreview, gesso_preview, GTK_TYPE_BOX)

static guint problems_changed_signal;
static guint amend_scene_signal;
static guint scene_shown_signal;
static guint save_view_signal;
static guint restore_view_signal;

static void emit_problems_changed(GessoPreview *preview)
{
    g_signal_emit(preview, problems_changed_signal, 0);
}

/* The shapes are all of a size, so the view stays from one to the next, as it does when a model is saved again. */
static void frame_if_new(GessoPreview *preview)
{
    const char *model = gesso_preview_setup_get_shown_model(preview->setup);
    const char *subject = model ? model : "";
    if (g_strcmp0(subject, preview->framed_model) == 0)
        return;
    if (preview->framed_model)
        gesso_viewport_frame(preview->viewport);
    g_free(preview->framed_model);
    preview->framed_model = g_strdup(subject);
}

static GessoScene *new_plain_scene(GessoPreview *preview)
{
    GessoScene *scene = gesso_preview_setup_new_scene(preview->setup, preview->shown);
    scene->time = gesso_time_bar_get_time(preview->time_bar);
    return scene;
}

static char *describe_missing_inputs(const GessoScene *scene)
{
    g_autoptr(GessoDiagnostics) missing = gesso_diagnostics_new();
    if (scene)
        gesso_scene_warn_of_missing_inputs(scene, missing);
    return gesso_diagnostics_format(missing);
}

static void show_scene(GessoPreview *preview, GessoMaterial *material)
{
    g_autoptr(GessoMaterial) old = preview->shown;
    preview->shown = gesso_material_ref(material);
    preview->scene_is_stale = false;
    g_autoptr(GessoScene) scene = new_plain_scene(preview);
    g_autofree char *was_missing = describe_missing_inputs(preview->plain);
    g_autofree char *missing = describe_missing_inputs(scene);
    g_clear_pointer(&preview->plain, gesso_scene_unref);
    preview->plain = gesso_scene_copy(scene);
    g_signal_emit(preview, amend_scene_signal, 0, scene);
    gesso_viewport_set_scene(preview->viewport, scene);
    frame_if_new(preview);
    g_signal_emit(preview, scene_shown_signal, 0);
    gesso_time_bar_set_in_use(preview->time_bar, gesso_material_reads_time(material));
    if (g_strcmp0(missing, was_missing) != 0)
        emit_problems_changed(preview);
}

static void update(GessoPreview *preview)
{
    GessoMaterial *material = gesso_session_get_drawable(preview->session);
    if (material && !preview->shown)
        gesso_preview_setup_suggest_shape(preview->setup, gesso_material_get_shape(material));
    material = gesso_session_get_drawable(preview->session);
    const bool has_no_picture = !material && gesso_session_is_broken(preview->session);
    gtk_widget_set_visible(preview->no_picture, has_no_picture);
    gtk_widget_set_opacity(GTK_WIDGET(preview->viewport), has_no_picture ? 0 : 1);
    gesso_action_enable(preview->actions, "save-picture", material);
    gesso_action_enable(preview->actions, "pin", material);
    gesso_action_enable(preview->actions, "review-rigs", material);
    if (!material || (material == preview->shown && !preview->scene_is_stale))
        return;
    /* A new mesh waits for its own variant of the effect, unless none is coming. */
    const bool fits = material->effect->format == gesso_preview_setup_get_mesh(preview->setup)->format;
    const bool coming = gesso_session_is_busy(preview->session);
    const bool first_model_loads = !preview->shown && gesso_preview_setup_is_loading(preview->setup);
    if ((fits || !coming) && !first_model_loads)
        show_scene(preview, material);
}

static void on_setup_changed(GessoPreview *preview)
{
    preview->scene_is_stale = true;
    gesso_session_set_vertex_format(preview->session, gesso_preview_setup_get_mesh(preview->setup)->format);
    update(preview);
}

static void on_rig_chosen(GessoPreview *preview, const GessoLightRig *rig)
{
    gesso_viewport_set_light(preview->viewport, gesso_preview_get_rig_light(rig, preview->plain).to_light);
}

static void on_picture_shown(GessoPreview *preview)
{
    if (preview->draw_failure) {
        g_clear_pointer(&preview->draw_failure, g_free);
        emit_problems_changed(preview);
    }
}

static void on_draw_failed(GessoPreview *preview, const char *message)
{
    g_free(preview->draw_failure);
    preview->draw_failure = g_strdup(message);
    emit_problems_changed(preview);
}

static void on_frame(GSimpleAction *action, GVariant *parameter, gpointer preview)
{
    gesso_viewport_frame(GESSO_PREVIEW(preview)->viewport);
}

static void on_reset_view(GSimpleAction *action, GVariant *parameter, gpointer preview)
{
    gesso_viewport_reset_view(GESSO_PREVIEW(preview)->viewport);
}

static void activate_with_path(GtkWidget *preview, const char *path, gpointer action)
{
    if (path && g_utf8_validate(path, -1, NULL))
        g_action_group_activate_action(G_ACTION_GROUP(GESSO_PREVIEW(preview)->actions), action,
                                       g_variant_new_string(path));
}

static void on_choose_model(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    const char *model = gesso_preview_setup_get_model(GESSO_PREVIEW(data)->setup);
    g_autofree char *folder = model ? g_path_get_dirname(model) : NULL;
    const GessoFileQuestion question = {"Preview on a Model", false, folder, "Models", gesso_model_extensions};
    gesso_ask_for_file(data, &question, activate_with_path, (gpointer) "use-model");
}

static void on_choose_environment(GSimpleAction *action, GVariant *parameter, gpointer preview)
{
    const GessoFileQuestion question = {"Light with a Panorama", false, NULL, "Images", gesso_image_get_extensions()};
    gesso_ask_for_file(preview, &question, activate_with_path, (gpointer) "use-environment");
}

static void on_use_studio(GSimpleAction *action, GVariant *parameter, gpointer preview)
{
    activate_with_path(preview, "", (gpointer) "use-environment");
}

static void on_save_picture(GSimpleAction *action, GVariant *parameter, gpointer preview)
{
    g_autofree char *file = gesso_suggest_path(GESSO_PREVIEW(preview)->session, ".png");
    const GessoFileQuestion question = {"Save Picture", true, file, "PNG images", (const char *const[]){"png", NULL}};
    gesso_ask_for_file(preview, &question, activate_with_path, (gpointer) "save-picture-to");
}

static void on_save_picture_to(GSimpleAction *action, GVariant *file, gpointer data)
{
    GessoPreview *preview = data;
    g_autofree char *path = gesso_path_from_argument(g_variant_get_string(file, NULL));
    g_autofree char *png = g_strconcat(path, gesso_path_has_suffix(path, ".png") ? "" : ".png", NULL);
    gesso_save_picture(preview->page, preview->services->render_thread, preview->viewport, png);
}

static void add_actions(GessoPreview *preview)
{
    static const GActionEntry entries[] = {
        {.name = "frame", .activate = on_frame},
        {.name = "reset-view", .activate = on_reset_view},
        {.name = "choose-model", .activate = on_choose_model},
        {.name = "choose-environment", .activate = on_choose_environment},
        {.name = "use-studio", .activate = on_use_studio},
        {.name = "save-picture", .activate = on_save_picture},
        {.name = "save-picture-to", .parameter_type = "s", .activate = on_save_picture_to},
    };
    g_action_map_add_action_entries(preview->actions, entries, G_N_ELEMENTS(entries), preview);
    gesso_action_add_for_property(preview->actions, preview->services->preferences, "antialias");
    gesso_action_add_for_property(preview->actions, preview->viewport, "show-light");
}

GessoViewport *gesso_preview_get_viewport(GessoPreview *preview)
{
    return preview->viewport;
}

GessoNotices *gesso_preview_get_notices(GessoPreview *preview)
{
    return GESSO_NOTICES(preview->notices);
}

GessoReference *gesso_preview_get_reference(GessoPreview *preview)
{
    return preview->reference;
}

GtkWidget *gesso_preview_get_status(GessoPreview *preview)
{
    return preview->status;
}

const char *gesso_preview_read_rival(GessoPreview *preview, graphene_point_t point, uint8_t rgb[3])
{
    return preview->comparison ? gesso_comparison_read_rival(preview->comparison, point, rgb) : NULL;
}

void gesso_preview_add_tool(GessoPreview *preview, GtkWidget *button)
{
    gtk_widget_insert_before(button, preview->toolbar, gtk_widget_get_last_child(preview->toolbar));
}

void gesso_preview_add_picker(GessoPreview *preview, GtkWidget *picker)
{
    gtk_box_append(GTK_BOX(preview->bottom_bar), picker);
}

void gesso_preview_add_overlay(GessoPreview *preview, GtkWidget *widget)
{
    gtk_overlay_add_overlay(GTK_OVERLAY(preview->overlay), widget);
    gtk_widget_insert_before(widget, preview->overlay, preview->no_picture);
}

void gesso_preview_refresh(GessoPreview *preview)
{
    preview->scene_is_stale = true;
    update(preview);
}

GessoScene *gesso_preview_copy_plain_scene(GessoPreview *preview)
{
    if (!preview->plain)
        return NULL;
    GessoScene *scene = gesso_scene_copy(preview->plain);
    scene->camera = gesso_viewport_get_camera(preview->viewport);
    gesso_viewport_get_light(preview->viewport, scene->light.to_light);
    return scene;
}

void gesso_preview_add_problems(GessoPreview *preview, GessoDiagnostics *problems)
{
    gesso_preview_setup_add_problems(preview->setup, problems);
    if (preview->feed)
        gesso_script_feed_add_problems(preview->feed, problems);
    if (preview->plain)
        gesso_scene_warn_of_missing_inputs(preview->plain, problems);
    if (preview->draw_failure)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(preview->shown->effect->path), "%s", preview->draw_failure);
}

bool gesso_preview_is_settled(GessoPreview *preview)
{
    if (gesso_session_is_busy(preview->session) || gesso_preview_setup_is_loading(preview->setup) ||
        gesso_script_feed_is_busy(preview->feed))
        return false;
    const bool draws = preview->shown && gtk_widget_get_mapped(GTK_WIDGET(preview->viewport)) && !preview->draw_failure;
    const bool animates =
        gesso_time_bar_is_running(preview->time_bar) && gesso_time_bar_get_time(preview->time_bar) > 1;
    const bool rest_is_settled =
        gesso_comparison_is_settled(preview->comparison) && gesso_rig_review_is_settled(preview->review);
    return animates || ((!draws || gesso_viewport_is_settled(preview->viewport)) && rest_is_settled);
}

void gesso_preview_save_view(GessoPreview *preview, GVariantDict *view)
{
    gesso_preview_setup_save(preview->setup, view);
    gesso_viewport_save_view(preview->viewport, view);
    const bool playing = gesso_action_is_on(preview->actions, "play");
    if (!playing)
        g_variant_dict_insert(view, "paused-at", "d", gesso_time_bar_get_time(preview->time_bar));
    g_signal_emit(preview, save_view_signal, 0, view);
}

void gesso_preview_restore_view(GessoPreview *preview, GVariantDict *view)
{
    double time = 0;
    gesso_preview_setup_restore(preview->setup, view);
    gesso_viewport_restore_view(preview->viewport, view);
    if (g_variant_dict_lookup(view, "paused-at", "d", &time))
        gesso_time_bar_pause_at(preview->time_bar, time);
    g_signal_emit(preview, restore_view_signal, 0, view);
}

static GtkWidget *new_picture_area(GessoPreview *preview)
{
    GtkOverlay *overlay = GTK_OVERLAY(gtk_overlay_new());
    preview->no_picture =
        gesso_empty_state_new("gesso-error-symbolic", "There is no picture until the errors are mended.",
                              "Go to the First Error", "page.next-problem");
    gtk_widget_set_vexpand(GTK_WIDGET(overlay), TRUE);
    gtk_overlay_set_child(overlay, GTK_WIDGET(preview->viewport));
    gtk_overlay_add_overlay(overlay, preview->no_picture);
    preview->notices = gesso_notices_new(GTK_WIDGET(preview->page));
    preview->status = gesso_shader_status_new(preview->session, preview->setup, preview->viewport);
    gtk_widget_set_valign(preview->status, GTK_ALIGN_END);
    gtk_overlay_add_overlay(overlay, preview->status);
    gtk_overlay_add_overlay(overlay, preview->notices);
    return GTK_WIDGET(overlay);
}

static GtkWidget *new_bottom_bar(GessoPreview *preview)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(bar, "gesso-toolbar");
    gtk_box_append(GTK_BOX(bar), GTK_WIDGET(preview->time_bar));
    gtk_box_append(GTK_BOX(bar), gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    gtk_box_append(GTK_BOX(bar), gesso_technique_picker_new(preview->session, preview->actions));
    return bar;
}

static void connect_signals(GessoPreview *preview)
{
    const GConnectFlags swapped = G_CONNECT_SWAPPED;
    g_signal_connect_object(preview->session, "changed", G_CALLBACK(update), preview, swapped);
    g_signal_connect_object(preview->setup, "changed", G_CALLBACK(on_setup_changed), preview, swapped);
    g_signal_connect_object(preview->setup, "problems-changed", G_CALLBACK(emit_problems_changed), preview, swapped);
    g_signal_connect_object(preview->setup, "rig-chosen", G_CALLBACK(on_rig_chosen), preview, swapped);
    g_signal_connect_object(preview->time_bar, "changed", G_CALLBACK(on_setup_changed), preview, swapped);
    g_signal_connect_object(preview->viewport, "picture-shown", G_CALLBACK(on_picture_shown), preview, swapped);
    g_signal_connect_object(preview->viewport, "draw-failed", G_CALLBACK(on_draw_failed), preview, swapped);
    g_object_bind_property(preview->services->preferences, "antialias", preview->viewport, "antialias",
                           G_BINDING_SYNC_CREATE);
}

static void add_judging(GessoPreview *preview)
{
    GessoRenderThread *thread = preview->services->render_thread;
    preview->comparison = gesso_comparison_new(preview, preview->page, thread);
    preview->review = gesso_rig_review_add(preview, preview->actions, thread);
    gesso_reference_drop_zone_add(preview);
    gesso_offer_filters(preview->viewport, preview->actions, GESSO_NOTICES(preview->notices));
    gesso_preview_add_tool(preview, gesso_compare_button_new());
}

/* What draws in the viewport goes before the widgets do. */
static void dispose(GObject *object)
{
    GessoPreview *preview = GESSO_PREVIEW(object);
    if (preview->comparison)
        gesso_viewport_set_show_func(preview->viewport, NULL, NULL);
    g_clear_object(&preview->comparison);
    g_clear_object(&preview->feed);
    G_OBJECT_CLASS(gesso_preview_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    GessoPreview *preview = GESSO_PREVIEW(object);
    g_clear_pointer(&preview->shown, gesso_material_unref);
    g_clear_pointer(&preview->plain, gesso_scene_unref);
    g_object_unref(preview->setup);
    g_object_unref(preview->reference);
    g_free(preview->framed_model);
    g_free(preview->draw_failure);
    G_OBJECT_CLASS(gesso_preview_parent_class)->finalize(object);
}

static guint new_signal_with_pointer(const char *name)
{
    return g_signal_new(name, GESSO_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                        G_TYPE_POINTER);
}

static void gesso_preview_class_init(GessoPreviewClass *type)
{
    G_OBJECT_CLASS(type)->dispose = dispose;
    G_OBJECT_CLASS(type)->finalize = finalize;
    problems_changed_signal =
        g_signal_new("problems-changed", GESSO_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    scene_shown_signal =
        g_signal_new("scene-shown", GESSO_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("rival-changed", GESSO_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    amend_scene_signal = new_signal_with_pointer("amend-scene");
    save_view_signal = new_signal_with_pointer("save-view");
    restore_view_signal = new_signal_with_pointer("restore-view");
}

static void gesso_preview_init(GessoPreview *preview)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(preview), GTK_ORIENTATION_VERTICAL);
}

GtkWidget *gesso_preview_new(GessoPage *page, const GessoServices *services, GessoSession *session)
{
    GessoPreview *preview = g_object_new(GESSO_TYPE_PREVIEW, NULL);
    preview->page = page;
    preview->actions = G_ACTION_MAP(gesso_page_get_actions(page));
    preview->services = services;
    preview->session = session;
    preview->setup = gesso_preview_setup_new(services->assets, preview->actions);
    preview->viewport = GESSO_VIEWPORT(gesso_viewport_new(services->render_thread));
    preview->time_bar = GESSO_TIME_BAR(gesso_time_bar_new(preview->actions));
    add_actions(preview);
    preview->reference = gesso_reference_new(page, services->assets, preview->viewport);
    preview->toolbar = gesso_preview_toolbar_new(preview->setup);
    preview->overlay = new_picture_area(preview);
    preview->bottom_bar = new_bottom_bar(preview);
    gtk_box_append(GTK_BOX(preview), preview->toolbar);
    gtk_box_append(GTK_BOX(preview), gesso_offer_statistics(preview->overlay, preview->viewport, preview->actions));
    gtk_box_append(GTK_BOX(preview), preview->bottom_bar);
    gesso_pass_picker_add(preview, preview->actions);
    preview->feed = gesso_script_feed_new(preview, preview->actions, services);
    gesso_preview_add_rippling(preview);
    add_judging(preview);
    connect_signals(preview);
    update(preview);
    return GTK_WIDGET(preview);
}
