/* A node's numbers as the preview shows them, and as a handle changes a range or a curve as a whole. */
#pragma once

#include "resources/core/distribution.h"
#include "resources/core/node.h"
#include "viewport/overlay/lens.h"

typedef struct {
    GessoDistribution *distribution; /* Never a parameter: its value stands here as a constant. */
    char *parameter;                 /* That one's name, or NULL. */
    GessoRange limits;
} GessoAmount;

/* The default stands in for a faulty value. With no such property, or NULL, all is zero and reads as zeros. */
GessoAmount gesso_amount_read(const GessoNode *node, const char *property);
void gesso_amount_clear(GessoAmount *amount);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoAmount, gesso_amount_clear)

GessoRange gesso_amount_get_extent(const GessoAmount *amount, int component); /* Of all its keys. */
vec3s gesso_amount_get_middle(const GessoAmount *amount, double time);

/* Of a property's first number; a switch is 0 or 1. */
GessoRange gesso_node_read_extent(const GessoNode *node, const char *property);
bool gesso_node_read_switch(const GessoNode *node, const char *property);

/* Each returns the text of the changed value, kept within its limits. */
char *gesso_amount_shift(const GessoAmount *amount, const double to[3]);       /* Its middle at time 0 goes there. */
char *gesso_amount_scale(const GessoAmount *amount, int component, double to); /* Its greatest value becomes that. */
char *gesso_amount_turn(const GessoAmount *amount, const double to[3]);        /* Its middle at time 0 points so. */
