/* Writing a terrain's finished heights as a 16-bit grey PNG, or as RAW with the little end first. Any thread. */
#pragma once

#include "runtime/level/entity.h"
#include "runtime/terrain/terrain.h"

typedef struct {
    const char *path;                                /* Its ending tells the format. */
    bool (*progress)(int rows, int all, void *data); /* False gives up. May be NULL. */
    void *data;
} GessoHeightExport;

bool gesso_path_takes_heights(const char *path); /* It ends in .png, .raw or .r16. */

/* With memory for a few rows. The file is either as it was or whole. False with an error, or if it was given up. */
bool gesso_terrain_export_heights(const GessoTerrain *terrain, const GessoHeightExport *export,
                                  GessoDiagnostics *problems);
/* The same, but it refuses a terrain with something lost, and the terrain's own height map. */
bool gesso_entity_export_heights(const GessoEntity *entity, const GessoHeightExport *export,
                                 GessoDiagnostics *problems);

/* What another program must be told: "1025 x 1025 samples, 1 m apart, from -32 m to 160 m". */
char *gesso_terrain_describe_heights(const GessoTerrain *terrain);
