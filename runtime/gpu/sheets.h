/* Textures that the processor fills a part at a time. They are targets that cannot be drawn into. */
#pragma once

#include "runtime/gpu/target.h"

typedef enum { GESSO_SHEET_RGBA8, GESSO_SHEET_RGBA16, GESSO_SHEET_FLOAT } GessoSheetFormat;

/* Makes it anew, with texels that may be anything. gesso_target_release frees it. */
bool gesso_sheet_texture_make(GessoTarget *sheet, int width, int height, GessoSheetFormat format,
                              GessoDiagnostics *problems);
void gesso_sheet_texture_write(GessoTarget *sheet, GessoSheetFormat format, GessoArea area, const void *texels);
