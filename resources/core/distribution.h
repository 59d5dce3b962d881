/* A value that may vary at random, over time, or at the game's word.
 *
 *   constant         1 2 3
 *   range            0 0 0 .. 1 2 3
 *   curve            0: 1; 0.5: 2 cubic; 0.8: 2 cubic in 0 out -4; 1: 0 constant
 *   curve of ranges  0: 1 .. 2; 1: 0 .. 0.5
 *   parameter        $Power
 *
 * A constant key holds its value until the next. Any other stretch is a Hermite spline whose slope at a linear key is
 * that of the chord, so that between two linear keys it is straight. A cubic key with no slopes has ones that never
 * overshoot. Before the first key and after the last, a curve is level. */
#pragma once

#include "resources/core/schema.h"

#define GESSO_MAX_COMPONENTS 4
#define GESSO_MAX_KEYS 256

typedef enum { GESSO_KEY_LINEAR, GESSO_KEY_CONSTANT, GESSO_KEY_CUBIC } GessoKeyKind;
typedef enum { GESSO_SIDE_LOW, GESSO_SIDE_HIGH, GESSO_SIDE_COUNT } GessoSide;

/* The two ends of a range, in either order. Where there is no range they are equal. */
typedef struct {
    double side[GESSO_SIDE_COUNT][GESSO_MAX_COMPONENTS];
} GessoEnds;

typedef struct {
    double time; /* From 0 to 1, and no earlier than the key before. Two keys at one time make a jump. */
    GessoKeyKind kind;
    GessoEnds value;
    bool has_slopes; /* Of a cubic key. */
    GessoEnds in, out;
} GessoKey;

typedef struct {
    GessoForm form;
    int count;       /* Components. */
    GArray *keys;    /* GessoKey, at least one. A constant or a range has one, and a parameter one of zeros. */
    char *parameter; /* Without its $, or NULL. */
} GessoDistribution;

GessoDistribution *gesso_distribution_new(int count); /* A constant of zeros. */
GessoDistribution *gesso_distribution_copy(const GessoDistribution *distribution);
void gesso_distribution_free(GessoDistribution *distribution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoDistribution, gesso_distribution_free)

/* NULL `text` is the property's default. A property with no forms takes a constant. NULL, with an error that names
 * the property, for a form that it does not take, a value beyond its limits, NaN, or keys out of order. */
GessoDistribution *gesso_distribution_parse(const GessoProperty *property, const char *text, GessoPlace place,
                                            GessoDiagnostics *problems);
char *gesso_distribution_format(const GessoDistribution *distribution);

bool gesso_form_is_curve(GessoForm form);
bool gesso_form_is_ranged(GessoForm form);
const char *gesso_form_get_name(GessoForm form); /* "constant", "range", "curve", "range-curve", "parameter". */
bool gesso_parameter_name_is_valid(const char *name);

GessoKey *gesso_distribution_get_key(const GessoDistribution *distribution, guint index);

/* A cubic stretch may pass the property's limits; whoever uses the value clamps it. */
GessoEnds gesso_distribution_evaluate(const GessoDistribution *distribution, double time);

/* The slopes, per unit of time, with which the curve reaches and leaves a key. */
void gesso_distribution_get_slopes(const GessoDistribution *distribution, guint index, GessoEnds *in, GessoEnds *out);

/* Adds a key on the curve, of the kind of the key before it. Returns its index, or -1 if there are too many. */
int gesso_distribution_insert_key(GessoDistribution *distribution, double time);

/* Changes to any form but a parameter, and keeps as much of the value as that can hold. */
void gesso_distribution_convert(GessoDistribution *distribution, GessoForm form);
