#include "materials/syntax/values.h"

#include <string.h>

static const Value nothing = {0};

Value value_new(Parser *parser, const Type *type)
{
    if (!type || parser->job->failed)
        return nothing;
    parser->numbers += (size_t)type->size;
    if (parser->numbers > MOST_NUMBERS_IN_ALL) {
        job_fail(parser->job, parser_peek(parser, 0)->place,
                 "variables and their defaults hold more than the limit of %d numbers", MOST_NUMBERS_IN_ALL);
        return nothing;
    }
    return (Value){type, job_keep(parser->job, NULL, (size_t)type->size * sizeof(double))};
}

Value value_new_scalar(Parser *parser, GessoValueType base, double number)
{
    const Value value = value_new(parser, type_get_scalar(base));
    if (value.type)
        value.numbers[0] = number;
    return value;
}

/* A swizzle may follow a number at once, as in 0.5.xxx and 1.xx. */
Value value_read_literal(Parser *parser, const GessoToken *token)
{
    g_autofree char *text = g_strdup(token->text);
    char *swizzle = strrchr(text, '.');
    if (swizzle && swizzle > text && swizzle[1] && strchr("xr", swizzle[1]))
        *swizzle++ = '\0';
    else
        swizzle = NULL;
    const bool hex = g_ascii_strncasecmp(text, "0x", 2) == 0;
    const bool is_float = !hex && strpbrk(text, ".eEfFhH");
    char *suffix = NULL;
    const double number = is_float ? g_ascii_strtod(text, &suffix) : (double)g_ascii_strtoull(text, &suffix, 0);
    if (strlen(suffix) > 2 || suffix[strspn(suffix, is_float ? "fFhHlL" : "uUlL")]) {
        job_fail(parser->job, token->place, "'%.40s' is not a number", token->text);
        return nothing;
    }
    GessoValueType base = GESSO_VALUE_INT;
    /* A long decimal number stays exact until it is converted, as no int could hold it. */
    if (is_float || number > (hex || *suffix ? G_MAXUINT32 : G_MAXINT32))
        base = GESSO_VALUE_FLOAT;
    else if (strpbrk(suffix, "uU") || (hex && number > G_MAXINT32))
        base = GESSO_VALUE_UINT;
    const Value value = value_new_scalar(parser, base, number);
    return swizzle ? value_select(parser, value, &(GessoToken){.text = swizzle, .place = token->place}) : value;
}

double value_get(Value value, const Type *shape, int index)
{
    if (value.type->size == 1)
        return value.numbers[0];
    if (value.type->is_matrix && shape->is_matrix)
        return value.numbers[index / shape->columns * value.type->columns + index % shape->columns];
    return value.numbers[index];
}

Value value_convert(Parser *parser, Value value, const Type *type, GessoPlace place)
{
    if (!value.type)
        return nothing;
    const Type *from = value.type;
    const bool matrices = from->is_matrix && type->is_matrix;
    const bool enough =
        matrices ? from->rows >= type->rows && from->columns >= type->columns : from->size >= type->size;
    if (type->size == 0 || (from->size != 1 && !enough)) {
        job_fail(parser->job, place, "a %s cannot be made from a %s", type->name, from->name);
        return nothing;
    }
    const Value result = value_new(parser, type);
    if (!result.type)
        return nothing;
    for (int i = 0; i < type->size; i++)
        result.numbers[i] = value_get(value, type, i);
    type_round(type, result.numbers);
    return result;
}

static GessoValueType promote(GessoValueType first, GessoValueType second)
{
    static const int ranks[] = {
        [GESSO_VALUE_BOOL] = 0, [GESSO_VALUE_INT] = 1, [GESSO_VALUE_UINT] = 2, [GESSO_VALUE_FLOAT] = 3};
    return ranks[first] > ranks[second] ? first : second;
}

const Type *values_find_common_type(Parser *parser, const Value *values, size_t count, GessoPlace place)
{
    Type common = {.base = GESSO_VALUE_BOOL, .rows = 1, .columns = 1, .size = 1};
    for (size_t i = 0; i < count; i++) {
        const Type *type = values[i].type;
        if (!type)
            return NULL;
        if (type->kind != TYPE_NUMERIC || (type->size > 1 && common.size > 1 && type->is_matrix != common.is_matrix)) {
            job_fail(parser->job, place, "a %s cannot be used in this sum", type->name);
            return NULL;
        }
        const GessoValueType base = promote(common.base, type->base);
        if (common.size == 1) {
            common = *type;
        } else if (type->size > 1) {
            common.rows = MIN(common.rows, type->rows);
            common.columns = MIN(common.columns, type->columns);
        }
        common.base = base;
    }
    return type_get_numeric(common.base, common.rows, common.columns, common.is_matrix);
}

static const Type *with_base(const Type *type, GessoValueType base)
{
    return type_get_numeric(base, type->rows, type->columns, type->is_matrix);
}

Value value_apply_unary(Parser *parser, const GessoToken *symbol, Value operand)
{
    const bool negates = token_is(symbol, "-");
    const Value other = value_new_scalar(parser, GESSO_VALUE_INT, negates || token_is(symbol, "~") ? -1 : 0);
    if (token_is(symbol, "!"))
        return value_apply_binary(parser, OPERATOR_EQUAL, operand, other, symbol->place);
    if (token_is(symbol, "~"))
        return value_apply_binary(parser, OPERATOR_BIT_XOR, operand, other, symbol->place);
    return value_apply_binary(parser, negates ? OPERATOR_MULTIPLY : OPERATOR_ADD, operand, other, symbol->place);
}

static double apply_whole(Operator operation, GessoValueType base, double left, double right)
{
    const gint64 first = (gint64)number_round(base, left);
    const gint64 second = (gint64)number_round(base, right);
    const gint64 result =
        operator_apply_whole(operation, first, operator_shifts(operation) ? second & 31 : second, false);
    return number_round(base, (guint32)result);
}

Value value_apply_binary(Parser *parser, Operator operation, Value left, Value right, GessoPlace place)
{
    const Type *common = values_find_common_type(parser, (Value[]){left, right}, 2, place);
    if (!common)
        return nothing;
    if (common->base == GESSO_VALUE_FLOAT && !operator_takes_floats(operation))
        job_fail(parser->job, place, "this operator takes only whole numbers");
    const GessoValueType base = promote(operator_shifts(operation) ? left.type->base : common->base, GESSO_VALUE_INT);
    const Value result = value_new(parser, with_base(common, operator_gives_bool(operation) ? GESSO_VALUE_BOOL : base));
    for (int i = 0; result.type && i < common->size; i++) {
        const double a = value_get(left, common, i);
        const double b = value_get(right, common, i);
        if (base != GESSO_VALUE_FLOAT && operator_divides(operation) && b == 0) {
            job_fail(parser->job, place, "this divides by zero");
            return nothing;
        }
        result.numbers[i] =
            base == GESSO_VALUE_FLOAT ? operator_apply_float(operation, a, b) : apply_whole(operation, base, a, b);
    }
    return result;
}

Value value_choose(Parser *parser, const Value operands[3], GessoPlace place)
{
    const Type *shape = values_find_common_type(parser, operands, 3, place);
    if (!shape)
        return nothing;
    const Value result = value_new(parser, with_base(shape, promote(operands[1].type->base, operands[2].type->base)));
    for (int i = 0; result.type && i < shape->size; i++)
        result.numbers[i] = value_get(operands[value_get(operands[0], shape, i) != 0 ? 1 : 2], shape, i);
    return result;
}

Value value_index(Parser *parser, Value value, double index, GessoPlace place)
{
    const Type *type = value.type;
    if (!type || parser->job->failed)
        return nothing;
    const Type *part = type->element;
    if (type->kind == TYPE_NUMERIC)
        part = type_get_numeric(type->base, 1, type->is_matrix ? type->columns : 1, false);
    if (!part || index < 0 || index * part->size >= type->size) {
        job_fail(parser->job, place, "a %s has no element %d", type->name, (int)index);
        return nothing;
    }
    return (Value){part, value.numbers + (int)index * part->size};
}

/* Reads one of x, r, _11 or _m00. Returns its index, or -1. */
static int read_component(const Type *type, const char **at)
{
    static const char letters[] = "xyzwrgba";
    const char *text = *at;
    if (!type->is_matrix) {
        const char *letter = strchr(letters, *(*at)++);
        return letter && (letter - letters) % 4 < type->columns ? (int)(letter - letters) % 4 : -1;
    }
    const bool from_zero = g_str_has_prefix(text, "_m");
    const char *digits = text + 1 + from_zero;
    if (text[0] != '_' || !g_ascii_isdigit(digits[0]) || !g_ascii_isdigit(digits[1]))
        return -1;
    const int row = digits[0] - (from_zero ? '0' : '1');
    const int column = digits[1] - (from_zero ? '0' : '1');
    *at = digits + 2;
    return row >= 0 && row < type->rows && column >= 0 && column < type->columns ? row * type->columns + column : -1;
}

static Value swizzle(Parser *parser, Value value, const char *letters)
{
    double picked[4];
    int count = 0;
    while (*letters) {
        const int index = read_component(value.type, &letters);
        if (index < 0 || count == 4)
            return nothing;
        picked[count++] = value.numbers[index];
    }
    const Value result = value_new(parser, type_get_numeric(value.type->base, 1, count, false));
    if (result.type)
        memcpy(result.numbers, picked, (size_t)count * sizeof *picked);
    return result;
}

Value value_select(Parser *parser, Value value, const GessoToken *name)
{
    if (!value.type || !name)
        return nothing;
    double *numbers = value.numbers;
    for (size_t i = 0; i < value.type->member_count; i++) {
        const Member *member = &value.type->members[i];
        if (member->name == name->text)
            return (Value){member->type, numbers};
        numbers += member->type->size;
    }
    const Value result = value.type->kind == TYPE_NUMERIC ? swizzle(parser, value, name->text) : nothing;
    if (!result.type)
        job_fail(parser->job, name->place, "a %s has no '.%.40s'", value.type->name, name->text);
    return result;
}
