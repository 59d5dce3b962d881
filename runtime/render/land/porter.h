/* A thread that makes pages and shade while the renderer draws with what it has. It starts when it is first needed. */
#pragma once

#include "runtime/render/land/page.h"

typedef struct GessoPorter GessoPorter;

GessoPorter *gesso_porter_new(void);
void gesso_porter_free(GessoPorter *porter); /* Waits for what it is doing at the moment. */

typedef struct {
    size_t land;
    GessoPagePlace place;
    float urgency;
} GessoPageWish;

/* In place of all earlier ones. The most urgent are made first. */
void gesso_porter_wish(GessoPorter *porter, const GessoLands *lands, const GArray *wishes);
GessoLandPage *gesso_porter_take_page(GessoPorter *porter); /* One that is made, or NULL. */

/* `work` is called once on its thread before any more pages, unless it is freed first; `done` is always called. */
void gesso_porter_run(GessoPorter *porter, void (*work)(void *data), GDestroyNotify done, void *data);
