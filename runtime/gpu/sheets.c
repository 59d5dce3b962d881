#include "runtime/gpu/sheets.h"

#include <epoxy/gl.h>

static const struct {
    GLint stored;
    GLenum channels, type;
} formats[] = {
    [GESSO_SHEET_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [GESSO_SHEET_RGBA16] = {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
    [GESSO_SHEET_FLOAT] = {GL_R32F, GL_RED, GL_FLOAT},
};

bool gesso_sheet_texture_make(GessoTarget *sheet, int width, int height, GessoSheetFormat format,
                              GessoDiagnostics *problems)
{
    gesso_target_release(sheet);
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (MAX(width, height) > limit) {
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "this graphics driver takes textures of %d pixels a side; give terrains less memory",
                                limit);
        return false;
    }
    *sheet = (GessoTarget){.width = width, .height = height, .stored_width = width, .stored_height = height};
    glGenTextures(1, &sheet->colour);
    glBindTexture(GL_TEXTURE_2D, sheet->colour);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, formats[format].stored, width, height, 0, formats[format].channels,
                 formats[format].type, NULL);
    return true;
}

void gesso_sheet_texture_write(GessoTarget *sheet, GessoSheetFormat format, GessoArea area, const void *texels)
{
    glBindTexture(GL_TEXTURE_2D, sheet->colour);
    glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height, formats[format].channels,
                    formats[format].type, texels);
}
