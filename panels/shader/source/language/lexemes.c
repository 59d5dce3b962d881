#include "panels/shader/source/language/lexemes.h"

#include <string.h>

/* How many lexemes away a bracket's partner may be, which keeps a text of stray brackets from taking quadratic time. */
#define BRACKET_REACH 1000

bool gesso_is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || (byte & 0x80);
}

static void scan_comment(GessoLexeme *lexeme)
{
    const char *close = lexeme->start[1] == '*' ? strstr(lexeme->start + 2, "*/") : NULL;
    lexeme->kind = GESSO_LEXEME_COMMENT;
    lexeme->unclosed = !close;
    lexeme->end = close ? close + 2 : strchrnul(lexeme->start, lexeme->start[1] == '/' ? '\n' : '\0');
}

static void scan_string(GessoLexeme *lexeme)
{
    const char *end = lexeme->start + 1;
    while (*end && *end != '\n' && *end != '"')
        end += end[0] == '\\' && (end[1] == '"' || end[1] == '\\') ? 2 : 1;
    lexeme->kind = GESSO_LEXEME_STRING;
    lexeme->unclosed = *end != '"';
    lexeme->end = end + !lexeme->unclosed;
}

static void scan_lexeme(GessoLexeme *lexeme)
{
    const char *start = lexeme->start;
    lexeme->end = start + 1;
    if (start[0] == '/' && (start[1] == '/' || start[1] == '*')) {
        scan_comment(lexeme);
    } else if (start[0] == '"') {
        scan_string(lexeme);
    } else if (g_ascii_isdigit(start[0]) || (start[0] == '.' && g_ascii_isdigit(start[1]))) {
        lexeme->kind = GESSO_LEXEME_NUMBER;
        while (gesso_is_word_byte(*lexeme->end) || *lexeme->end == '.')
            lexeme->end++;
    } else if (gesso_is_word_byte(start[0])) {
        lexeme->kind = GESSO_LEXEME_WORD;
        while (gesso_is_word_byte(*lexeme->end))
            lexeme->end++;
    } else {
        lexeme->kind = GESSO_LEXEME_SIGN;
    }
}

GArray *gesso_lexemes_scan(const char *text)
{
    GArray *lexemes = g_array_new(FALSE, FALSE, sizeof(GessoLexeme));
    const char *directive = NULL;
    bool first_on_line = true;
    for (const char *next = text; *next;) {
        if (next[0] == '\\' && next[1] == '\n') {
            next += 2;
        } else if (*next == '\n') {
            directive = NULL;
            first_on_line = true;
            next++;
        } else if (g_ascii_isspace(*next)) {
            next++;
        } else {
            if (*next == '#' && first_on_line)
                directive = next;
            GessoLexeme lexeme = {.start = next, .directive = directive, .first_on_line = first_on_line};
            scan_lexeme(&lexeme);
            g_array_append_val(lexemes, lexeme);
            first_on_line = false;
            next = lexeme.end;
        }
    }
    return lexemes;
}

const GessoLexeme *gesso_lexemes_get(const GArray *lexemes, int index)
{
    static const char nothing[] = "";
    static const GessoLexeme none = {.start = nothing, .end = nothing, .first_on_line = true};
    return index >= 0 && (guint)index < lexemes->len ? &g_array_index(lexemes, GessoLexeme, index) : &none;
}

int gesso_lexemes_find_before(const GArray *lexemes, const char *place)
{
    int low = 0;
    int high = (int)lexemes->len;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (gesso_lexemes_get(lexemes, middle)->start < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

int gesso_lexemes_find_partner(const GArray *lexemes, int index)
{
    const int step = gesso_lexeme_is_in(gesso_lexemes_get(lexemes, index), "( [ ") ? 1 : -1;
    int depth = 0;
    for (int i = index; ABS(i - index) < BRACKET_REACH; i += step) {
        const GessoLexeme *lexeme = gesso_lexemes_get(lexemes, i);
        if (lexeme->kind == GESSO_LEXEME_NONE || gesso_lexeme_is_in(lexeme, "; { } "))
            break;
        depth += gesso_lexeme_is_in(lexeme, "( [ ") - gesso_lexeme_is_in(lexeme, ") ] ");
        if (depth == 0)
            return i;
    }
    return -1;
}

int gesso_lexemes_find_heading(const GArray *lexemes, int index)
{
    for (;; index--) {
        const GessoLexeme *above = gesso_lexemes_get(lexemes, index - 1);
        if (above->kind != GESSO_LEXEME_COMMENT || !above->first_on_line)
            return index;
        int line_ends = 0;
        for (const char *gap = above->end; gap < gesso_lexemes_get(lexemes, index)->start; gap++)
            line_ends += *gap == '\n';
        if (line_ends > 1)
            return index;
    }
}

bool gesso_lexeme_is(const GessoLexeme *lexeme, const char *text)
{
    const size_t size = (size_t)(lexeme->end - lexeme->start);
    return *lexeme->start == *text && strncmp(lexeme->start, text, size) == 0 && text[size] == '\0';
}

bool gesso_lexeme_is_in(const GessoLexeme *lexeme, const char *words)
{
    const ptrdiff_t size = lexeme->end - lexeme->start;
    for (const char *end = strchr(words, ' '); end; words = end + 1, end = strchr(words, ' '))
        if (end - words == size && memcmp(words, lexeme->start, (size_t)size) == 0)
            return true;
    return false;
}

char *gesso_lexeme_copy(const GessoLexeme *lexeme)
{
    return g_strndup(lexeme->start, (size_t)(lexeme->end - lexeme->start));
}
