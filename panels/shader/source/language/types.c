#include "panels/shader/source/language/types.h"

#include <string.h>

/* The most links followed in a chain such as a.b[0].c. */
#define LONGEST_CHAIN 32

static const char *const vectors[] = {NULL, "float", "float2", "float3", "float4"};

/* What follows the scalar's name in a type of numbers, such as "4x3"; NULL for other types. */
static const char *get_shape(const char *type)
{
    static const char *const scalars[] = {"float", "half", "double", "int", "uint", "bool", "min16float"};
    for (size_t i = 0; i < G_N_ELEMENTS(scalars); i++) {
        const char *shape = g_str_has_prefix(type, scalars[i]) ? type + strlen(scalars[i]) : NULL;
        if (shape && (!*shape || strchr("1234", *shape)))
            return shape;
    }
    return g_str_equal(type, "matrix") ? "4x4" : g_str_equal(type, "vector") ? "4" : NULL;
}

int gesso_types_count_components(const char *type)
{
    const char *shape = get_shape(type);
    if (!shape || strlen(shape) > 1)
        return 0;
    return *shape ? *shape - '0' : 1;
}

bool gesso_types_is_field_of(const GessoSymbol *symbol, const char *type)
{
    return symbol->kind == GESSO_SYMBOL_FIELD && g_str_equal(symbol->region->name, type);
}

/* A field of `owner` or, with no owner, what the bare name means where it stands. */
static const GessoSymbol *find_symbol(const GPtrArray *outlines, const GessoLexeme *name, const char *owner)
{
    for (guint i = 0; i < outlines->len; i++) {
        const GPtrArray *symbols = ((GessoOutline *)outlines->pdata[i])->symbols;
        for (guint j = symbols->len; j-- > 0;) {
            const GessoSymbol *symbol = symbols->pdata[j];
            if (!gesso_lexeme_is(name, symbol->name))
                continue;
            if (owner    ? gesso_types_is_field_of(symbol, owner)
                : i == 0 ? gesso_symbol_is_visible(symbol, name->start)
                         : symbol->kind >= GESSO_SYMBOL_GLOBAL)
                return symbol;
        }
    }
    return NULL;
}

static const char *find_type(const GPtrArray *outlines, int index, int links, bool indexed);

static const char *find_type_of_word(const GPtrArray *outlines, int index, int links, bool indexed)
{
    const GArray *code = ((GessoOutline *)outlines->pdata[0])->code;
    const GessoLexeme *word = gesso_lexemes_get(code, index);
    const char *owner = NULL;
    if (gesso_lexeme_is(gesso_lexemes_get(code, index - 1), ".")) {
        owner = find_type(outlines, index - 2, links + 1, false);
        if (!owner)
            return NULL;
        if (gesso_types_count_components(owner) > 0)
            return vectors[indexed ? 1 : MIN(word->end - word->start, 4)];
    }
    const GessoSymbol *symbol = find_symbol(outlines, word, owner);
    if (!symbol || symbol->kind == GESSO_SYMBOL_MACRO)
        return NULL;
    if (symbol->is_array)
        return indexed ? symbol->type : "";
    return indexed ? "float4" : symbol->type;
}

/* Intrinsics, constructors and sums in brackets all give vectors, and the widest offers every swizzle. */
static const char *find_type_of_call(const GPtrArray *outlines, const GessoLexeme *callee)
{
    const GessoSymbol *function = find_symbol(outlines, callee, NULL);
    return function && function->kind == GESSO_SYMBOL_FUNCTION ? function->type : "float4";
}

static const char *find_type(const GPtrArray *outlines, int index, int links, bool indexed)
{
    const GArray *code = ((GessoOutline *)outlines->pdata[0])->code;
    const GessoLexeme *last = gesso_lexemes_get(code, index);
    if (links > LONGEST_CHAIN)
        return NULL;
    if (last->kind == GESSO_LEXEME_WORD)
        return find_type_of_word(outlines, index, links, indexed);
    const int open = gesso_lexeme_is_in(last, ") ] ") ? gesso_lexemes_find_partner(code, index) : -1;
    if (open < 0)
        return NULL;
    if (gesso_lexeme_is(last, "]"))
        return find_type(outlines, open - 1, links + 1, true);
    return find_type_of_call(outlines, gesso_lexemes_get(code, open - 1));
}

const char *gesso_types_find(const GPtrArray *outlines, int index)
{
    return find_type(outlines, index, 0, false);
}
