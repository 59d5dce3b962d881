/* The steps of an import. Each reports to the design. */
#pragma once

#include "resources/import/particles/import.h"
#include "resources/import/particles/spread.h"

typedef struct {
    GessoSpread angle; /* Degrees anticlockwise from +X, in which particles set out. */
    bool curves;       /* They do not keep to it. */
    bool exists;       /* In radial mode they have none. */
} GessoHeading;

GessoHeading gesso_import_motion(GessoDesign *design, GessoNode *emitter);
void gesso_import_appearance(GessoDesign *design, GessoNode *emitter, GessoHeading heading, const GessoImage *texture);

/* A missing texture is a warning, and one that cannot be read an error. */
void gesso_import_texture(GessoDesign *design, GessoImportedTexture *texture);

/* The name in a path of any system, with no extension, fit to name a file and an emitter. */
char *gesso_import_find_stem(const char *path);

bool gesso_bytes_are_tiff(GBytes *bytes);
GessoImage *gesso_tiff_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems); /* With straight alpha. */
