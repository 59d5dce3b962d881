/* The SPIR-V and GLSL of any pass and stage, with instruction and texture-fetch counts.
 *
 * Signals:
 *   spirv-wanted (const GessoStage *stage)  only while it is on screen; answer with gesso_assembly_view_set_spirv
 */
#pragma once

#include "materials/effect.h"

#include <adwaita.h>

#define GESSO_TYPE_ASSEMBLY_VIEW (gesso_assembly_view_get_type())
G_DECLARE_FINAL_TYPE(GessoAssemblyView, gesso_assembly_view, GESSO, ASSEMBLY_VIEW, AdwBin)

GtkWidget *gesso_assembly_view_new(void);

/* Refs `effect`, which may be NULL. The chosen pass, stage, language and scroll position stay where they can. */
void gesso_assembly_view_set_effect(GessoAssemblyView *view, GessoEffect *effect, size_t technique);

/* Marks the code and the counts as older than the effect's text. */
void gesso_assembly_view_set_outdated(GessoAssemblyView *view, bool outdated);

/* The text for the stage last asked for. */
void gesso_assembly_view_set_spirv(GessoAssemblyView *view, const char *text);
