/* What the tests of levels share. */
#pragma once

#include "resources/formats/vector.h"
#include "runtime/level/editing/edits.h"
#include "tests/support/support.h"

const char *write_level(const char *name, const char *nodes);
GessoLevel *load_level(const char *nodes);
GessoLevelDraft *open_draft(const char *name, const char *nodes);
GessoDocument *get_document(GessoLevelDraft *draft);

const GessoEntity *named(const GessoLevel *level, const char *name);
GessoIds *ids_of(GessoLevelDraft *draft, const char *names);                    /* Split by commas. */
const char *follow(GessoLevelDraft *draft, const char *name, const char *link); /* The target's name, or "". */

void assert_near(vec3s found, float x, float y, float z);
void assert_sound(const GessoLevel *level);
void assert_finding(const GessoLevel *level, const char *text);

void add_loading_tests(void);
void add_geometry_tests(void);
void add_edit_tests(void);
void add_prefab_tests(void);
void add_terrain_layer_tests(void);
