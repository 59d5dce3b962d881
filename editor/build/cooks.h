/* What each kind of step does. */
#pragma once

#include "editor/build/task.h"
#include "resources/formats/image.h"
#include "resources/import/settings.h"

void gesso_cook_script(GessoTask *task);
void gesso_cook_font(GessoTask *task);
void gesso_cook_project(GessoTask *task);
void gesso_cook_material(GessoTask *task);
void gesso_cook_outfit(GessoTask *task);
void gesso_cook_effect(GessoTask *task);
void gesso_cook_particles(GessoTask *task);
void gesso_cook_actor(GessoTask *task);
void gesso_cook_level(GessoTask *task);
void gesso_cook_model(GessoTask *task);
void gesso_cook_texture(GessoTask *task);
void gesso_cook_environment(GessoTask *task);
void gesso_cook_tile(GessoTask *task);
void gesso_cook_height_map(GessoTask *task);

/* ---- What they share */

#define GESSO_BLOCK_FORMAT (GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL) /* Of a material on a level's shapes. */

/* Reads the task's XML source, emits it, and needs all that it names. NULL with an error. */
GessoNode *gesso_cook_tree(GessoTask *task);

char *gesso_cook_describe_variant(const char *const *defines, GessoVertexFormat format); /* A step's detail. */
GessoVertexFormat gesso_cook_read_format(const char *detail);
void gesso_cook_need_look(GessoTask *task, const char *path, GessoVertexFormat format); /* A material or an effect. */
/* For a material that stands in another file than the task's. */
void gesso_cook_wear_from(GessoTask *task, const GessoNode *material, const char *path, GessoVertexFormat format);
void gesso_cook_wear(GessoTask *task, const GessoNode *material,
                     GessoVertexFormat format); /* One in the task's file. */

void gesso_cook_need_terrains(GessoTask *task, const GessoLevel *level); /* Their tiles and height maps. */

uint32_t gesso_cook_find_readings(const GessoModel *model, int image);

/* The memory that a build's texture of that image takes, with mips. With no `readings`, its role is guessed. */
uint64_t gesso_cook_measure_image(GessoImage *image, const GessoImportSettings *settings, uint32_t readings,
                                  const char *name);

/* Emits the texture of that image, in the format that suits how it is read. `name` hints at what it is for. */
bool gesso_cook_image(GessoTask *task, GessoImage *image, uint32_t readings, const char *name, const char *variant);
