#include "panels/widgets/preferences.h"

#include "resources/core/files.h"

#include <math.h>

#define SECTION "preferences"
#define LAST_KEY 775 /* Linux has 767 key codes, and X and Wayland add 8. */
#define QUIET_MILLISECONDS 400

static const char *const themes[] = {"dark", "light", "system", NULL};
static const char *const qualities[] = {"automatic", "high", "medium", "low", NULL};

/* Every setting is held as a number: a word as its index in `words`. */
typedef struct {
    const char *name;
    GType type;
    double initial, min, max;
    const char *const *words;
} Setting;

static const Setting settings[] = {
    {"theme", G_TYPE_STRING, 0, 0, 2, themes},
    {"code-font-size", G_TYPE_INT, 10, 6, 48, NULL},
    {"indent-width", G_TYPE_INT, 4, 1, 16, NULL},
    {"wrap-lines", G_TYPE_BOOLEAN, false, 0, 1, NULL},
    {"complete-as-typed", G_TYPE_BOOLEAN, true, 0, 1, NULL},
    {"compile-delay", G_TYPE_INT, 150, 0, 5000, NULL},
    {"antialias", G_TYPE_BOOLEAN, true, 0, 1, NULL},
    {"quality", G_TYPE_STRING, 0, 0, 3, qualities},
    {"restore-session", G_TYPE_BOOLEAN, true, 0, 1, NULL},
    {"preview-share", G_TYPE_DOUBLE, 0.46, 0, 1, NULL},
    {"particle-preview-share", G_TYPE_DOUBLE, 0.5, 0, 1, NULL},
    {"key-forward", G_TYPE_INT, 25, 1, LAST_KEY, NULL},
    {"key-back", G_TYPE_INT, 39, 1, LAST_KEY, NULL},
    {"key-left", G_TYPE_INT, 38, 1, LAST_KEY, NULL},
    {"key-right", G_TYPE_INT, 40, 1, LAST_KEY, NULL},
    {"key-down", G_TYPE_INT, 24, 1, LAST_KEY, NULL},
    {"key-up", G_TYPE_INT, 26, 1, LAST_KEY, NULL},
    {"key-jump", G_TYPE_INT, 65, 1, LAST_KEY, NULL},
    {"key-fast", G_TYPE_INT, 50, 1, LAST_KEY, NULL},
};

struct _GessoPreferences {
    GObject parent;
    char *path;
    GKeyFile *file; /* Keeps the comments and keys that this version does not know. */
    double values[G_N_ELEMENTS(settings)];
    guint quiet_timer;
    bool unsaved;
};

G_DEFINE_FINAL_TYPE(GessoPreferences, gesso_preferences, G_TYPE_OBJECT)

static double find_word(const Setting *setting, const char *word)
{
    for (int i = 0; setting->words[i]; i++)
        if (g_strcmp0(setting->words[i], word) == 0)
            return i;
    return setting->initial;
}

static double read_setting(GKeyFile *file, const Setting *setting)
{
    if (setting->words) {
        g_autofree char *word = g_key_file_get_string(file, SECTION, setting->name, NULL);
        return find_word(setting, word);
    }
    g_autoptr(GError) error = NULL;
    const double value = setting->type == G_TYPE_BOOLEAN ? g_key_file_get_boolean(file, SECTION, setting->name, &error)
                                                         : g_key_file_get_double(file, SECTION, setting->name, &error);
    return error || !isfinite(value) ? setting->initial : CLAMP(value, setting->min, setting->max);
}

static void write_setting(GKeyFile *file, const Setting *setting, double value)
{
    if (setting->words)
        g_key_file_set_string(file, SECTION, setting->name, setting->words[(int)value]);
    else if (setting->type == G_TYPE_BOOLEAN)
        g_key_file_set_boolean(file, SECTION, setting->name, value != 0);
    else
        g_key_file_set_double(file, SECTION, setting->name, value);
}

static void save(GessoPreferences *preferences)
{
    if (!preferences->unsaved || !preferences->path)
        return;
    gsize size = 0;
    g_autofree char *text = g_key_file_to_data(preferences->file, &size, NULL);
    preferences->unsaved = !gesso_file_write(preferences->path, text, size, NULL);
}

static gboolean on_quiet(gpointer data)
{
    GessoPreferences *preferences = data;
    preferences->quiet_timer = 0;
    save(preferences);
    return G_SOURCE_REMOVE;
}

/* A lone change is saved at once. A run of them, such as a divider's drag, is saved again when it ends. */
static void save_soon(GessoPreferences *preferences)
{
    preferences->unsaved = true;
    if (!preferences->quiet_timer)
        save(preferences);
    g_clear_handle_id(&preferences->quiet_timer, g_source_remove);
    preferences->quiet_timer = g_timeout_add(QUIET_MILLISECONDS, on_quiet, preferences);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *specification)
{
    const Setting *setting = &settings[id - 1];
    const double number = GESSO_PREFERENCES(object)->values[id - 1];
    if (setting->words)
        g_value_set_static_string(value, setting->words[(int)number]);
    else if (setting->type == G_TYPE_BOOLEAN)
        g_value_set_boolean(value, number != 0);
    else if (setting->type == G_TYPE_INT)
        g_value_set_int(value, (int)number);
    else
        g_value_set_double(value, number);
}

static double get_number(const Setting *setting, const GValue *value)
{
    if (setting->words)
        return find_word(setting, g_value_get_string(value));
    if (setting->type == G_TYPE_BOOLEAN)
        return g_value_get_boolean(value);
    return setting->type == G_TYPE_INT ? g_value_get_int(value) : g_value_get_double(value);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *specification)
{
    GessoPreferences *preferences = GESSO_PREFERENCES(object);
    const Setting *setting = &settings[id - 1];
    const double number = get_number(setting, value);
    if (number == preferences->values[id - 1])
        return;
    preferences->values[id - 1] = number;
    write_setting(preferences->file, setting, number);
    save_soon(preferences);
    g_object_notify_by_pspec(object, specification);
}

static void finalize(GObject *object)
{
    GessoPreferences *preferences = GESSO_PREFERENCES(object);
    g_clear_handle_id(&preferences->quiet_timer, g_source_remove);
    save(preferences);
    g_key_file_unref(preferences->file);
    g_free(preferences->path);
    G_OBJECT_CLASS(gesso_preferences_parent_class)->finalize(object);
}

static GParamSpec *specify(const Setting *setting)
{
    const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
    if (setting->words)
        return g_param_spec_string(setting->name, NULL, NULL, setting->words[(int)setting->initial], flags);
    if (setting->type == G_TYPE_BOOLEAN)
        return g_param_spec_boolean(setting->name, NULL, NULL, setting->initial != 0, flags);
    if (setting->type == G_TYPE_INT)
        return g_param_spec_int(setting->name, NULL, NULL, (int)setting->min, (int)setting->max, (int)setting->initial,
                                flags | G_PARAM_LAX_VALIDATION);
    return g_param_spec_double(setting->name, NULL, NULL, setting->min, setting->max, setting->initial,
                               flags | G_PARAM_LAX_VALIDATION);
}

static void gesso_preferences_class_init(GessoPreferencesClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->finalize = finalize;
    for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
        g_object_class_install_property(object_class, i + 1, specify(&settings[i]));
}

static void gesso_preferences_init(GessoPreferences *preferences)
{
    preferences->file = g_key_file_new();
}

GessoPreferences *gesso_preferences_new(const char *path)
{
    GessoPreferences *preferences = g_object_new(GESSO_TYPE_PREFERENCES, NULL);
    preferences->path = g_strdup(path);
    g_autofree char *text = path ? gesso_file_read_text(NULL, path, (GessoPlace){0}, NULL) : NULL;
    if (text)
        g_key_file_load_from_data(preferences->file, text, (gsize)-1, G_KEY_FILE_KEEP_COMMENTS, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        preferences->values[i] = read_setting(preferences->file, &settings[i]);
    return preferences;
}
