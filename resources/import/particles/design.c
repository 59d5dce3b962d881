#include "resources/import/particles/design.h"

#include "resources/core/files.h"
#include "resources/core/numbers.h"

#include <math.h>
#include <string.h>

#define LARGEST_NUMBER 1e7

typedef struct {
    char *key, *spelling, *text;
    int line;
    bool understood;
} Setting;

static void free_setting(gpointer data)
{
    Setting *setting = data;
    g_free(setting->key);
    g_free(setting->spelling);
    g_free(setting->text);
    g_free(setting);
}

void gesso_design_free(GessoDesign *design)
{
    g_ptr_array_unref(design->settings);
    g_free(design);
}

static Setting *find_setting(const GessoDesign *design, const char *key)
{
    for (guint i = 0; i < design->settings->len; i++) {
        Setting *setting = design->settings->pdata[i];
        if (g_ascii_strcasecmp(setting->key, key) == 0)
            return setting;
    }
    return NULL;
}

bool gesso_design_add(GessoDesign *design, const char *key, const char *spelling, const char *text, int line)
{
    if (design->settings->len == GESSO_MAX_DESIGN_KEYS) {
        gesso_diagnostics_error(design->problems, (GessoPlace){design->path, line, 0},
                                "this passes the limit of %d keys, so it is no particle emitter",
                                GESSO_MAX_DESIGN_KEYS);
        return false;
    }
    Setting *setting = g_new(Setting, 1);
    *setting = (Setting){g_strdup(key), g_strdup(spelling), text ? g_strstrip(g_strdup(text)) : NULL, line, false};
    Setting *earlier = find_setting(design, key);
    if (earlier && g_strcmp0(earlier->text, setting->text) != 0)
        gesso_diagnostics_warning(design->problems, (GessoPlace){design->path, line, 0},
                                  "%s: this is given twice, and the last counts", spelling);
    g_ptr_array_remove(design->settings, earlier);
    g_ptr_array_add(design->settings, setting);
    return true;
}

GessoDesign *gesso_design_read(const char *path, GessoDiagnostics *problems)
{
    static const char binary_mark[] = "bplist";
    g_autoptr(GBytes) bytes = gesso_file_read(path, GESSO_MAX_DESIGN_BYTES, (GessoPlace){0}, problems);
    if (!bytes)
        return NULL;
    g_autoptr(GessoDesign) design = g_new(GessoDesign, 1);
    *design = (GessoDesign){path, false, g_ptr_array_new_with_free_func(free_setting), problems};
    const bool is_binary = g_bytes_get_size(bytes) >= strlen(binary_mark) &&
                           memcmp(g_bytes_get_data(bytes, NULL), binary_mark, strlen(binary_mark)) == 0;
    const bool good = is_binary ? gesso_design_read_binary_plist(design, bytes) : gesso_design_read_xml(design, bytes);
    return good ? g_steal_pointer(&design) : NULL;
}

bool gesso_design_has(GessoDesign *design, const char *key)
{
    Setting *setting = find_setting(design, key);
    if (setting)
        setting->understood = true;
    return setting;
}

const char *gesso_design_get_text(GessoDesign *design, const char *key)
{
    const char *text = gesso_design_has(design, key) ? find_setting(design, key)->text : NULL;
    return text && *text ? text : NULL;
}

double gesso_design_get_number(GessoDesign *design, const char *key)
{
    const char *text = gesso_design_get_text(design, key);
    if (!text)
        return 0;
    /* Editors on the web write this for a field that was left blank. */
    if (g_ascii_strcasecmp(text, "NaN") == 0) {
        gesso_design_report(design, GESSO_SEVERITY_WARNING, key, "NaN is taken as 0");
        return 0;
    }
    g_autoptr(GArray) numbers = gesso_numbers_parse(text);
    if (!numbers || numbers->len != 1) {
        gesso_design_report(design, GESSO_SEVERITY_ERROR, key, "this should be one number, such as 1.5");
        return 0;
    }
    const double number = g_array_index(numbers, double, 0);
    if (fabs(number) <= LARGEST_NUMBER)
        return number;
    gesso_design_report(design, GESSO_SEVERITY_ERROR, key, "this is past the limit of %d", (int)LARGEST_NUMBER);
    return 0;
}

void gesso_design_report(GessoDesign *design, GessoSeverity severity, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Setting *setting = find_setting(design, key);
    g_autofree char *message = g_strdup_printf("%s: %s", setting ? setting->spelling : key, fault);
    const GessoPlace place = {design->path, setting ? setting->line : 0, 0};
    gesso_diagnostics_add(design->problems, &(GessoDiagnostic){severity, place, message});
}

void gesso_design_report_unread_keys(GessoDesign *design)
{
    for (guint i = 0; i < design->settings->len; i++) {
        const Setting *setting = design->settings->pdata[i];
        if (!setting->understood)
            gesso_design_report(design, GESSO_SEVERITY_WARNING, setting->key, "this key is unknown, and is left out");
    }
}
