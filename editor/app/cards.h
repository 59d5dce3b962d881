/* The welcome page's cards: a picture, a title and a note, which run an action. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    const char *title, *note;
    const char *action, *target;
    const char *picture; /* An absolute path, or NULL. */
    bool is_wide;        /* Its picture is a large one, which is read in the background. */
} GessoCard;

GtkWidget *gesso_cards_new(const char *name, bool are_wide); /* A GtkFlowBox. */
void gesso_cards_add(GtkWidget *cards, const GessoCard *card);

GtkWidget *gesso_welcome_label_new(const char *text, const char *style, PangoEllipsizeMode ellipsis);
GtkWidget *gesso_welcome_note_new(const char *text);
