/* The images of one model, each drawn as soon as it is there. Built ones are streamed, and the rest come from the
 * worker.
 *
 * Signals:
 *   changed ()  an image, or what is known of one, did
 */
#pragma once

#include "panels/widgets/page.h"

#define GESSO_TYPE_MODEL_IMAGES (gesso_model_images_get_type())
G_DECLARE_FINAL_TYPE(GessoModelImages, gesso_model_images, GESSO, MODEL_IMAGES, GObject)

/* The indices of the images that its materials use, each once, with those that show most first. */
GArray *gesso_model_list_used_images(const GessoModel *model);
bool gesso_model_image_is_streamed(const GessoModelImage *image);

#define GESSO_USUAL_TEXTURE_BUDGET 256 /* MiB */

GessoModelImages *gesso_model_images_new(const GessoServices *services);
void gesso_model_images_set_budget(GessoModelImages *images, size_t bytes); /* For those that are streamed. */

/* `model` may be NULL. After a reload, an image stands in for its namesake until that has come. */
void gesso_model_images_set_model(GessoModelImages *images, GessoModel *model, bool is_reload);

typedef enum {
    GESSO_IMAGE_UNUSED,
    GESSO_IMAGE_MISSING,
    GESSO_IMAGE_LOADING,
    GESSO_IMAGE_UNREADABLE,
    GESSO_IMAGE_LOADED,
} GessoImageState;

typedef struct {
    GessoImageState state;
    GessoImage *image;       /* To draw with, or NULL. */
    const GessoImage *shape; /* Of the whole, or NULL. */
    size_t bytes;            /* Of the whole with all its mips. */
    size_t bytes_in_use;     /* Less than that while a streamed one lacks its larger mips. */
} GessoImageReport;

GessoImageReport gesso_model_images_report(GessoModelImages *images, int image); /* Good until it changes. */

bool gesso_model_images_are_streamed(GessoModelImages *images); /* Some are. */
/* For each image, how many texels a side it is worth in the picture, or 0 if it is out of view. Copied. */
void gesso_model_images_want(GessoModelImages *images, const int *sides);

bool gesso_model_images_are_loading(GessoModelImages *images);
void gesso_model_images_add_problems(GessoModelImages *images, const char *model_path, GessoDiagnostics *problems);
