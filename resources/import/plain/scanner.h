/* Reads words and numbers from text that need not end in a zero. Inline, as a large model has millions. */
#pragma once

#include "resources/core/diagnostics.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *at, *end;
} GessoSpan;

/* `bytes` with no byte order mark, in ASCII or a superset of it, and with an LF in each line end. NULL with an error.
 */
GBytes *gesso_scan_prepare(GBytes *bytes, const char *path, GessoDiagnostics *problems);
GessoSpan gesso_span_of(GBytes *bytes);
GessoPlace gesso_span_find_place(GessoSpan text, const char *at, const char *path); /* Counts lines, so it is slow. */

GessoSpan gesso_scan_line(GessoSpan *text);
GessoSpan gesso_scan_statement(GessoSpan *text); /* A line, and those that a backslash at its end joins to it. */
char *gesso_scan_name(GessoSpan line);           /* All the rest, without spaces or quotes around it, as UTF-8. */

/* For gesso_scan_number: adds an exponent at `at` to `power`. Returns where the number ends, or NULL if more follows.
 */
const char *gesso_scan_exponent(const char *at, const char *end, int *power);
double gesso_scan_long_number(const char *at, const char *end); /* For more digits than 64 bits hold. */

static inline double gesso_scale_by_ten(double value, int power)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                    1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
    if (power <= 0 && -power < (int)G_N_ELEMENTS(powers))
        return value / powers[-power];
    return value == 0 ? value : value * pow(10, power);
}

/* False at the end. */
static inline bool gesso_scan_spaces(GessoSpan *line)
{
    const char *at = line->at;
    while (at < line->end && ((guchar)*at <= ' ' || (*at == '\\' && at + 1 < line->end && (guchar)at[1] < ' ')))
        at++;
    line->at = at;
    return at < line->end;
}

static inline GessoSpan gesso_scan_word(GessoSpan *line)
{
    gesso_scan_spaces(line);
    GessoSpan word = {line->at, line->at};
    while (word.end < line->end && (guchar)*word.end > ' ')
        word.end++;
    line->at = word.end;
    return word;
}

/* In any letter case. */
static inline bool gesso_span_is(GessoSpan word, const char *text)
{
    const size_t length = strlen(text);
    return (size_t)(word.end - word.at) == length && g_ascii_strncasecmp(word.at, text, length) == 0;
}

static inline const char *gesso_scan_digits(const char *at, const char *end, uint64_t *value)
{
    uint64_t sum = *value;
    for (; at < end && (guchar)(*at - '0') < 10; at++)
        sum = sum * 10 + (guchar)(*at - '0');
    *value = sum;
    return at;
}

/* False, having passed only spaces, unless the next word is a decimal number. A huge one is infinite. */
static inline bool gesso_scan_number(GessoSpan *line, double *number)
{
    if (!gesso_scan_spaces(line))
        return false;
    const char *first = line->at + (*line->at == '-' || *line->at == '+');
    uint64_t digits = 0;
    const char *at = gesso_scan_digits(first, line->end, &digits);
    ptrdiff_t count = at - first;
    ptrdiff_t decimals = 0;
    if (at < line->end && *at == '.') {
        const char *point = at + 1;
        at = gesso_scan_digits(point, line->end, &digits);
        decimals = at - point;
        count += decimals;
    }
    const bool is_long = count > 18;
    const double value = is_long ? gesso_scan_long_number(first, at) : (double)(int64_t)digits;
    int power = is_long ? 0 : -(int)decimals;
    if (at < line->end && (guchar)*at > ' ')
        at = gesso_scan_exponent(at, line->end, &power);
    if (count == 0 || !at)
        return false;
    *number = gesso_scale_by_ten(*line->at == '-' ? -value : value, power);
    line->at = at;
    return true;
}
