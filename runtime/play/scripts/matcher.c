#include "runtime/play/scripts/matcher.h"

#include <string.h>

#define DEEPEST 200

static const char *match_rest(GessoMatcher *matcher, const char *at, const char *pattern);

static bool is_in_class(char character, char letter)
{
    static const char letters[] = "acdglpsuwx";
    static const GAsciiType types[] = {G_ASCII_ALPHA, G_ASCII_CNTRL, G_ASCII_DIGIT, G_ASCII_GRAPH, G_ASCII_LOWER,
                                       G_ASCII_PUNCT, G_ASCII_SPACE, G_ASCII_UPPER, G_ASCII_ALNUM, G_ASCII_XDIGIT};
    const char *known = letter ? strchr(letters, g_ascii_tolower(letter)) : NULL;
    if (!known)
        return character == letter;
    const bool is_in =
        (g_ascii_table[(guchar)character] & types[known - letters]) || (*known == 's' && character == '\v');
    return g_ascii_isupper(letter) ? !is_in : is_in;
}

/* An item stands for one character: itself, a dot, a class or a set. */
typedef struct {
    const char *start, *end;
} Item;

static Item read_item(const GessoMatcher *matcher, const char *pattern)
{
    const char *end = pattern + (*pattern == '%' ? 2 : 1);
    if (*pattern == '[') {
        end += *end == '^';
        do
            end += end < matcher->pattern_end && *end == '%' ? 2 : 1;
        while (end < matcher->pattern_end && *end != ']');
        end++;
    }
    if (end > matcher->pattern_end)
        luaL_error(matcher->lua, *pattern == '[' ? "a pattern lacks its ]" : "a pattern ends with %%");
    gesso_sandbox_charge(matcher->lua, 1 + (double)(end - pattern) / 8);
    return (Item){pattern, end};
}

static bool is_in_set(char character, Item set)
{
    const bool is_inverted = set.start[1] == '^';
    const char *last = set.end - 1;
    bool is_in = false;
    for (const char *at = set.start + 1 + is_inverted; at < last && !is_in; at++) {
        if (*at == '%') {
            is_in = is_in_class(character, *++at);
        } else if (at + 2 < last && at[1] == '-') {
            is_in = (guchar)at[0] <= (guchar)character && (guchar)character <= (guchar)at[2];
            at += 2;
        } else {
            is_in = *at == character;
        }
    }
    return is_in != is_inverted;
}

static bool fits(const GessoMatcher *matcher, const char *at, Item item)
{
    gesso_sandbox_charge(matcher->lua, (double)(item.end - item.start + 4) / 8);
    if (at >= matcher->text_end)
        return false;
    if (*item.start == '[')
        return is_in_set(*at, item);
    return *item.start == '%' ? is_in_class(*at, item.start[1]) : *item.start == '.' || *item.start == *at;
}

static const char *match_repeated(GessoMatcher *matcher, const char *at, Item item)
{
    const char repeat = *item.end;
    const char *rest = item.end + 1;
    const char *end = NULL;
    if (repeat == '-') {
        while (!(end = match_rest(matcher, at, rest)) && fits(matcher, at, item))
            at++;
        return end;
    }
    ptrdiff_t count = 0;
    while ((repeat != '?' || count < 1) && fits(matcher, at + count, item))
        count++;
    for (; count >= (repeat == '+') && !end; count--)
        end = match_rest(matcher, at + count, rest);
    return end;
}

static const char *open_capture(GessoMatcher *matcher, const char *at, const char *pattern)
{
    if (matcher->capture_count == GESSO_MOST_CAPTURES)
        luaL_error(matcher->lua, "a pattern has too many captures");
    const bool is_position = pattern[1] == ')';
    matcher->captures[matcher->capture_count++] = (GessoCapture){at, is_position ? at : NULL, is_position};
    const char *end = match_rest(matcher, at, pattern + 1 + is_position);
    matcher->capture_count -= !end;
    return end;
}

static const char *close_capture(GessoMatcher *matcher, const char *at, const char *pattern)
{
    for (int i = matcher->capture_count - 1; i >= 0; i--) {
        if (matcher->captures[i].end)
            continue;
        matcher->captures[i].end = at;
        const char *end = match_rest(matcher, at, pattern + 1);
        matcher->captures[i].end = end ? at : NULL;
        return end;
    }
    luaL_error(matcher->lua, "a pattern has a ) with no (");
    return NULL;
}

static const char *skip_balanced(const GessoMatcher *matcher, const char *at, const char *brackets)
{
    if (brackets + 2 > matcher->pattern_end)
        luaL_error(matcher->lua, "%%b needs two characters");
    if (at >= matcher->text_end || *at != brackets[0])
        return NULL;
    for (int depth = 1; ++at < matcher->text_end;) {
        gesso_sandbox_charge(matcher->lua, 0.5);
        depth += *at == brackets[1] ? -1 : *at == brackets[0];
        if (depth == 0)
            return at + 1;
    }
    return NULL;
}

static const char *skip_capture(const GessoMatcher *matcher, const char *at, int index)
{
    if (index < 0 || index >= matcher->capture_count || !matcher->captures[index].end)
        luaL_error(matcher->lua, "a pattern has no capture %%%d", index + 1);
    const GessoCapture *capture = &matcher->captures[index];
    const ptrdiff_t length = capture->end - capture->start;
    gesso_sandbox_charge(matcher->lua, (double)length / 32);
    const bool is_same = matcher->text_end - at >= length && memcmp(at, capture->start, (size_t)length) == 0;
    return is_same && !capture->is_position ? at + length : NULL;
}

/* %b, %f or %1. Moves `pattern` past it. */
static const char *skip_special(const GessoMatcher *matcher, const char *at, const char **pattern)
{
    const char kind = (*pattern)[1];
    *pattern += 2;
    if (g_ascii_isdigit(kind))
        return skip_capture(matcher, at, kind - '1');
    if (kind == 'b') {
        at = skip_balanced(matcher, at, *pattern);
        *pattern += 2;
        return at;
    }
    if (**pattern != '[')
        luaL_error(matcher->lua, "%%f needs a set in [ ]");
    const Item set = read_item(matcher, *pattern);
    *pattern = set.end;
    return !is_in_set(at > matcher->text ? at[-1] : 0, set) && is_in_set(*at, set) ? at : NULL;
}

static const char *match_items(GessoMatcher *matcher, const char *at, const char *pattern)
{
    while (at && pattern < matcher->pattern_end) {
        if (*pattern == '(')
            return open_capture(matcher, at, pattern);
        if (*pattern == ')')
            return close_capture(matcher, at, pattern);
        if (*pattern == '$' && pattern + 1 == matcher->pattern_end)
            return at == matcher->text_end ? at : NULL;
        const Item item = read_item(matcher, pattern);
        if (*pattern == '%' && (pattern[1] == 'b' || pattern[1] == 'f' || g_ascii_isdigit(pattern[1]))) {
            at = skip_special(matcher, at, &pattern);
            continue;
        }
        if (*item.end && strchr("*+-?", *item.end))
            return match_repeated(matcher, at, item);
        at = fits(matcher, at, item) ? at + 1 : NULL;
        pattern = item.end;
    }
    return at;
}

static const char *match_rest(GessoMatcher *matcher, const char *at, const char *pattern)
{
    gesso_sandbox_charge(matcher->lua, 1);
    if (++matcher->depth > DEEPEST)
        luaL_error(matcher->lua, "a pattern is too complex");
    const char *end = match_items(matcher, at, pattern);
    matcher->depth--;
    return end;
}

const char *gesso_matcher_try(GessoMatcher *matcher, const char *start)
{
    matcher->capture_count = 0;
    return match_rest(matcher, start, matcher->pattern);
}
