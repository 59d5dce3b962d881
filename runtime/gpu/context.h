/* An OpenGL 3.3 core context with no window, for the tools. A game brings its own. */
#pragma once

#include "resources/core/diagnostics.h"

typedef struct GessoContext GessoContext;

/* Current on the calling thread, which alone may use and free it. NULL with an error that says what is missing. */
GessoContext *gesso_context_new(GessoDiagnostics *problems);
void gesso_context_free(GessoContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoContext, gesso_context_free)

const char *gesso_context_get_renderer_name(const GessoContext *context);
bool gesso_context_is_software(const GessoContext *context);
