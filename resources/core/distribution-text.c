/* Distributions as files hold them. */
#include "resources/core/distribution.h"

#include "resources/core/numbers.h"

#include <string.h>

#define LONGEST_TEXT (GESSO_MAX_KEYS * 512)

static const char *const kind_names[] = {
    [GESSO_KEY_LINEAR] = "linear", [GESSO_KEY_CONSTANT] = "constant", [GESSO_KEY_CUBIC] = "cubic"};

typedef struct {
    const GessoProperty *property;
    GessoPlace place;
    GessoDiagnostics *problems;
    bool ranged; /* Some value was a range. */
} Reader;

static bool refuse(const Reader *reader, const char *fault, const char *text)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_autofree char *start = g_utf8_substring(trimmed, 0, MIN(g_utf8_strlen(trimmed, -1), 60));
    gesso_diagnostics_error(reader->problems, reader->place, "%s %s: '%s'", reader->property->name, fault, start);
    return false;
}

bool gesso_parameter_name_is_valid(const char *name)
{
    for (const char *at = name; *at; at = g_utf8_next_char(at))
        if (!g_unichar_isalnum(g_utf8_get_char(at)) && !g_unichar_ismark(g_utf8_get_char(at)) && !strchr("_- ", *at))
            return false;
    return *name && *name != ' ' && !g_str_has_suffix(name, " ");
}

static bool read_ends(Reader *reader, const GessoProperty *property, const char *text, GessoEnds *ends)
{
    g_auto(GStrv) sides = g_strsplit(*text ? text : " ", "..", 3);
    if (strstr(text, "..."))
        return refuse(reader, "takes two dots in a range, as in '1 .. 2'", text);
    if (sides[1] && sides[2])
        return refuse(reader, "takes two ends in a range, as in '1 .. 2'", text);
    reader->ranged |= sides[1] != NULL;
    const char *high = sides[1] ? sides[1] : sides[0];
    return gesso_property_parse(property, sides[0], ends->side[GESSO_SIDE_LOW], reader->place, reader->problems) &&
           gesso_property_parse(property, high, ends->side[GESSO_SIDE_HIGH], reader->place, reader->problems);
}

/* Ends `text` before the whole word `word`, and returns what follows that; NULL if it is not there. */
static char *cut_at_word(char *text, const char *word)
{
    const size_t length = strlen(word);
    for (char *at = text; *at; at++) {
        if (!g_ascii_isspace(*at) || g_ascii_strncasecmp(at + 1, word, length) != 0)
            continue;
        char *rest = at + 1 + length;
        if (*rest == '\0' || g_ascii_isspace(*rest)) {
            *at = '\0';
            return rest;
        }
    }
    return NULL;
}

static bool is_blank(const char *text)
{
    return text[strspn(text, " \t\r\n")] == '\0';
}

static bool read_slopes(Reader *reader, char *text, GessoKey *key)
{
    g_autofree char *whole = g_strdup(text);
    char *in = cut_at_word(text, "in");
    const char *out = in ? cut_at_word(in, "out") : NULL;
    if (key->kind != GESSO_KEY_CUBIC || !out || !is_blank(text))
        return refuse(reader, "takes slopes only as in '0.5: 1 cubic in 0 out 2'", whole);
    g_autofree char *name = g_strdup_printf("a slope of %s", reader->property->name);
    const GessoProperty slope = {.name = name, .count = reader->property->count};
    key->has_slopes = true;
    return read_ends(reader, &slope, in, &key->in) && read_ends(reader, &slope, out, &key->out);
}

static bool read_time(const Reader *reader, const char *text, double *time)
{
    g_autofree char *name = g_strdup_printf("the time of a key of %s", reader->property->name);
    const GessoProperty property = {.name = name, .limits = {0, 1}};
    return gesso_property_parse(&property, text, time, reader->place, reader->problems);
}

static bool read_key(Reader *reader, char *text, GessoKey *key)
{
    char *value = strchr(text, ':');
    if (!value || strchr(value + 1, ':'))
        return refuse(reader, "takes keys split by semicolons, as in '0: 1; 1: 0'", text);
    *value++ = '\0';
    char *slopes = NULL;
    for (size_t i = 0; !slopes && i < G_N_ELEMENTS(kind_names); i++) {
        slopes = cut_at_word(value, kind_names[i]);
        key->kind = slopes ? (GessoKeyKind)i : GESSO_KEY_LINEAR;
    }
    if (!read_time(reader, text, &key->time) || !read_ends(reader, reader->property, value, &key->value))
        return false;
    return !slopes || is_blank(slopes) || read_slopes(reader, slopes, key);
}

static bool append_key(Reader *reader, const char *text, GArray *keys)
{
    g_autofree char *scratch = g_strdup(text);
    GessoKey key = {0};
    if (keys->len == GESSO_MAX_KEYS)
        return refuse(reader, "takes at most " G_STRINGIFY(GESSO_MAX_KEYS) " keys, and has more from", text);
    if (!read_key(reader, scratch, &key))
        return false;
    if (keys->len > 0 && key.time < g_array_index(keys, GessoKey, keys->len - 1).time)
        return refuse(reader, "must have its keys in order of time, and this one is earlier than the one before", text);
    g_array_append_val(keys, key);
    return true;
}

static bool read_curve(Reader *reader, const char *text, GessoDistribution *distribution)
{
    g_auto(GStrv) keys = g_strsplit(text, ";", -1);
    g_array_set_size(distribution->keys, 0);
    for (char **key = keys; *key; key++)
        if (!is_blank(*key) && !append_key(reader, *key, distribution->keys))
            return false;
    distribution->form = reader->ranged ? GESSO_FORM_RANGE_CURVE : GESSO_FORM_CURVE;
    return true;
}

static bool read_any_form(Reader *reader, const char *text, GessoDistribution *distribution)
{
    if (strlen(text) > LONGEST_TEXT)
        return refuse(reader, "is longer than " G_STRINGIFY(GESSO_MAX_KEYS) " keys can be", text);
    if (*text == '$') {
        distribution->form = GESSO_FORM_PARAMETER;
        distribution->parameter = g_strdup(text + 1);
        return gesso_parameter_name_is_valid(text + 1) || refuse(reader, "takes one parameter, as in '$Power'", text);
    }
    if (strchr(text, ':'))
        return read_curve(reader, text, distribution);
    if (!read_ends(reader, reader->property, text, &gesso_distribution_get_key(distribution, 0)->value))
        return false;
    distribution->form = reader->ranged ? GESSO_FORM_RANGE : GESSO_FORM_CONSTANT;
    return true;
}

static const char *describe_unwanted_form(GessoForm form)
{
    if (form == GESSO_FORM_PARAMETER)
        return "cannot be a game parameter";
    return gesso_form_is_curve(form) ? "cannot be a curve" : "cannot be a range";
}

GessoDistribution *gesso_distribution_parse(const GessoProperty *property, const char *text, GessoPlace place,
                                            GessoDiagnostics *problems)
{
    g_return_val_if_fail(gesso_property_get_count(property) <= GESSO_MAX_COMPONENTS, NULL);
    g_autoptr(GessoDistribution) distribution = gesso_distribution_new(property->count);
    if (!text && !property->initial)
        return g_steal_pointer(&distribution);
    g_autofree char *trimmed = g_strstrip(g_utf8_make_valid(text ? text : property->initial, -1));
    Reader reader = {.property = property, .place = place, .problems = problems};
    if (!read_any_form(&reader, trimmed, distribution))
        return NULL;
    if (!((property->forms | GESSO_FORM_CONSTANT) & distribution->form)) {
        refuse(&reader, describe_unwanted_form(distribution->form), trimmed);
        return NULL;
    }
    return g_steal_pointer(&distribution);
}

static void append_numbers(GString *text, const char *lead, const double *numbers, int count)
{
    g_autofree char *formatted = gesso_numbers_format(numbers, (size_t)count);
    g_string_append(text, lead);
    g_string_append(text, formatted);
}

static void append_ends(GString *text, const char *lead, const GessoDistribution *distribution, const GessoEnds *ends)
{
    append_numbers(text, lead, ends->side[GESSO_SIDE_LOW], distribution->count);
    if (gesso_form_is_ranged(distribution->form))
        append_numbers(text, " .. ", ends->side[GESSO_SIDE_HIGH], distribution->count);
}

static void append_key_text(GString *text, const GessoDistribution *distribution, const GessoKey *key)
{
    append_numbers(text, text->len > 0 ? "; " : "", &key->time, 1);
    append_ends(text, ": ", distribution, &key->value);
    if (key->kind != GESSO_KEY_LINEAR)
        g_string_append_printf(text, " %s", kind_names[key->kind]);
    if (key->kind == GESSO_KEY_CUBIC && key->has_slopes) {
        append_ends(text, " in ", distribution, &key->in);
        append_ends(text, " out ", distribution, &key->out);
    }
}

char *gesso_distribution_format(const GessoDistribution *distribution)
{
    if (distribution->form == GESSO_FORM_PARAMETER)
        return g_strconcat("$", distribution->parameter, NULL);
    GString *text = g_string_new(NULL);
    if (!gesso_form_is_curve(distribution->form))
        append_ends(text, "", distribution, &gesso_distribution_get_key(distribution, 0)->value);
    for (guint i = 0; gesso_form_is_curve(distribution->form) && i < distribution->keys->len; i++)
        append_key_text(text, distribution, gesso_distribution_get_key(distribution, i));
    return g_string_free(text, FALSE);
}
