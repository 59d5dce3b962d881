/* Direct3D lets statics, textures and samplers stand inside a cbuffer, where the HLSL compiler takes them for members.
 * Each such statement is copied to the end of the tokens, as a declaration of its own beside the buffer. */
#include "materials/syntax/parser.h"

typedef struct {
    Parser *parser;
    GArray *copies;         /* GessoToken, to stand where the end token is. */
    GHashTable *anchored;   /* The names that cannot be used before the buffer at hand. */
    GArray *before, *after; /* GessoDeclaration. */
} Hoist;

static bool is_member(const Global *global)
{
    return !global->is_static && !global->is_folded && type_holds_numbers(global->type);
}

static void move_statement(Hoist *hoist, const Global *global)
{
    const size_t base = hoist->parser->count - 1;
    GessoDeclaration moved = {
        .kind = GESSO_DECLARATION_GLOBAL, .name = global->name, .span.first = base + hoist->copies->len};
    bool needs_buffer = false;
    for (size_t i = global->statement.first; i < global->statement_end; i++) {
        GessoToken *token = &hoist->parser->tokens[i];
        if (token->dropped)
            continue;
        needs_buffer |= g_hash_table_contains(hoist->anchored, token->text);
        g_array_append_vals(hoist->copies, token, 1);
        token->dropped = true;
    }
    moved.span.end = base + hoist->copies->len;
    if (needs_buffer)
        g_hash_table_add(hoist->anchored, (gpointer)global->name);
    if (moved.span.first < moved.span.end)
        g_array_append_val(needs_buffer ? hoist->after : hoist->before, moved);
}

/* Looks at the globals of one declaration, from `next` on. Returns the first that comes after it. */
static guint empty_buffer(Hoist *hoist, const GessoDeclaration *declaration, guint next)
{
    const GPtrArray *globals = hoist->parser->globals;
    g_hash_table_remove_all(hoist->anchored);
    for (; next < globals->len; next++) {
        const Global *global = globals->pdata[next];
        if (global->token >= declaration->span.end)
            break;
        if (declaration->kind != GESSO_DECLARATION_BUFFER || global->token < declaration->span.first)
            continue;
        if (is_member(global))
            g_hash_table_add(hoist->anchored, (gpointer)global->name);
        else
            move_statement(hoist, global);
    }
    return next;
}

void hoist_from_buffers(Parser *parser)
{
    GessoSyntax *syntax = parser->job->syntax;
    g_autoptr(GArray) written = syntax->declarations;
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(GessoToken));
    g_autoptr(GArray) after = g_array_new(FALSE, FALSE, sizeof(GessoDeclaration));
    g_autoptr(GHashTable) anchored = g_hash_table_new(NULL, NULL);
    syntax->declarations = g_array_sized_new(FALSE, FALSE, sizeof(GessoDeclaration), written->len);
    Hoist hoist = {parser, copies, anchored, syntax->declarations, after};
    guint next = 0;
    for (guint i = 0; i < written->len; i++) {
        const GessoDeclaration *declaration = &g_array_index(written, GessoDeclaration, i);
        next = empty_buffer(&hoist, declaration, next);
        g_array_append_vals(syntax->declarations, declaration, 1);
        g_array_append_vals(syntax->declarations, after->data, after->len);
        g_array_set_size(after, 0);
    }
    g_array_insert_vals(syntax->tokens, syntax->tokens->len - 1, copies->data, copies->len);
}
