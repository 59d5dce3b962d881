#include "materials/syntax/rebase.h"

#include "materials/syntax/hints.h"
#include "materials/syntax/lexer.h"
#include "materials/syntax/tags.h"
#include "resources/core/paths.h"

#include <string.h>

typedef enum { USE_NONE, USE_TEXTURE, USE_INCLUDE } Use;

typedef struct {
    const char *old_path, *new_path;
    const char *copied_to; /* In the old text. */
    GString *result;
    GHashTable *macro_uses; /* From the name of a macro that stands for a path to its Use. */
} Rebase;

static bool is_anchored(const char *stored)
{
    const bool has_drive = g_ascii_isalpha(stored[0]) && stored[1] == ':';
    return has_drive || stored[0] == '/' || stored[0] == '\\' || g_str_has_prefix(stored, GESSO_STOCK_PREFIX);
}

/* An include that is not beside the effect comes from the stock folder or an include folder, wherever the effect is. */
static bool is_found_by_search(const char *stored, const char *path)
{
    g_autofree char *folder = gesso_path_in_stock("effects");
    g_autofree char *in_stock = gesso_path_resolve_in_folder(stored, folder);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_str_equal(path, in_stock);
    return stored[0] != '.' || g_file_test(in_stock, G_FILE_TEST_IS_REGULAR);
}

/* NULL if `stored` can stay. */
static char *move_path(const Rebase *rebase, const char *stored, Use use)
{
    if (!*stored || is_anchored(stored))
        return NULL;
    g_autofree char *path = gesso_path_resolve(stored, rebase->old_path);
    g_autofree char *unchanged = gesso_path_resolve(stored, rebase->new_path);
    if (g_str_equal(path, unchanged) || (use == USE_INCLUDE && is_found_by_search(stored, path)))
        return NULL;
    return gesso_path_to_stored(path, rebase->new_path);
}

static void splice(Rebase *rebase, const char *start, const char *end, const char *text)
{
    g_string_append_len(rebase->result, rebase->copied_to, start - rebase->copied_to);
    g_string_append(rebase->result, text);
    rebase->copied_to = end;
}

static void move_span(Rebase *rebase, const char *start, const char *end, Use use, bool in_string)
{
    g_autofree char *written = g_strdup_printf("\"%.*s\"", (int)(end - start), start);
    g_autofree char *stored =
        in_string ? string_unquote(written, strlen(written)) : g_strndup(start, (gsize)(end - start));
    g_autofree char *moved = move_path(rebase, g_strstrip(stored), use);
    if (!moved)
        return;
    g_autoptr(GString) text = g_string_new(moved);
    if (in_string)
        g_string_replace(text, "\"", "\\\"", 0);
    splice(rebase, start, end, text->str);
}

static void move_tags(Rebase *rebase, const Lexeme *lexeme)
{
    g_autofree char *text = g_strndup(lexeme->start, (gsize)(lexeme->end - lexeme->start));
    if (lexeme->kind == LEXEME_COMMENT && !comment_has_tags(text))
        return;
    const char *at = text;
    for (Tag tag; tag_next(&at, &tag);) {
        if (!tag_is(&tag, "FILE") || !tag.value || tag.unclosed)
            continue;
        const char *start = lexeme->start + (tag.value - text);
        move_span(rebase, start, start + tag.value_length, USE_TEXTURE, lexeme->kind == LEXEME_STRING);
    }
}

static char *copy_text(const Lexeme *lexeme)
{
    return g_strndup(lexeme->start, (gsize)(lexeme->end - lexeme->start));
}

/* What `lexeme` is used as, given the three before it; the nearest is first. */
static Use find_use(const Rebase *rebase, const Lexeme *lexeme, const Lexeme before[3])
{
    if (lexeme_is(&before[1], "#") && lexeme_is(&before[0], "include"))
        return USE_INCLUDE;
    if (lexeme_is(&before[2], "#") && lexeme_is(&before[1], "define") && lexeme->kind == LEXEME_STRING) {
        g_autofree char *macro = copy_text(&before[0]);
        return GPOINTER_TO_INT(g_hash_table_lookup(rebase->macro_uses, macro));
    }
    if (!lexeme_is(&before[0], "=") || (!lexeme_is(&before[2], "string") && !lexeme_is(&before[2], "String")))
        return USE_NONE;
    g_autofree char *name = copy_text(&before[1]);
    g_autofree char *text = copy_text(lexeme);
    return annotation_names_file(name, text) ? USE_TEXTURE : USE_NONE;
}

static void note_macro(Rebase *rebase, const Lexeme *lexeme, const Lexeme before[3])
{
    const Use use = lexeme->kind == LEXEME_NAME ? find_use(rebase, lexeme, before) : USE_NONE;
    if (use != USE_NONE)
        g_hash_table_insert(rebase->macro_uses, copy_text(lexeme), GINT_TO_POINTER(use));
}

static void move_lexeme(Rebase *rebase, const Lexeme *lexeme, const Lexeme before[3])
{
    const bool is_quoted = lexeme->kind == LEXEME_STRING || lexeme->kind == LEXEME_HEADER;
    const Use use = is_quoted ? find_use(rebase, lexeme, before) : USE_NONE;
    const bool is_gui = lexeme->kind == LEXEME_STRING && lexeme_is(&before[0], "=") &&
                        before[1].end - before[1].start == 3 && g_ascii_strncasecmp(before[1].start, "Gui", 3) == 0;
    if (use != USE_NONE)
        move_span(rebase, lexeme->start + 1, lexeme->end - 1, use, lexeme->kind == LEXEME_STRING);
    else if (is_gui || lexeme->kind == LEXEME_COMMENT || lexeme->kind == LEXEME_TAGS)
        move_tags(rebase, lexeme);
}

static void visit(Rebase *rebase, const char *text, void (*look)(Rebase *, const Lexeme *, const Lexeme[3]))
{
    Lexer lexer = lexer_start(text, NULL);
    Lexeme before[3] = {lexer.previous, lexer.previous, lexer.previous};
    for (Lexeme lexeme; (lexeme = lexer_next(&lexer)).kind != LEXEME_END;) {
        look(rebase, &lexeme, before);
        if (lexeme.kind == LEXEME_COMMENT || lexeme.kind == LEXEME_LINE_END)
            continue;
        before[2] = before[1];
        before[1] = before[0];
        before[0] = lexeme;
    }
}

char *gesso_effect_text_rebase(const char *text, const char *old_path, const char *new_path)
{
    g_return_val_if_fail(text && old_path && new_path, NULL);
    g_autoptr(GHashTable) macro_uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Rebase rebase = {old_path, new_path, text, g_string_new(NULL), macro_uses};
    visit(&rebase, text, note_macro);
    visit(&rebase, text, move_lexeme);
    return g_string_free(g_string_append(rebase.result, rebase.copied_to), FALSE);
}
