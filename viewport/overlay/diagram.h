/* Lines, labels and handles to show over a picture. Fill one, and leave it alone once a viewport has it. */
#pragma once

#include "viewport/overlay/handle.h"

typedef struct {
    float colour[4]; /* sRGB, not premultiplied. */
    float width;     /* Pixels. */
    bool dashed;
    guint tag; /* If not 0, what it draws can be clicked. */
} GessoPen;

typedef struct {
    GessoPen pen;
    guint first, count; /* Among the diagram's points. */
    float radius;       /* If above 0, it is the outline of a sphere about its one point. */
} GessoStroke;

typedef struct {
    vec3s point;
    char *text;
    float colour[4];
} GessoLabel;

typedef struct {
    GArray *points;  /* vec3s, in the world. */
    GArray *strokes; /* GessoStroke */
    GArray *labels;  /* GessoLabel */
    GArray *handles; /* GessoHandle */

    /* These two hold for what is added next. */
    GessoSpace space;
    GessoPen pen;
} GessoDiagram;

GessoDiagram *gesso_diagram_new(void); /* In the world's space, with a thin white pen. */
GessoDiagram *gesso_diagram_ref(GessoDiagram *diagram);
void gesso_diagram_unref(GessoDiagram *diagram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoDiagram, gesso_diagram_unref)

void gesso_diagram_add_path(GessoDiagram *diagram, const vec3s *points, guint count);
void gesso_diagram_add_line(GessoDiagram *diagram, vec3s from, vec3s to);
void gesso_diagram_add_circle(GessoDiagram *diagram, vec3s centre, vec3s axis, float radius); /* A unit axis. */
void gesso_diagram_add_box(GessoDiagram *diagram, vec3s corner, vec3s opposite);
void gesso_diagram_add_outline(GessoDiagram *diagram, vec3s centre, float radius);  /* A sphere's, from any side. */
void gesso_diagram_add_label(GessoDiagram *diagram, vec3s point, const char *text); /* Just below it. */
void gesso_diagram_add_handle(GessoDiagram *diagram, GessoHandle handle);           /* Sets its space. */

const GessoHandle *gesso_diagram_find_handle(const GessoDiagram *diagram, guint tag); /* NULL if there is none. */

/* Calls `visit` for each straight piece of a stroke that is in the picture, in order. */
typedef void (*GessoPieceFunc)(const graphene_point_t ends[2], gpointer data);
void gesso_diagram_trace(const GessoDiagram *diagram, const GessoStroke *stroke, const GessoLens *lens,
                         GessoPieceFunc visit, gpointer data);

/* What the pointer is on: a grip, or failing that a stroke with a tag. All zero for nothing. */
typedef struct {
    guint handle, stroke; /* Tags. */
    GessoGrip grip;
} GessoPick;

GessoPick gesso_diagram_pick(const GessoDiagram *diagram, const GessoLens *lens, graphene_point_t place);
