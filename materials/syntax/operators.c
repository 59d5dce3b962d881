#include "materials/syntax/operators.h"

#include <math.h>

static const struct {
    const char *text;
    int precedence;
} operators[] = {
    [OPERATOR_OR] = {"||", 1},
    [OPERATOR_AND] = {"&&", 2},
    [OPERATOR_BIT_OR] = {"|", 3},
    [OPERATOR_BIT_XOR] = {"^", 4},
    [OPERATOR_BIT_AND] = {"&", 5},
    [OPERATOR_EQUAL] = {"==", 6},
    [OPERATOR_NOT_EQUAL] = {"!=", 6},
    [OPERATOR_LESS] = {"<", 7},
    [OPERATOR_LESS_EQUAL] = {"<=", 7},
    [OPERATOR_GREATER] = {">", 7},
    [OPERATOR_GREATER_EQUAL] = {">=", 7},
    [OPERATOR_SHIFT_LEFT] = {"<<", 8},
    [OPERATOR_SHIFT_RIGHT] = {">>", 8},
    [OPERATOR_ADD] = {"+", 9},
    [OPERATOR_SUBTRACT] = {"-", 9},
    [OPERATOR_MULTIPLY] = {"*", 10},
    [OPERATOR_DIVIDE] = {"/", 10},
    [OPERATOR_REMAINDER] = {"%", 10},
};

int operator_find(const char *text, Operator *found)
{
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        if (text[0] == operators[i].text[0] && g_str_equal(text, operators[i].text)) {
            *found = (Operator)i;
            return operators[i].precedence;
        }
    }
    return 0;
}

bool operator_gives_bool(Operator operation)
{
    return operation <= OPERATOR_GREATER_EQUAL;
}

bool operator_divides(Operator operation)
{
    return operation == OPERATOR_DIVIDE || operation == OPERATOR_REMAINDER;
}

bool operator_shifts(Operator operation)
{
    return operation == OPERATOR_SHIFT_LEFT || operation == OPERATOR_SHIFT_RIGHT;
}

bool operator_takes_floats(Operator operation)
{
    return operation < OPERATOR_BIT_OR;
}

static bool compare(Operator operation, bool less, bool equal, bool greater)
{
    const bool results[] = {
        [OPERATOR_EQUAL] = equal,     [OPERATOR_NOT_EQUAL] = !equal,
        [OPERATOR_LESS] = less,       [OPERATOR_LESS_EQUAL] = less || equal,
        [OPERATOR_GREATER] = greater, [OPERATOR_GREATER_EQUAL] = greater || equal,
    };
    return results[operation];
}

static gint64 divide(bool remainder, gint64 left, gint64 right, bool is_unsigned)
{
    if (right == 0)
        return 0;
    if (is_unsigned)
        return (gint64)(remainder ? (guint64)left % (guint64)right : (guint64)left / (guint64)right);
    if (right == -1) /* The lowest number over -1 would trap. */
        return remainder ? 0 : (gint64)(0 - (guint64)left);
    return remainder ? left % right : left / right;
}

gint64 operator_apply_whole(Operator operation, gint64 left, gint64 right, bool is_unsigned)
{
    const guint64 a = (guint64)left;
    const guint64 b = (guint64)right;
    switch (operation) {
    case OPERATOR_OR:
        return a || b;
    case OPERATOR_AND:
        return a && b;
    case OPERATOR_ADD:
        return (gint64)(a + b);
    case OPERATOR_SUBTRACT:
        return (gint64)(a - b);
    case OPERATOR_MULTIPLY:
        return (gint64)(a * b);
    case OPERATOR_DIVIDE:
    case OPERATOR_REMAINDER:
        return divide(operation == OPERATOR_REMAINDER, left, right, is_unsigned);
    case OPERATOR_BIT_OR:
        return (gint64)(a | b);
    case OPERATOR_BIT_XOR:
        return (gint64)(a ^ b);
    case OPERATOR_BIT_AND:
        return (gint64)(a & b);
    case OPERATOR_SHIFT_LEFT:
        return (gint64)(a << (b & 63));
    case OPERATOR_SHIFT_RIGHT:
        return is_unsigned ? (gint64)(a >> (b & 63)) : left >> (b & 63);
    default:
        return compare(operation, is_unsigned ? a < b : left < right, a == b, is_unsigned ? a > b : left > right);
    }
}

double operator_apply_float(Operator operation, double left, double right)
{
    switch (operation) {
    case OPERATOR_OR:
        return left != 0 || right != 0;
    case OPERATOR_AND:
        return left != 0 && right != 0;
    case OPERATOR_ADD:
        return left + right;
    case OPERATOR_SUBTRACT:
        return left - right;
    case OPERATOR_MULTIPLY:
        return left * right;
    case OPERATOR_DIVIDE:
        return left / right;
    case OPERATOR_REMAINDER:
        return fmod(left, right);
    default:
        g_assert(operator_gives_bool(operation));
        return compare(operation, (float)left<(float)right, (float)left == (float)right, (float)left>(float) right);
    }
}
