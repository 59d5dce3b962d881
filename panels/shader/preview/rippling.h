/* A click on a previewed material that shows ripples starts one. */
#pragma once

#include "panels/shader/preview/preview.h"

void gesso_preview_add_rippling(GessoPreview *preview);
