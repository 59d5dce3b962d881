#include "editor/cli/flags.h"

#include "resources/core/numbers.h"

#include <string.h>

bool gesso_flag_read_numbers(const char *text, double *numbers, guint count)
{
    g_autoptr(GArray) found = text ? gesso_numbers_parse(text) : NULL;
    if (found && found->len == count)
        memcpy(numbers, found->data, count * sizeof *numbers);
    return !text || (found && found->len == count);
}

bool gesso_flag_read_whole(const char *text, int *number, int most)
{
    gint64 found = 0;
    if (text && !g_ascii_string_to_signed(text, 10, 1, most, &found, NULL))
        return false;
    if (text)
        *number = (int)found;
    return true;
}

bool gesso_flag_read_number(const char *text, double *number, GessoRange range)
{
    return !text || (gesso_flag_read_numbers(text, number, 1) && *number >= range.min && *number <= range.max);
}
