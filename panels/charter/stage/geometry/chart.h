/* What is drawn over the picture of a level, and what of that shows from one side. */
#pragma once

#include "panels/charter/stage/geometry/grasp.h"

#define GESSO_ICON_RADIUS 11.0F /* Pixels. */
#define GESSO_MOST_ICONS 150    /* In one picture. The rest are dots. */

/* An entity that is not hidden, and that has an icon or is selected. */
typedef struct {
    const GessoEntity *entity;
    guint index;
    vec3s point;  /* Of its icon. */
    float radius; /* About that, of all that is drawn for it. */
    bool has_icon, has_outline, is_selected, is_faulty, is_locked;
} GessoMark;

typedef struct {
    const GessoEntity *source;
    const GessoProperty *property; /* NULL for a test, which joins its two ends. */
    vec3s from, to;
    bool is_dead; /* It leads nowhere, and has no `to`. */
    bool is_faulty, is_selected;
} GessoLink;

typedef struct {
    GessoGeometry *geometry;
    GArray *marks; /* GessoMark */
    GArray *links; /* GessoLink, those of the selection first. */
} GessoChart;

GessoChart *gesso_chart_new(GessoGeometry *geometry, const GessoIds *selection, const GessoFindings *findings);
void gesso_chart_free(GessoChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoChart, gesso_chart_free)

vec3s gesso_entity_get_anchor(const GessoEntity *entity);    /* Where its icon is, and its links end. */
bool gesso_property_is_wired(const GessoProperty *property); /* It refers to something with a place. */

typedef enum { GESSO_SPOT_BARE, GESSO_SPOT_DOT, GESSO_SPOT_ICON } GessoSpotLook;

/* A mark of which something may be in the picture. */
typedef struct {
    const GessoMark *mark;
    GessoSpotLook look;     /* A dot if it would cover an icon before it, or is far off in a crowd. */
    bool is_placed;         /* Its point is in the picture, */
    graphene_point_t place; /* here. */
    float pixel;            /* Metres that a pixel spans there. */
    float depth;
    bool is_behind;      /* A cover point that something hides from the eye. It has no shield. */
    bool is_behind_hill; /* It is only a dot, with no outline. */
    int rank;            /* The higher gets room first. */
} GessoSpot;

bool gesso_spot_shows_stance(const GessoSpot *spot); /* It is in sight, and near enough. */

/* The selected come first, then the faulty, then by what they are, with lights and cover last, and then the nearest. */
GArray *gesso_chart_list_spots(const GessoChart *chart, const GessoLens *lens);
