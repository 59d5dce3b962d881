/* How a texture is looked at, and what it is compared with. */
#pragma once

#include "panels/texture/analysis/spread.h"
#include "panels/texture/session/settings.h"
#include "resources/import/textures/build.h"

typedef enum {
    GESSO_SHOW_RGBA,
    GESSO_SHOW_RGB,
    GESSO_SHOW_RED,
    GESSO_SHOW_GREEN,
    GESSO_SHOW_BLUE,
    GESSO_SHOW_ALPHA,
} GessoShownChannels;

typedef enum { GESSO_BEHIND_CHECKERBOARD, GESSO_BEHIND_BLACK, GESSO_BEHIND_WHITE } GessoBehind;
typedef enum { GESSO_RIVAL_NONE, GESSO_RIVAL_FILE, GESSO_RIVAL_COMPRESSED } GessoRival;
typedef enum { GESSO_SHOW_FIRST, GESSO_SHOW_SECOND, GESSO_SHOW_WIPE, GESSO_SHOW_DIFFERENCE } GessoComparison;

typedef struct {
    int format; /* 0: what suits the image. */
    GessoImageUse use;
} GessoCompression;

typedef struct {
    GessoShownChannels channels;
    GessoBehind behind;
    GessoTexturePart part;
    double exposure; /* Stops. */
    double black, white;
    bool tiles, shows_grid, marks_faults;
    bool is_lit, green_is_down;
    double light_angle, light_height; /* Degrees: anticlockwise from the right, and up from the surface. */
    GessoRival rival;
    GessoComparison comparison;
    double wipe; /* The share of the view that the first has. */
    double gain; /* Of a difference. */
    GessoCompression compression;
} GessoTextureLook;

extern const GessoSchema gesso_texture_view_schema, gesso_texture_comparison_schema;

/* From settings of those two schemas. */
GessoTextureLook gesso_texture_look_read(GessoTextureSettings *view, GessoTextureSettings *comparison);

int gesso_texture_count_shown_mips(const GessoImage *image); /* One that has none is shown those that it would get. */

/* Leaves only the rows that bear on this image. */
void gesso_texture_look_offer(GessoTextureSettings *view, GessoTextureSettings *comparison, const GessoImage *first);

/* The first channel on show, and how many there are. Alpha counts only when it is alone. */
int gesso_texture_look_list_channels(const GessoTextureLook *look, const GessoTextureSpread *spread, int *count);

/* Any thread. */
GessoImage *gesso_texture_build_as(GessoImage *image, GessoCompression compression, const char *path,
                                   GessoDiagnostics *problems);
