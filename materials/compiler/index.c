#include "materials/compiler/index.h"

#include "materials/compiler/code.h"

#include <string.h>

bool gesso_token_is(const GessoToken *token, const char *text)
{
    return token->text && strcmp(token->text, text) == 0;
}

bool gesso_word_is_among(const char *word, const char *words)
{
    if (!word || !*word)
        return false;
    for (const char *at = words; (at = strchr(at, *word)); at++) {
        if (at != words && at[-1] != ' ')
            continue;
        size_t length = 1;
        while (word[length] && word[length] == at[length])
            length++;
        if (!word[length] && (at[length] == ' ' || at[length] == '\0'))
            return true;
    }
    return false;
}

const char *gesso_name_get_escape(const char *name)
{
    const char *keywords = "point line triangle lineadj triangleadj linear centroid noperspective nointerpolation "
                           "precise snorm unorm Buffer";
    return gesso_word_is_among(name, keywords) || gesso_word_is_among(name, GESSO_GUARDED_INTRINSICS) ? GESSO_ESCAPE
                                                                                                      : "";
}

static void add_name(GessoSyntaxIndex *index, const char *name, guint declaration)
{
    GArray *list = g_hash_table_lookup(index->names, name);
    if (!list) {
        list = g_array_new(FALSE, FALSE, sizeof(guint));
        g_hash_table_insert(index->names, (char *)name, list);
    }
    if (list->len == 0 || g_array_index(list, guint, list->len - 1) != declaration)
        g_array_append_val(list, declaration);
}

/* Adds each name that ends a declarator, outside brackets and initialisers. */
static void add_declarators(GessoSyntaxIndex *index, guint number)
{
    const GessoDeclaration *declaration = &index->declarations[number];
    const int level = declaration->kind == GESSO_DECLARATION_BUFFER;
    int depth = 0;
    bool in_value = false;
    const GessoToken *before = NULL;
    for (size_t i = declaration->span.first; i < declaration->span.end; i++) {
        const GessoToken *token = &index->tokens[i];
        if (token->dropped)
            continue;
        if (token->kind == GESSO_TOKEN_SYMBOL && depth == level) {
            if (!in_value && before && before->kind == GESSO_TOKEN_NAME &&
                gesso_word_is_among(token->text, "; , [ = :"))
                add_name(index, before->text, number);
            in_value = gesso_token_is(token, "=") || (in_value && !gesso_word_is_among(token->text, "; ,"));
        }
        if (token->kind == GESSO_TOKEN_SYMBOL)
            depth += gesso_word_is_among(token->text, "( [ {") - gesso_word_is_among(token->text, ") ] }");
        before = token;
    }
}

GessoSyntaxIndex *gesso_syntax_index_new(const GessoSyntax *syntax)
{
    GessoSyntaxIndex *index = g_new0(GessoSyntaxIndex, 1);
    index->syntax = syntax;
    index->tokens = &g_array_index(syntax->tokens, GessoToken, 0);
    index->declarations = (const GessoDeclaration *)syntax->declarations->data;
    index->declaration_count = syntax->declarations->len;
    index->names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < index->declaration_count; i++) {
        const GessoDeclaration *declaration = &index->declarations[i];
        if (declaration->name)
            add_name(index, declaration->name, i);
        if (declaration->kind != GESSO_DECLARATION_FUNCTION && declaration->kind != GESSO_DECLARATION_PROTOTYPE)
            add_declarators(index, i);
    }
    return index;
}

void gesso_syntax_index_free(GessoSyntaxIndex *index)
{
    g_hash_table_unref(index->names);
    g_free(index);
}

const GessoDeclaration *gesso_syntax_index_find(const GessoSyntaxIndex *index, const char *name,
                                                GessoDeclarationKind kind, guint skip)
{
    const GArray *list = g_hash_table_lookup(index->names, name);
    for (guint i = 0; list && i < list->len; i++) {
        const GessoDeclaration *declaration = &index->declarations[g_array_index(list, guint, i)];
        if (declaration->kind == kind && skip-- == 0)
            return declaration;
    }
    return NULL;
}

static void visit(const GessoSyntaxIndex *index, size_t token, bool *reached, GArray *waiting)
{
    if (index->tokens[token].kind != GESSO_TOKEN_NAME || (token > 0 && gesso_token_is(&index->tokens[token - 1], ".")))
        return;
    const GArray *list = g_hash_table_lookup(index->names, index->tokens[token].text);
    for (guint i = 0; list && i < list->len; i++) {
        const guint number = g_array_index(list, guint, i);
        if (!reached[number])
            g_array_append_val(waiting, number);
        reached[number] = true;
    }
}

static void visit_waiting(const GessoSyntaxIndex *index, bool *reached, GArray *waiting)
{
    for (guint next = 0; next < waiting->len; next++) {
        const GessoSpan span = index->declarations[g_array_index(waiting, guint, next)].span;
        for (size_t i = span.first; i < span.end; i++)
            if (!index->tokens[i].dropped)
                visit(index, i, reached, waiting);
    }
}

void gesso_syntax_index_reach(const GessoSyntaxIndex *index, const GessoDeclaration *root, bool *reached)
{
    const guint number = (guint)(root - index->declarations);
    if (reached[number])
        return;
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_val(waiting, number);
    reached[number] = true;
    visit_waiting(index, reached, waiting);
}

void gesso_syntax_index_reach_from_tokens(const GessoSyntaxIndex *index, GessoSpan span, bool *reached)
{
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(guint));
    for (size_t i = span.first; i < span.end; i++)
        visit(index, i, reached, waiting);
    visit_waiting(index, reached, waiting);
}
