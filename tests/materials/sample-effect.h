/* An effect made by hand, so that materials are tested apart from the compiler. */
#pragma once

#include "materials/material.h"
#include "tests/support/support.h"

/* Writes an empty effects/surface.fx, and returns what it might have compiled to. */
GessoEffect *test_make_effect(void);

/* Of `text` as the content of the file `name`, which need not exist. */
GessoRecipe *test_read_recipe(const char *name, const char *text, GessoDiagnostics *problems);

const GessoBinding *test_get_binding(const GessoMaterial *material, const char *name);
