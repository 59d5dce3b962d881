/* A const global is a uniform, as in Direct3D, unless the HLSL compiler has to know its value. */
#include "materials/syntax/parser.h"

#include <string.h>

static void fold_names(Parser *parser, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        Global *global = g_hash_table_lookup(parser->names, parser->tokens[i].text);
        if (global && global->is_const && !global->is_static && global->numbers &&
            !token_is(&parser->tokens[i - 1], "."))
            global->is_folded |= global->initialiser.first < global->initialiser.end;
    }
}

/* "float w[N]" and "[maxvertexcount(N)]", but not "w[N]". */
static bool opens_constant(const Parser *parser, size_t index)
{
    const char *const before_attribute[] = {";", "{", "}", NULL};
    const GessoToken *token = &parser->tokens[index];
    while (token_is(token - 1, "]") && parser->partners[token - 1 - parser->tokens] > 1)
        token = &parser->tokens[parser->partners[token - 1 - parser->tokens]];
    if (text_is_among(token[-1].text, before_attribute))
        return true;
    return token[-1].kind == GESSO_TOKEN_NAME && parser_find_type(parser, token[-2].text);
}

static size_t find_symbol(const Parser *parser, size_t at, const char *symbols)
{
    while (!strchr(symbols, parser->tokens[at].text[0]))
        at = MAX(at, parser->partners[at]) + 1;
    return at;
}

static void fold_what_code_needs(Parser *parser)
{
    enum { MOST_DIMENSIONS = 4 };
    size_t dimensions = 0;
    for (size_t i = 2; i < parser->count - 1; i++) {
        const GessoToken *token = &parser->tokens[i];
        size_t end = i;
        if (token_is(token, "[")) {
            dimensions = token_is(token - 1, "]") ? dimensions + 1 : 0;
            end = dimensions < MOST_DIMENSIONS && opens_constant(parser, i) ? parser->partners[i] : i;
        } else if (token_is(token, "case")) {
            end = find_symbol(parser, i, ":;}");
        } else if (token_is(token, "static") && (token_is(token + 1, "const") || token_is(token - 1, "const"))) {
            end = find_symbol(parser, i, ";}");
        }
        fold_names(parser, i, end);
        i = end;
    }
}

static Global *get_global(const Parser *parser, guint index)
{
    return parser->globals->pdata[index];
}

/* The variables of one statement share its `const`, and so its fate. */
static void fold_statement(Parser *parser, guint first, guint end)
{
    bool folded = false;
    for (guint i = first; i < end; i++)
        folded |= get_global(parser, i)->is_folded;
    for (guint i = first; i < end; i++) {
        Global *global = get_global(parser, i);
        global->is_folded = folded;
        fold_names(parser, global->dimensions.first, global->dimensions.end);
        if (folded)
            fold_names(parser, global->initialiser.first, global->initialiser.end);
    }
}

/* "a[] = {1, 2}" loses its default, so it becomes "a[2]" in the room that the default leaves. */
static void write_length(Parser *parser, const Global *global)
{
    GessoToken *length = &parser->tokens[global->dimensions.first + 1];
    memmove(length + 1, length, (global->dimensions.end - global->dimensions.first - 1) * sizeof *length);
    length->kind = GESSO_TOKEN_NUMBER;
    length->text = job_print(parser->job, "%d", global->type->length);
}

static void rewrite(Parser *parser, const Global *global)
{
    if (global->is_folded) {
        for (size_t i = global->initialiser.first; i < global->initialiser.end; i++)
            parser->tokens[i].dropped = token_is(&parser->tokens[i], "unsigned");
        return;
    }
    for (size_t i = global->statement.first; i < global->statement.end; i++)
        parser->tokens[i].dropped |= token_is(&parser->tokens[i], "const");
    if (global->is_unsized && global->initialiser.first < global->initialiser.end &&
        type_get_innermost(global->type)->kind < TYPE_OPAQUE)
        write_length(parser, global);
}

void fold_constants(Parser *parser)
{
    fold_what_code_needs(parser);
    /* Backwards, as a default can use only what stands above it. */
    for (guint end = parser->globals->len; end > 0;) {
        guint first = end - 1;
        while (first > 0 &&
               get_global(parser, first - 1)->statement.first == get_global(parser, first)->statement.first)
            first--;
        fold_statement(parser, first, end);
        end = first;
    }
    for (guint i = 0; i < parser->globals->len; i++)
        if (!get_global(parser, i)->is_static)
            rewrite(parser, get_global(parser, i));
}
