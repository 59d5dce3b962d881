/* The ring that shows where a brush lies on the ground. */
#pragma once

#include "panels/charter/stage/easel.h"
#include "runtime/terrain/editing/brush.h"

void gesso_paint_brush_ring(GessoEasel *easel, const GessoTerrain *terrain, const GessoBrush *brush, vec3s middle,
                            const float colour[3]);
