/* A particle document on a bare page, with its columns and its properties in a window. */
#pragma once

#include "panels/particles/columns/board.h"
#include "panels/widgets/page.h"
#include "tests/panels/widgets/driving.h"

typedef struct {
    GessoServices services;
    GessoPropertyDocument *document;
    GessoParticleSelection *selection;
    GessoPage *page;
    GtkWidget *columns, *properties;
    GessoBoard *board;
    GtkWindow *window;
    GString *heard; /* What was announced, and what was sent to the curve editor. */
} TestStage;

void test_stage_open(TestStage *stage, const char *name, const char *text);
void test_stage_close(TestStage *stage, gconstpointer unused);

void test_stage_act(TestStage *stage, const char *action, const char *target); /* `target` may be NULL. */
const GessoNode *test_stage_find(TestStage *stage, const char *path);
const char *test_stage_get(TestStage *stage, const char *path, const char *attribute);
void test_stage_undo(TestStage *stage);

/* The document as "A(spawn *size) B()", where a star marks what is selected. */
char *test_stage_outline(TestStage *stage);
#define test_assert_outline(stage, expected)                                                                           \
    G_STMT_START                                                                                                       \
    {                                                                                                                  \
        g_autofree char *outline = test_stage_outline(stage);                                                          \
        g_assert_cmpstr(outline, ==, expected);                                                                        \
    }                                                                                                                  \
    G_STMT_END
