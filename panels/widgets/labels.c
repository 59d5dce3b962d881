#include "panels/widgets/labels.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static const char *const abbreviations[] = {"AO",  "BRDF", "GGX",  "HDR", "IBL", "IOR", "LOD", "LUT", "ORM",
                                            "PBR", "RGB",  "RGBA", "SSS", "UV",  "2D",  "3D",  NULL};

/* Marks of scope and then of type: the "g" and the "f" of "g_fSpecularPower". */
static const char *const scope_marks[] = {"g", "m", "u", "s", "c", "k", NULL};
static const char *const type_marks[] = {"f", "v", "b", "i", "n", "m", "t", "tx", "tex", "sam", NULL};

static bool is_separator(char character)
{
    return strchr("_/. ", character) != NULL;
}

static bool starts_word(const char *at)
{
    if (g_ascii_isdigit(at[0]))
        return g_ascii_islower(at[-1]);
    if (!g_ascii_isupper(at[0]))
        return false;
    const bool plural = at[1] == 's' && !g_ascii_islower(at[2]); /* "UVs" */
    return g_ascii_islower(at[-1]) || (g_ascii_islower(at[1]) && !plural);
}

static GPtrArray *split_words(const char *name)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = name; *at;) {
        if (is_separator(*at)) {
            at++;
            continue;
        }
        const char *start = at++;
        while (*at && !is_separator(*at) && !starts_word(at))
            at++;
        g_ptr_array_add(words, g_strndup(start, (gsize)(at - start)));
    }
    return words;
}

static bool drop_mark(GPtrArray *words, const char *const *marks)
{
    const bool found =
        words->len > 1 && g_strv_contains(marks, words->pdata[0]) && !g_ascii_isdigit(*(char *)words->pdata[1]);
    if (found)
        g_ptr_array_remove_index(words, 0);
    return found;
}

static char *recase(const char *word, bool name_in_capitals)
{
    g_autofree char *upper = g_ascii_strup(word, -1);
    if (g_strv_contains(abbreviations, upper))
        return g_steal_pointer(&upper);
    const bool capitals = strlen(word) == 1 || !g_ascii_islower(word[1]);
    return capitals && (!name_in_capitals || strlen(word) == 1) ? g_strdup(word) : g_ascii_strdown(word, -1);
}

char *gesso_label_from_name(const char *name)
{
    g_autoptr(GPtrArray) words = split_words(name);
    if (drop_mark(words, scope_marks))
        drop_mark(words, type_marks);
    if (words->len == 0)
        return g_strdup(name);
    g_autofree char *upper = g_ascii_strup(name, -1);
    GString *label = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++) {
        g_autofree char *word = recase(words->pdata[i], g_str_equal(upper, name));
        g_string_append_printf(label, "%s%s", i > 0 ? " " : "", word);
    }
    label->str[0] = g_ascii_toupper(label->str[0]);
    return g_string_free(label, FALSE);
}
