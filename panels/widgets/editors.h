/* The widgets that edit each kind of value in a row. */
#pragma once

#include "panels/widgets/row.h"

typedef struct {
    GtkWidget *(*build)(GessoRow *row);
    void (*show)(GtkWidget *editor, GessoRow *row);      /* The row's value is another. */
    bool (*is_folded)(GtkWidget *editor);                /* It shows no value, so none need be fetched. May be NULL. */
    void (*extend_menu)(GtkWidget *editor, GMenu *menu); /* The row's context menu. May be NULL. */
    bool has_lines;                                      /* It may grow, and the label stays beside its first line. */
    int outdent; /* Pixels of it that stand before the value, in the label's column. */
} GessoEditor;

extern const GessoEditor gesso_editor_choice;
extern const GessoEditor gesso_editor_colour;
extern const GessoEditor gesso_editor_distribution;
extern const GessoEditor gesso_editor_file;
extern const GessoEditor gesso_editor_letters; /* For text that has `columns`, and so has lines. */
extern const GessoEditor gesso_editor_name;
extern const GessoEditor gesso_editor_numbers;
extern const GessoEditor gesso_editor_text;
extern const GessoEditor gesso_editor_texture;

const GessoEditor *gesso_editor_for(const GessoProperty *property);
bool gesso_property_is_switch(const GessoProperty *property); /* Each of its numbers is on or off. */
bool gesso_property_is_colour(const GessoProperty *property); /* One that a swatch can show. */

/* What editors share. */

#define GESSO_MIXED_TEXT "Mixed"

GtkWidget *gesso_drop_button_new(const char *name); /* A field with a text and an arrow. */
void gesso_drop_button_set_text(GtkWidget *button, const char *text);

/* Gives `row` the action "choice.choose", whose target is a string and whose state is `chosen`. */
typedef void (*GessoChoose)(GessoRow *row, const char *target);
void gesso_row_offer_choice(GessoRow *row, const char *chosen, GessoChoose choose);
void gesso_menu_append_choice(GMenu *menu, const char *label, const char *target); /* `label` is plain text. */
void gesso_row_show_menu_under(GessoRow *row, GtkWidget *control, GMenu *menu);

void gesso_row_accept_files(GessoRow *row); /* A dropped file that has one of the property's suffixes, if any. */
void gesso_row_ask_for_file(GessoRow *row, const char *title, const char *filter_name, const char *const *suffixes);
