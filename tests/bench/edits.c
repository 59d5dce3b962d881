#include "tests/bench/edits.h"

#include <string.h>

guint bench_find_edit_offset(const char *text)
{
    const char *function = strstr(text, "float4 PS(GessoPixel pixel");
    g_assert_nonnull(function);
    return (guint)g_utf8_pointer_to_offset(text, strchr(function, '{') + 1);
}

char *bench_new_statement(void)
{
    return g_strdup_printf(" pixel.UV *= 1.0%06d;", g_random_int_range(1, 1000000));
}
