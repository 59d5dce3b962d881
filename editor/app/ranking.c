#include "editor/app/ranking.h"

#include <string.h>

/* How well one typed word fits a text. */
enum { NO_FIT = 0, SCATTERED = 10, INSIDE_WORD = 30, INITIALS = 50, START_OF_WORD = 70, START_OF_TEXT = 80 };

typedef struct {
    gpointer command;
    int score;
} Match;

static char *fold(const char *text)
{
    g_autofree char *plain = g_str_to_ascii(text, "C");
    return g_ascii_strdown(plain, -1);
}

static bool starts_word(const char *text, const char *at)
{
    return at == text || !g_ascii_isalnum(at[-1]);
}

static bool holds_in_order(const char *text, const char *word, bool only_initials)
{
    for (const char *at = text; *at && *word; at++)
        if (*at == *word && (!only_initials || starts_word(text, at)))
            word++;
    return !*word;
}

static int fit_word(const char *word, const char *text)
{
    if (g_str_has_prefix(text, word))
        return START_OF_TEXT;
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word))
        if (starts_word(text, at))
            return START_OF_WORD;
    if (holds_in_order(text, word, true))
        return INITIALS;
    if (strstr(text, word))
        return INSIDE_WORD;
    for (const char *at = strchr(text, *word); at; at = strchr(at + 1, *word))
        if (starts_word(text, at) && holds_in_order(at, word, false))
            return SCATTERED;
    return NO_FIT;
}

/* Of commands that fit equally, the one with the shortest label scores highest. 0 is no match. */
static int score_command(const GessoListedCommand *command, char **words)
{
    g_autofree char *label = fold(command->label);
    g_autofree char *menu = fold(command->menu);
    int total = 0;
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        const int by_menu = fit_word(*word, menu) >= START_OF_WORD ? INSIDE_WORD + 1 : NO_FIT;
        const int by_label = fit_word(*word, label);
        if (by_menu == NO_FIT && by_label == NO_FIT)
            return 0;
        total += MAX(by_label, by_menu);
    }
    return total == 0 ? 1 : total * 100 - (int)MIN(strlen(label), 99);
}

static int compare_matches(gconstpointer a, gconstpointer b)
{
    return ((const Match *)b)->score - ((const Match *)a)->score;
}

GPtrArray *gesso_rank_commands(const GPtrArray *commands, const char *query)
{
    g_autofree char *folded = fold(query);
    g_auto(GStrv) words = g_strsplit(folded, " ", 16);
    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(Match));
    for (guint i = 0; i < commands->len; i++) {
        const Match match = {commands->pdata[i], score_command(commands->pdata[i], words)};
        if (match.score > 0)
            g_array_append_val(matches, match);
    }
    g_array_sort(matches, compare_matches);
    GPtrArray *ranked = g_ptr_array_new();
    for (guint i = 0; i < matches->len; i++)
        g_ptr_array_add(ranked, g_array_index(matches, Match, i).command);
    return ranked;
}
