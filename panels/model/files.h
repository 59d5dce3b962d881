/* The actions of the model viewer that ask for a file or write one. */
#pragma once

#include "panels/model/session/subject.h"
#include "viewport/viewport.h"

void gesso_model_file_actions_add(GessoModelSubject *subject, GessoViewport *viewport); /* To the subject's page. */
