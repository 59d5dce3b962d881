/* Carries a clip to another file's copy of its skeleton, which may differ in its names, its units, and the turn and
 * scale of what it hangs from. The bones themselves must have the same axes. */
#pragma once

#include "resources/formats/model.h"

/* New tracks, on the nodes of `target`. `unmatched` gains the name, borrowed from `source`, of each node that the clip
 * moves and `target` has nothing for. */
GArray *gesso_clip_retarget(const GessoClip *clip, const GessoModel *source, const GessoModel *target,
                            GPtrArray *unmatched);
