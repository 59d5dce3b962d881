/* Images as a kind of source. */
#pragma once

#include "editor/cli/sources/source.h"
#include "resources/formats/image.h"

extern const GessoSourceKind gesso_source_texture;

/* Its size, format and counts, as `info` gives them. */
void gesso_run_describe_texture(GessoRun *run, const GessoImage *image);

extern const char *const gesso_texture_role_names[]; /* By GessoImageUse; "" where it is unknown. Ends with NULL. */

void gesso_texture_source_render(GessoRun *run, const GessoSourceFile *source);

/* The flags of `convert` for textures. Reading them returns what is wrong for an output of that name, or NULL. */
extern const GOptionEntry gesso_texture_conversion_entries[];
char *gesso_texture_conversion_read_flags(const char *output);
void gesso_convert_texture(GessoRun *run, const char *input, const char *output);
