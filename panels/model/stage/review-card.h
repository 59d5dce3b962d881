/* Over the picture: what the model costs, how large it is, and what is wrong with it. A finding leads to its chunk. */
#pragma once

#include "panels/model/session/subject.h"

GtkWidget *gesso_review_card_new(GessoModelSubject *subject);
