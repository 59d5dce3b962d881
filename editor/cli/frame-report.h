/* What `render --stats` tells. */
#pragma once

#include "editor/cli/shoot.h"

/* Draws the first frame a few times more, and reports the quickest. */
void gesso_report_frame(GessoRun *run, const GessoShoot *shoot);
