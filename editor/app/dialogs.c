#include "editor/app/dialogs.h"

#include "panels/widgets/controls.h"

typedef struct {
    const char *id, *label;
} Choice;

static const Choice themes[] = {{"dark", "Dark"}, {"light", "Light"}, {"system", "Follow the System"}, {0}};
static const Choice qualities[] = {
    {"automatic", "Automatic"}, {"high", "High"}, {"medium", "Medium"}, {"low", "Low"}, {0},
};

/* The kind of control, and its range, follow from the property. */
typedef struct {
    const char *group;
    const char *property;
    const char *title;
    const char *subtitle;
    int step;
    const Choice *choices; /* Of a word. */
} Setting;

static const Setting settings[] = {
    {"Window", "theme", "Theme", "", .choices = themes},
    {"Window", "restore-session", "Reopen Tabs", "Start with the tabs of the last run", .step = 0},
    {"Code", "code-font-size", "Font Size", "In points", .step = 1},
    {"Code", "indent-width", "Indent Width", "In spaces", .step = 1},
    {"Code", "wrap-lines", "Wrap Long Lines", "", .step = 0},
    {"Code", "complete-as-typed", "Suggest While Typing", "", .step = 0},
    {"Preview", "compile-delay", "Compile Delay", "Milliseconds of quiet before typed text is compiled", .step = 50},
    {"Preview", "antialias", "Smooth Edges", "Antialias the picture", .step = 0},
    {"Preview", "quality", "Quality", "Automatic lowers it while a slow picture moves", .choices = qualities},
};

static void apply_theme(GessoPreferences *preferences)
{
    g_autofree char *id = NULL;
    g_object_get(preferences, "theme", &id, NULL);
    const AdwColorScheme forced = g_str_equal(id, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT : ADW_COLOR_SCHEME_FORCE_DARK;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       g_str_equal(id, "system") ? ADW_COLOR_SCHEME_DEFAULT : forced);
}

void gesso_follow_theme(GessoPreferences *preferences)
{
    g_signal_connect(preferences, "notify::theme", G_CALLBACK(apply_theme), NULL);
    apply_theme(preferences);
}

static gboolean to_position(GBinding *binding, const GValue *word, GValue *position, gpointer choices)
{
    guint index = 0;
    while (((Choice *)choices)[index + 1].id && !g_str_equal(((Choice *)choices)[index].id, g_value_get_string(word)))
        index++;
    g_value_set_uint(position, index);
    return TRUE;
}

static gboolean to_word(GBinding *binding, const GValue *position, GValue *word, gpointer choices)
{
    g_value_set_string(word, ((Choice *)choices)[g_value_get_uint(position)].id);
    return TRUE;
}

static GtkWidget *make_choice(GessoPreferences *preferences, const Setting *setting)
{
    GtkStringList *labels = gtk_string_list_new(NULL);
    for (const Choice *choice = setting->choices; choice->id; choice++)
        gtk_string_list_append(labels, choice->label);
    GtkWidget *control = gtk_drop_down_new(G_LIST_MODEL(labels), NULL);
    g_object_bind_property_full(preferences, setting->property, control, "selected",
                                G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL, to_position, to_word,
                                (gpointer)setting->choices, NULL);
    return control;
}

static GtkWidget *make_control(GessoPreferences *preferences, const Setting *setting)
{
    GParamSpec *spec = g_object_class_find_property(G_OBJECT_GET_CLASS(preferences), setting->property);
    if (setting->choices)
        return make_choice(preferences, setting);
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
