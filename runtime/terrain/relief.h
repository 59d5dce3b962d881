/* The heights of a terrain before any sculpting: noise, or a height map. They are made a page at a time as they are
 * asked for, and kept in the page cache. A relief does not change, and any thread may read it. */
#pragma once

#include "runtime/terrain/samples.h"

#define GESSO_RELIEF_PAGE 64 /* Samples along a side. */

typedef struct {
    uint64_t key; /* The same, in every process, for the same heights. */
    int width, depth;
    /* Fills the page of that level whose first sample is GESSO_RELIEF_PAGE times `column` and `row`, which are never
     * negative. It is called on any thread, and may wait. False if it cannot be had; the ground is then flat there. */
    bool (*make_page)(int level, int column, int row, uint16_t *samples, void *data);
    bool (*is_ready)(void *data); /* No page would be long in coming. May be NULL, for always. */
    GDestroyNotify free_data;
    void *data;
} GessoReliefSource;

typedef struct GessoRelief GessoRelief;

GessoRelief *gesso_relief_new(GessoReliefSource source);
GessoRelief *gesso_relief_new_flat(int width, int depth, uint16_t height);
GessoRelief *gesso_relief_new_of_samples(int width, int depth, const uint16_t *samples); /* Copies them. */
GessoRelief *gesso_relief_new_resampled(GessoRelief *relief, int width, int depth);      /* Corner to corner. */
GessoRelief *gesso_relief_ref(GessoRelief *relief);
void gesso_relief_unref(GessoRelief *relief);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoRelief, gesso_relief_unref)

uint64_t gesso_relief_get_key(const GessoRelief *relief);
GessoSampleArea gesso_relief_get_area(const GessoRelief *relief);
bool gesso_relief_is_ready(const GessoRelief *relief);
void gesso_relief_read(const GessoRelief *relief, int level, GessoSampleArea area, uint16_t *samples);
