/* Draws the icons, names, outlines and links of a level, the most telling first, until the frame's share is spent. */
#pragma once

#include "panels/charter/stage/easel.h"
#include "panels/charter/stage/geometry/chart.h"

typedef struct {
    const GessoChart *chart;
    const GArray *spots;
    GHashTable *tints;   /* From the text of an id to three floats; or NULL. */
    GessoNodeId hovered; /* It is drawn, and named, whatever is switched off. So is the selection. */
    bool is_sole;        /* One entity is selected, and the gizmo is on it. */
    bool icons, names, links, outlines, facing, ranges;
} GessoChartView;

extern const float gesso_chosen_colour[3], gesso_fault_colour[3], gesso_lit_colour[3], gesso_plain_colour[3];

void gesso_chart_paint(GessoEasel *easel, const GessoChartView *view);
void gesso_chart_paint_names(GessoEasel *easel, const GessoChartView *view); /* In the room that is left. */

/* With the easel's pen. */
void gesso_paint_figure(GessoEasel *easel, const GessoGeometry *geometry, size_t index);
void gesso_paint_wire(GessoEasel *easel, vec3s from, vec3s to);
void gesso_paint_icon(GessoEasel *easel, graphene_point_t place, const GessoEntityType *type, bool is_filled);
