/* Levels for the tests of navigation, written as the nodes inside <level>. */
#pragma once

#include "runtime/navigation/bake.h"
#include "tests/support/support.h"

#define SOLDIER "<agent name='Soldier' radius='0.3' height='1.8' climb='0.4' slope='45'/>"
#define COARSE "<agent name='Demo' radius='0.6' height='2' climb='0.9' cell-size='0.3' cell-height='0.2'/>"
#define FLOOR(size) "<box name='Floor' position='0 -0.5 0' size='" #size " 1 " #size "'/>"
#define AT(x, y, z) ((vec3s){{x, y, z}})

GessoGeometry *make_geometry(const char *format, ...) G_GNUC_PRINTF(1, 2); /* The level must be sound. */
const GessoEntity *get_agent(const GessoGeometry *geometry);
GessoNavMesh *bake(const GessoGeometry *geometry); /* For its first agent; it must succeed. */
GessoNavMesh *bake_nodes(const char *format, ...) G_GNUC_PRINTF(1, 2);

double measure_way(const GessoNavMesh *mesh, vec3s from, vec3s to); /* -1 if there is none. */
bool is_on_mesh(const GessoNavMesh *mesh, vec3s place);
void assert_has_text(const char *text, const char *part);

void add_bake_tests(void);
void add_path_tests(void);
void add_file_tests(void);
void add_stored_tests(void);
void add_why_tests(void);
void add_cover_tests(void);
void add_terrain_tests(void);
