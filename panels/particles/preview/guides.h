/* The shapes of one emitter's modules, as lines and handles for a viewport. */
#pragma once

#include "panels/particles/preview/amounts.h"
#include "resources/core/node-id.h"
#include "viewport/overlay/diagram.h"

typedef struct GessoGuides GessoGuides;

/* Of the emitter that `active` is or is in, as it now stands; none for any other node. Only `active` gets handles. */
GessoGuides *gesso_guides_new(const GessoNode *active);
void gesso_guides_free(GessoGuides *guides);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoGuides, gesso_guides_free)

/* `system` is where the system is. What has no size of its own is drawn `reach` metres long. */
void gesso_guides_draw(const GessoGuides *guides, GessoDiagram *diagram, const GessoSpace *system, float reach);

GessoNodeId gesso_guides_get_module(const GessoGuides *guides, guint stroke); /* Empty for a tag of another's. */

/* The value that one of their handles stands for, once moved; `property` is set to whose it is. NULL for another's
 * handle. */
char *gesso_guides_follow(const GessoGuides *guides, const GessoHandle *handle, const char **property);
