/* The part of a picture that a scene can draw in. */
#pragma once

#include "runtime/gpu/target.h"
#include "runtime/render/view.h"

typedef struct {
    float least[2], most[2]; /* In pixels. Infinite where an effect may move vertices anywhere, or nothing is drawn. */
} GessoFootprint;

GessoFootprint gesso_view_find_footprint(const GessoView *view);
GessoFootprint gesso_view_find_footprint_of(const GessoView *view, const GessoBounds *box);

/* With that many pixels more on each side, and within the picture. It may be empty. */
GessoArea gesso_footprint_get_area(const GessoFootprint *footprint, const GessoView *view, int margin);
