/* Puts generated cover points into a level, and keeps what the designer has done to those that were there.
 *
 * They stand in one group. Each point notes how it was generated, so one that differs has been edited; the group notes
 * where all were, so one that is missing has been deleted. Deleting the group starts afresh. */
#pragma once

#include "runtime/level/editing/edits.h"
#include "runtime/navigation/cover.h"

typedef struct {
    guint added, removed;
    guint unchanged;
    guint kept; /* Those that were placed or edited by hand. */
} GessoCoverChanges;

/* `points` are as gesso_cover_find gives them. One undo step, or none if nothing changes. Main thread only. */
GessoCoverChanges gesso_cover_edit_generate(GessoLevelDraft *draft, const GArray *points);

bool gesso_cover_was_edited(const GessoLevel *level, const GessoEntity *cover); /* Since it was generated. */
