/* Copies the user's tokens into a stage's text, changing those that glslang would not treat as Direct3D does.
 * Types are unknown here, so each change holds for operands of any type. */
#include "materials/compiler/phrase.h"
#include "materials/compiler/source.h"

#include <string.h>

/* A swizzle repeats its matrix's text, which would grow without bound were they nested. */
enum { LONGEST_REPEAT = 4096 };

typedef struct {
    const char *before, *instead, *after; /* Each may be NULL. */
} Edit;

typedef struct {
    GessoSource *source;
    GessoPhrase phrase;
    Edit *edits;
    GStringChunk *strings;
    GHashTable *locals;  /* As the source's `matrices`: a name to 0, or to 1 + its array dimensions if a matrix. */
    GHashTable *scopes;  /* A local other than a loop's own counter, to a position before which it may be visible. */
    const char *stream;  /* The name of the function's stream parameter, or NULL. */
    bool emits;          /* That stream is the one that the stage writes to. */
    int subscripts;      /* How many [ are open. */
    bool needs_constant; /* The statement's value must be known to glslang itself. */
} Rewriter;

static bool is(const Rewriter *rewriter, int at, const char *words)
{
    return gesso_phrase_is(&rewriter->phrase, at, words);
}

static const char *get_text(const Rewriter *rewriter, int at)
{
    return gesso_phrase_get(&rewriter->phrase, at)->text;
}

static const char *join(Rewriter *rewriter, const char *first, const char *second)
{
    g_autofree char *joined = g_strconcat(first ? first : "", " ", second, NULL);
    return g_string_chunk_insert(rewriter->strings, joined);
}

static void add_before(Rewriter *rewriter, int at, const char *text)
{
    rewriter->edits[at].before = join(rewriter, text, rewriter->edits[at].before);
}

static void add_after(Rewriter *rewriter, int at, const char *text)
{
    rewriter->edits[at].after = join(rewriter, text, rewriter->edits[at].after);
}

static void append_token(const Rewriter *rewriter, int at, GString *out)
{
    const Edit *edit = &rewriter->edits[at];
    if (edit->before)
        g_string_append_printf(out, "%s ", edit->before);
    g_string_append(out, edit->instead ? edit->instead : get_text(rewriter, at));
    if (edit->after)
        g_string_append_printf(out, " %s", edit->after);
}

static int get_rank(const Rewriter *rewriter, int at)
{
    gpointer rank = NULL;
    if (is(rewriter, at - 1, ".") ||
        !g_hash_table_lookup_extended(rewriter->locals, get_text(rewriter, at), NULL, &rank))
        rank = g_hash_table_lookup(rewriter->source->matrices, get_text(rewriter, at));
    return GPOINTER_TO_INT(rank);
}

/* A typedef of a matrix passes for a matrix variable, which suits both. */
static bool names_matrix(const Rewriter *rewriter, int at)
{
    GessoNumericType type;
    return gesso_numeric_type_parse(get_text(rewriter, at), &type) ? type.rows > 0 : get_rank(rewriter, at) == 1;
}

static void note_declarator(Rewriter *rewriter, int at, bool is_local)
{
    int rank = names_matrix(rewriter, at - 1);
    for (int next = at + 1; rank > 0 && is(rewriter, next, "["); next = rewriter->phrase.partners[next] + 1)
        rank++;
    is_local &= !is(rewriter, at + 1, "(");
    if (is_local && !is(rewriter, at - 3, "for"))
        g_hash_table_insert(rewriter->scopes, (char *)get_text(rewriter, at), GINT_TO_POINTER(G_MAXINT));
    g_hash_table_insert(is_local ? rewriter->locals : rewriter->source->matrices, (char *)get_text(rewriter, at),
                        GINT_TO_POINTER(rank));
}

/* Whether the operand that ends at `last` is plainly a matrix. */
static bool is_matrix(const Rewriter *rewriter, int last, int depth)
{
    const GessoPhrase *phrase = &rewriter->phrase;
    const int first = gesso_phrase_find_operand_start(phrase, last);
    GessoNumericType cast;
    if (is(rewriter, first - 1, ")") && gesso_numeric_type_parse(get_text(rewriter, first - 2), &cast))
        return cast.rows > 0;
    int subscripts = 0;
    for (; is(rewriter, last, "]"); last = phrase->partners[last] - 1)
        subscripts++;
    if (!is(rewriter, last, ")"))
        return get_rank(rewriter, last) == subscripts + 1;
    const int open = phrase->partners[last];
    if (subscripts > 0 || depth > 4)
        return false;
    if (is(rewriter, open - 1, "mul"))
        return is_matrix(rewriter, last - 1, depth + 1) &&
               is_matrix(rewriter, gesso_phrase_find_expression_end(phrase, open + 1) - 1, depth + 1);
    if (gesso_phrase_is_name(phrase, open - 1))
        return is(rewriter, open - 1, "transpose") || names_matrix(rewriter, open - 1);
    return is_matrix(rewriter, last - 1, depth + 1) ||
           is_matrix(rewriter, gesso_phrase_find_operand_end(phrase, open + 1), depth + 1);
}

/* glslang takes * between matrices for mul(), but divides them number by number. */
static void rewrite_product(Rewriter *rewriter, int at)
{
    const GessoPhrase *phrase = &rewriter->phrase;
    const int end = gesso_phrase_find_operand_end(phrase, at + 1);
    if (!is_matrix(rewriter, end, 0))
        return;
    int left = at - 1;
    while (!is_matrix(rewriter, left, 0)) {
        left = gesso_phrase_find_operand_start(phrase, left) - 2;
        if (!is(rewriter, left + 1, "* /"))
            return;
    }
    const bool assigns = is(rewriter, at, "*=");
    rewriter->edits[at].instead = assigns ? "/= (1.0 / (" : "/ (1.0 / (";
    add_after(rewriter, assigns ? gesso_phrase_find_expression_end(phrase, at + 1) - 1 : end, "))");
}

/* Reads "_11_22" or "_m00_m11" into rows and columns from 0, and returns how many there are. */
static int parse_matrix_swizzle(const char *text, int rows[4], int columns[4])
{
    int count = 0;
    for (; *text == '_' && count < 4; count++) {
        const char base = text[1] == 'm' ? '0' : '1';
        text += text[1] == 'm' ? 2 : 1;
        if (text[0] < base || text[0] > base + 3 || text[1] < base || text[1] > base + 3)
            return 0;
        rows[count] = text[0] - base;
        columns[count] = text[1] - base;
        text += 2;
    }
    return *text ? 0 : count;
}

/* glslang can assign to several numbers of a matrix at once, but not read them. */
static void rewrite_matrix_swizzle(Rewriter *rewriter, int at)
{
    int rows[4];
    int columns[4];
    const int count = parse_matrix_swizzle(get_text(rewriter, at), rows, columns);
    if (count < 2)
        return;
    bool one_row = true;
    for (int i = 1; i < count; i++)
        one_row &= rows[i] == rows[0];
    g_autoptr(GString) text = g_string_new(NULL);
    if (one_row) {
        g_string_printf(text, "[%d].", rows[0]);
        for (int i = 0; i < count; i++)
            g_string_append_c(text, "xyzw"[columns[i]]);
    } else if (!is(rewriter, at + 1, "= += -= *= /= %=")) {
        const int first = gesso_phrase_find_operand_start(&rewriter->phrase, at - 2);
        for (int i = 0; i < count; i++) {
            for (int each = first; i > 0 && each < at - 1; each++)
                append_token(rewriter, each, g_string_append_c(text, ' '));
            g_string_append_printf(text, "[%d][%d]%c", rows[i], columns[i], i + 1 < count ? ',' : ')');
        }
        static const char *const vectors[] = {"float2(", "float3(", "float4("};
        if (text->len > LONGEST_REPEAT)
            return;
        add_before(rewriter, first, vectors[count - 2]);
    } else {
        return;
    }
    rewriter->edits[at - 1].instead = "";
    rewriter->edits[at].instead = g_string_chunk_insert(rewriter->strings, text->str);
}

/* A factor that no compiler can see is 1 keeps the remainder until its instruction has been mended. */
static bool hides_remainder(Rewriter *rewriter)
{
    if (rewriter->subscripts > 0 || rewriter->needs_constant || rewriter->source->remedies & GESSO_REMEDY_UNROLL)
        return false;
    gesso_source_use_helper(rewriter->source, "%");
    return true;
}

static bool is_whole_number(const Rewriter *rewriter, int at)
{
    const char *text = get_text(rewriter, at);
    return *text && text[strspn(text, "0123456789")] == '\0';
}

static void rewrite_call(Rewriter *rewriter, int at)
{
    const GessoPhrase *phrase = &rewriter->phrase;
    const char *name = get_text(rewriter, at);
    if (gesso_index_find(phrase->index, name, GESSO_DECLARATION_FUNCTION, 0))
        return;
    if (is(rewriter, at, "fmod ldexp mul") && gesso_phrase_count_arguments(phrase, at + 1) != 2)
        return;
    if (is(rewriter, at, "fmod") && hides_remainder(rewriter)) {
        add_after(rewriter, at + 1, "_g_one() *");
    } else if (is(rewriter, at, "ldexp")) {
        rewriter->edits[at].instead = "(";
        rewriter->edits[gesso_phrase_find_expression_end(phrase, at + 2)].instead = ") * exp2(1.0 * (";
        rewriter->edits[phrase->partners[at + 1]].instead = ")))";
    } else if (is(rewriter, at, "any all") && rewriter->source->remedies & GESSO_REMEDY_SCALAR_TESTS) {
        rewriter->edits[at].instead = "(length(1.0 * (";
        add_after(rewriter, phrase->partners[at + 1], is(rewriter, at, "any") ? "!= 0)) > 0)" : "== 0)) == 0)");
    } else if (is(rewriter, at, "mul")) {
        /* glslang cannot choose a mul() for a whole number. */
        const int comma = gesso_phrase_find_expression_end(phrase, at + 2);
        if (comma == at + 3 && is_whole_number(rewriter, at + 2))
            add_before(rewriter, at + 2, "(float)");
        if (is(rewriter, comma + 2, ")") && is_whole_number(rewriter, comma + 1))
            add_before(rewriter, comma + 1, "(float)");
    } else {
        rewriter->edits[at].instead = gesso_source_use_helper(rewriter->source, name);
    }
}

/* The stage's own stream carries the wrapper's vertices. Any other becomes a plain vertex, which Append assigns to:
 * that still checks its type, where a second kind of stream would crash glslang. */
static void rewrite_stream(Rewriter *rewriter, int at)
{
    Edit *edits = rewriter->edits;
    if (is(rewriter, at, "PointStream LineStream TriangleStream") && is(rewriter, at + 3, ">")) {
        if (rewriter->emits)
            edits[at + 2].instead = "_g_Outputs";
        else
            edits[at].instead = edits[at + 1].instead = edits[at + 3].instead = "";
    }
    if (!g_str_equal(get_text(rewriter, at), rewriter->stream) || !is(rewriter, at + 1, ".") ||
        !is(rewriter, at + 3, "("))
        return;
    if (is(rewriter, at + 2, "Append") && rewriter->emits) {
        edits[at].instead = edits[at + 1].instead = "";
        edits[at + 2].instead = "_g_emit";
        add_after(rewriter, at + 3, join(rewriter, rewriter->stream, ","));
    } else if (is(rewriter, at + 2, "Append")) {
        edits[at + 1].instead = "=";
        edits[at + 2].instead = "";
    } else if (is(rewriter, at + 2, "RestartStrip") && is(rewriter, at + 4, ")") && !rewriter->emits) {
        edits[at + 1].instead = edits[at + 2].instead = edits[at + 3].instead = edits[at + 4].instead = "";
    }
}

/* The end of the block that holds `at`, if `name` is used between the two before it is declared again; else -1. */
static int find_later_use(const Rewriter *rewriter, int at, const char *name)
{
    bool used = false;
    int depth = 0;
    for (; at < rewriter->phrase.count && depth >= 0; at++) {
        const char *text = get_text(rewriter, at);
        depth += (text[0] == '{') - (text[0] == '}');
        if (!g_str_equal(text, name) || is(rewriter, at - 1, "."))
            continue;
        const bool declares = gesso_phrase_is_name(&rewriter->phrase, at - 1);
        if (declares && (!used || (depth == 0 && !is(rewriter, at - 3, "for"))))
            return -1;
        used = true;
    }
    return used ? at : -1;
}

/* In Direct3D a loop's counter outlives the loop. Where that is relied on, its declaration moves in front. */
static void rewrite_counter(Rewriter *rewriter, int at)
{
    const GessoPhrase *phrase = &rewriter->phrase;
    const char *name = get_text(rewriter, at + 3);
    int first = at;
    while (is(rewriter, first - 1, "]"))
        first = phrase->partners[first - 1];
    if (!is(rewriter, at + 4, "=") || !gesso_phrase_is_name(phrase, at + 2) || !gesso_phrase_is_name(phrase, at + 3) ||
        !is(rewriter, first - 1, "; { }") || !is(rewriter, gesso_phrase_find_expression_end(phrase, at + 4), ";"))
        return;
    const int visible_until = GPOINTER_TO_INT(g_hash_table_lookup(rewriter->scopes, name));
    if (visible_until == G_MAXINT || g_hash_table_contains(phrase->index->names, name))
        return;
    const int block_end = find_later_use(rewriter, gesso_phrase_find_statement_end(phrase, at), name);
    if (block_end < 0)
        return;
    rewriter->edits[at + 2].instead = "";
    if (at < visible_until)
        return;
    add_before(rewriter, first, join(rewriter, get_text(rewriter, at + 2), join(rewriter, name, ";")));
    g_hash_table_insert(rewriter->scopes, (char *)name, GINT_TO_POINTER(block_end));
}

/* Direct3D fills an array of vectors or matrices from one flat list of numbers. `at` is the array's name. */
static void rewrite_flat_list(Rewriter *rewriter, int at)
{
    const GessoPhrase *phrase = &rewriter->phrase;
    GessoNumericType type;
    if (!is(rewriter, at + 1, "[") || !gesso_numeric_type_parse(get_text(rewriter, at - 1), &type))
        return;
    const int open = phrase->partners[at + 1] + 2;
    const int size = MAX(type.rows, 1) * type.columns;
    if (size == 1 || !is(rewriter, open - 1, "=") || !is(rewriter, open, "{"))
        return;
    const int close = phrase->partners[open];
    for (int each = open + 1; each < close; each++)
        if (gesso_phrase_get(phrase, each)->kind != GESSO_TOKEN_NUMBER && !is(rewriter, each, ", - + * /"))
            return;
    const int count = gesso_phrase_count_arguments(phrase, open);
    for (int i = 0, first = open + 1; count % size == 0 && i < count; i++) {
        const int end = gesso_phrase_find_expression_end(phrase, first);
        if (i % size == 0)
            add_before(rewriter, first, join(rewriter, get_text(rewriter, at - 1), "("));
        if (i % size == size - 1)
            add_after(rewriter, end - 1, ")");
        first = end + 1;
    }
}

/* glslang cannot negate a bool, as in -(x > 0). */
static void rewrite_negation(Rewriter *rewriter, int at)
{
    const GessoPhrase *phrase = &rewriter->phrase;
    if (!is(rewriter, at + 1, "(") || !is(rewriter, at - 1, "( , = += -= *= * / + ? : return"))
        return;
    const int close = phrase->partners[at + 1];
    for (int each = at + 2; each < close; each = phrase->partners[each] + 1) {
        if (is(rewriter, each, "< > <= >= == != && ||")) {
            add_after(rewriter, at, "(1 *");
            add_after(rewriter, close, ")");
            return;
        }
    }
}

static void rewrite_symbol(Rewriter *rewriter, int at)
{
    if (is(rewriter, at, "[ ]"))
        rewriter->subscripts += is(rewriter, at, "[") ? 1 : -1;
    else if (is(rewriter, at, "; :"))
        rewriter->needs_constant = false;
    else if (is(rewriter, at, "-"))
        rewrite_negation(rewriter, at);
    else if (is(rewriter, at, "* *="))
        rewrite_product(rewriter, at);
    else if (is(rewriter, at, "%") && !(is_whole_number(rewriter, at - 1) && is_whole_number(rewriter, at + 1)) &&
             hides_remainder(rewriter))
        rewriter->edits[at].instead = "* _g_one() %";
}

static void rewrite_name(Rewriter *rewriter, int at, bool in_function)
{
    if (is(rewriter, at - 1, ".")) {
        rewrite_matrix_swizzle(rewriter, at);
        return;
    }
    if (gesso_phrase_is_name(&rewriter->phrase, at - 1)) {
        note_declarator(rewriter, at, in_function);
        rewrite_flat_list(rewriter, at);
    } else if (is(rewriter, at + 1, "(")) {
        rewrite_call(rewriter, at);
    }
    if (is(rewriter, at, "case") || (is(rewriter, at, "const") && is(rewriter, at + 1, "int uint int2 int3")))
        rewriter->needs_constant = true;
    if (rewriter->source->remedies & GESSO_REMEDY_UNROLL && is(rewriter, at, "for") && !is(rewriter, at - 1, "]"))
        add_before(rewriter, at, "[unroll]");
    if (is(rewriter, at, "for"))
        rewrite_counter(rewriter, at);
    if (rewriter->stream)
        rewrite_stream(rewriter, at);
}

static void add_phrase(Rewriter *rewriter, bool in_function)
{
    const GessoPhrase *phrase = &rewriter->phrase;
    rewriter->edits = g_new0(Edit, phrase->count);
    rewriter->strings = g_string_chunk_new(256);
    rewriter->locals = g_hash_table_new(g_str_hash, g_str_equal);
    rewriter->scopes = g_hash_table_new(g_str_hash, g_str_equal);
    for (int at = 0; at < phrase->count; at++) {
        const GessoTokenKind kind = gesso_phrase_get(phrase, at)->kind;
        if (kind == GESSO_TOKEN_SYMBOL)
            rewrite_symbol(rewriter, at);
        else if (kind == GESSO_TOKEN_NAME)
            rewrite_name(rewriter, at, in_function);
    }
    g_autoptr(GString) line = g_string_new(NULL);
    for (int at = 0; at < phrase->count; at++) {
        append_token(rewriter, at, g_string_truncate(line, 0));
        gesso_source_add_line(rewriter->source, phrase->tokens[at], line->str);
    }
    g_hash_table_unref(rewriter->locals);
    g_hash_table_unref(rewriter->scopes);
    g_string_chunk_free(rewriter->strings);
    g_free(rewriter->edits);
    gesso_phrase_clear(&rewriter->phrase);
}

void gesso_source_add_declaration(GessoSource *source, const GessoDeclaration *declaration)
{
    Rewriter rewriter = {.source = source};
    for (size_t i = 0; i < declaration->field_count; i++) {
        const GessoField *field = &declaration->fields[i];
        if (strstr(field->type, "Stream<")) {
            rewriter.stream = field->name ? field->name : "";
            rewriter.emits = g_strcmp0(field->type, source->stream) == 0;
        }
    }
    gesso_phrase_init(&rewriter.phrase, source->index, declaration->span, false);
    add_phrase(&rewriter, declaration->kind == GESSO_DECLARATION_FUNCTION);
}

void gesso_source_add_tokens(GessoSource *source, GessoSpan span)
{
    Rewriter rewriter = {.source = source};
    gesso_phrase_init(&rewriter.phrase, source->index, span, true);
    add_phrase(&rewriter, true);
}
