/* A value that Particle Designer draws evenly from either side of its middle, and how it is written as a range. */
#pragma once

#include "resources/core/node.h"
#include "resources/import/particles/design.h"

#define GESSO_METRES_PER_PIXEL 0.01

typedef struct {
    double middle;
    double reach; /* 0 or more. */
} GessoSpread;

GessoSpread gesso_spread_read(GessoDesign *design, const char *key, const char *variance_key);
GessoSpread gesso_spread_scale(GessoSpread spread, double factor);
bool gesso_spread_is_zero(GessoSpread spread);
bool gesso_spread_equal(GessoSpread a, GessoSpread b);

/* The engines clamp each draw, which heaps particles on the limit. This is the widest even spread inside the limits
 * with the same mean. */
GessoSpread gesso_spread_clamp(GessoSpread spread, double min, double max);

/* "1 2", or "1 2 .. 3 4" if any of them varies. */
char *gesso_spreads_format(const GessoSpread *spreads, int count);

GessoNode *gesso_node_append(GessoNode *parent, const char *type);
void gesso_node_set_number(GessoNode *node, const char *attribute, double number);
void gesso_node_set_spread(GessoNode *node, const char *attribute, GessoSpread spread);
void gesso_node_set_flat_vector(GessoNode *node, const char *attribute, double x, double y);

/* A straight curve over life. It has one draw for both ends. */
void gesso_node_set_ramp(GessoNode *node, const char *attribute, const GessoSpread *start, const GessoSpread *end,
                         int count);
