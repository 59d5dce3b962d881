/* The rows that the inspector offers: the properties that the selected entities share or, with none selected, those of
 * the level's sun and agents. Private to this folder. */
#pragma once

#include "runtime/level/editing/edits.h"

typedef struct {
    const GessoProperty *property; /* As its type describes it. */
    const GessoEntityType *type;
    GPtrArray *entities; /* The one whose value is shown is last. With none, the first edit adds one of `type`. */
} GessoField;

typedef struct {
    GessoLevel *level;
    GessoSchema schema; /* Of `shown`. */
    GArray *shown;      /* GessoProperty: for each field, its row's name and group. */
    GArray *fields;
    GStringChunk *strings;
} GessoFields;

GessoFields *gesso_fields_new(GessoLevel *level, const GessoIds *selection);
void gesso_fields_free(GessoFields *fields);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoFields, gesso_fields_free)

const GessoField *gesso_fields_find(const GessoFields *fields, const char *row); /* Or NULL. */
bool gesso_fields_have_same_rows(const GessoFields *a, const GessoFields *b);
