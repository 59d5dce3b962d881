/* A scene as seen in a picture of one size, and the values that this gives to effects. */
#pragma once

#include "runtime/render/particles.h"

typedef struct {
    const GessoScene *scene;
    const GessoEnvironment *environment; /* The scene's, or what stands in for it. */
    int width, height;
    GessoBounds bounds;
    float eye[3];
    GessoCameraAxes axes;
    float spread[2];                /* The tangents of half the angles across and down the picture. */
    float half_size[2];             /* Of an orthographic view, in metres; else 0. */
    float view[16], projection[16]; /* For row vectors; right-handed, with depth from 0 to 1. */
    bool is_mirrored;               /* By those two together. */
    GessoParticleLight lights[GESSO_MAX_PARTICLE_LIGHTS];
    size_t light_count;
} GessoView;

/* Borrows its arguments. `shift` moves all that is drawn right and down, in pixels. */
GessoView gesso_view_of(const GessoScene *scene, const GessoEnvironment *environment, int width, int height,
                        const float shift[2]);

/* The first and last steps of that, for whoever aims the view in between. */
GessoView gesso_view_begin(const GessoScene *scene, const GessoEnvironment *environment, int width, int height);
void gesso_view_shift(GessoView *view, const float shift[2]);

void gesso_view_matrix_set(float matrix[16], const float eye[3], const GessoCameraAxes *axes);

bool gesso_view_misses(const GessoView *view, const float centre[3], float radius); /* None of that sphere is seen. */
bool gesso_view_misses_box(const GessoView *view, const GessoBounds *bounds);
float gesso_bounds_measure_gap(const GessoBounds *bounds, const float point[3]); /* To their box; 0 inside it. */

/* What the key light sees: the subject, and a margin round it. Its matrices are those of a supply `from_light`. */
GessoView gesso_view_from_light(const GessoView *view);

/* Writes over those of a supplied uniform's `numbers` that the runtime has a value for. */
void gesso_view_supply(const GessoView *view, const float world[16], const GessoVariable *leaf, GessoSupply supply,
                       double *numbers);
double *gesso_view_new_numbers(const GessoView *view, const GessoDrawItem *item, size_t variable); /* All, as drawn. */
