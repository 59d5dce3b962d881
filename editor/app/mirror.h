/* The tools' commands as actions of the window, which stand for those of the active page. */
#pragma once

#include "editor/app/tools.h"

typedef struct GessoMirror GessoMirror;

GessoMirror *gesso_mirror_new(GActionMap *window, GessoTools tools);
void gesso_mirror_free(GessoMirror *mirror);

/* An action that `page` lacks is disabled, as all are for NULL. */
void gesso_mirror_follow(GessoMirror *mirror, GessoPage *page);
