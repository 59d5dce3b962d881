/* One description of a property, for the inspector, XML, validation and the command line.
 * A value travels as the text that a file would hold. */
#pragma once

#include "resources/core/diagnostics.h"

typedef enum {
    GESSO_VALUE_FLOAT,
    GESSO_VALUE_INT,
    GESSO_VALUE_UINT,
    GESSO_VALUE_BOOL,
    GESSO_VALUE_TEXT,
    GESSO_VALUE_KEYWORD, /* One of `options`, as a word. */
    GESSO_VALUE_PATH,
} GessoValueType;

typedef enum {
    GESSO_WIDGET_NUMBER,
    GESSO_WIDGET_SLIDER,
    GESSO_WIDGET_COLOUR,
    GESSO_WIDGET_TOGGLE,
    GESSO_WIDGET_CHOICE, /* A keyword, or a number that counts `options` from 0. */
    GESSO_WIDGET_TEXTURE,
    GESSO_WIDGET_SAMPLER,
    GESSO_WIDGET_TEXT,
    GESSO_WIDGET_HIDDEN,
    GESSO_WIDGET_FILE, /* A path that ends in one of `suffixes`. */
    GESSO_WIDGET_NAME, /* Text that names something of the kind `refers_to`. */
} GessoWidget;

/* The ways in which a distribution can be written. See distribution.h. */
typedef enum {
    GESSO_FORM_CONSTANT = 1 << 0,
    GESSO_FORM_RANGE = 1 << 1,
    GESSO_FORM_CURVE = 1 << 2,
    GESSO_FORM_RANGE_CURVE = 1 << 3,
    GESSO_FORM_PARAMETER = 1 << 4,
} GessoForm;

#define GESSO_TIMELESS_FORMS (GESSO_FORM_CONSTANT | GESSO_FORM_RANGE | GESSO_FORM_PARAMETER)
#define GESSO_ALL_FORMS (GESSO_TIMELESS_FORMS | GESSO_FORM_CURVE | GESSO_FORM_RANGE_CURVE)

typedef enum { GESSO_ROLE_COLOUR, GESSO_ROLE_DATA, GESSO_ROLE_NORMAL } GessoTextureRole;

typedef struct {
    double min, max;
} GessoRange; /* No range unless min < max. An open end is infinite. */

typedef struct {
    const char *name;
    GessoValueType type;
    int count;           /* How many numbers; 0 means 1. */
    int columns;         /* Numbers per line of a matrix or an array; 0 means all on one. */
    const char *initial; /* The default, as text; NULL means zeros, or nothing. */
    GessoRange limits;   /* A value outside is an error. */
    GessoRange slider;   /* A value outside is kept. */
    double step;         /* 0: none given. */
    GessoWidget widget;
    const char *unit, *label, *group, *tip; /* Each may be NULL. */
    const char *const *options;             /* Ends with NULL. */
    GessoTextureRole role;
    const char *stand_in;  /* What an empty texture slot draws, where its role does not tell. */
    bool linear;           /* A colour's numbers are linear light, so hex and picked colours are decoded from sRGB. */
    unsigned forms;        /* GessoForm. With any, the value is a distribution. */
    bool over_life;        /* A curve runs over the particle's life, and not over the emitter's duration. */
    const char *refers_to; /* "emitter" or "event". */
    const char *const *suffixes; /* Without dots. Ends with NULL. */
    const char *only_if;         /* "facing=axis|velocity": it has no effect unless that property has such a value. */
} GessoProperty;

/* A node type. */
typedef struct GessoSchema GessoSchema;
struct GessoSchema {
    const char *name;
    const char *tip;
    const GessoProperty *properties;
    size_t property_count;
    const char *label;       /* May be NULL. */
    const GessoSchema *base; /* The properties that it shares with other types, or NULL. */
};

const GessoProperty *gesso_schema_find(const GessoSchema *schema, const char *name);        /* In its base too. */
const GessoSchema *gesso_schemas_find(const GessoSchema *const *schemas, const char *name); /* Ends with NULL. */

bool gesso_range_is_set(GessoRange range);
bool gesso_property_is_numeric(const GessoProperty *property);
int gesso_property_get_count(const GessoProperty *property);

/* Reads numbers, true or false, #rrggbb[aa] or the name of an option into `numbers`, which has room for the
 * property's count. On failure it leaves them alone, and says why at `place`, naming the property. */
bool gesso_property_parse(const GessoProperty *property, const char *text, double *numbers, GessoPlace place,
                          GessoDiagnostics *problems);
char *gesso_property_format(const GessoProperty *property, const double *numbers);

/* `text` in the form that Gesso writes, or NULL with an error. Takes every type of property. */
char *gesso_property_normalise(const GessoProperty *property, const char *text, GessoPlace place,
                               GessoDiagnostics *problems);

const char *gesso_value_type_get_name(GessoValueType type);
const char *gesso_widget_get_name(GessoWidget widget);
const char *gesso_texture_role_get_name(GessoTextureRole role);
