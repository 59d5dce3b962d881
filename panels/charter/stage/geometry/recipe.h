/* What is about to be placed. A recipe is a type's name, then property, value and so on, then NULL. */
#pragma once

#include "panels/charter/stage/geometry/landing.h"

const char *gesso_recipe_get(const char *const *recipe, const char *property); /* Or NULL. */
void gesso_recipe_set(char ***recipe, const char *property, const char *value);
void gesso_recipe_set_vector(char ***recipe, const char *property, vec3s vector);

char **gesso_recipe_for_file(const char *path); /* A model, actor, particle system or prefab; else NULL. */
void gesso_recipe_give_name(char ***recipe);    /* After its file or its kind, if it has none. */
const GessoProperty *gesso_type_find_file_property(const GessoEntityType *type, const char *path); /* Or NULL. */

/* Each takes the points in the world. A polygon stands at the height of its lowest; on terrain, it is made
 * tall enough to clear its highest. */
void gesso_recipe_lay_polygon(char ***recipe, const vec3s *points, guint count, float step, bool is_on_terrain);
void gesso_recipe_lay_route(char ***recipe, const vec3s *points, guint count, bool loops);
void gesso_recipe_lay_jump(char ***recipe, vec3s from, vec3s to);

/* The scale that a model needs if it was made in other units than metres; 0 if its size is likely as it is. */
float gesso_guess_scale(const GessoBounds *bounds);

/* Tries recipes in a level of their own, to learn how large they are and to draw them before they exist. */
typedef struct GessoTrial GessoTrial;

GessoTrial *gesso_trial_new(const char *level_path, GessoModelFinder find_model, void *data);
void gesso_trial_free(GessoTrial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoTrial, gesso_trial_free)

/* Its first entity is the recipe's. Borrowed until the next call; NULL if the type is unknown. */
GessoGeometry *gesso_trial_run(GessoTrial *trial, const char *const *recipe);

/* What a drag along the surface to `end` means: a footprint, a radius or else a facing. It may move the surface. */
void gesso_trial_stretch(GessoTrial *trial, char ***recipe, GessoSurface *surface, vec3s end, GessoSteps steps);
void gesso_trial_land(GessoTrial *trial, char ***recipe, const GessoSurface *surface, bool tilts); /* Sets its place. */
