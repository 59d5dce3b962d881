#include "resources/core/numbers.h"

#include <float.h>
#include <math.h>
#include <string.h>

static void append_number(GString *text, double number)
{
    if (number == trunc(number) && fabs(number) <= G_MAXUINT32) {
        g_string_append_printf(text, "%" G_GINT64_FORMAT, (gint64)number);
        return;
    }
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    for (int digits = 1; digits <= FLT_DECIMAL_DIG; digits++) {
        char format[8];
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        g_ascii_formatd(buffer, sizeof buffer, format, (double)(float)number);
        if ((float)g_ascii_strtod(buffer, NULL) == (float)number)
            break;
    }
    g_string_append(text, buffer);
}

char *gesso_numbers_format(const double *numbers, size_t count)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(text, ' ');
        append_number(text, numbers[i]);
    }
    return g_string_free(text, FALSE);
}

static bool parse_word(const char *word, double *number)
{
    *number = g_ascii_strcasecmp(word, "true") == 0;
    if (*number == 1 || g_ascii_strcasecmp(word, "false") == 0)
        return true;
    char *end = NULL;
    *number = g_ascii_strtod(word, &end);
    const bool whole_word = end != word && (*end == '\0' || g_ascii_strcasecmp(end, "f") == 0);
    return whole_word && isfinite((float)*number);
}

/* Word processors and spreadsheets put these where a person meant a minus or a space. */
static char *replace_lookalikes(const char *text)
{
    GString *plain = g_string_new(text);
    g_string_replace(plain, "\u2212", "-", 0);
    g_string_replace(plain, "\u00A0", " ", 0);
    return g_string_free(plain, FALSE);
}

GArray *gesso_numbers_parse(const char *text)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree char *plain = replace_lookalikes(text);
    g_auto(GStrv) words = g_strsplit_set(plain, " \t\r\n,", -1);
    for (char **word = words; *word; word++) {
        double number = 0;
        if (**word == '\0')
            continue;
        if (!parse_word(*word, &number))
            return NULL;
        g_array_append_val(numbers, number);
    }
    return g_steal_pointer(&numbers);
}

double gesso_srgb_to_linear(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

double gesso_linear_to_srgb(double linear)
{
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}
