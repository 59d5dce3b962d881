#include "panels/texture/session/settings.h"

#include "resources/core/paths.h"

#include <math.h>

typedef struct {
    const GessoProperty *described;
    double number;
    char *path; /* NULL for none. */
    GSimpleAction *action;
} Setting;

struct _GessoTextureSettings {
    GObject parent;
    GessoSchema schema;
    GessoProperty *properties; /* As they are offered. */
    Setting *settings;
    double *before_drag;
};

static void implement_sheet(GessoSheetInterface *sheet);

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoTextureSettings, gesso_texture_settings, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GESSO_TYPE_SHEET, implement_sheet))

static size_t find_index(gpointer settings, const char *name)
{
    GessoTextureSettings *self = settings;
    const GessoProperty *property = gesso_schema_find(&self->schema, name);
    g_assert(property);
    return property - self->properties;
}

static Setting *find(gpointer settings, const char *name)
{
    return &GESSO_TEXTURE_SETTINGS(settings)->settings[find_index(settings, name)];
}

static double get_initial(const GessoProperty *property)
{
    double number = 0;
    if (property->initial)
        gesso_property_parse(property, property->initial, &number, (GessoPlace){0}, NULL);
    return number;
}

static char *make_word(const char *label)
{
    const char *aside = strstr(label, " (");
    return g_strdelimit(g_ascii_strdown(label, aside ? aside - label : -1), " ", '-');
}

static GVariant *to_variant(const Setting *setting)
{
    const GessoProperty *property = setting->described;
    if (property->type == GESSO_VALUE_PATH)
        return g_variant_new_bytestring(setting->path ? setting->path : "");
    if (property->options)
        return g_variant_new_take_string(make_word(property->options[(int)setting->number]));
    return property->type == GESSO_VALUE_BOOL ? g_variant_new_boolean(setting->number != 0)
                                              : g_variant_new_double(setting->number);
}

double gesso_texture_settings_get(GessoTextureSettings *settings, const char *name)
{
    return find(settings, name)->number;
}

const char *gesso_texture_settings_get_path(GessoTextureSettings *settings, const char *name)
{
    return find(settings, name)->path;
}

void gesso_texture_settings_set(GessoTextureSettings *settings, const char *name, double value)
{
    Setting *setting = find(settings, name);
    const GessoProperty *property = setting->described;
    const GessoRange limits =
        property->options ? (GessoRange){0, g_strv_length((char **)property->options) - 1} : property->limits;
    double number = gesso_range_is_set(limits) ? CLAMP(value, limits.min, limits.max) : value;
    if (property->type != GESSO_VALUE_FLOAT)
        number = round(number);
    if (!isfinite(value) || number == setting->number)
        return;
    setting->number = number;
    if (g_action_get_state_type(G_ACTION(setting->action)))
        g_simple_action_set_state(setting->action, to_variant(setting));
    g_signal_emit_by_name(settings, "values-changed");
}

static void set_path(GessoTextureSettings *self, Setting *setting, const char *path)
{
    g_autofree char *old = setting->path;
    setting->path = path && *path ? gesso_path_from_argument(path) : NULL;
    g_signal_emit_by_name(self, "values-changed");
}

static void set_word(GessoTextureSettings *self, const GessoProperty *property, const char *wanted)
{
    for (int i = 0; property->options && property->options[i]; i++) {
        g_autofree char *word = make_word(property->options[i]);
        if (g_str_equal(word, wanted))
            gesso_texture_settings_set(self, property->name, i);
    }
}

/* A value of the wrong type, as a stored view may hold, is passed over. */
static void set_variant(GessoTextureSettings *self, Setting *setting, GVariant *value)
{
    const GessoProperty *property = setting->described;
    const bool is_text = g_variant_is_of_type(value, G_VARIANT_TYPE_STRING);
    if (property->type == GESSO_VALUE_PATH && (is_text || g_variant_is_of_type(value, G_VARIANT_TYPE_BYTESTRING)))
        set_path(self, setting, is_text ? g_variant_get_string(value, NULL) : g_variant_get_bytestring(value));
    else if (is_text)
        set_word(self, property, g_variant_get_string(value, NULL));
    else if (g_variant_is_of_type(value, G_VARIANT_TYPE_BOOLEAN))
        gesso_texture_settings_set(self, property->name, g_variant_get_boolean(value));
    else if (g_variant_is_of_type(value, G_VARIANT_TYPE_DOUBLE))
        gesso_texture_settings_set(self, property->name, g_variant_get_double(value));
}

static void on_action(GessoTextureSettings *self, GVariant *value, GSimpleAction *action)
{
    for (size_t i = 0; i < self->schema.property_count; i++)
        if (self->settings[i].action == action)
            set_variant(self, &self->settings[i], value);
}

static void offer(GessoTextureSettings *self, size_t index, bool is_offered, GessoRange range)
{
    GessoProperty *property = &self->properties[index];
    const GessoWidget widget = is_offered ? self->settings[index].described->widget : GESSO_WIDGET_HIDDEN;
    if (widget == property->widget && range.max == property->slider.max)
        return;
    property->widget = widget;
    property->slider = range;
    g_signal_emit_by_name(self, "schema-changed");
}

void gesso_texture_settings_offer(GessoTextureSettings *settings, const char *name, bool is_offered)
{
    const size_t index = find_index(settings, name);
    offer(settings, index, is_offered, settings->properties[index].slider);
}

void gesso_texture_settings_offer_count(GessoTextureSettings *settings, const char *name, int count)
{
    const size_t index = find_index(settings, name);
    settings->properties[index].limits = (GessoRange){0, MAX(count - 1, 1)};
    offer(settings, index, count > 1, settings->properties[index].limits);
}

void gesso_texture_settings_save(GessoTextureSettings *settings, GVariantDict *view)
{
    for (size_t i = 0; i < settings->schema.property_count; i++)
        g_variant_dict_insert_value(view, settings->properties[i].name, to_variant(&settings->settings[i]));
}

void gesso_texture_settings_restore(GessoTextureSettings *settings, GVariantDict *view)
{
    for (size_t i = 0; i < settings->schema.property_count; i++) {
        g_autoptr(GVariant) value = g_variant_dict_lookup_value(view, settings->properties[i].name, NULL);
        if (value)
            set_variant(settings, &settings->settings[i], value);
    }
}

static const GessoSchema *get_schema(GessoSheet *sheet)
{
    return &GESSO_TEXTURE_SETTINGS(sheet)->schema;
}

static char *format_value(GessoSheet *sheet, const char *name)
{
    const Setting *setting = find(sheet, name);
    if (setting->described->type == GESSO_VALUE_PATH)
        return g_strdup(setting->path ? setting->path : "");
    const GessoRange limits = gesso_schema_find(get_schema(sheet), name)->limits;
    const double number = gesso_range_is_set(limits) ? MIN(setting->number, limits.max) : setting->number;
    return gesso_property_format(setting->described, &number);
}

static guint get_flags(GessoSheet *sheet, const char *name)
{
    const Setting *setting = find(sheet, name);
    return setting->path || setting->number != get_initial(setting->described) ? GESSO_SHEET_CHANGED : 0;
}

static void set_value(GessoSheet *sheet, const char *name, const char *value)
{
    Setting *setting = find(sheet, name);
    double number = get_initial(setting->described);
    if (setting->described->type == GESSO_VALUE_PATH)
        set_path(GESSO_TEXTURE_SETTINGS(sheet), setting, value);
    else if (!value || gesso_property_parse(setting->described, value, &number, (GessoPlace){0}, NULL))
        gesso_texture_settings_set(GESSO_TEXTURE_SETTINGS(sheet), name, number);
}

static void begin(GessoSheet *sheet, const char *label)
{
    GessoTextureSettings *self = GESSO_TEXTURE_SETTINGS(sheet);
    for (size_t i = 0; i < self->schema.property_count; i++)
        self->before_drag[i] = self->settings[i].number;
}

static void end(GessoSheet *sheet, bool keep)
{
    GessoTextureSettings *self = GESSO_TEXTURE_SETTINGS(sheet);
    for (size_t i = 0; !keep && i < self->schema.property_count; i++)
        gesso_texture_settings_set(self, self->properties[i].name, self->before_drag[i]);
}

static char **list_names(GessoSheet *sheet, const char *name)
{
    return g_new0(char *, 1);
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
    GessoTextureSettings *self = GESSO_TEXTURE_SETTINGS(object);
    for (size_t i = 0; i < self->schema.property_count; i++) {
        g_free(self->settings[i].path);
        g_object_unref(self->settings[i].action);
    }
    g_free(self->properties);
    g_free(self->settings);
    g_free(self->before_drag);
    G_OBJECT_CLASS(gesso_texture_settings_parent_class)->finalize(object);
}

static void gesso_texture_settings_class_init(GessoTextureSettingsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_texture_settings_init(GessoTextureSettings *self)
{
}

static GSimpleAction *new_action(const Setting *setting)
{
    const GessoProperty *property = setting->described;
    if (property->options || property->type == GESSO_VALUE_BOOL)
        return g_simple_action_new_stateful(property->name, property->options ? G_VARIANT_TYPE_STRING : NULL,
                                            to_variant(setting));
    g_autofree char *name = g_strconcat("set-", property->name, NULL);
    return g_simple_action_new(name,
                               property->type == GESSO_VALUE_PATH ? G_VARIANT_TYPE_STRING : G_VARIANT_TYPE_DOUBLE);
}

GessoTextureSettings *gesso_texture_settings_new(const GessoSchema *schema, GActionMap *actions)
{
    GessoTextureSettings *self = g_object_new(GESSO_TYPE_TEXTURE_SETTINGS, NULL);
    self->properties = g_memdup2(schema->properties, sizeof(GessoProperty) * schema->property_count);
    self->schema = *schema;
    self->schema.properties = self->properties;
    self->settings = g_new(Setting, schema->property_count);
    self->before_drag = g_new0(double, schema->property_count);
    for (size_t i = 0; i < schema->property_count; i++) {
        Setting *setting = &self->settings[i];
        *setting = (Setting){.described = &schema->properties[i], .number = get_initial(&schema->properties[i])};
        setting->action = new_action(setting);
        const char *signal = g_action_get_state_type(G_ACTION(setting->action)) ? "change-state" : "activate";
        g_signal_connect_object(setting->action, signal, G_CALLBACK(on_action), self, G_CONNECT_SWAPPED);
        g_action_map_add_action(actions, G_ACTION(setting->action));
    }
    return self;
}
