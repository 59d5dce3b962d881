/* What a tab of the model viewer shows: one file at a time, as a model with its images and its actor. Others read its
 * fields, and change only `choice`.
 *
 * Signals:
 *   opened ()          it is about another file, and has another actor session
 *   changed ()         the model, an image, the actor or the problems did; compare what you kept
 *   choice-changed ()
 */
#pragma once

#include "panels/model/session/choice.h"
#include "panels/model/session/wardrobe.h"

#define GESSO_TYPE_MODEL_SUBJECT (gesso_model_subject_get_type())
G_DECLARE_FINAL_TYPE(GessoModelSubject, gesso_model_subject, GESSO, MODEL_SUBJECT, GObject)

struct _GessoModelSubject {
    GObject parent;
    const GessoServices *services;
    GessoPage *page; /* Which owns it. */
    char *path;      /* That was opened: a model or an actor. */
    GessoActorSession *actor;
    GessoDiagnostics *refusal; /* Why the actor cannot be read, or NULL. */
    GessoAsset *asset;         /* NULL if no model is named. */
    GessoModel *model;         /* The last that loaded from the asset, or NULL. */
    guint visit;               /* Grows with each other model, but not with a reload. */
    GessoChunkFacts *facts;
    GessoModelImages *images;
    GessoWardrobe wardrobe;
    float world[16];
    GessoBounds rest; /* In the world. */
    GessoModelChoice choice;
    GessoDiagnostics *problems;
    bool is_updating;
};

GessoModelSubject *gesso_model_subject_new(const GessoServices *services, GessoPage *page);
void gesso_model_subject_open(GessoModelSubject *subject, const char *path);
void gesso_model_subject_reload(GessoModelSubject *subject);
void gesso_model_subject_note_choice(GessoModelSubject *subject); /* After a change of `choice`. */

bool gesso_model_subject_is_loading(GessoModelSubject *subject);         /* The model, an image or a material is. */
const char *gesso_model_subject_get_failure(GessoModelSubject *subject); /* Why the file is not shown, or NULL. */

char *gesso_shorten_finding(const char *message); /* What is wrong, as a sentence without the remedy that follows. */

/* The model's images, and after them those of the wardrobe. */
int gesso_model_subject_count_images(GessoModelSubject *subject);
const GessoWornImage *gesso_model_subject_get_worn_image(GessoModelSubject *subject, int image); /* Or NULL. */
GessoImageReport gesso_model_subject_report_image(GessoModelSubject *subject, int image);

/* Of the images that its materials use. */
typedef struct {
    guint count, missing;
    uint64_t bytes, bytes_in_use;
} GessoImageTotals;

GessoChunkFacts gesso_model_subject_sum_chunks(GessoModelSubject *subject); /* Every instance; memory only once. */
GessoImageTotals gesso_model_subject_sum_images(GessoModelSubject *subject);
