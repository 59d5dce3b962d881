#include "runtime/level/letter-colours.h"

#include <math.h>
#include <string.h>

#define SPACES " \t\r\n"
#define MOST_ENTRIES (2 * GESSO_LONGEST_TEXT)

static size_t read_number(const char **text)
{
    size_t number = 0;
    for (; g_ascii_isdigit(**text); ++*text)
        number = MIN(10 * number + (size_t)g_ascii_digit_value(**text), GESSO_LONGEST_TEXT + 1);
    *text += strspn(*text, SPACES);
    return number;
}

static bool read_entry(const char **text, GessoLetterColour *entry)
{
    size_t first = 1;
    size_t last = GESSO_LONGEST_TEXT + 1;
    if (**text != '#')
        first = last = read_number(text);
    if (**text == '-') {
        *text += 1 + strspn(*text + 1, SPACES);
        last = g_ascii_isdigit(**text) ? read_number(text) : GESSO_LONGEST_TEXT + 1;
    }
    const size_t digits = **text == '#' ? strspn(*text + 1, "0123456789abcdefABCDEF") : 0;
    if (first == 0 || last < first || (digits != 6 && digits != 8))
        return false;
    *entry = (GessoLetterColour){first - 1, last - first + 1, {[3] = 1}};
    for (size_t i = 0; i < digits / 2; i++)
        entry->colour[i] =
            (float)(16 * g_ascii_xdigit_value((*text)[1 + 2 * i]) + g_ascii_xdigit_value((*text)[2 + 2 * i])) / 255;
    *text += 1 + digits;
    *text += strspn(*text, SPACES);
    return **text == ';' || **text == '\0';
}

GArray *gesso_letter_colours_parse(const char *text)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(GessoLetterColour));
    for (text += strspn(text, ";" SPACES); *text; text += strspn(text, ";" SPACES)) {
        GessoLetterColour entry;
        if (entries->len >= MOST_ENTRIES || !read_entry(&text, &entry))
            return NULL;
        g_array_append_val(entries, entry);
    }
    return g_steal_pointer(&entries);
}

/* Each letter's colour as #rrggbbaa, or -1. */
static void spread(const GessoLetterColour *entry, int64_t *letters, size_t count)
{
    int64_t packed = 0;
    for (int channel = 0; channel < 4; channel++)
        packed = packed << 8 | lroundf(255 * CLAMP(entry->colour[channel], 0, 1));
    for (size_t i = entry->first; i < MIN(entry->first + entry->count, count); i++)
        letters[i] = entry->colour[3] < 0 ? -1 : packed;
}

/* With room for `more`. */
static int64_t *list_letters(const char *text, size_t count, size_t more)
{
    g_autoptr(GArray) entries = gesso_letter_colours_parse(text);
    int64_t *letters = g_new(int64_t, count + more + 1);
    memset(letters, 0xff, (count + more + 1) * sizeof *letters);
    for (guint i = 0; entries && i < entries->len; i++)
        spread(&g_array_index(entries, GessoLetterColour, i), letters, count);
    return letters;
}

static char *format_letters(const int64_t *letters, size_t letter_count)
{
    GString *result = g_string_new(NULL);
    for (size_t first = 0, end = 0; first < letter_count; first = end) {
        while (end < letter_count && letters[end] == letters[first])
            end++;
        if (letters[first] < 0)
            continue;
        g_string_append_printf(result, "%s%zu", result->len > 0 ? "; " : "", first + 1);
        if (end > first + 1)
            g_string_append_printf(result, "-%zu", end);
        g_string_append_printf(result, " #%06x", (unsigned)(letters[first] >> 8));
        if ((letters[first] & 0xff) != 0xff)
            g_string_append_printf(result, "%02x", (unsigned)(letters[first] & 0xff));
    }
    return g_string_free(result, FALSE);
}

char *gesso_letter_colours_add(const char *text, const GessoLetterColour *added, size_t letter_count)
{
    g_autofree int64_t *letters = list_letters(text, letter_count, 0);
    spread(added, letters, letter_count);
    return format_letters(letters, letter_count);
}

char *gesso_letter_colours_splice(const char *text, size_t letter_count, size_t at, size_t removed, size_t added)
{
    g_autofree int64_t *letters = list_letters(text, letter_count, added);
    const int64_t around = at > 0 && letters[at - 1] == letters[at + removed] ? letters[at - 1] : -1;
    memmove(letters + at + added, letters + at + removed, (letter_count - at - removed) * sizeof *letters);
    for (size_t i = at; i < at + added; i++)
        letters[i] = around;
    return format_letters(letters, letter_count + added - removed);
}

void gesso_text_entity_check(const GessoEntity *entity, GessoDiagnostics *problems)
{
    const char *colours = gesso_entity_get_text(entity, "letter-colours");
    g_autoptr(GArray) entries = gesso_letter_colours_parse(colours);
    if (!entries)
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "letter-colours must be like '1-5 #ffcc00; 7 #ffffff80', not '%.80s'", colours);
    if (g_utf8_strlen(gesso_entity_get_text(entity, "text"), -1) > GESSO_LONGEST_TEXT)
        gesso_diagnostics_warning(problems, (GessoPlace){0},
                                  "only its first %d characters are shown; split it into several", GESSO_LONGEST_TEXT);
}
