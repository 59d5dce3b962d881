/* Patience diff: lines that occur once in each text are anchors, and what lies between them is trimmed at both ends. */
#include "resources/documents/text-diff.h"

#include <stdbool.h>
#include <string.h>

/* Beyond this a file has been rewritten, and a view does better with one splice than with thousands. */
enum { MOST_HUNKS = 1000 };

typedef struct Line Line;
struct Line {
    const char *start;
    size_t length; /* With its line end. */
    guint old_count, new_count;
    size_t old_start, new_start;
    const Line *earlier; /* The anchor before it. */
};

static guint hash_line(gconstpointer data)
{
    const Line *line = data;
    guint hash = 0;
    for (size_t i = 0; i < line->length; i++)
        hash = hash * 33 + (guchar)line->start[i];
    return hash;
}

static gboolean lines_equal(gconstpointer first, gconstpointer second)
{
    const Line *a = first;
    const Line *b = second;
    return a->length == b->length && memcmp(a->start, b->start, a->length) == 0;
}

static Line read_line(const char *text, size_t start, size_t end)
{
    const char *line_end = memchr(text + start, '\n', end - start);
    return (Line){.start = text + start, .length = line_end ? (size_t)(line_end + 1 - text) - start : end - start};
}

static bool is_inside_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Returns whether anything is left. */
static bool trim(const char *old_text, const char *new_text, GessoHunk *hunk)
{
    size_t room = MIN(hunk->old_end - hunk->old_start, hunk->new_end - hunk->new_start);
    size_t same = 0;
    while (same < room && old_text[hunk->old_start + same] == new_text[hunk->new_start + same])
        same++;
    while (same > 0 && is_inside_character(old_text[hunk->old_start + same]))
        same--;
    hunk->old_start += same;
    hunk->new_start += same;
    room -= same;
    same = 0;
    while (same < room && old_text[hunk->old_end - 1 - same] == new_text[hunk->new_end - 1 - same])
        same++;
    while (same > 0 && is_inside_character(old_text[hunk->old_end - same]))
        same--;
    hunk->old_end -= same;
    hunk->new_end -= same;
    return hunk->old_start < hunk->old_end || hunk->new_start < hunk->new_end;
}

static void count_old_lines(GHashTable *lines, const char *text, GessoHunk whole)
{
    for (size_t at = whole.old_start; at < whole.old_end;) {
        const Line read = read_line(text, at, whole.old_end);
        Line *line = g_hash_table_lookup(lines, &read);
        if (!line) {
            line = g_memdup2(&read, sizeof read);
            g_hash_table_add(lines, line);
        }
        line->old_count++;
        line->old_start = at;
        at += read.length;
    }
}

/* Returns the lines that the old text has too, in the new text's order. */
static GPtrArray *count_new_lines(GHashTable *lines, const char *text, GessoHunk whole)
{
    GPtrArray *shared = g_ptr_array_new();
    for (size_t at = whole.new_start; at < whole.new_end;) {
        const Line read = read_line(text, at, whole.new_end);
        Line *line = g_hash_table_lookup(lines, &read);
        if (line && line->new_count++ == 0) {
            line->new_start = at;
            g_ptr_array_add(shared, line);
        }
        at += read.length;
    }
    return shared;
}

/* The last of the longest run of unique lines that stand in the same order in both texts, or NULL. */
static const Line *chain_anchors(const GPtrArray *shared)
{
    g_autofree const Line **ends = g_new(const Line *, shared->len + 1); /* Of the best run of each length. */
    guint longest = 0;
    for (guint i = 0; i < shared->len; i++) {
        Line *line = shared->pdata[i];
        if (line->old_count != 1 || line->new_count != 1)
            continue;
        guint low = 0;
        for (guint high = longest; low < high;) {
            const guint middle = (low + high) / 2;
            if (ends[middle]->old_start < line->old_start)
                low = middle + 1;
            else
                high = middle;
        }
        line->earlier = low > 0 ? ends[low - 1] : NULL;
        ends[low] = line;
        longest = MAX(longest, low + 1);
    }
    return longest > 0 ? ends[longest - 1] : NULL;
}

GArray *gesso_text_diff(const char *old_text, const char *new_text)
{
    GArray *hunks = g_array_new(FALSE, FALSE, sizeof(GessoHunk));
    GessoHunk whole = {0, strlen(old_text), 0, strlen(new_text)};
    if (!trim(old_text, new_text, &whole))
        return hunks;
    g_autoptr(GHashTable) lines = g_hash_table_new_full(hash_line, lines_equal, g_free, NULL);
    count_old_lines(lines, old_text, whole);
    g_autoptr(GPtrArray) shared = count_new_lines(lines, new_text, whole);
    GessoHunk rest = whole;
    for (const Line *anchor = chain_anchors(shared); anchor && hunks->len < MOST_HUNKS; anchor = anchor->earlier) {
        GessoHunk after = {anchor->old_start + anchor->length, rest.old_end, anchor->new_start + anchor->length,
                           rest.new_end};
        if (trim(old_text, new_text, &after))
            g_array_prepend_val(hunks, after);
        rest.old_end = anchor->old_start;
        rest.new_end = anchor->new_start;
    }
    if (trim(old_text, new_text, &rest))
        g_array_prepend_val(hunks, rest);
    return hunks;
}
