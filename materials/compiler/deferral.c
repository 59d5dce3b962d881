#include "materials/compiler/deferral.h"

#define ALONE "gessoLampAlone"
#define PAINT "gessoKeptPaint"
#define SHAPE "gessoKeptShape"

static bool reaches_all(const GessoSignature *signature, const GessoSyntaxIndex *index)
{
    static const char *const names[] = {ALONE, PAINT, SHAPE};
    if (!gesso_syntax_index_find(index, ALONE, GESSO_DECLARATION_GLOBAL, 0))
        return false;
    g_autofree bool *reached = g_new0(bool, index->declaration_count);
    gesso_syntax_index_reach(index, signature->function, reached);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const GessoDeclaration *global = gesso_syntax_index_find(index, names[i], GESSO_DECLARATION_GLOBAL, 0);
        if (!global || !reached[global - index->declarations])
            return false;
    }
    return true;
}

static void add_output(GessoSignature *signature, const char *semantic, const char *path)
{
    const GessoPort port = {
        .semantic = semantic, .path = path, .column = -1, .own = {GESSO_VALUE_FLOAT, 4}, .interpolation = ""};
    g_array_append_val(signature->outputs, port);
}

void gesso_deferral_prepare(GessoSignature *signature, const GessoSyntaxIndex *index)
{
    if (signature->entry->stage != GESSO_STAGE_PIXEL || signature->helper || signature->entry->helper ||
        signature->outputs->len != 1)
        return;
    GessoPort *colour = &g_array_index(signature->outputs, GessoPort, 0);
    if (!gesso_word_is_among(colour->semantic, "SV_TARGET0 COLOR0") || colour->own.scalar != GESSO_VALUE_FLOAT ||
        colour->own.width != 4 || !reaches_all(signature, index))
        return;
    colour->adjustment = "(" ALONE ".a > 0 ? " ALONE " : $)";
    add_output(signature, "SV_TARGET1", PAINT);
    add_output(signature, "SV_TARGET2", SHAPE);
}
