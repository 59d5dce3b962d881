#include "materials/syntax/macros.h"

Pieces pieces_of(const GArray *array)
{
    return (Pieces){(const Piece *)array->data, array->len};
}

Pieces pieces_after(Pieces pieces, size_t skipped)
{
    return skipped < pieces.count ? (Pieces){pieces.at + skipped, pieces.count - skipped} : (Pieces){NULL, 0};
}

bool piece_is(const Piece *piece, const char *text)
{
    return piece->text[0] == text[0] && g_str_equal(piece->text, text);
}

char *pieces_spell(Pieces pieces)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < pieces.count && text->len <= GESSO_MAX_TEXT_BYTES; i++) {
        if (i > 0 && pieces.at[i].space_before)
            g_string_append_c(text, ' ');
        g_string_append(text, pieces.at[i].text);
    }
    return g_string_free(text, FALSE);
}

/* Reads "(a, b, ...)" after the name. Returns where the body begins, or 0. */
static size_t parse_parameters(Job *job, Macro *macro, Pieces line, GPtrArray *names)
{
    if (line.count > 2 && piece_is(&line.at[2], ")"))
        return 3;
    for (size_t i = 2; i + 1 < line.count; i += 2) {
        const Piece *piece = &line.at[i];
        macro->variadic = piece_is(piece, "...");
        if (!macro->variadic && piece->kind != LEXEME_NAME)
            break;
        if (g_ptr_array_find(names, piece->text, NULL))
            return job_fail(job, piece->place, "the macro '%s' has two parameters named '%s'", macro->name,
                            piece->text);
        if (names->len == MOST_MACRO_PARAMETERS)
            return job_fail(job, piece->place, "a macro has more parameters than the limit of %d",
                            MOST_MACRO_PARAMETERS);
        g_ptr_array_add(names, (gpointer)(macro->variadic ? job_intern(job, "__VA_ARGS__") : piece->text));
        if (piece_is(&line.at[i + 1], ")"))
            return i + 2;
        if (macro->variadic || !piece_is(&line.at[i + 1], ","))
            break;
    }
    return job_fail(job, line.at[1].place,
                    "the parameters of the macro '%s' must be names split by commas, closed with ')'", macro->name);
}

static bool check_operators(Job *job, const Macro *macro)
{
    const Pieces body = macro->body;
    for (size_t i = 0; i < body.count; i++) {
        const bool last = i + 1 == body.count;
        if (piece_is(&body.at[i], "##") && (i == 0 || last))
            return job_fail(job, body.at[i].place, "'##' needs something to join on both sides");
        if (macro->function_like && piece_is(&body.at[i], "#") && (last || !body.at[i + 1].parameter))
            return job_fail(job, body.at[i].place, "'#' must be followed by a parameter of the macro '%s'",
                            macro->name);
    }
    return true;
}

Macro *macro_parse(Job *job, Pieces line, GessoPlace place)
{
    if (line.count == 0 || line.at[0].kind != LEXEME_NAME || piece_is(&line.at[0], "defined")) {
        job_fail(job, place, "#define needs a name, as in: #define COUNT 4");
        return NULL;
    }
    Macro *macro = job_keep(job, &(Macro){.name = line.at[0].text, .place = line.at[0].place}, sizeof(Macro));
    macro->function_like = line.count > 1 && piece_is(&line.at[1], "(") && !line.at[1].space_before;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const size_t start = macro->function_like ? parse_parameters(job, macro, line, names) : 1;
    if (start == 0)
        return NULL;
    const Pieces written = pieces_after(line, start);
    Piece *body = job_keep(job, written.at, written.count * sizeof(Piece));
    for (size_t i = 0; i < written.count; i++) {
        guint index = 0;
        if (g_ptr_array_find(names, body[i].text, &index))
            body[i].parameter = (short)(index + 1);
    }
    macro->parameter_count = (int)names->len;
    macro->body = (Pieces){body, written.count};
    return check_operators(job, macro) ? macro : NULL;
}

bool macro_equal(const Macro *first, const Macro *second)
{
    if (first->function_like != second->function_like || first->parameter_count != second->parameter_count ||
        first->body.count != second->body.count)
        return false;
    for (size_t i = 0; i < first->body.count; i++) {
        const Piece *a = &first->body.at[i];
        const Piece *b = &second->body.at[i];
        if (a->parameter != b->parameter || (!a->parameter && a->text != b->text))
            return false;
    }
    return true;
}

bool macros_has(const Macros *macros, const char *name)
{
    return g_hash_table_contains(macros->table, name) || g_str_equal(name, "__LINE__") || g_str_equal(name, "__FILE__");
}
