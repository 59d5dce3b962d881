/* Finds a skeleton's bones in another file, whose exporter may have named them a little differently. */
#pragma once

#include "resources/formats/model.h"

/* For each node of `source`, the one of `target` that it stands for, or -1. Equal names come first; then those that
 * differ only in letter case, punctuation, a namespace such as "mixamorig:", or a first word that most bones share. */
int *gesso_model_match_nodes(const GessoModel *source, const GessoModel *target);

bool *gesso_model_mark_joints(const GessoModel *model); /* For each node, whether a skin has it. */
