/* Arithmetic on constants, by HLSL's rules. Each function gives a value with no type if the job has failed or fails. */
#pragma once

#include "materials/syntax/operators.h"
#include "materials/syntax/parser.h"

Value value_new(Parser *parser, const Type *type); /* Zeros. */
Value value_new_scalar(Parser *parser, GessoValueType base, double number);
Value value_read_literal(Parser *parser, const GessoToken *token);

/* A scalar fills the whole type, and what is too long is cut. */
Value value_convert(Parser *parser, Value value, const Type *type, GessoPlace place);

/* The type of an operation on each component of all the operands; NULL on failure. */
const Type *values_find_common_type(Parser *parser, const Value *values, size_t count, GessoPlace place);
double value_get(Value value, const Type *shape, int index); /* The component that stands at `index` of `shape`. */

Value value_apply_unary(Parser *parser, const GessoToken *symbol, Value operand);
Value value_apply_binary(Parser *parser, Operator operation, Value left, Value right, GessoPlace place);
Value value_choose(Parser *parser, const Value operands[3], GessoPlace place);
Value value_index(Parser *parser, Value value, double index, GessoPlace place);
Value value_select(Parser *parser, Value value, const GessoToken *name); /* A member or a swizzle. */

/* intrinsics.c */
Value value_call(Parser *parser, const GessoToken *name, const Value *arguments, size_t count);
