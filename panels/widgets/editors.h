/* The widgets that edit each kind of value in a row. */
#pragma once

#include "panels/widgets/row.h"

typedef struct {
    GtkWidget *(*build)(GessoRow *row);
    void (*show)(GtkWidget *editor, GessoRow *row); /* The row's value is another. */
    bool (*is_folded)(GtkWidget *editor);           /* It shows no value, so none need be fetched. May be NULL. */
} GessoEditor;

extern const GessoEditor gesso_editor_choice;
extern const GessoEditor gesso_editor_colour;
extern const GessoEditor gesso_editor_numbers;
extern const GessoEditor gesso_editor_text;
extern const GessoEditor gesso_editor_texture;

const GessoEditor *gesso_editor_for(const GessoProperty *property);
bool gesso_property_is_switch(const GessoProperty *property); /* Each of its numbers is on or off. */
