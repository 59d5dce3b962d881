/* `gesso-cli worker`: answers the editor's requests on standard input and output until they close. */
#pragma once

#include <stdbool.h>

int gesso_serve(bool draws);
