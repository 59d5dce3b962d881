#include "panels/charter/lists/search.h"

#include <string.h>

static char *fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    g_autofree char *parts = g_utf8_normalize(lower, -1, G_NORMALIZE_ALL);
    GString *plain = g_string_new(NULL);
    for (const char *letter = parts; *letter; letter = g_utf8_next_char(letter))
        if (g_unichar_type(g_utf8_get_char(letter)) != G_UNICODE_NON_SPACING_MARK)
            g_string_append_unichar(plain, g_utf8_get_char(letter));
    return g_string_free(plain, FALSE);
}

char **gesso_search_new(const char *text)
{
    g_autofree char *folded = fold(text);
    g_auto(GStrv) pieces = g_strsplit(folded, " ", -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **piece = pieces; *piece; piece++)
        if (**piece)
            g_strv_builder_add(words, *piece);
    return g_strv_builder_end(words);
}

static bool holds(const char *text, const char *word)
{
    if (!text)
        return false;
    if (g_str_is_ascii(text))
        return strcasestr(text, word);
    g_autofree char *folded = fold(text);
    return strstr(folded, word);
}

bool gesso_search_finds_text(char *const *words, const char *text)
{
    for (; *words; words++)
        if (!holds(text, *words))
            return false;
    return true;
}

static bool has_word(const GessoEntity *entity, const char *word)
{
    const char *file = strrchr(gesso_entity_get_text(entity, "file"), '/');
    const struct {
        const char *prefix, *text;
    } places[] = {
        {"name:", entity->name},
        {"type:", entity->type->schema.name},
        {"type:", entity->type->schema.label},
        {"tag:", gesso_entity_get_text(entity, "tags")},
        {"layer:", gesso_entity_get_text(entity, "layer")},
        {"file:", file ? file + 1 : NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        const bool is_named = g_str_has_prefix(word, places[i].prefix);
        if (holds(places[i].text, is_named ? word + strlen(places[i].prefix) : word))
            return true;
    }
    return false;
}

bool gesso_search_finds_entity(char *const *words, const GessoEntity *entity)
{
    for (; *words; words++)
        if (!has_word(entity, *words))
            return false;
    return true;
}
