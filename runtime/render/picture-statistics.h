#pragma once

#include "runtime/gpu/statistics.h"
#include "runtime/render/renderer.h"

/* Of its first sample, if the scene keeps them; else NULL. Borrowed. */
GessoStatistics *gesso_picture_get_statistics(const GessoPicture *picture);
