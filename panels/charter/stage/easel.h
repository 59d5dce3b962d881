/* Draws what lies over one picture of a level. Lines go straight into pixels and icons and words are kept as pictures,
 * because cairo takes a frame's time over a few hundred strokes. */
#pragma once

#include "viewport/overlay/diagram.h"

#include <gtk/gtk.h>

typedef struct {
    GtkWidget *widget;
    GessoLens lens;
    GessoPen pen;       /* Of the lines that are drawn next. */
    bool omits_halo;    /* Likewise. */
    bool shrinks_icons; /* Likewise. */
    float spent;        /* Pixels of line so far, with something for each piece. */

    GHashTable *sprites;
    int scale, width, height;
    guint32 *pixels;
    cairo_t *cr;
    graphene_rect_t inked;
    GArray *taken; /* graphene_rect_t: where a label would cover something. */
    float dash_phase;
} GessoEasel;

GHashTable *gesso_sprites_new(void); /* To keep from one picture to the next. */

GessoEasel gesso_easel_begin(GtkWidget *widget, const GessoLens *lens, GHashTable *sprites);
GskRenderNode *gesso_easel_end(GessoEasel *easel); /* NULL if nothing was drawn. */

void gesso_easel_dip(GessoEasel *easel, const float colour[3], float opacity, float width); /* A pen with no dashes. */

void gesso_easel_draw_piece(const graphene_point_t ends[2], gpointer data); /* That is the easel. */
void gesso_easel_draw_line(vec3s from, vec3s to, void *data);               /* Likewise, but in the world. */
void gesso_easel_draw_dot(GessoEasel *easel, graphene_point_t place);

/* With the pen's colour. */
void gesso_easel_fill(GessoEasel *easel, const graphene_point_t *corners, int count);
void gesso_easel_draw_head(GessoEasel *easel, graphene_point_t from, graphene_point_t tip, float length);
void gesso_easel_draw_disc(GessoEasel *easel, graphene_point_t place, float radius, bool is_filled);
void gesso_easel_draw_square(GessoEasel *easel, graphene_point_t place, float radius);

/* On a dark disc or, if `is_filled`, dark on a disc of the pen's colour. `icon` is a whole name, or NULL. */
void gesso_easel_draw_icon(GessoEasel *easel, graphene_point_t place, const char *icon, bool is_filled);

/* `gap` pixels below that place, or failing that above it. One that is not `needed` is left out if both are taken. */
bool gesso_easel_draw_label(GessoEasel *easel, graphene_point_t place, float gap, const char *text, bool needed);
/* In the nearest room on any side, `gap` pixels away, or further with a line to it; with none, to the left. */
void gesso_easel_draw_label_near(GessoEasel *easel, graphene_point_t place, float gap, const char *text);
void gesso_easel_keep_clear(GessoEasel *easel, graphene_point_t place, float radius); /* Of labels. */
void gesso_easel_draw_caption(GessoEasel *easel, graphene_point_t corner, const char *text);
