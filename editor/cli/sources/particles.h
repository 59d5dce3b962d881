/* What the commands do with a particle system. */
#pragma once

#include "editor/cli/sources/source.h"
#include "editor/cli/trial.h"
#include "runtime/particles/system.h"
#include "runtime/render/particles.h"

/* With the run's --set made. NULL if that fails, or the file has an error. */
GessoParticleSystem *gesso_particle_source_load(const GessoRun *run, const GessoSourceFile *source);

/* Names the emitter of each material and texture that is missing. `severity` is a material's; a texture's warns. */
void gesso_particle_source_find_files(const GessoParticleSystem *system, GessoSeverity severity,
                                      GessoDiagnostics *problems);

/* An effect or a material with its textures, linked and tried. NULL with an error. */
GessoMaterial *gesso_cli_load_material(const GessoRun *run, const char *path, GessoVertexFormat format,
                                       GessoGraphics *graphics);

/* A GessoEmitterLook for each emitter, compiled, linked and tried. A stock material stands in for a missing one.
 * `disabled_too` also gives one to emitters that are switched off. */
GArray *gesso_particle_looks_load(const GessoRun *run, const GessoParticleSystem *system, GessoGraphics *graphics,
                                  bool disabled_too);

void gesso_particle_source_render(GessoRun *run, const GessoSourceFile *source);
void gesso_particle_source_simulate(GessoRun *run, const GessoSourceFile *source);
