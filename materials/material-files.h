/* The files around a material, which the editor and the command line treat alike. */
#pragma once

#include "materials/material.h"

/* A warning at the line that names the file of that variable. */
void gesso_material_report_missing_texture(const GessoMaterial *material, size_t variable, GessoDiagnostics *problems);

/* Gives that variable its image, with a warning if it is of a shape that the variable cannot read. */
void gesso_material_bind_image(GessoMaterial *material, size_t variable, GessoImage *image, GessoDiagnostics *problems);

/* Writes the material that `root` is. Text that XML cannot hold is refused. */
bool gesso_material_write(const GessoNode *root, const char *path, GessoDiagnostics *problems);

/* False with an error if `path` holds something other than a material: a slip must not cost an effect or a texture. */
bool gesso_material_may_overwrite(const char *path, GessoDiagnostics *problems);
