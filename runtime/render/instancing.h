/* Gathers opaque items that differ only in their place, so that one draw serves them all. */
#pragma once

#include "runtime/render/queue.h"

/* Each group takes the turn of its first entry. */
void gesso_queue_gather_instances(GessoQueue *queue);

GessoQueued gesso_queued_get_instance(const GessoQueued *entry, size_t index); /* One of such a group, alone. */
