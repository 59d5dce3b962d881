/* What the passes of one picture hand to each other, and keep for the next picture of the same view. */
#pragma once

#include "runtime/gpu/device.h"

typedef struct GessoWorkspace GessoWorkspace;

GessoWorkspace *gesso_workspace_new(void);
void gesso_workspace_free(GessoWorkspace *workspace);

/* Before each sample: withdraws all that is offered, and drops what has not been asked for in some time. */
void gesso_workspace_begin(GessoWorkspace *workspace);

/* What is kept under `name`: `size` bytes, which are zero at first. `clear` may be NULL. */
void *gesso_workspace_keep(GessoWorkspace *workspace, const char *name, size_t size, GDestroyNotify clear);
GessoTarget *gesso_workspace_keep_target(GessoWorkspace *workspace, const char *name); /* For the caller to prepare. */

/* From now on, a variable of this name with the semantic GessoFrame gets this. Numbers and rows are copied; a target or
 * an image is borrowed. */
void gesso_workspace_offer_texture(GessoWorkspace *workspace, const char *name, GessoDrawArgument texture);
void gesso_workspace_offer_numbers(GessoWorkspace *workspace, const char *name, const double *numbers, size_t count);
void gesso_workspace_offer_table(GessoWorkspace *workspace, const char *name, const float *rows, size_t count);
void gesso_workspace_withdraw(GessoWorkspace *workspace, const char *name);

/* NULL unless something of the variable's name and shape is offered. */
const GessoDrawArgument *gesso_workspace_find(const GessoWorkspace *workspace, const GessoVariable *variable);

/* Some pass of `effect` reads the variable of this name that a workspace supplies. */
bool gesso_effect_reads_offer(const GessoEffect *effect, const char *name);
