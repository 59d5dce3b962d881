/* The lines that show an entity. */
#pragma once

#include "panels/charter/stage/geometry/grasp.h"

typedef struct {
    void (*line)(vec3s from, vec3s to, void *data); /* In the world. */
    void *data;
    int pieces; /* Of a circle. */
} GessoTracer;

int gesso_count_circle_pieces(float pixels); /* For that radius. */

void gesso_trace_circle(const GessoTracer *tracer, vec3s centre, vec3s first, vec3s second);  /* Two radii. */
void gesso_trace_box(const GessoTracer *tracer, const float world[16], vec3s min, vec3s max); /* `world` may be NULL. */

/* The edges of a shape or a volume, the legs of a route or the arc of a jump. A click on them picks the entity. */
void gesso_trace_outline(const GessoTracer *tracer, const GessoEntity *entity);
/* What stands at a place: an arrow for its facing, a player, or the shield and the leans of a cover point. */
void gesso_trace_stance(const GessoTracer *tracer, const GessoEntity *entity);
void gesso_trace_range(const GessoTracer *tracer, const GessoEntity *entity); /* Of a light or a spawner. */

/* The corners of the upright plate before a cover point, in turn. False if any is behind the eye. */
bool gesso_cover_project_shield(const GessoEntity *cover, const GessoLens *lens, graphene_point_t places[4]);

vec3s gesso_jump_get_point(const GessoEntity *link, float share); /* On its arc, from 0 to 1. */
