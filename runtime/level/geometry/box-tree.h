/* Finds which of many boxes a ray or another box touches. It does not change, so any thread may search it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float min[3], max[3];
} GessoBox;

typedef struct GessoBoxTree GessoBoxTree;

GessoBoxTree *gesso_box_tree_new(const GessoBox *boxes, uint32_t count);
void gesso_box_tree_free(GessoBoxTree *tree);

void gesso_box_widen(GessoBox *box, const float min[3], const float max[3]);
bool gesso_box_touches(const GessoBox *a, const GessoBox *b);

/* Each search visits the index of every box that is touched, and of a few that lie near. */
typedef void (*GessoIndexFunc)(uint32_t index, void *data);

void gesso_box_tree_search(const GessoBoxTree *tree, const GessoBox *box, GessoIndexFunc visit, void *data);

/* The points `from` + t x `direction`, for t from 0 to `*reach`, which `visit` may shorten. Boxes count as `margin`
 * larger. */
void gesso_box_tree_trace(const GessoBoxTree *tree, const float from[3], const float direction[3], const float *reach,
                          const float margin[3], GessoIndexFunc visit, void *data);
