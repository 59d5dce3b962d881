/* Walks a PLY file, text or binary, without keeping its values. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool gesso_ply_is_whole(const char *data, size_t size); /* Whether it holds all that its header promises. */
