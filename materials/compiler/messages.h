/* Turns a stage's log into diagnostics that an artist can act on. */
#pragma once

#include "materials/compiler/code.h"
#include "materials/compiler/source.h"

/* `code` is what `source` compiled to. A fault with no token of its own goes at `fallback`. If `code` failed, at least
 * one error is reported. */
void gesso_messages_report(const GessoCode *code, const GessoSource *source, GessoPlace fallback,
                           GessoDiagnostics *problems);
