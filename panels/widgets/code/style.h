/* The languages, colour schemes and style sheet of every view of code. */
#pragma once

#include <gtksourceview/gtksource.h>

/* Loads the style sheet. Only the first call does anything; make it before any GtkSourceView exists. */
void gesso_source_style_init(void);

/* "hlsl", "glsl", "spirv", "lua" or "xml". Borrowed. */
GtkSourceLanguage *gesso_source_style_get_language(const char *id);

/* A buffer with no history and no language, whose colours follow the application's theme. */
GtkSourceBuffer *gesso_source_style_new_buffer(void);
