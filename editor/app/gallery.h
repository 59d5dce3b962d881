/* The gallery of stock techniques, as data/gallery/gallery.xml lists it. */
#pragma once

#include "editor/app/window.h"

typedef struct {
    char *id; /* Its title, in lower case and with dashes. */
    char *section, *title, *about;
    char *file, *picture; /* Absolute. */
    char *mesh;           /* A shape's name or a model's absolute path; or NULL. */
    char *camera;         /* For a material: six numbers, or NULL. */
    bool moves;
} GessoExhibit;

GPtrArray *gesso_gallery_read(void); /* Of GessoExhibit. Empty if the list is missing. */

void gesso_window_open_exhibit(GessoWindow *window, const char *id);
