/* The post effects of a scene, in their order. A stack does not change once it is shared. */
#pragma once

#include "materials/post-kind.h"
#include "runtime/render/view.h"

#define GESSO_POST_FORMAT GESSO_SHAPE_FORMAT /* What post effects are compiled for: the same as in their preview. */

/* From 0 to 1: how much of an effect is seen from `eye`. */
typedef float (*GessoPostReach)(const void *place, const float eye[3]);

typedef struct {
    const char *name; /* For the statistics. */
    const char *id;   /* By this it finds what its targets held in the frame before. */
    GessoMaterial *material;
    float strength;
    GessoPostReach reach; /* NULL: it is the same from everywhere. */
    void *place;          /* An atomic, reference counted box; or NULL. */
    GDestroyNotify clear_place;
} GessoPostEffect;

typedef struct GessoPostStack {
    GArray *effects; /* GessoPostEffect */
} GessoPostStack;

GessoPostStack *gesso_post_stack_ref(GessoPostStack *stack); /* These two take NULL. */
void gesso_post_stack_unref(GessoPostStack *stack);

/* After those that it has. Copies the text, and refs the material and the place. */
void gesso_scene_add_post_effect(GessoScene *scene, const GessoPostEffect *effect);

bool gesso_post_stack_reads(const GessoPostStack *stack, const char *offer); /* False for NULL. */

/* Leaves only the effects that take and give light. Returns the name of one that it dropped, or NULL. */
char *gesso_scene_keep_linear_post(GessoScene *scene);

/* Why it cannot be a post effect, to follow "as"; or NULL if it can. */
const char *gesso_material_find_post_fault(const GessoMaterial *material);
/* The texture that is given the picture, where no script asks for the scene; or -1. */
int gesso_material_find_post_input(const GessoMaterial *material);

bool gesso_scene_has_post(const GessoScene *scene); /* It has a stack, and is not seen in a way that leaves that out. */
float gesso_post_effect_weigh(const GessoPostEffect *effect, const GessoView *view);

/* The picture would hold light, and the stack leaves shown colours in it. */
bool gesso_view_is_mapped_by_post(const GessoView *view);
bool gesso_scene_previews_tone_map(const GessoScene *scene);
