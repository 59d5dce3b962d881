#include "editor/app/dialogs.h"

#include "panels/widgets/controls.h"

static const struct {
    const char *id;
    const char *label;
    AdwColorScheme scheme;
} themes[] = {
    {"dark", "Dark", ADW_COLOR_SCHEME_FORCE_DARK},
    {"light", "Light", ADW_COLOR_SCHEME_FORCE_LIGHT},
    {"system", "Follow the System", ADW_COLOR_SCHEME_DEFAULT},
};

/* The kind of control, and its range, follow from the property. */
typedef struct {
    const char *group;
    const char *property;
    const char *title;
    const char *subtitle;
    int step;
} Setting;

static const Setting settings[] = {
    {"Window", "theme", "Theme", "", 0},
    {"Window", "restore-session", "Reopen Tabs", "Start with the tabs of the last run", 0},
    {"Code", "code-font-size", "Font Size", "In points", 1},
    {"Code", "indent-width", "Indent Width", "In spaces", 1},
    {"Code", "wrap-lines", "Wrap Long Lines", "", 0},
    {"Code", "complete-as-typed", "Suggest While Typing", "", 0},
    {"Preview", "compile-delay", "Compile Delay", "Milliseconds of quiet before typed text is compiled", 50},
    {"Preview", "antialias", "Smooth Edges", "Antialias the picture", 0},
};

static guint get_theme(GessoPreferences *preferences)
{
    g_autofree char *id = NULL;
    g_object_get(preferences, "theme", &id, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(themes); i++)
        if (g_strcmp0(id, themes[i].id) == 0)
            return i;
    return 0;
}

static void apply_theme(GessoPreferences *preferences)
{
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), themes[get_theme(preferences)].scheme);
}

void gesso_follow_theme(GessoPreferences *preferences)
{
    g_signal_connect(preferences, "notify::theme", G_CALLBACK(apply_theme), NULL);
    apply_theme(preferences);
}

static void on_theme_chosen(GtkDropDown *choice, GParamSpec *spec, GessoPreferences *preferences)
{
    g_object_set(preferences, "theme", themes[gtk_drop_down_get_selected(choice)].id, NULL);
}

static GtkWidget *make_theme_choice(GessoPreferences *preferences)
{
    const char *labels[G_N_ELEMENTS(themes) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(themes); i++)
        labels[i] = themes[i].label;
    GtkWidget *choice = gtk_drop_down_new_from_strings(labels);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(choice), get_theme(preferences));
    g_signal_connect(choice, "notify::selected", G_CALLBACK(on_theme_chosen), preferences);
    return choice;
}

static GtkWidget *make_control(GessoPreferences *preferences, const Setting *setting)
{
    GParamSpec *spec = g_object_class_find_property(G_OBJECT_GET_CLASS(preferences), setting->property);
    if (G_IS_PARAM_SPEC_STRING(spec))
        return make_theme_choice(preferences);
    const GParamSpecInt *range = G_IS_PARAM_SPEC_INT(spec) ? G_PARAM_SPEC_INT(spec) : NULL;
    GtkWidget *control =
        range ? gtk_spin_button_new_with_range(range->minimum, range->maximum, setting->step) : gtk_switch_new();
    g_object_bind_property(preferences, setting->property, control, range ? "value" : "active",
                           G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
    return control;
}

static GtkWidget *make_row(GessoPreferences *preferences, const Setting *setting)
{
    GtkWidget *control = make_control(preferences, setting);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", setting->title, "subtitle", setting->subtitle, NULL);
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), control);
    adw_action_row_set_activatable_widget(ADW_ACTION_ROW(row), control);
    gesso_set_accessible_name(control, setting->title);
    return row;
}

GtkWindow *gesso_preferences_window_new(GessoPreferences *preferences)
{
    AdwPreferencesPage *page = g_object_new(ADW_TYPE_PREFERENCES_PAGE, "title", "General", NULL);
    AdwPreferencesGroup *group = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (i == 0 || !g_str_equal(settings[i].group, settings[i - 1].group)) {
            group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", settings[i].group, NULL);
            adw_preferences_page_add(page, group);
        }
        adw_preferences_group_add(group, make_row(preferences, &settings[i]));
    }
    AdwPreferencesWindow *window = g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "search-enabled", FALSE, "modal", FALSE,
                                                "default-width", 600, "default-height", 720, NULL);
    adw_preferences_window_add(window, page);
    return GTK_WINDOW(window);
}

GtkWindow *gesso_about_window_new(GessoRenderThread *render_thread)
{
    const char *driver = gesso_render_thread_get_name(render_thread);
    g_autofree char *facts =
        g_strdup_printf("Gesso %s\nGTK %u.%u.%u\nlibadwaita %s\nOpenGL: %s\n", GESSO_VERSION, gtk_get_major_version(),
                        gtk_get_minor_version(), gtk_get_micro_version(), ADW_VERSION_S,
                        driver ? driver : gesso_render_thread_get_failure(render_thread));
    return g_object_new(ADW_TYPE_ABOUT_WINDOW, "application-name", "Gesso", "application-icon", "org.gesso.Gesso",
                        "developer-name", "Tools for game artists", "version", GESSO_VERSION, "license-type",
                        GTK_LICENSE_MIT_X11, "debug-info", facts, NULL);
}
