#include "materials/compiler/placements.h"

#include "materials/vertex-sources.h"

#define ROWS "gessoPlacement"

enum { MOST_ATTRIBUTES = 16 };

static bool reaches(const GessoSignature *signature, const GessoSyntaxIndex *index, const GessoDeclaration *global)
{
    g_autofree bool *reached = g_new0(bool, index->declaration_count);
    gesso_syntax_index_reach(index, signature->function, reached);
    return reached[global - index->declarations];
}

/* A shader that reads the instance's number expects 0. */
static bool can_take_rows(const GessoSignature *vertex)
{
    int attributes = 1; /* The values of a particle take at most one in all. */
    for (guint i = 0; i < vertex->inputs->len; i++) {
        const char *semantic = g_array_index(vertex->inputs, GessoPort, i).semantic;
        if (g_str_equal(semantic, "SV_INSTANCEID0"))
            return false;
        attributes += !g_str_has_prefix(semantic, "PARTICLE_");
    }
    return attributes + GESSO_PLACEMENT_ROWS <= MOST_ATTRIBUTES;
}

void gesso_placements_prepare(GessoSignature *const stages[GESSO_STAGE_COUNT], const GessoSyntaxIndex *index)
{
    GessoSignature *vertex = stages[GESSO_STAGE_VERTEX];
    const GessoDeclaration *rows = gesso_syntax_index_find(index, ROWS, GESSO_DECLARATION_GLOBAL, 0);
    if (!rows || !vertex || vertex->helper || !can_take_rows(vertex))
        return;
    for (int stage = 0; stage < GESSO_STAGE_COUNT; stage++)
        if (stages[stage] && reaches(stages[stage], index, rows) != (stage == GESSO_STAGE_VERTEX))
            return;
    for (int row = 0; row < GESSO_PLACEMENT_ROWS; row++) {
        const GessoPort port = {.semantic = gesso_signature_print(vertex, "GESSO_PLACEMENT%d", row),
                                .path = gesso_signature_print(vertex, ROWS "[%d]", row),
                                .column = -1,
                                .own = {GESSO_VALUE_FLOAT, 4},
                                .interpolation = ""};
        g_array_append_val(vertex->inputs, port);
    }
}
