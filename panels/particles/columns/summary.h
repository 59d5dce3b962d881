/* What a module's row says of its values. */
#pragma once

#include "resources/core/distribution.h"
#include "resources/core/node.h"

typedef struct {
    char *text;                    /* "2–4 m/s · 20°" */
    GessoDistribution *picture;    /* Its main value, if that is a curve or a colour; or NULL. */
    const GessoProperty *pictured; /* Of `picture`. */
    bool takes_curves, has_curves;
} GessoSummary;

GessoSummary gesso_summary_of(const GessoNode *module);
void gesso_summary_clear(GessoSummary *summary);
