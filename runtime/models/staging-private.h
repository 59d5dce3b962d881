/* What the parts of staging share. */
#pragma once

#include "runtime/models/parts.h"
#include "runtime/models/shadow.h"
#include "runtime/models/staging.h"

/* All but the first three are made when a view first needs them. */
struct GessoStaging {
    GessoModel *model;
    GessoModelSupplier supplier;
    GessoPartCache *parts;
    GessoImage *missing, *checker;
    GessoMesh *quad, *figure, *skeleton;
    GessoShadow shadow, figure_shadow;
    GBytes *rest_world; /* For which `rest` was measured. */
    GessoBounds rest;
};

/* One call of gesso_staging_add. */
typedef struct {
    GessoStaging *staging;
    GessoScene *scene;
    const GessoPosture *posture;
    const GessoStagingOptions *options;
    const GessoModelView *view;
    bool is_complete;
} GessoStagingJob;

/* ---- staging.c */

bool gesso_staging_job_shows(const GessoStagingJob *job, int part);
GessoBounds gesso_staging_job_measure_rest(GessoStagingJob *job); /* Of the whole model at rest, in the world. */
GessoMesh *gesso_staging_get_quad(GessoStaging *staging);

/* The numbers that come out as that colour on the screen. */
void gesso_scene_adapt_colour(const GessoScene *scene, const float shown[4], float colour[4]);

/* With one of the stock effects, which keep to their mesh. A NULL `material` adds nothing. */
void gesso_staging_job_add_part(GessoStagingJob *job, int part, GessoMaterial *material, GessoItemLayer layer);

/* ---- stock-materials.c */

typedef struct {
    const char *name; /* In data/effects/model, without ".fx". */
    const char *technique;
    GessoVertexFormat format;
    const char *defines[4];
} GessoStockEffect;

/* NULL while the effect is not there, and the job is then not complete. */
GessoMaterial *gesso_stock_material_new(GessoStagingJob *job, const GessoStockEffect *stock);

/* These find a variable by name, and do nothing if the effect has none such. */
void gesso_stock_material_set(GessoMaterial *material, const char *name, const float *numbers, size_t count);
void gesso_stock_material_set_one(GessoMaterial *material, const char *name, float number);
void gesso_stock_material_set_image(GessoMaterial *material, const char *name, GessoImage *image);
void gesso_stock_material_set_sampling(GessoMaterial *material, const char *name, const GessoModelMap *map);

/* ---- surfaces.c */

GessoModelMaterial gesso_chunk_get_surface(const GessoModel *model, int chunk);  /* Clay if it has none. */
GessoMaterial *gesso_staging_job_find_material(GessoStagingJob *job, int chunk); /* The actor's, borrowed; or NULL. */

#define GESSO_GLTF_MAP_COUNT GESSO_MAP_ROUGHNESS
bool gesso_surface_has_grey_maps(const GessoModelMaterial *surface); /* Beyond those. */

/* Gives a material of surface.fxh the values and the first `map_count` maps, for a mesh of that format. */
void gesso_surface_apply(GessoStagingJob *job, GessoMaterial *material, GessoModelMaterial surface, int map_count,
                         GessoVertexFormat format);
void gesso_surface_place_maps(GessoMaterial *material, const GessoModelMap *maps, int count, GessoVertexFormat format);

GessoMaterial *gesso_surface_new_lit(GessoStagingJob *job, GessoModelMaterial surface, GessoVertexFormat format);

/* The image that best stands for a chunk, or NULL; and how it is laid on. */
GessoImage *gesso_staging_job_find_main_image(GessoStagingJob *job, int chunk, GessoModelMap *map);

/* ---- data-views.c, layout.c, skeleton.c and figure.c */

GessoMaterial *gesso_data_view_new_material(GessoStagingJob *job, int chunk);
GessoMaterial *gesso_data_view_new_clay(GessoStagingJob *job, const float colour[4]);
void gesso_data_view_add_weights(GessoStagingJob *job, int part);

void gesso_staging_job_add_layout(GessoStagingJob *job);
void gesso_staging_job_add_skeleton(GessoStagingJob *job);

#define GESSO_FIGURE_HALF_WIDTH 0.3f
GessoMesh *gesso_figure_new(void); /* It stands on the origin, faces +Z, and is 1.8 m tall. */
