/* Widgets edit a material, never an effect's text. So an effect's tab has a material of its own, its tuning, which
 * lies in the state folder under a copy of the effect's path. It names no effect: its place does. */
#pragma once

#include "resources/documents/store.h"

char *gesso_tuning_get_path(GessoStore *store, const char *effect);

/* The effect whose tuning `path` is, or NULL for any other file. */
char *gesso_tuning_find_effect(GessoStore *store, const char *path);

/* A new reference. It is empty at first, and also if the stored one cannot be read. */
GessoPropertyDocument *gesso_tuning_open(GessoStore *store, const char *effect);

/* Stores it as the tuning of `effect`, which need not be the one that it was opened for. */
bool gesso_tuning_save(GessoStore *store, GessoPropertyDocument *tuning, const char *effect,
                       GessoDiagnostics *problems);
