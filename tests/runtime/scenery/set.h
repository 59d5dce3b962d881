/* Levels from a few lines of XML, and pictures of them. */
#pragma once

#include "runtime/scenery/scenery.h"
#include "tests/runtime/drawing.h"

#define FLOOR "<box name='Floor' position='0 -0.5 0' size='500 1 500' colour='0.5 0.5 0.5'/>"

typedef struct {
    GessoLevelLoader *loader;
    GessoGeometry *geometry;
    GessoScenery *scenery;
    GessoLevelMoment moment;
    GessoSceneryOptions options; /* With no sky, at first. */
} Set;

Set *set_new(const char *entities);
void set_change(Set *set, const char *entities); /* As an edit would. */
void set_free(Set *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Set, set_free)

const GessoEntity *set_find(const Set *set, const char *name);
GessoScene *set_stage(Set *set, GessoCamera camera);
GessoImage *set_draw(Set *set, GessoCamera camera, int side); /* One sample. */

GessoCamera plan_of(float x, float z, float half);      /* Orthographic, from above: +X is right and +Z down. */
double light_at(const GessoImage *image, int x, int y); /* Its green, in linear light. */
int find_greatest_difference(const GessoImage *a, const GessoImage *b);

void add_ambient_tests(void);
void add_lamp_shadow_tests(void);
void add_land_tests(void);
void add_draw_tests(void);
void add_post_tests(void);
void add_glass_tests(void);
void add_ground_tests(void);
void add_water_tests(void);
void add_light_tests(void);
void add_lens_tests(void);
void add_motion_tests(void);
void add_ocean_tests(void);
void add_scene_tests(void);
void add_shadow_tests(void);
void add_sky_tests(void);
void add_text_tests(void);
