/* Where an image belongs that was dropped on a material but on no slot. */
#pragma once

#include "materials/effect.h"

/* The texture parameter whose name or role suits the file's name ("rock_normal.png"), else the first that holds a
 * colour, else the first. NULL if there is none. */
const GessoProperty *gesso_guess_texture_slot(const GessoEffect *effect, const char *path);
