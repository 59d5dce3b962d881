/* What an inspector edits: a schema, and a value for each of its properties. A sheet turns changes into edits of a
 * document. Properties go by name and values as text; a path is absolute, or "" for none.
 *
 * Signals:
 *   schema-changed ()  the schema is another, perhaps with the same properties; the old one is freed after this
 *   values-changed ()
 */
#pragma once

#include "resources/core/schema.h"

#include <glib-object.h>

#define GESSO_TYPE_SHEET (gesso_sheet_get_type())
G_DECLARE_INTERFACE(GessoSheet, gesso_sheet, GESSO, SHEET, GObject)

typedef enum {
    GESSO_SHEET_CHANGED = 1 << 0,   /* Reset would do something. */
    GESSO_SHEET_INHERITED = 1 << 1, /* The value is a parent's. */
    GESSO_SHEET_UNUSED = 1 << 2,    /* It has no effect at present. */
    GESSO_SHEET_FAULTY = 1 << 3,    /* The value is text from a file, which the property cannot take. */
    GESSO_SHEET_UNSAVED = 1 << 4,   /* The value is the path of an untitled document. */
    GESSO_SHEET_SUPPLIED = 1 << 5,  /* The value is the preview's, until one is set. */
    GESSO_SHEET_MIXED = 1 << 6,     /* The things that it edits have different values, of which it gives one. */
} GessoSheetFlag;

#define GESSO_SHEET_MIXED_NUMBER(index) (GESSO_SHEET_MIXED << (1 + (index))) /* Which of up to four numbers differ. */

/* A sheet of several things may begin a property's name with its owner and this. Users see only what follows. */
#define GESSO_SHEET_OWNER_END "\t"

struct _GessoSheetInterface {
    GTypeInterface parent;
    const GessoSchema *(*get_schema)(GessoSheet *sheet); /* NULL while there is none. */
    char *(*format_value)(GessoSheet *sheet, const char *property);
    guint (*get_flags)(GessoSheet *sheet, const char *property);
    void (*set_value)(GessoSheet *sheet, const char *property, const char *value); /* NULL resets. */
    void (*begin)(GessoSheet *sheet, const char *label);
    void (*end)(GessoSheet *sheet, bool keep);
    /* The rest may be NULL. */
    /* Changes one of the property's numbers, where the others may be mixed. */
    void (*set_number)(GessoSheet *sheet, const char *property, int index, double number);
    char **(*list_names)(GessoSheet *sheet, const char *property);
    char *(*add_parameter)(GessoSheet *sheet, const char *property, const char *value);
    char *(*format_parameter)(GessoSheet *sheet, const char *parameter);
};

const GessoSchema *gesso_sheet_get_schema(GessoSheet *sheet);
char *gesso_sheet_format_value(GessoSheet *sheet, const char *property);
guint gesso_sheet_get_flags(GessoSheet *sheet, const char *property);
void gesso_sheet_set_value(GessoSheet *sheet, const char *property, const char *value);
bool gesso_sheet_set_number(GessoSheet *sheet, const char *property, int index, double number); /* If it can. */

/* The changes between these are one undo step, or are taken back unless `keep`. Every begin needs its end. */
void gesso_sheet_begin(GessoSheet *sheet, const char *label);
void gesso_sheet_end(GessoSheet *sheet, bool keep);

/* What a property can be given: for a name, those that exist; for a distribution, the game parameters that fit it; for
 * a path, stock files. NULL if the sheet does not know. */
char **gesso_sheet_list_names(GessoSheet *sheet, const char *property);

/* Adds a game parameter that suits `property` and holds `value`. Returns its name, or NULL. */
char *gesso_sheet_add_parameter(GessoSheet *sheet, const char *property, const char *value);
char *gesso_sheet_format_parameter(GessoSheet *sheet, const char *parameter); /* Its numbers, or NULL. */
