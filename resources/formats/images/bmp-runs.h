/* Run-length coded BMP files, which stb_image does not read. */
#pragma once

#include "resources/formats/images/reader.h"

bool gesso_bmp_has_runs(const GessoImageFile *file);
GessoImage *gesso_read_bmp_runs(const GessoImageFile *file);
