/* A level's texts. Each is laid out again only when it changes. */
#pragma once

#include "runtime/scenery/scenery.h"
#include "runtime/scenery/type-case.h"

#define GESSO_LEVEL_SCREEN_SIDE 720.0f /* Pixels on the screen are those of a picture of this height. */

typedef struct GessoLevelTexts GessoLevelTexts;

GessoLevelTexts *gesso_level_texts_new(GessoScenerySupplier supplier);
void gesso_level_texts_free(GessoLevelTexts *texts);
void gesso_level_texts_forget_art(GessoLevelTexts *texts);
GessoTypeCase *gesso_level_texts_get_type_case(GessoLevelTexts *texts);

/* Borrowed until the next call. `moment` may be NULL. */
const GessoTextLabel *gesso_level_texts_find(GessoLevelTexts *texts, const GessoEntity *entity,
                                             const GessoLevelMoment *moment);
void gesso_level_texts_trim(GessoLevelTexts *texts, const GessoLevel *level); /* Drops those that it no longer has. */
void gesso_level_texts_check(GessoLevelTexts *texts, const GessoLevel *level, GessoFindings *findings);
