#include "panels/widgets/sums.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <string.h>

#define MAX_DEPTH 64
/* What is left of a result that should be 0, relative to the numbers that made it. */
#define RESIDUE 1e-14

/* A fault is a NaN, which every later step passes on. */
typedef struct {
    const char *at;
    int depth;
} Reader;

static double to_radians(double degrees)
{
    return degrees * G_PI / 180;
}

static double to_degrees(double radians)
{
    return radians * 180 / G_PI;
}

static const struct {
    const char *name;
    double value;
    double (*function)(double);
} names[] = {
    {"pi", G_PI, NULL},
    {"tau", 2 * G_PI, NULL},
    {"e", G_E, NULL},
    {"sqrt", 0, sqrt},
    {"abs", 0, fabs},
    {"sin", 0, sin},
    {"cos", 0, cos},
    {"tan", 0, tan},
    {"exp", 0, exp},
    {"log", 0, log},
    {"log2", 0, log2},
    {"radians", 0, to_radians},
    {"degrees", 0, to_degrees},
};

static const char *const spellings[][2] = {
    {",", "."}, {"\u2212", "-"}, {"\u00A0", " "}, {"×", "*"}, {"÷", "/"}, {"π", "pi"}, {"**", "^"},
};

static double read_sum(Reader *reader);

static char peek(Reader *reader)
{
    while (g_ascii_isspace(*reader->at))
        reader->at++;
    return *reader->at;
}

static bool take(Reader *reader, char wanted)
{
    const bool found = peek(reader) == wanted;
    reader->at += found;
    return found;
}

static double read_brackets(Reader *reader)
{
    const double value = take(reader, '(') ? read_sum(reader) : NAN;
    return take(reader, ')') ? value : NAN;
}

static double read_name(Reader *reader)
{
    const char *word = reader->at;
    while (g_ascii_isalnum(*reader->at))
        reader->at++;
    const size_t length = (size_t)(reader->at - word);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (strlen(names[i].name) != length || g_ascii_strncasecmp(word, names[i].name, length) != 0)
            continue;
        if (!names[i].function)
            return names[i].value;
        const double argument = read_brackets(reader);
        const double value = names[i].function(argument);
        return fabs(value) < RESIDUE && fabs(argument) > 1 && names[i].function != exp ? 0 : value;
    }
    return NAN;
}

static double read_operand(Reader *reader)
{
    if (peek(reader) == '(')
        return read_brackets(reader);
    if (g_ascii_isalpha(peek(reader)))
        return read_name(reader);
    char *end = NULL;
    const double value = g_ascii_strtod(reader->at, &end);
    if (end == reader->at)
        return NAN;
    reader->at = end + (g_ascii_tolower(*end) == 'f'); /* As HLSL writes a float. */
    return value;
}

static double read_power(Reader *reader);

static double read_signed_power(Reader *reader)
{
    if (take(reader, '-'))
        return -read_power(reader);
    if (take(reader, '+'))
        return read_power(reader);
    const double base = read_operand(reader);
    if (!take(reader, '^'))
        return base;
    const double exponent = read_power(reader);
    return isnan(base) || isnan(exponent) ? NAN : pow(base, exponent);
}

static double read_power(Reader *reader)
{
    reader->depth++;
    const double value = reader->depth > MAX_DEPTH ? NAN : read_signed_power(reader);
    reader->depth--;
    return value;
}

static double read_product(Reader *reader)
{
    double value = read_power(reader);
    while (!isnan(value)) {
        if (take(reader, '/'))
            value /= read_power(reader);
        else if (take(reader, '*') || peek(reader) == '(' || g_ascii_isalpha(peek(reader)))
            value *= read_power(reader);
        else
            break;
    }
    return value;
}

static double read_sum(Reader *reader)
{
    double value = read_product(reader);
    while (!isnan(value) && (peek(reader) == '+' || peek(reader) == '-')) {
        const double term = read_product(reader); /* With its sign. */
        value = fabs(value + term) < RESIDUE * fabs(term) ? 0 : value + term;
    }
    return value;
}

bool gesso_sum_evaluate(const char *text, const char *unit, double *result)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_autoptr(GString) plain = g_string_new(trimmed);
    if (unit && g_str_has_suffix(plain->str, unit))
        g_string_truncate(plain, plain->len - strlen(unit));
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(plain, spellings[i][0], spellings[i][1], 0);
    Reader reader = {.at = plain->str};
    const double value = read_sum(&reader);
    if (peek(&reader) != '\0' || isnan(value) || fabs(value) > FLT_MAX)
        return false;
    *result = value;
    return true;
}
