/* The binary operators that #if and constant expressions have in common. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    OPERATOR_OR,
    OPERATOR_AND,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL, /* Up to here they give true or false. */
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_BIT_OR, /* From here on they take only whole numbers. */
    OPERATOR_BIT_XOR,
    OPERATOR_BIT_AND,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
} Operator;

/* How tightly `text` binds, from 1; 0 if it is no binary operator. */
int operator_find(const char *text, Operator *found);

bool operator_gives_bool(Operator operation);
bool operator_divides(Operator operation);
bool operator_shifts(Operator operation);
bool operator_takes_floats(Operator operation);

/* Whole numbers wrap round, and give 0 when divided by 0. */
gint64 operator_apply_whole(Operator operation, gint64 left, gint64 right, bool is_unsigned);
double operator_apply_float(Operator operation, double left, double right);
